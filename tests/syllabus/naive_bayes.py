from tests.helpers import Row
from workedml.topics.naive_bayes.settings import FIXED, SOURCE

OTHER_PRIORS = {"source": SOURCE.default.replace("0.4,0.3,0.3", "0.8,0.1,0.1")}
ROWS = {
    "N1": Row("counts", (r"\frac{3}{4} = 0.75", r"\frac{4}{10}", r"\frac{1}{6}"), {"smoothing": "1"}),
    "N1 derived": Row("counts", ("Lagrange", r"\frac{4}{10}"), params={"view": "why", "part": "estimates"}),
    # Smoothed thetas: offer 4/6 and 2/8, money 4/6 and 3/8, meeting 2/6 and 5/8. So w_1 = ln 6.
    "N2": Row("linear", ("1.791759", "1.203973", "on 10 of 10 rows"), {"smoothing": "2"}),
    "N3": Row("cars", ("0.874559", "Gaussian density"), {"query": "origin=USA"}, {"view": "solution"}),
    "N3 derived": Row("cars", ("has no order", "weight = 2900"), params={"view": "why", "part": "mixed"}),
    "N4": Row("circle", ("0.394404", "a circle", "2.432048"), {"query": "x1=1,x2=3"}, {"view": "solution"}),
    "N5": Row("estimates", ("expect 40 of class `0` and 29 at `(0, 0)`", "| 0 | ½ | 1 |"), {"n": "200"}),
    "N6": Row("limit", ("endless rows 0.400", "Bayes error is 0.360"), OTHER_PRIORS),
    "N7": Row("logistic", ("endless rows 0.400", "it misses the cell `(1, 2)`"), OTHER_PRIORS),
    "N7 assumption": Row("independence", ("Bayes misses the cell `(1, 2)`", "does not hold"), OTHER_PRIORS),
    # The joints are 18/875 for no and 1/189 for yes.
    "V11 counts": Row("tennis", ("0.204583", r"\frac{18}{875}"), {"smoothing": "1"}, {"view": "solution"}),
    # The means are (6, 4) and (9, 6), so at (7, 5) the odds of pike are (4/3) exp(-3/8).
    "V11": Row("known_variance", ("0.478184", "Fixed, not fitted"), {"fixed": FIXED.default}, {"view": "solution"}),
}
