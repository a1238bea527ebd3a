from tests.helpers import Row

ROWS = {
    "P1": Row("sigmoid", ("0.036701", "0.037010", "-0.036855", "0.509135", "0.490787", "0.490710"), {"rule": "log"}),
    "P2": Row("any_line", ("stops in 8 of 8 row orders", r"\text{margin}"), {"passes": "1"}),
}
