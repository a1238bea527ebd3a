"""How estimates vary from sample to sample. Sums are drawn from their exact laws, so any n costs the same."""

import math
from dataclasses import dataclass

import numpy as np

from workedml.models.arrays import Floats, Ints
from workedml.models.mle.distributions import Exponential, Fit, Gaussian, Poisson, Uniform, estimate_from
from workedml.models.mle.priors import Belief
from workedml.models.mle.trials import Binomial, Geometric
from workedml.models.streams import LARGEST_DRAW, stream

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
    """The estimate from n observations is typically off by this, over sqrt(n); of a uniform, over n."""
    if isinstance(fit, Uniform):
        return math.sqrt(2) * (fit.high - fit.low)
    if isinstance(fit, Binomial):
        return math.sqrt(fit.p * (1 - fit.p) / fit.trials)
    if isinstance(fit, Geometric):
        return fit.p * math.sqrt(1 - fit.p)
    if isinstance(fit, Exponential):
        return fit.rate
    if isinstance(fit, Gaussian):
        return fit.sd
    return math.sqrt(fit.rate if isinstance(fit, Poisson) else fit.estimate * (1 - fit.estimate))


def refit(fit: Fit, sizes: Ints, seed: int, prior: Belief | None = None) -> Scatter:
    """Take `fit` as the truth, and estimate its parameter again from fresh samples of each size.

    With a prior the estimate is the MAP estimate. One seed gives the same samples with and without it.
    """
    n = np.tile(sizes[:, None], REPEATS)
    if isinstance(fit, Uniform):  # the largest of n draws from 0 to 1 is one draw to the power 1/n
        largest = stream(seed).random_sample(n.shape) ** (1 / n)
        return Scatter(fit.high, sizes, fit.low + (fit.high - fit.low) * largest)
    totals = _totals(fit, n, stream(seed))
    if prior is None:
        return Scatter(fit.estimate, sizes, estimate_from(fit, n, totals))
    samples = zip(sizes.tolist(), totals.tolist(), strict=True)
    modes = [[prior.updated(size, total).mode for total in drawn] for size, drawn in samples]
    return Scatter(fit.estimate, sizes, np.array(modes))


def _totals(fit: Fit, n: Ints, rng: np.random.RandomState) -> Floats:
    """The sums of samples of these sizes."""
    if isinstance(fit, Exponential):
        return rng.gamma(n, 1 / fit.rate)
    if isinstance(fit, Binomial):
        return np.asarray(rng.binomial(n * fit.trials, fit.p), dtype=float)
    if isinstance(fit, Geometric):  # the failures are Poisson, with a rate that is Gamma
        rates = rng.gamma(n, (1 - fit.p) / fit.p)
        return np.asarray(n * fit.least + (rates if rates.max() > LARGEST_DRAW else rng.poisson(rates)), dtype=float)
    means = n * fit.estimate
    if isinstance(fit, Gaussian) or means.max() > LARGEST_DRAW:  # so large a Poisson total is as good as Gaussian
        return rng.normal(means, spread(fit) * np.sqrt(n))
    return np.asarray(rng.poisson(means) if isinstance(fit, Poisson) else rng.binomial(n, fit.estimate), dtype=float)


def variance_estimates(sizes: Ints, ddof: int, seed: int) -> Scatter:
    """The variance estimated from Gaussian samples whose true variance is 1."""
    n = np.tile(sizes[:, None], REPEATS)
    return Scatter(1.0, sizes, stream(seed).chisquare(n - 1) / (n - ddof))


def mean_and_median(noise: str, sizes: Ints, seed: int) -> tuple[Scatter, Scatter]:
    """Least squares and least absolute deviations for a constant 0, under noise of variance 1."""
    rng = stream(seed)
    shape = (REPEATS, int(sizes.max()))
    draws = rng.normal(size=shape) if noise == "gaussian" else rng.laplace(scale=math.sqrt(0.5), size=shape)
    means = np.array([draws[:, :n].mean(axis=1) for n in sizes])
    medians = np.array([np.median(draws[:, :n], axis=1) for n in sizes])
    return Scatter(0.0, sizes, means), Scatter(0.0, sizes, medians)
