from tests.helpers import Row

ROWS = {
    "S1": Row("convex", ("no chord", "the curve is no higher")),
    "S2": Row("range", ("[0, 1)", "margin mistake")),
    "S3": Row("bound", ("error rate is at most the mean hinge loss",)),
    "S4": Row("descent", ("exact optimum",)),
    "S5": Row("losses", (r"\lambda = \frac{1}{2C} = \frac{1}{2}",), {"c": "2"}),
    "S6": Row("origin", (r"\alpha = \left(1,\ 1,\ 1,\ 0,\ 0\right)",), {"margin": "soft", "c": "0.1"}),
    "S7": Row("with_bias", (r"\sum_i \alpha_i y_i = 0",), {"bias": "origin"}),
}
