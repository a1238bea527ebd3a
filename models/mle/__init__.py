"""Maximum-likelihood estimates of a distribution from independent observations."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, Labels, as_frame, as_matrix
from workedml.models.mle.regression import fit_regression

__all__ = ["fit_bernoulli", "fit_categorical", "fit_exponential", "fit_gaussian", "fit_poisson", "fit_regression"]

LARGEST_COUNT = 1e10  # beyond it, x ln(rate) - ln(x!) is lost to rounding


@dataclass(frozen=True, eq=False)
class Rate:
    """A family whose one parameter is a rate, which depends on the observations only through their total."""

    x: Floats
    total: float
    rate: float

    @property
    def estimate(self) -> float:
        return self.rate

    @property
    def log_likelihood(self) -> float:
        return float(self.log_likelihood_at(self.rate))

    def log_likelihood_at(self, rate: ArrayLike) -> Floats:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Poisson(Rate):
    log_factorials: Floats  # ln(x!) of each observation

    def log_likelihood_at(self, rate: ArrayLike) -> Floats:
        rates = np.asarray(rate, dtype=float)
        return np.asarray(x_log(self.total, rates) - len(self.x) * rates - self.log_factorials.sum())

    def log_density(self, x: Floats) -> Floats:
        return np.asarray(x_log(x, self.rate) - self.rate - log_factorial(x))


@dataclass(frozen=True, eq=False)
class Exponential(Rate):
    def log_likelihood_at(self, rate: ArrayLike) -> Floats:
        return np.asarray(x_log(len(self.x), rate) - self.total * np.asarray(rate, dtype=float))

    def log_density(self, x: Floats) -> Floats:
        return np.asarray(math.log(self.rate) - self.rate * x)


@dataclass(frozen=True, eq=False)
class Categorical:
    """Bernoulli is the case of two categories. The parameter p is the probability of the `success` category."""

    categories: Labels
    codes: Ints
    counts: Ints
    success: int

    @cached_property
    def x(self) -> Floats:
        """1 for a success, else 0."""
        return np.asarray(self.codes == self.success, dtype=float)

    @property
    def probabilities(self) -> Floats:
        return self.counts / len(self.codes)

    @property
    def estimate(self) -> float:
        return float(self.probabilities[self.success])

    @property
    def log_likelihood(self) -> float:
        return float(x_log(self.counts, self.probabilities).sum())

    @property
    def log_shares(self) -> Floats:
        """The log of each other category's share of 1 - p. Their observed proportions are best for every p."""
        others = len(self.codes) - self.counts[self.success]
        rest = (np.arange(len(self.counts)) != self.success) & (self.counts > 0)
        return np.log(np.where(rest, self.counts / max(others, 1), 1.0))

    def log_likelihood_at(self, p: ArrayLike) -> Floats:
        k, n = self.counts[self.success], len(self.codes)
        return x_log(k, p) + x_log(n - k, 1 - np.asarray(p, dtype=float)) + float(self.counts @ self.log_shares)

    def log_density(self, codes: Floats) -> Floats:
        return x_log(1, self.probabilities[codes.astype(np.intp)])


@dataclass(frozen=True, eq=False)
class Gaussian:
    """If all values are equal the variance is 0, and the log-likelihood is infinite: it has no maximum."""

    x: Floats
    mean: float
    squares: float  # the sum of squared deviations from the mean
    variance: float  # with the chosen divisor

    @property
    def estimate(self) -> float:
        return self.mean

    @property
    def sd(self) -> float:
        """The maximiser, whatever the divisor."""
        return math.sqrt(self.squares / len(self.x))

    @property
    def log_likelihood(self) -> float:
        return float(self.log_likelihood_at(self.mean, self.sd)) if self.sd else math.inf

    def log_likelihood_at(self, mean: ArrayLike, sd: float | None = None) -> Floats:
        n, sd = len(self.x), sd or self.sd
        squares = self.squares / sd**2 + n * ((np.asarray(mean, dtype=float) - self.mean) / sd) ** 2
        return np.asarray(-n * math.log(sd * math.sqrt(2 * math.pi)) - squares / 2)

    def log_density(self, x: Floats, mean: float | None = None, sd: float | None = None) -> Floats:
        mean, sd = self.mean if mean is None else mean, sd or self.sd
        return -math.log(sd * math.sqrt(2 * math.pi)) - ((x - mean) / sd) ** 2 / 2


Fit = Poisson | Exponential | Categorical | Gaussian


def fit_poisson(counts: ArrayLike) -> Poisson:
    x = _numbers(counts, "Poisson")
    if (bad := (x < 0) | (x != x.round()) | (x > LARGEST_COUNT)).any():
        raise InputError(
            f"A Poisson count is a whole number from 0 to 10 billion, but observation {bad.argmax() + 1} is "
            f"{float(x[bad][0])!r}. Correct it, or fit a Gaussian."
        )
    return Poisson(x, float(x.sum()), float(x.mean()), log_factorial(x))


def fit_exponential(waits: ArrayLike) -> Exponential:
    x = _numbers(waits, "exponential")
    if (bad := x < 1e-100).any():
        raise InputError(
            f"An exponential waiting time is above 0 (at least 1e-100), but observation {bad.argmax() + 1} is "
            f"{x[bad][0]:g}. Correct it, or fit a Gaussian."
        )
    return Exponential(x, float(x.sum()), float(1 / x.mean()))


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
    codes, categories = pd.factorize(_observations(outcomes), sort=True)
    if (codes < 0).any():
        raise InputError(f"Observation {np.argmax(codes < 0) + 1} is missing. Fill it in or drop it.")
    return Categorical(np.asarray(categories), codes, np.bincount(codes), success=len(categories) - 1)


def fit_gaussian(values: ArrayLike, ddof: int = 0) -> Gaussian:
    x = _numbers(values, "Gaussian")
    if len(x) <= ddof:
        raise InputError("The divisor n − 1 needs at least two observations. Add one, or divide by n.")
    mean = float(x[0] + (x - x[0]).mean())  # exact when all values are equal
    squares = float(((x - mean) ** 2).sum())
    if squares < 1e-200 and x.min() < x.max():
        raise InputError("The values differ by less than 1e-100. Give them in a smaller unit.")
    return Gaussian(x, mean, squares, squares / (len(x) - ddof))


def x_log(x: ArrayLike, y: ArrayLike) -> Floats:
    """x ln y, with 0 ln 0 = 0. SciPy has it too, but importing that would slow the first page."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.multiply(x, np.log(np.where(np.equal(x, 0), 1.0, y))))


def log_factorial(x: Floats) -> Floats:
    distinct, places = np.unique(x, return_inverse=True)
    return np.array([math.lgamma(count + 1) for count in distinct])[places]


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
