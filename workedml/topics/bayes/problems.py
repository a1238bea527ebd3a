"""Bayes rule problems that can be done by hand."""

import math

from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.topics.bayes.solution import solve

_TABLES = (
    ("travel", ("walks", "cycles", "drives"), ("early", "late")),
    ("drink", ("tea", "coffee"), ("morning", "noon", "evening")),
    ("mail", ("spam", "genuine"), ("with link", "without link")),
)
_CAUSES = (("machine", "faulty"), ("route", "delayed"), ("supplier", "returned"))


def _test(dice: Dice) -> dict[str, str]:
    return {
        "problem": "test",
        "prevalence": dice.pick(("0.01", "0.02", "0.04", "0.05", "0.1", "0.15", "0.2", "0.25")),
        "sensitivity": dice.pick(("0.6", "0.7", "0.75", "0.8", "0.9", "0.95")),
        "specificity": dice.pick(("0.6", "0.7", "0.75", "0.8", "0.9", "0.95")),
    }


def _two_tests(dice: Dice) -> dict[str, str]:
    return _test(dice) | {"problem": "repeated", "results": dice.pick(("+ +", "+ -", "- +"))}


def _hypotheses(dice: Dice) -> dict[str, str]:
    (cause, seen), (low, high) = dice.pick(_CAUSES), sorted(dice.sample(range(1, 10), 2))
    tenths = zip("ABC", (low, high - low, 10 - high), dice.sample(range(1, 9), 3), strict=True)
    rows = [(f"{cause} {letter}", prior / 10, likelihood / 20) for letter, prior, likelihood in tenths]
    return {"problem": "hypotheses", "hypotheses": as_csv(f"{cause},prior,{seen}", rows)}


def _counts(dice: Dice) -> dict[str, str]:
    variable, rows, columns = dice.pick(_TABLES)
    lines = [[row, *(dice.whole(2, 30) for _ in columns)] for row in rows]
    event, given = dice.sample((dice.pick(rows), dice.pick(columns)), 2)
    table = as_csv(",".join([variable, *columns]), lines)
    return {"problem": "counts", "counts": table, "event": event, "given": given}


def _questions(inputs: Inputs) -> Solution:
    worked = solve(inputs)
    if any(isinstance(step.value, str) and not step.question for step in worked.steps):
        raise Degenerate("Two hypotheses tie.")
    for step in worked.questions:
        for slip in step.asked.slips:
            if isinstance(step.value, float) and math.isclose(float(slip.value), step.value, rel_tol=0.015):
                raise Degenerate("A mistake would give the right answer.")
    return worked.asking()


KINDS = (
    Kind("bayes_test", "A test for an illness", _test, _questions),
    Kind("bayes_two_tests", "Two tests in a row", _two_tests, _questions),
    Kind("bayes_hypotheses", "Bayes rule with three hypotheses", _hypotheses, _questions),
    Kind("bayes_counts", "Probabilities from a table of counts", _counts, _questions),
)
