"""Conjugate priors: the posterior has the prior's form, so an update is a few additions."""

import math
from dataclasses import dataclass, replace

import numpy as np

from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.mle.distributions import Categorical, Exponential, Fit, Gaussian, Poisson
from workedml.models.mle.logs import squared_score, x_log
from workedml.models.mle.trials import Binomial, Geometric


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
        if self.b < 1 <= self.a:
            return 1.0
        successes = max(self.a - 1, 0)
        failures = max(self.b - (self.categories - 1), 0)
        return successes / (successes + failures)

    @property
    def sd(self) -> float:
        return math.sqrt(self.mean * (1 - self.mean) / (self.a + self.b + 1))

    @property
    def proper(self) -> bool:
        """Whether its area is finite. If not, it has no mean, and `density` is only in proportion."""
        return self.a > 0 and self.b > 0

    def density(self, p: Floats) -> Floats:
        log_area = math.lgamma(self.a) + math.lgamma(self.b) - math.lgamma(self.a + self.b) if self.proper else 0
        return np.exp(x_log(self.a - 1, p) + x_log(self.b - 1, 1 - p) - log_area)


@dataclass(frozen=True)
class BinomialBeta(Beta):
    """Each observation counts the successes in `trials` trials."""

    trials: int = 1

    def updated(self, n: float, total: float) -> Beta:
        return super().updated(n * self.trials, total)


@dataclass(frozen=True)
class GeometricBeta(Beta):
    """Each observation is one success. It is `least` if no failure came before."""

    least: int = 1

    def updated(self, n: float, total: float) -> Beta:
        return Beta(self.a + n, self.b + (total - n * self.least))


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

    @property
    def proper(self) -> bool:
        return self.a > 0 and self.b > 0

    def density(self, rate: Floats) -> Floats:
        log_area = math.lgamma(self.a) - self.a * math.log(self.b) if self.proper else 0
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

    @property
    def proper(self) -> bool:
        """With an infinite `sd` it is flat."""
        return self.sd < math.inf

    def density(self, mean: Floats) -> Floats:
        if not self.proper:
            return np.ones_like(mean)
        return np.asarray(np.exp(-squared_score(mean, self.mean, self.sd) / 2) / (self.sd * math.sqrt(2 * math.pi)))


Belief = Beta | Gamma | Normal


def conjugate(fit: Fit, a: float, b: float) -> Beta | Gamma:
    """For a probability or a rate."""
    match fit:
        case Categorical():
            return Beta(a, b)
        case Binomial():
            return BinomialBeta(a, b, trials=fit.trials)
        case Geometric():
            return GeometricBeta(a, b, least=fit.least)
        case Poisson():
            return Gamma(a, b)
        case Exponential():
            return WaitingGamma(a, b)
    raise InputError("This distribution takes no Beta or Gamma prior. Fit it with a prior over listed values.")


def jeffreys(fit: Fit, noise: float = 1.0) -> Belief:
    """In proportion to the square root of the Fisher information. `noise` is a Gaussian's known deviation."""
    match fit:
        case Gaussian():
            return Normal(0.0, math.inf, noise)
        case Categorical():
            return Beta(0.5, (len(fit.counts) - 1) / 2, len(fit.counts))
        case Binomial():
            return conjugate(fit, 0.5, 0.5)
        case Geometric():
            return conjugate(fit, 0, 0.5)
        case Poisson():
            return conjugate(fit, 0.5, 0)
    return conjugate(fit, 0, 0)


def likelihood_alone(prior: Belief, n: float, total: float) -> Belief:
    """The likelihood scaled to area 1, which is the posterior under a flat prior."""
    if isinstance(prior, Normal):
        return Normal(total / n, prior.noise / math.sqrt(n), prior.noise)
    return (replace(prior, a=1, b=1, categories=2) if isinstance(prior, Beta) else replace(prior, a=1, b=0)).updated(
        n, total
    )


def dirichlet_mode(counts: Floats, a: float) -> Floats:
    """NaN where there is no single mode: with a below 1, the density is infinite wherever an unseen category has 0."""
    exponents = counts + a - 1
    if len(counts) > 2 and exponents.min() < 0:
        return np.full(len(counts), math.nan)
    exponents = np.maximum(exponents, 0)
    return np.asarray(exponents / exponents.sum())
