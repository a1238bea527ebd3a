"""Logistic regression problems that can be done by hand."""

from functools import partial

import numpy as np

from workedml.core.common import BIAS
from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.topics.logistic.result import descent
from workedml.topics.logistic.settings import GRADIENT
from workedml.topics.logistic.solution import solve
from workedml.topics.shared import linear


def _invent(labels: str, weights: int, dice: Dice) -> dict[str, str]:
    return {
        "table": linear.small_table(dice, labels, -2, 2),
        "start": ", ".join(dice.pick(("-1", "-0.5", "0", "0.5", "1")) for _ in range(weights)),
        "l2": dice.pick(("0", "1", "2")),
        "rate": dice.pick(("0.1", "0.2", "0.5")),
        "steps": "1",
    }


def _one_step(inputs: Inputs) -> Solution:
    model = descent(inputs)
    objective = model.objective
    first = model.path[0]
    scores = objective.scores(first)
    if np.abs(scores).max() > 3 or scores[-1, 0] == 0 or np.abs(objective.gradient(first)[-1]).min() < 0.1:
        raise Degenerate("A score is extreme or trivial, or a slope is nearly flat.")
    if np.abs(model.theta[-1]).min() < 0.05 or len(np.unique(objective.design, axis=0)) < len(objective.design):
        raise Degenerate("A new weight is nearly 0, or a row is repeated.")
    worked = solve(inputs)
    # Only the summed loss is asked, so that a problem has equally many questions under either convention.
    return worked.asking(step for step in worked.questions if not (model.mean and step.key == "loss1"))


_CONVENTIONS = (BIAS, GRADIENT)
KINDS = (
    Kind("logistic_step", "One step of logistic regression", partial(_invent, "0011", 2), _one_step, _CONVENTIONS),
    Kind("logistic_softmax", "One step of softmax regression", partial(_invent, "ABC", 6), _one_step, _CONVENTIONS),
)
