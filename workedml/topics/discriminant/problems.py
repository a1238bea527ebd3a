"""Discriminant analysis problems that can be done by hand."""

from dataclasses import replace

import numpy as np

from workedml.core import common
from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.topics.discriminant.result import case, result
from workedml.topics.discriminant.settings import CLASS_COUNT, FEATURE_COUNT
from workedml.topics.discriminant.solution import setting_up, solve
from workedml.topics.discriminant.solution.counting import counts
from workedml.topics.shared.generative.verdict import asking

_OFFSETS = {3: ((-1, 0, 1), (-2, 0, 2), (-1, -1, 2), (-2, 1, 1)), 4: ((-1, -1, 1, 1), (-1, 0, 0, 1), (-2, 0, 0, 2))}
_COVARIANCES = ("2 1; 1 1", "1 1; 1 2", "2 1; 1 2", "2 -1; -1 1", "2 -1; -1 2", "4 2; 2 2", "1 0; 0 4", "3 1; 1 1")


def _points(dice: Dice) -> dict[str, str]:
    rows = []
    for label, (least, most) in enumerate(((2, 4), (3, 7))):
        n = dice.whole(3, 4)
        centre = dice.whole(least, most), dice.whole(least, most)
        across, up = (dice.sample(dice.pick(_OFFSETS[n]), n) for _ in centre)
        rows += [(centre[0] + a, centre[1] + b, label) for a, b in zip(across, up, strict=True)]
    return {"table": as_csv("x1,x2,y", rows)}


def _solve_fit(inputs: Inputs) -> Solution:
    model = result(inputs).model
    if model.shapes[0].rank < 2 or not model.weights.all():
        raise Degenerate("The covariance is singular, or a weight is 0.")
    worked = asking(solve(inputs), ("prior", "mean", "covariance", "weight", "bias"))
    return replace(worked, statement=setting_up(inputs) + " Find the estimates and the boundary.")


def _given(dice: Dice, kind: str) -> dict[str, str]:
    tenths, covariances = dice.whole(2, 8), dice.sample(_COVARIANCES, 2)
    rows = [
        (label, f"{share}/10", f"{dice.whole(0, 4)} {dice.whole(0, 4)}", covariances[k if kind == "full" else 0])
        for k, (label, share) in enumerate((("A", 10 - tenths), ("B", tenths)))
    ]
    sheet, point = as_csv("class,prior,mean,covariance", rows), f"x1={dice.whole(0, 4)},x2={dice.whole(0, 4)}"
    return {"parameters": "given", "covariance": kind, "given": sheet, "query": point}


def _solve_given(inputs: Inputs) -> Solution:
    model = result(inputs).model
    if np.array_equal(*model.means) or not case(inputs, result(inputs).kind).explained.distances.all():
        raise Degenerate("Two of the points coincide.")
    worked = asking(solve(inputs), ("weight", "bias", "distance", "score", "posterior", "class"))
    if model.shared:
        return worked
    return replace(worked, statement=worked.statement.replace("Find the boundary, and classify", "Classify"))


def _sizes(dice: Dice) -> dict[str, str]:
    return {"d": str(dice.whole(3, 30)), "k": str(dice.whole(2, 9)), "view": "why", "part": "count"}


def _solve_counts(inputs: Inputs) -> Solution:
    statement = (
        f"There are $d = {inputs[FEATURE_COUNT]}$ features and $K = {inputs[CLASS_COUNT]}$ classes, and each class is "
        "Gaussian. Count the free parameters of Gaussian naive Bayes, LDA and QDA, the priors included."
    )
    return Solution(statement, counts(inputs))


KINDS = (
    Kind("discriminant_fit", "LDA estimates and boundary", _points, _solve_fit, (common.DIVISOR,)),
    Kind("discriminant_lda", "LDA with given parameters", lambda dice: _given(dice, "shared"), _solve_given),
    Kind("discriminant_qda", "QDA with given parameters", lambda dice: _given(dice, "full"), _solve_given),
    Kind("discriminant_count", "Counting free parameters", _sizes, _solve_counts),
)
