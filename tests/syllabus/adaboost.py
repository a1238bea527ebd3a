from tests.helpers import Row

ROWS = {
    "A1": Row("three_rounds", ("0.693147", "0.972955", "1.282475", r"\frac{1}{14}", "tie"), {"vote": "whole"}),
    "A2": Row("half", ("1.386294", "agree on 5 of 5"), {"data": "moons"}),
    "A3": Row("bound", ("0.272554",), {"rounds": "2"}),
    "V5": Row(
        "given_error",
        ("0.549306", r"\frac{2}{572}", r"\frac{\frac{2}{3}}{572}"),
        {"error": "0.1"},
        {"view": "solution"},
    ),
    "V5 marks": Row(
        "given_mistakes",
        (r"\frac{3}{22}", "0.423649", "0.649641", "0.922913"),
        {"mistakes": "row,h\n1,x\n2,\n3,"},
        {"view": "solution"},
    ),
}
