from tests.helpers import Row

ROWS = {
    "L1": Row("margin_loss", (r"\ln(1 + e^{-z_i})", "On your numbers")),
    "N8": Row("categorical", ("of 435 rows", r"\text{difference} = 0", r"\frac{n_{jvy} + 1}{n_y + V}")),
}
