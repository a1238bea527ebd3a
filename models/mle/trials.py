"""Distributions that count independent trials, each of which succeeds with probability p."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workedml.models.arrays import Floats
from workedml.models.mle.logs import log_factorial, x_log
from workedml.models.summary import summary


@dataclass(frozen=True, eq=False)
class Trials:
    """The likelihood is a constant times p^successes (1 - p)^failures."""

    x: Floats

    def __repr__(self) -> str:
        return summary(f"{type(self).__name__} fit", p=self.p, log_likelihood=self.log_likelihood)

    def outcomes(self, n: ArrayLike, total: ArrayLike) -> tuple[Floats, Floats]:
        """The successes and the failures behind n observations with this total."""
        raise NotImplementedError

    def log_ways(self, x: Floats) -> Floats:
        """The log of the number of orders of trials that give each x."""
        return np.zeros(len(x))

    @property
    def total(self) -> float:
        return float(self.x.sum())

    @property
    def constant(self) -> float:
        return float(self.log_ways(self.x).sum())

    def estimate_from(self, n: ArrayLike, total: ArrayLike) -> Floats:
        successes, failures = self.outcomes(n, total)
        return successes / (successes + failures)

    @property
    def p(self) -> float:
        return float(self.estimate_from(len(self.x), self.total))

    @property
    def estimate(self) -> float:
        return self.p

    @property
    def log_likelihood(self) -> float:
        return float(self.log_likelihood_at(self.p))

    def log_likelihood_at(self, p: ArrayLike) -> Floats:
        return log_sequence(*self.outcomes(len(self.x), self.total), p) + self.constant

    def log_density(self, x: Floats) -> Floats:
        return log_sequence(*self.outcomes(1, x), self.p) + self.log_ways(x)


@dataclass(frozen=True, eq=False, repr=False)
class Binomial(Trials):
    """Each observation counts the successes in `trials` trials."""

    trials: int

    def outcomes(self, n: ArrayLike, total: ArrayLike) -> tuple[Floats, Floats]:
        return np.asarray(total, dtype=float), np.multiply(n, float(self.trials)) - np.asarray(total)

    def log_ways(self, x: Floats) -> Floats:
        return log_factorial(np.array([self.trials])) - log_factorial(x) - log_factorial(self.trials - x)


@dataclass(frozen=True, eq=False, repr=False)
class Geometric(Trials):
    """Each observation counts the trials up to and including the first success, or only the failures before it."""

    least: int  # 1 if trials are counted, 0 if failures are

    def outcomes(self, n: ArrayLike, total: ArrayLike) -> tuple[Floats, Floats]:
        return np.asarray(n, dtype=float), np.asarray(total) - np.multiply(n, float(self.least))


def log_sequence(successes: ArrayLike, failures: ArrayLike, p: ArrayLike) -> Floats:
    """The log of the probability of one sequence of trials."""
    return x_log(successes, p) + x_log(failures, 1 - np.asarray(p, dtype=float))
