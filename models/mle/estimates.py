"""Maximum-likelihood estimates of a distribution from independent observations."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.errors import InputError
from workedml.models.arrays import Floats, Labels, as_frame, as_matrix
from workedml.models.mle.distributions import Categorical, Exponential, Gaussian, Poisson, Uniform
from workedml.models.mle.logs import log_factorial
from workedml.models.mle.trials import Binomial, Geometric

LARGEST_COUNT = 1e10  # beyond it, x ln(rate) - ln(x!) is lost to rounding
LONGEST_WAIT = 1e6


def fit_poisson(counts: ArrayLike) -> Poisson:
    """The rate is the mean count."""
    x = _numbers(counts, "Poisson")
    is_count = (x >= 0) & (x == x.round()) & (x <= LARGEST_COUNT)
    _require(is_count, x, "A Poisson count is a whole number from 0 to 10 billion")
    return Poisson(x, total=float(x.sum()), rate=float(x.mean()), log_factorials=log_factorial(x))


def fit_exponential(waits: ArrayLike) -> Exponential:
    """The rate is 1 over the mean wait."""
    x = _numbers(waits, "exponential")
    _require(x >= 1e-100, x, "An exponential waiting time is above 0 (at least 1e-100)")
    return Exponential(x, total=float(x.sum()), rate=float(1 / x.mean()))


def fit_bernoulli(outcomes: ArrayLike, success: Any = None) -> Categorical:
    """`success` against everything else. Left out, it is 1 for 0/1 data, or else the later of two values."""
    seen = fit_categorical(outcomes)
    if success is None:
        if len(seen.categories) > 2:
            raise InputError(f"There are {len(seen.categories)} different outcomes. Say which is the success.")
        success = 1 if set(seen.categories.tolist()) <= {0, 1} else seen.categories[-1]
    codes = np.array([category == success for category in seen.categories.tolist()], dtype=np.intp)[seen.codes]
    return Categorical(np.array([False, True]), codes, np.bincount(codes, minlength=2), success=1)


def fit_categorical(outcomes: ArrayLike) -> Categorical:
    """Each probability is its category's share of the observations."""
    codes, categories = pd.factorize(_observations(outcomes), sort=True)
    if (codes < 0).any():
        raise InputError(f"Observation {np.argmax(codes < 0) + 1} is missing. Fill it in or drop it.")
    return Categorical(np.asarray(categories), codes, np.bincount(codes), success=len(categories) - 1)


def fit_gaussian(values: ArrayLike, ddof: int = 0) -> Gaussian:
    """The average, and the summed squared deviations from it over n - ddof."""
    x = _numbers(values, "Gaussian")
    if len(x) <= ddof:
        raise InputError("The divisor n − 1 needs at least two observations. Add one, or divide by n.")
    mean = float(x[0] + (x - x[0]).mean())  # exact when all values are equal
    squares = float(((x - mean) ** 2).sum())
    if squares < 1e-200 and x.min() < x.max():
        raise InputError("The values differ by less than 1e-100. Give them in a smaller unit.")
    return Gaussian(x, mean, squares, squares / (len(x) - ddof))


def fit_binomial(counts: ArrayLike, trials: int) -> Binomial:
    """Each count is of the successes in `trials` trials. p is the share of all trials that succeeded."""
    if not 1 <= trials <= LARGEST_COUNT or trials % 1:
        raise InputError("The number of trials is a whole number from 1 to 10 billion. Correct it.")
    x = _numbers(counts, "binomial")
    is_count = (x >= 0) & (x == x.round()) & (x <= trials)
    _require(is_count, x, f"A binomial count is a whole number from 0 to the number of trials, here {trials}")
    return Binomial(x, trials)


def fit_geometric(waits: ArrayLike, counting: str = "trials") -> Geometric:
    """Each wait counts the "trials" up to and including the first success, or the "failures" before it."""
    if counting not in ("trials", "failures"):
        raise InputError(f"A geometric wait cannot count “{counting}”. Use “trials” or “failures”.")
    x = _numbers(waits, "geometric")
    least = int(counting == "trials")
    is_wait = (x >= least) & (x == x.round()) & (x <= LONGEST_WAIT)
    _require(is_wait, x, f"A geometric wait that counts {counting} is a whole number from {least} to a million")
    return Geometric(x, least)


def fit_uniform(values: ArrayLike, from_zero: bool = True) -> Uniform:
    """The narrowest interval that holds every value."""
    x = _numbers(values, "uniform")
    if from_zero:
        _require(x >= 0, x, "A uniform distribution from 0 gives nothing below 0")
    low = 0.0 if from_zero else float(x.min())
    if x.max() - low < 1e-100:
        raise InputError("The interval shrinks to a point, so the likelihood has no maximum. Add a different value.")
    return Uniform(x, low, float(x.max()))


class Impossible(InputError):
    """An observation that the distribution cannot give. `place` counts from 0."""

    def __init__(self, rule: str, place: int, value: float) -> None:
        self.rule = rule
        self.place = place
        self.value = value
        super().__init__(self.about(f"observation {place + 1}"))

    def about(self, observation: str) -> str:
        return f"{self.rule}, but {observation} is {self.value:.15g}. Correct it, or fit a Gaussian."


def _require(possible: NDArray[np.bool_], x: Floats, rule: str) -> None:
    if not possible.all():
        place = int(possible.argmin())
        raise Impossible(rule, place, float(x[place]))


def _observations(values: ArrayLike) -> Labels:
    array = np.asarray(values)
    if array.ndim != 1 or not len(array):
        raise InputError("Give one list with at least one observation.")
    return array


def _numbers(values: ArrayLike, model: str) -> Floats:
    column = _observations(values)[:, None].copy()
    if column.dtype.kind not in "biuf" and not pd.api.types.is_numeric_dtype(as_frame(column).dtypes.iloc[0]):
        raise InputError(f"The {model} model needs numbers, but this column holds text. Fit a categorical model.")
    return as_matrix(column, ("observations",))[0][:, 0]
