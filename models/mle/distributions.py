"""Fitted distributions, and the log-likelihood of their observations."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workedml.caching import cached_property
from workedml.models.arrays import Floats, Ints, Labels
from workedml.models.mle.logs import log_factorial, squared_score, x_log
from workedml.models.mle.trials import Binomial, Geometric
from workedml.models.summary import summary


@dataclass(frozen=True, eq=False)
class Rate:
    """A family whose one parameter is a rate, which depends on the observations only through their total."""

    x: Floats
    total: float
    rate: float

    def __repr__(self) -> str:
        return summary(f"{type(self).__name__} fit", rate=self.rate, log_likelihood=self.log_likelihood)

    @property
    def estimate(self) -> float:
        return self.rate

    @property
    def log_likelihood(self) -> float:
        return float(self.log_likelihood_at(self.rate))

    def log_likelihood_at(self, rate: ArrayLike) -> Floats:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, repr=False)
class Poisson(Rate):
    log_factorials: Floats  # ln(x!) of each observation

    def log_likelihood_at(self, rate: ArrayLike) -> Floats:
        rates = np.asarray(rate, dtype=float)
        return np.asarray(x_log(self.total, rates) - len(self.x) * rates - self.log_factorials.sum())

    def log_density(self, x: Floats) -> Floats:
        return np.asarray(x_log(x, self.rate) - self.rate - log_factorial(x))


@dataclass(frozen=True, eq=False, repr=False)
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

    def __repr__(self) -> str:
        return summary(
            "Categorical fit",
            categories=self.categories,
            probabilities=self.probabilities,
            log_likelihood=self.log_likelihood,
        )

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
        k = self.counts[self.success]
        n = len(self.codes)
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

    def __repr__(self) -> str:
        return summary("Gaussian fit", mean=self.mean, variance=self.variance, log_likelihood=self.log_likelihood)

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
        n = len(self.x)
        sd = sd or self.sd
        squares = self.squares / sd**2 + n * squared_score(mean, self.mean, sd)
        return np.asarray(-n * math.log(sd * math.sqrt(2 * math.pi)) - squares / 2)

    def log_density(self, x: Floats, mean: float | None = None, sd: float | None = None) -> Floats:
        mean = self.mean if mean is None else mean
        sd = sd or self.sd
        return -math.log(sd * math.sqrt(2 * math.pi)) - squared_score(x, mean, sd) / 2


@dataclass(frozen=True, eq=False)
class Uniform:
    """The parameter is the upper end."""

    x: Floats
    low: float
    high: float

    def __repr__(self) -> str:
        return summary("Uniform fit", low=self.low, high=self.high, log_likelihood=self.log_likelihood)

    @property
    def estimate(self) -> float:
        return self.high

    @property
    def log_likelihood(self) -> float:
        return float(self.log_likelihood_at(self.high))

    def log_likelihood_at(self, high: ArrayLike) -> Floats:
        """An upper end below the largest observation is impossible."""
        ends = np.asarray(high, dtype=float)
        return np.where(ends >= self.high, -len(self.x) * np.log(np.maximum(ends, self.high) - self.low), -np.inf)

    def log_density(self, x: Floats) -> Floats:
        return np.where((self.low <= x) & (x <= self.high), -math.log(self.high - self.low), -np.inf)


Fit = Poisson | Exponential | Categorical | Gaussian | Binomial | Geometric | Uniform


def estimate_from(fit: Fit, n: ArrayLike, total: ArrayLike) -> Floats:
    """What this family estimates from n observations with this total. Not for the uniform, which needs the largest."""
    if isinstance(fit, Binomial | Geometric):
        return fit.estimate_from(n, total)
    return np.asarray(np.divide(n, total) if isinstance(fit, Exponential) else np.divide(total, n))
