from tests.helpers import Row

SOLUTION = {"view": "solution"}
OTHER_COUNTS = {"counts": "course,junior,senior\nenrolled,23,35\nnot enrolled,42,53"}
ROWS = {
    "B1": Row("rare_disease", (r"\frac{1}{102} = 0.009804", "| 99 |", "| 9,999 |"), {"prevalence": "0.01"}, SOLUTION),
    "B1 rarity": Row("rarity", ("0.009804", "99 true positives and 9,999 false"), {"specificity": "0.9"}),
    "B2": Row("enrolment", (r"\frac{34}{87}", r"\frac{34}{151}"), OTHER_COUNTS, SOLUTION),
    "B2 junior": Row(
        "enrolment", (r"\frac{41}{64}",), OTHER_COUNTS, SOLUTION | {"event": "not enrolled", "given": "junior"}
    ),
    "B3": Row("hat", ("| 0.0523 |", "| 0.0262 |", "only estimates"), {"given": "junior"}),
    "B3 resampled": Row("resample", ("n = 151", "four times the people"), OTHER_COUNTS),
    "V10 rows": Row("rows", (r"\frac{3}{5} = 0.6", r"\frac{3}{12}"), {"rows_given": "sun"}, SOLUTION),
    "V10 to odds": Row("odds", (r"\frac{1}{4} = 0.25", "-1.386294", "1.5", "0.6"), {"probability": "0.3"}, SOLUTION),
    "V10 from odds": Row("betting", (r"\frac{2}{7} = 0.285714",), {"stated": "for"}, SOLUTION),
}
