"""Logistic regression problems that can be done by hand."""

from functools import partial

import numpy as np

from workedml.core.common import BIAS, BIAS_PLACE, LOSS
from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.topics.logistic.result import descent, from_coefficients, from_score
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


def _coefficients(dice: Dice) -> dict[str, str]:
    w1, w2 = dice.sample(("-2", "-0.5", "-0.2", "0.1", "0.4", "0.5", "1.5", "2"), 2)
    return {
        "problem": "coefficients",
        "coefficients": f"x1={w1},x2={w2},bias={dice.pick((-4, -3, -2, -1, 1, 2, 3))}",
        "at": f"x1={dice.whole(1, 6)},x2={dice.whole(1, 6)}",
        "vary": dice.pick(("x1", "x2")),
        "wanted": dice.pick(("0.1", "0.2", "0.25", "0.75", "0.8", "0.9")),
    }


def _from_coefficients(inputs: Inputs) -> Solution:
    found = from_coefficients(inputs)
    term = found.needed * found.model.theta[found.varied]
    if abs(found.model.score) > 3 or abs(term) < 1 or abs(found.needed) > 50:
        raise Degenerate("The score or the wanted value is extreme, or it hangs on a small difference.")
    return solve(inputs).asking()


def _score(dice: Dice) -> dict[str, str]:
    constant, slope, bend = dice.whole(1, 3), dice.pick(("+ ", "- ", "+ 2", "- 2")), dice.pick(("", "0.5", "2"))
    score = dice.pick((f"{constant} {slope}x - {bend}x^2", f"{bend}x^2 {slope}x - {constant}"))
    places = sorted(dice.sample((-2, -1, -0.5, 0.5, 1, 2, 3), 3))
    rows = zip(places, dice.sample(dice.pick(("001", "011")), 3), strict=True)
    return {"problem": "score", "score": score, "points": as_csv("x,y", rows)}


def _from_score(inputs: Inputs) -> Solution:
    model = from_score(inputs).model
    if not all(0 < abs(score) <= 4 for score in model.scores) or len(set(model.predictions)) < 2:
        raise Degenerate("A score is extreme or 0, or all points get one class.")
    return solve(inputs).asking()


_CONVENTIONS = (BIAS, LOSS)
KINDS = (
    Kind("logistic_step", "One step of logistic regression", partial(_invent, "0011", 2), _one_step, _CONVENTIONS),
    Kind("logistic_softmax", "One step of softmax regression", partial(_invent, "ABC", 6), _one_step, _CONVENTIONS),
    Kind(
        "logistic_given",
        "Logistic regression from given coefficients",
        _coefficients,
        _from_coefficients,
        (BIAS_PLACE,),
    ),
    Kind("logistic_score", "Classes and loss from a given score", _score, _from_score, (LOSS,)),
)
