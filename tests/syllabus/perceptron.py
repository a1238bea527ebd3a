from tests.helpers import Row

ROWS = {
    "P1": Row("sigmoid", ("0.036701", "0.037010", "-0.036855", "0.509135", "0.490787", "0.490710"), {"rule": "log"}),
    "P2": Row("any_line", ("stops in 8 of 8 row orders", r"\text{margin}"), {"passes": "1"}),
    "V6": Row("counts", (r"(w_{1}, w_{2}, b) = \left(3,\ 2,\ -2\right)",), {"mistakes": "row 1=2,row 2=1"}),
    "V7": Row(
        "separator",
        ("3.162278", "1.414214", r"\right)^2 = 5"),
        {"table": "x1,x2,y\n2,1,+\n-1,-1,-"},
        {"view": "solution"},
    ),
}
