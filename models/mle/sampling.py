"""How estimates vary from sample to sample. Sums are drawn from their exact laws, so any n costs the same."""

import math
from dataclasses import dataclass

import numpy as np

from workedml.models.arrays import Floats, Ints
from workedml.models.mle import Exponential, Fit, Gaussian, Poisson

REPEATS = 2_000


@dataclass(frozen=True, eq=False)
class Scatter:
    truth: float
    sizes: Ints
    estimates: Floats  # (sizes, repeats)

    @property
    def errors(self) -> Floats:
        """Root mean squared error at each size."""
        return np.asarray(np.sqrt(((self.estimates - self.truth) ** 2).mean(axis=1)))

    @property
    def means(self) -> Floats:
        return np.asarray(self.estimates.mean(axis=1))

    @property
    def band(self) -> tuple[Floats, Floats]:
        """The middle 90% of the estimates."""
        low, high = np.quantile(self.estimates, (0.05, 0.95), axis=1)
        return low, high


def spread(fit: Fit) -> float:
    """The estimate from n observations has about this standard deviation, over sqrt(n)."""
    if isinstance(fit, Exponential):
        return fit.rate
    if isinstance(fit, Gaussian):
        return fit.sd
    return math.sqrt(fit.rate if isinstance(fit, Poisson) else fit.estimate * (1 - fit.estimate))


def refit(fit: Fit, sizes: Ints, seed: int) -> Scatter:
    """Take `fit` as the truth, and estimate its parameter again from fresh samples of each size."""
    rng, n = np.random.default_rng(seed), np.tile(sizes[:, None], REPEATS)
    if isinstance(fit, Gaussian):
        return Scatter(fit.mean, sizes, rng.normal(fit.mean, fit.sd / np.sqrt(n)))
    if isinstance(fit, Exponential):
        return Scatter(fit.rate, sizes, n / rng.gamma(n, 1 / fit.rate))
    totals = rng.poisson(n * fit.rate) if isinstance(fit, Poisson) else rng.binomial(n, fit.estimate)
    return Scatter(fit.estimate, sizes, totals / n)


def variance_estimates(sizes: Ints, ddof: int, seed: int) -> Scatter:
    """The variance estimated from Gaussian samples whose true variance is 1."""
    n = np.tile(sizes[:, None], REPEATS)
    return Scatter(1.0, sizes, np.random.default_rng(seed).chisquare(n - 1) / (n - ddof))


def mean_and_median(noise: str, sizes: Ints, seed: int) -> tuple[Scatter, Scatter]:
    """Least squares and least absolute deviations for a constant 0, under noise of variance 1."""
    rng, shape = np.random.default_rng(seed), (REPEATS, int(sizes.max()))
    draws = rng.normal(size=shape) if noise == "gaussian" else rng.laplace(scale=math.sqrt(0.5), size=shape)
    means = np.array([draws[:, :n].mean(axis=1) for n in sizes])
    medians = np.array([np.median(draws[:, :n], axis=1) for n in sizes])
    return Scatter(0.0, sizes, means), Scatter(0.0, sizes, medians)
