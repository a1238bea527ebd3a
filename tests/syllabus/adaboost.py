from tests.helpers import Row

ROWS = {
    "A1": Row("three_rounds", ("0.693147", "0.972955", "1.282475", r"\frac{1}{14}", "tie"), {"vote": "whole"}),
    "A2": Row("half", ("1.386294", "agree on 5 of 5"), {"data": "moons"}),
    "A3": Row("bound", ("0.272554",), {"rounds": "2"}),
}
