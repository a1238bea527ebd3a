from tests.helpers import Row

_T1 = ("0.996950", "0.012820", "0.006790", "0.403424", "0.443273", "| 130 | 20 |", "| 255 | 45 |")
_T2 = ("0.378879", "temperature ≤ 232.5", "temperature ≤ 320", "0.459148", "0.918296", "Answer: **`yes`**")
_SOLVED = {"view": "solution"}
ROWS = {
    "T1": Row("counts", _T1, {"log": "e"}),
    "T2": Row("thresholds", _T2, {"impurity": "gini"}),
    "T3": Row("tie", ("0.419973", "0.321928", "**tie** between `x1` and `x3`"), {"impurity": "gini"}),
    "T4": Row("kicks", ("0.252747", "0.209302", "gains nothing", "Split 5"), {"seed": "1"}, {"view": "solution"}),
    "T4 zero gain": Row("zero_gain", ("| misclassification | 0.255 | 0.255 | 0 |",), {"seed": "1"}),
    "T5": Row("balanced", ("has depth 4 and training error 0",), {"points": "40"}),
    "T5 plus": Row("plus", ("below depth 4",)),
    "T6": Row("chain", ("makes 7 splits",), {"points": "20"}),
    "T6 line": Row("diagonal", ("makes 7 splits", "gets 8 of 8 right"), {"points": "64"}),
    "V3": Row(
        "node_counts", ("0.295807", "0.970951", "0.468996", "0.881291"), {"tallies": "b,p,q\nl,8,1\nr,3,7"}, _SOLVED
    ),
    "V4 given": Row("given", (r"\frac{1}{4} = 0.25", "`x1 ≥ 4`, `x2 < 3`"), {"tree": "x1 < 4: B\nx1 >= 4: C"}, _SOLVED),
    "V4": Row("regression", ("1.930008", "**`x ≤ 6.5`**", "6.236667", "8.9125"), {"splits": "0"}, _SOLVED),
}
