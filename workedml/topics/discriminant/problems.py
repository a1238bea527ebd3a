"""Discriminant analysis problems that can be done by hand."""

from dataclasses import replace

import numpy as np

from workedml.core import common
from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.topics.discriminant.result import case, chosen, decided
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
    model = chosen(inputs).model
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
    model = chosen(inputs).model
    if np.array_equal(*model.means) or not case(inputs, chosen(inputs).kind).explained.distances.all():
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


def _with_costs(dice: Dice, densities: tuple[str, str]) -> dict[str, str]:
    tenths = dice.whole(3, 7)
    rows = [("A", f"{10 - tenths}/10", densities[0]), ("B", f"{tenths}/10", densities[1])]
    first, second = dice.sample(("1", "2", "3", "4"), 2)
    sheet = as_csv("class,prior,distribution,parameters", rows)
    return {"parameters": "costs", "densities": sheet, "cost0": first, "cost1": second}


def _gaussian_costs(dice: Dice) -> dict[str, str]:
    sd = dice.whole(1, 3)
    low = dice.whole(0, 4)
    high = low + sd * dice.whole(1, 2)
    return _with_costs(dice, (f"Gaussian,mean={low} variance={sd**2}", f"Gaussian,mean={high} variance={sd**2}"))


def _other_costs(dice: Dice) -> dict[str, str]:
    if dice.whole(0, 1):
        return _with_costs(dice, (f"exponential,rate={dice.whole(3, 6)}", f"exponential,rate={dice.pick((0.5, 1))}"))
    start = dice.whole(0, 3)
    step = dice.pick((1, 2, 4))
    first, second = (f"triangular,low={low} peak={low + step} high={low + 2 * step}" for low in (start, start + step))
    return _with_costs(dice, (first, second))


def _solve_costs(inputs: Inputs) -> Solution:
    rule = decided(inputs).rule
    if len(rule.thresholds) != 1 or abs(rule.thresholds[0]) < 0.2 or min(rule.misses) < 0.02:
        raise Degenerate("There is not one threshold well inside both classes.")
    return asking(solve(inputs), ("ratio", "threshold", "miss", "risk"))


def _known_covariance(dice: Dice) -> dict[str, str]:
    return _points(dice) | {"fixed": f"class,prior,mean,covariance\n,,,{dice.pick(_COVARIANCES)}"}


KINDS = (
    Kind("discriminant_fit", "LDA estimates and boundary", _points, _solve_fit, (common.DIVISOR,)),
    Kind("discriminant_lda", "LDA with given parameters", lambda dice: _given(dice, "shared"), _solve_given),
    Kind("discriminant_qda", "QDA with given parameters", lambda dice: _given(dice, "full"), _solve_given),
    Kind("discriminant_count", "Counting free parameters", _sizes, _solve_counts),
    Kind("discriminant_costs", "Two Gaussians: threshold and Bayes risk", _gaussian_costs, _solve_costs),
    Kind("discriminant_densities", "Triangular or exponential classes with costs", _other_costs, _solve_costs),
    Kind("discriminant_fixed", "LDA with a given covariance", _known_covariance, _solve_fit),
)
