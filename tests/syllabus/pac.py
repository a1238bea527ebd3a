from tests.helpers import Row

NEGATIONS = {"class": "negations"}
ROWS = {
    "C1": Row("elimination", ("x2 ∧ x6", "is consistent"), {"data": "picnics"}),
    "C1 none": Row("picnics", ("no monomial is consistent",), NEGATIONS),
    "C2": Row("counting", ("2^{8} = 256",), NEGATIONS),
    "C2 negations": Row("counting", ("3^{8} = 6561",), {"data": "picnics"}, NEGATIONS),
    "C3": Row("nine_examples", ("0.948990",), {"delta": "0.1"}),
    "C3 derived": Row("bound", ("0.948990",), {"delta": "0.1"}),
    "C3 above 1": Row("nine_examples", ("promises nothing",), {"class": "monomials"}, NEGATIONS),
    "C4": Row("sample_size", (r"\rceil = 86",), {"epsilon": "0.2"}),
    "C4 negations": Row("sample_size", (r"\rceil = 118",), {"attributes": "9"}, NEGATIONS),
    "C4 simulated": Row("trials", ("fits 86 random", "of 1,000"), {"delta": "0.01"}),
    "V13 square": Row("shatter", ("14 of 16",), {"regions": "interval"}),
    "V13 triangle": Row("shatter", ("8 of 8", "shatters"), {"regions": "interval"}, {"points": "x1,x2\n0,0\n2,0\n1,2"}),
    "V13 two intervals": Row("two_intervals", ("d = 4",), {"regions": "interval"}, {"view": "solution"}),
    "V14": Row("hoeffding", ("1300.458", r"\rceil = 1301"), {"bound": "one_sided"}, {"view": "solution"}),
}
