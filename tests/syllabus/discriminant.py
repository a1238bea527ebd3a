from tests.helpers import Row

QUARTERS = r"\frac{1}{4} & \frac{1}{4} \\[6pt] \frac{1}{4} & \frac{1}{4}"
ROWS = {
    "G1": Row("estimates", (QUARTERS, r"\frac{2}{4}", r"(1.5,\ 2.5\right)", r"(3.5,\ 4.5\right)"), {"divisor": "n-1"}),
    "G1 derived": Row("estimates", (QUARTERS,), {"divisor": "n-1"}, {"view": "why", "part": "estimates"}),
    "G2": Row(
        "singular",
        (r"4\, x_{1} + 4\, x_{2} - 24 = 0", "x_{1} + x_{2} = 6", "is singular", "The pseudo-inverse"),
        {"shrinkage": "0.5"},
    ),
    "G3": Row(
        "diagonal",
        ("naive Bayes | 0.394404", "diagonal kept | 0.394404", "whole matrices | 0.394404"),
        {"query": "x1=0,x2=0"},
    ),
    "G4": Row("count", ("30 + 3 \\cdot 55 + 2 = 197", "= 62", "= 87", "QDA overfits first"), {"d": "4"}),
    "G4 experiment": Row("overfit", ("Least test error at 600 rows", "QDA")),
    "G5": Row("identity", ("linear boundary", "logistic regression |")),
    "G5 experiment": Row(
        "little_data", ("Least test error at 300 rows", "identity covariance", "singular below $n = 12$")
    ),
    "V9": Row("costs", ("0.653426", "0.217429"), {"cost1": "1"}, {"view": "solution"}),
    "V9 equal costs": Row("costs", ("0.158655",), {"cost0": "3"}, {"view": "solution", "cost1": "1"}),
    # (2/3)(4 - t) = (1/3)(t - 2) at 10/3, and the misses are 1/18 and 2/9.
    "V9 triangular": Row("triangles", (r"\frac{10}{3}", r"\frac{1}{9}"), {"cost1": "2"}, {"view": "solution"}),
    # The means differ by (2, 2), and the inverse of (2 1; 1 2) takes that to (2/3, 2/3).
    "V11": Row(
        "known_covariance",
        (r"\frac{2}{3}\, x_{1} + \frac{2}{3}\, x_{2} - 4 = 0", "Fixed, not fitted"),
        {"fixed": "class,prior,mean,covariance\n,,,1"},
        {"view": "solution"},
    ),
}
