"""Perceptron and sigmoid unit problems that can be done by hand."""

from dataclasses import replace

import numpy as np

from workedml.core.common import BIAS, BIAS_PLACE
from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv, numbered_header
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.models.arrays import Floats
from workedml.topics.perceptron.result import FromCounts, GivenSeparator, result, run
from workedml.topics.perceptron.settings import RULE, ZERO
from workedml.topics.perceptron.solution import UPDATES_IN_FULL, solve
from workedml.topics.shared import linear


def _five_points(dice: Dice) -> dict[str, str]:
    start = f"{dice.whole(-2, 2)}, {dice.whole(-2, 2)}"
    return {"table": linear.small_table(dice, "+++--", -3, 3), "start": start, "rate": dice.pick(("1", "0.5"))}


def _four_points(dice: Dice) -> dict[str, str]:
    return {"table": linear.small_table(dice, "++--", -2, 3), "passes": "5"}


def _two_rows(dice: Dice) -> dict[str, str]:
    return {
        "table": linear.small_table(dice, "01", -2, 2),
        "start": ", ".join(dice.pick(("-1", "-0.5", "0.5", "1")) for _ in range(2)),
        "rate": dice.pick(("0.1", "0.5", "2")),
        "unit": "sigmoid",
        "passes": "1",
    }


def _check_rows(rows: Floats) -> None:
    if len(np.unique(rows, axis=0)) < len(rows) or not rows[:, :2].any(axis=1).all():
        raise Degenerate("A row is repeated, or all zeros.")


def _asked(inputs: Inputs, final: bool) -> Solution:
    """The questions on the result, or those on the first updates."""
    _check_rows(run(inputs).model.training.x)
    worked = solve(inputs)
    end = next(place for place, step in enumerate(worked.steps) if step.key == "updates")
    return worked.asking(step for step in (worked.steps[end:] if final else worked.steps[:end]) if step.question)


def _first_updates(inputs: Inputs) -> Solution:
    model = run(inputs).model
    if len(model.updates) < UPDATES_IN_FULL or model.training.visits_before(model.updates[1]) not in (2, 3, 4):
        raise Degenerate("The first pass should have two mistakes, and a right row before the second.")
    worked = _asked(inputs, final=False)
    return replace(worked, statement=f"{worked.statement} Only the first two updates are asked for.")


def _to_the_end(inputs: Inputs) -> Solution:
    model = run(inputs).model
    if not model.converged or not 3 <= len(model.updates) <= 5 or model.updates[-1].pass_number > 2:
        raise Degenerate("It should stop after three to five updates, all in the first two passes.")
    return _asked(inputs, final=True)


def _sigmoid_pass(inputs: Inputs) -> Solution:
    model = run(inputs).model
    if not all(0.2 < abs(update.score) <= 2 for update in model.updates) or np.abs(model.path[1:]).min() < 0.005:
        raise Degenerate("A score is extreme or nearly 0, or a weight is nearly 0.")
    return _asked(inputs, final=False)


def _counts(dice: Dice) -> dict[str, str]:
    mistakes = ",".join(f"row {row}={count}" for row, count in enumerate(dice.sample((0, 1, 2, 3, 4), 4), 1))
    return {"table": linear.small_table(dice, "++--", -3, 3), "problem": "counts", "mistakes": mistakes}


def _from_counts(inputs: Inputs) -> Solution:
    found = result(inputs)
    assert isinstance(found, FromCounts)
    _check_rows(found.model.training.x)
    return solve(inputs).asking()


def _separated_points(dice: Dice) -> dict[str, str]:
    """The separator labels the points, so it separates them unless one lies on it."""
    u1, u2 = (dice.pick((-3, -2, -1, 1, 2, 3)) for _ in range(2))
    points = [(dice.whole(-3, 3), dice.whole(-3, 3)) for _ in range(4)]
    rows = [(x1, x2, "+" if u1 * x1 + u2 * x2 > 0 else "-") for x1, x2 in points]
    return {"table": as_csv(numbered_header(2), rows), "problem": "separator", "separator": f"x1={u1},x2={u2}"}


def _bound(inputs: Inputs) -> Solution:
    found = result(inputs)
    assert isinstance(found, GivenSeparator)
    _check_rows(found.separator.x)
    if not found.separator.bound < 100:
        raise Degenerate("The separator should separate the classes, with some room.")
    return solve(inputs).asking()


KINDS = (
    Kind("perceptron_updates", "Two perceptron updates", _five_points, _first_updates, (BIAS, ZERO)),
    Kind("perceptron_run", "The perceptron until it stops", _four_points, _to_the_end, (BIAS, ZERO)),
    Kind("sigmoid_unit", "Two updates of a sigmoid unit", _two_rows, _sigmoid_pass, (BIAS, RULE)),
    Kind("perceptron_counts", "Perceptron weights from mistake counts", _counts, _from_counts, (BIAS, BIAS_PLACE)),
    Kind("perceptron_bound", "The mistake bound for a given separator", _separated_points, _bound, (BIAS, BIAS_PLACE)),
)
