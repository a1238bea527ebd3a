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
    "V8 multipliers": Row(
        "given_multipliers",
        (r"w = \left(\frac{1}{2},\ \frac{3}{4}\right)", "= -2.25", "= 1.109400", "They hold on all 6 rows"),
        {"alphas": "row 1=1,row 4=1"},
        {"view": "solution"},
    ),
    "V8 weights": Row(
        "given_weights",
        (r"\frac{1}{5} = 0.2", r"\sqrt{3^2 + 4^2} = 5", "| −9 | `−1` | 1.8 |"),
        {"weights": "x1=1,x2=1"},
        {"view": "solution"},
    ),
    "V8 kernel matrix": Row(
        "kernel_matrix",
        ("| **1** | 36 | 16 | 4 |", "| **2** | 16 | 100 | 4 |", "| **3** | 4 | 4 | 9 |", "= 104"),
        {"degree": "3"},
        {"view": "solution"},
    ),
    "V8 feature map": Row(
        "feature_map",
        ("= 1.414214", r"\phi(x) \cdot \phi(x') = (x \cdot x')^2"),
        {"map": "x1 x2"},
        {"view": "solution"},
    ),
}
