from tests.helpers import Row

ROWS = {
    "S1": Row("convex", ("= 1.3234", "0.498938", "no chord"), {"to": "1"}),
    "S2": Row("range", ("= 0.998", "[0, 1)", "10 margin mistakes"), {"w1": "1.5"}),
    "S3": Row("bound", ("0.233608", r"\frac{6}{50} = 0.12"), {"w2": "1"}),
    "S4": Row("descent", ("The exact optimum is 7.872",), {"c": "2"}),
    "S5": Row("losses", (r"\lambda = \frac{1}{2C} = \frac{1}{2}", "J = 7.871820", "D / C = 7.871820"), {"c": "2"}),
    "S6": Row(
        "origin",
        (r"\alpha = \left(1,\ 1,\ 1,\ 0,\ 0\right)", r"w = \left(1,\ 1,\ -1\right)", "| 4 | −1 | 0 | 3 | ≥ 1: yes |"),
        {"margin": "soft", "c": "0.1"},
    ),
    "S7": Row(
        "with_bias",
        (
            r"w = \left(1,\ 0,\ -1\right)",
            r"\sum_i \alpha_i y_i = 0",
            r"b = y_{1} - w \cdot x_{1} = -1 - \left(-2\right) = 1",
        ),
        {"bias": "origin"},
    ),
}
