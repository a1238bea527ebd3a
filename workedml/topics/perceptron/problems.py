"""Perceptron and sigmoid unit problems that can be done by hand."""

from dataclasses import replace

import numpy as np

from workedml.core.common import BIAS
from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.topics.perceptron.result import run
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


def _asked(inputs: Inputs, final: bool) -> Solution:
    """The questions on the result, or those on the first updates."""
    rows = run(inputs).model.training.x
    if len(np.unique(rows, axis=0)) < len(rows) or not rows[:, :2].any(axis=1).all():
        raise Degenerate("A row is repeated, or all zeros.")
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


KINDS = (
    Kind("perceptron_updates", "Two perceptron updates", _five_points, _first_updates, (BIAS, ZERO)),
    Kind("perceptron_run", "The perceptron until it stops", _four_points, _to_the_end, (BIAS, ZERO)),
    Kind("sigmoid_unit", "Two updates of a sigmoid unit", _two_rows, _sigmoid_pass, (BIAS, RULE)),
)
