from tests.helpers import Row

ROWS = {
    "L1": Row("margin_loss", (r"\ln(1 + e^{-z_i})", "On your numbers")),
    "N8": Row("categorical", ("of 435 rows", r"\text{difference} = 0", r"\frac{n_{jvy} + 1}{n_y + V}")),
    "V1": Row("coefficients", ("0.377541", "= 50", "`x1` is 50"), {"at": "x1=40,x2=3"}, {"view": "solution"}),
    "V2": Row("score", ("-9.690386", "`x` is −0.5 and 1"), {"score": "1 + x − x²"}, {"view": "solution"}),
}
