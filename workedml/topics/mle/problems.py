"""Estimation problems that can be done by hand."""

from dataclasses import replace

from workedml.core import common
from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.topics.mle.result import result
from workedml.topics.mle.result.listed import weighing
from workedml.topics.mle.result.regression import Regressing, note, regressing
from workedml.topics.mle.settings import SPREAD, WAITING
from workedml.topics.mle.solution import solve
from workedml.topics.mle.solution.regression import solve_regression


def _table(header: str, *columns: list[int] | list[str]) -> dict[str, str]:
    return {"table": as_csv(header, zip(*columns, strict=True))}


def _wholes(dice: Dice, n: int, low: int, high: int) -> list[int]:
    return [dice.whole(low, high) for _ in range(n)]


def _counts(dice: Dice) -> dict[str, str]:
    what = dice.pick(("calls per hour", "goals per match", "typos per page", "buses per hour"))
    return _table(what, _wholes(dice, dice.pick((4, 5, 8)), 0, 6)) | {"family": "poisson"}


def _tosses(dice: Dice) -> dict[str, str]:
    tosses = [dice.pick(("heads", "tails")) for _ in range(dice.whole(6, 12))]
    prior = {"a": str(dice.whole(2, 6)), "b": str(dice.whole(2, 6))}
    return _table("toss", tosses) | prior | {"fit": "prior", "family": "bernoulli", "success": "heads"}


def _colours(dice: Dice) -> dict[str, str]:
    counts = zip(("blue", "green", "red"), dice.sample(range(1, 6), 3), strict=True)
    colours = [colour for colour, count in counts for _ in range(count)]
    return _table("colour", dice.sample(colours, len(colours))) | {"family": "categorical"}


def _measurements(dice: Dice) -> dict[str, str]:
    mean, deviations = dice.whole(12, 30), _wholes(dice, dice.whole(3, 5), -3, 3)
    return _table("length", [mean + d for d in (*deviations, -sum(deviations))]) | {"family": "gaussian"}


_ORIGIN = {"fit": "regression", "bias": "origin"}


def _two_features(dice: Dice) -> dict[str, str]:
    return _table("x1,x2,y", _wholes(dice, 4, -1, 2), _wholes(dice, 4, -1, 2), _wholes(dice, 4, -2, 6)) | _ORIGIN


def _known_noise(dice: Dice) -> dict[str, str]:
    table = _table("x,noise,y", _wholes(dice, 4, 1, 4), dice.sample((1, 1, 2, 2, 4), 4), _wholes(dice, 4, 1, 9))
    return table | _ORIGIN | {"errors": "known", "spreads": "noise"}


def _with_outlier(dice: Dice) -> dict[str, str]:
    xs, slope = dice.sample((1, 1, 2, 2, 4, 5), 5), dice.whole(2, 4)
    misses = dice.sample([*_wholes(dice, 4, -2, 2), dice.whole(8, 15)], 5)
    ys = [slope * x + miss for x, miss in zip(xs, misses, strict=True)]
    return _table("x,y", xs, ys) | _ORIGIN | {"errors": "laplace"}


def _line(dice: Dice) -> dict[str, str]:
    return _table("x,y", sorted(dice.sample(range(7), 4)), _wholes(dice, 4, 0, 9)) | {"fit": "regression"}


def _successes(dice: Dice) -> dict[str, str]:
    trials = dice.pick((4, 5, 6, 8, 10))
    counts = _wholes(dice, dice.whole(2, 4), 1, trials - 1)
    return _table("successes", counts) | {"family": "binomial", "trials": str(trials)}


def _waits(dice: Dice) -> dict[str, str]:
    return _table("wait", _wholes(dice, dice.whole(4, 6), 1, 8)) | {"family": "geometric"}


def _lengths(dice: Dice) -> dict[str, str]:
    return _table("length", [str(tenths / 10) for tenths in dice.sample(range(11, 99), dice.whole(3, 6))]) | {
        "family": "uniform"
    }


def _three_coins(dice: Dice) -> dict[str, str]:
    tosses = dice.sample(["heads", "tails", *(dice.pick(("heads", "tails")) for _ in range(3))], dice.whole(3, 5))
    low, high = sorted(dice.sample(range(1, 10), 2))
    tenths = zip(sorted(dice.sample(range(1, 10), 3)), (low, high - low, 10 - high), strict=True)
    listed = as_csv("value,prior", [(value / 10, prior / 10) for value, prior in tenths])
    return _table("toss", tosses) | {"fit": "listed", "family": "bernoulli", "success": "heads", "candidates": listed}


def _jeffreys(dice: Dice) -> dict[str, str]:
    return _counts(dice) | {"fit": "prior", "prior": "jeffreys"}


def _one_favourite(inputs: Inputs) -> Solution:
    first, second = sorted(weighing(inputs).found.joints, reverse=True)[:2]
    if first < 1.05 * second:
        raise Degenerate("Two values nearly tie.")
    return _questions(inputs)


def _up_to_the_loss(inputs: Inputs) -> Solution:
    _questions(inputs)
    task = (
        f"Find the maximum-likelihood coefficients, and the loss: the {inputs[common.LOSS]} of the squared residuals."
    )
    worked = solve_regression(inputs, regressing(inputs), task)
    return replace(worked, steps=tuple(s for s in worked.steps if s.key not in ("variance", "log_likelihood")))


def _questions(inputs: Inputs) -> Solution:
    worked = solve(inputs)
    found = result(inputs)
    flaw = note(found.model) if isinstance(found, Regressing) else found.column.note
    if flaw or any(isinstance(step.value, float | int) and abs(step.value) < 1e-9 for step in worked.questions):
        raise Degenerate("The maximum is not a single inner point, or an answer is 0.")
    return worked


KINDS = (
    Kind("mle_poisson", "A Poisson rate", _counts, _questions),
    Kind("mle_coin", "A coin: MLE and MAP", _tosses, _questions),
    Kind("mle_categorical", "Categorical probabilities", _colours, _questions),
    Kind("mle_gaussian", "A Gaussian's mean and variance", _measurements, _questions, (common.DIVISOR,)),
    Kind("mle_least_squares", "Regression under Gaussian noise", _two_features, _questions),
    Kind("mle_weighted", "Regression with known noise for each row", _known_noise, _questions, (SPREAD,)),
    Kind("mle_laplace", "Regression under Laplace noise", _with_outlier, _questions),
    Kind("mle_line", "A line with a bias", _line, _up_to_the_loss, (common.BIAS_PLACE, common.LOSS)),
    Kind("mle_binomial", "A binomial probability", _successes, _questions),
    Kind("mle_geometric", "A geometric probability", _waits, _questions, (WAITING,)),
    Kind("mle_listed", "A prior over three listed values", _three_coins, _one_favourite),
    Kind("mle_jeffreys", "Jeffreys' prior on a Poisson rate", _jeffreys, _questions),
    Kind("mle_uniform", "The end of a uniform distribution", _lengths, _questions),
)
