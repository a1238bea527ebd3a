"""A conjugate prior on the column's parameter, updated by the observations seen so far."""

from dataclasses import dataclass

import numpy as np

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.core.steps import MOST_ROWS
from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints
from workedml.models.mle import Gaussian
from workedml.models.mle.priors import Belief, Beta, Gamma, Normal, WaitingGamma, likelihood_alone
from workedml.topics.mle.column import Column, fitted, typical_spread
from workedml.topics.mle.settings import KNOWN_SD, PRIOR_A, PRIOR_B, PRIOR_MEAN, PRIOR_SD, SEEN, Slider

POINTS = 150


@dataclass(frozen=True, eq=False)
class Updating:
    column: Column
    prior: Belief
    order: Ints  # the observations as they arrive
    totals: Floats  # their running sum
    seen: int

    @property
    def total(self) -> float:
        return float(self.totals[self.seen - 1])

    @property
    def posterior(self) -> Belief:
        return self.prior.updated(self.seen, self.total)

    @property
    def likelihood(self) -> Belief:
        return likelihood_alone(self.prior, self.seen, self.total)

    @property
    def mle(self) -> float:
        return self._mle_after(self.seen)

    def _mle_after(self, n: int) -> float:
        total = float(self.totals[n - 1])
        return n / total if self.column.family == "exponential" else total / n

    def grid(self) -> Floats:
        """Parameter values that resolve all three curves, however narrow one is."""
        beliefs = (self.prior, self.likelihood, self.posterior)
        points = np.concatenate([belief.mean + belief.sd * np.linspace(-4, 4, POINTS // 2) for belief in beliefs])
        if isinstance(self.prior, Beta):
            points = np.clip(np.r_[0, points, 1], 0, 1)
        return np.unique(np.maximum(points, 0) if isinstance(self.prior, Gamma) else points)

    def history(self) -> tuple[Ints, Floats, Floats]:
        """Numbers of observations, with the MLE and the MAP estimate after each."""
        sizes = np.unique(np.geomspace(1, self.column.n, POINTS).round().astype(np.intp))
        modes = [self.prior.updated(int(n), float(self.totals[n - 1])).mode for n in sizes]
        return sizes, np.array([self._mle_after(int(n)) for n in sizes]), np.array(modes)


def normal_prior(inputs: Inputs, fit: Gaussian) -> tuple[Slider, Slider, Slider]:
    width = typical_spread(fit)
    return (
        Slider.fitted(inputs, PRIOR_MEAN, fit.mean - width, fit.mean - 3 * width, fit.mean + 3 * width),
        Slider.fitted(inputs, PRIOR_SD, width / 2, width / 20, 3 * width),
        Slider.fitted(inputs, KNOWN_SD, width, width / 20, 3 * width),
    )


def prior_for(inputs: Inputs, column: Column) -> Belief:
    a, b, categories = inputs[PRIOR_A], inputs[PRIOR_B], len(column.categories)
    if isinstance(column.fit, Gaussian):
        return Normal(*(slider.value for slider in normal_prior(inputs, column.fit)))
    if column.family == "poisson":
        return Gamma(a, b)
    if column.family == "exponential":
        return WaitingGamma(a, b)
    if column.family == "bernoulli":
        return Beta(a, max(b, 1))
    if categories < 2:
        raise InputError("A Dirichlet prior needs two categories, and this column has one. Fit a Bernoulli.")
    return Beta(a, (categories - 1) * a, categories)


def updated(inputs: Inputs) -> Updating:
    column = fitted(inputs)
    order, totals = inputs.remember(_arrivals, column, inputs[common.SEED])
    return Updating(column, prior_for(inputs, column), order, totals, min(inputs[SEEN], column.n))


def shuffled(column: Column) -> bool:
    """Long tables are often sorted, and then their first rows are no fair sample."""
    return column.n > MOST_ROWS


def _arrivals(column: Column, seed: int) -> tuple[Ints, Floats]:
    order = np.random.default_rng(seed).permutation(column.n) if shuffled(column) else np.arange(column.n)
    return order, np.cumsum(column.fit.x[order])
