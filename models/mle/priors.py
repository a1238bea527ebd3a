"""Conjugate priors: the posterior has the prior's form, so an update is a few additions."""

import math
from dataclasses import dataclass

import numpy as np

from workedml.models.arrays import Floats
from workedml.models.mle.distributions import squared_score, x_log


@dataclass(frozen=True)
class Beta:
    """For a probability. One category of a Dirichlet, against all the others together, has a Beta too."""

    a: float
    b: float
    categories: int = 2

    def updated(self, n: float, total: float) -> "Beta":
        """After `total` successes in `n` trials."""
        return Beta(self.a + total, self.b + n - total, self.categories)

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    @property
    def mode(self) -> float:
        """(a - 1) / (a + b - 2), after at least one observation; for a Dirichlet, of all the categories jointly.

        With a or b below 1 the density rises without limit towards an edge, and that edge is the mode.
        """
        successes = max(self.a - 1, 0)
        failures = max(self.b - (self.categories - 1), 0)
        return successes / (successes + failures)

    @property
    def sd(self) -> float:
        return math.sqrt(self.mean * (1 - self.mean) / (self.a + self.b + 1))

    def density(self, p: Floats) -> Floats:
        log_area = math.lgamma(self.a) + math.lgamma(self.b) - math.lgamma(self.a + self.b)
        return np.exp(x_log(self.a - 1, p) + x_log(self.b - 1, 1 - p) - log_area)


@dataclass(frozen=True)
class Gamma:
    """For a Poisson rate: shape a and rate b."""

    a: float
    b: float

    def updated(self, n: float, total: float) -> "Gamma":
        return Gamma(self.a + total, self.b + n)

    @property
    def mean(self) -> float:
        return self.a / self.b

    @property
    def mode(self) -> float:
        """With a below 1 the density rises without limit towards 0."""
        return max(self.a - 1, 0) / self.b

    @property
    def sd(self) -> float:
        return math.sqrt(self.a) / self.b

    def density(self, rate: Floats) -> Floats:
        log_area = math.lgamma(self.a) - self.a * math.log(self.b)
        return np.exp(x_log(self.a - 1, rate) - self.b * rate - log_area)


@dataclass(frozen=True)
class WaitingGamma(Gamma):
    """For an exponential rate. Each observation is one event, and their total is the time spent waiting."""

    def updated(self, n: float, total: float) -> "WaitingGamma":
        return WaitingGamma(self.a + n, self.b + total)


@dataclass(frozen=True)
class Normal:
    """For the mean of observations whose own standard deviation, `noise`, is known."""

    mean: float
    sd: float
    noise: float

    def updated(self, n: float, total: float) -> "Normal":
        precision = self.sd**-2 + n * self.noise**-2
        mean = self.mean * (self.sd**-2 / precision) + total * (self.noise**-2 / precision)
        return Normal(mean, precision**-0.5, self.noise)

    @property
    def mode(self) -> float:
        return self.mean

    def density(self, mean: Floats) -> Floats:
        return np.asarray(np.exp(-squared_score(mean, self.mean, self.sd) / 2) / (self.sd * math.sqrt(2 * math.pi)))


Belief = Beta | Gamma | Normal


def likelihood_alone(prior: Belief, n: float, total: float) -> Belief:
    """The likelihood scaled to area 1, which is the posterior under a flat prior."""
    if isinstance(prior, Normal):
        return Normal(total / n, prior.noise / math.sqrt(n), prior.noise)
    return (Beta(1, 1) if isinstance(prior, Beta) else type(prior)(1, 0)).updated(n, total)


def dirichlet_mode(counts: Floats, a: float) -> Floats:
    """NaN where there is no single mode: with a below 1, the density is infinite wherever an unseen category has 0."""
    exponents = counts + a - 1
    if len(counts) > 2 and exponents.min() < 0:
        return np.full(len(counts), math.nan)
    exponents = np.maximum(exponents, 0)
    return np.asarray(exponents / exponents.sum())
