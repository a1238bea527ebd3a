from tests.helpers import Row

SOLUTION = {"view": "solution"}
TWO = "value,prior\n0.3,1\n0.9,1"
# The regression values are held to exact fractions and to brute force in tests/models/test_mle_regression.py.
ROWS = {
    "M1": Row("poisson", ("-16.882325", r"\frac{32}{8} = 4"), {"data": "horse_kicks"}),
    "M1 derivation": Row(
        "poisson", ("−16.882325", r"\hat\lambda = \frac{S}{n}"), {"data": "horse_kicks"}, {"view": "why"}
    ),
    "M2 Bernoulli": Row("bernoulli", (r"\frac{7}{10} = 0.7",), {"success": "tails"}, {"view": "solution"}),
    "M2 categorical": Row(
        "categorical", (r"\frac{5}{12}", r"\frac{3}{12}", r"\frac{2}{12}"), {"data": "coin"}, {"view": "solution"}
    ),
    "M2 Gaussian": Row("gaussian", (r"\frac{414}{8} = 51.75", "170.5"), {"divisor": "n-1"}, {"view": "solution"}),
    "M3": Row("least_squares", (r"\frac{150}{79}", r"\frac{3}{79}", "normal equations"), {"bias": "free"}),
    "M4": Row("weighted", (r"\frac{50}{27}", r"-\frac{65}{216}", "holds its variance"), {"spread": "sd"}),
    "M5": Row("laplace", (r"\hat s = \frac{A}{n} = \frac{3}{6}", "linear programme"), {"shift": "2"}),
    "M5 outlier": Row("outlier", ("Gaussian fit gives 1.157", "1.717", "weighted fit gives 1.857"), {"shift": "-30"}),
    "M5 robust": Row("robust", ("pulls equally hard", "far down and far up")),
    "V12 binomial": Row("binomial", (r"\frac{35}{50} = 0.7",), {"trials": "20"}, SOLUTION),
    "V12 geometric": Row("geometric", (r"\frac{6}{24} = \frac{1}{4}",), {"geometric": "failures"}, SOLUTION),
    "V12 uniform": Row("uniform", ("-10.074515", r"\max_i x_i = 7.5"), {"family": "interval"}, SOLUTION),
    "V12 listed": Row(
        "listed", (r"\text{MAP}} = \frac{1}{2}", "0.581158"), {"success": "tails", "candidates": TWO}, SOLUTION
    ),
    "V12 Jeffreys": Row("jeffreys", ("0.681818", "0.722222"), {"prior": "conjugate"}, SOLUTION),
}
