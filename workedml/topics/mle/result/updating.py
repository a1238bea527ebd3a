"""A conjugate prior on the column's parameter, updated by the observations seen so far."""

import math
from dataclasses import dataclass

import numpy as np

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.core.steps import MOST_ROWS
from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints
from workedml.models.mle.distributions import Categorical, Gaussian, estimate_from
from workedml.models.mle.priors import (
    Belief,
    Beta,
    Gamma,
    Normal,
    conjugate,
    dirichlet_mode,
    jeffreys,
    likelihood_alone,
)
from workedml.models.streams import stream
from workedml.topics.mle.result.column import Column, fitted, typical_spread
from workedml.topics.mle.result.dials import Slider
from workedml.topics.mle.settings import KNOWN_SD, PRIOR, PRIOR_A, PRIOR_B, PRIOR_MEAN, PRIOR_SD, SEEN

NO_MODE = (
    "With a below 1, the posterior density is infinite wherever a category that has not been seen has probability 0, "
    "so there is no single MAP estimate."
)


@dataclass(frozen=True, eq=False)
class Arrivals:
    """The observations one after another, and the estimates after the first n of them."""

    column: Column
    prior: Belief
    seed: int | None  # of their order; None for the table's own
    order: Ints
    totals: Floats  # their running sum

    def total(self, n: int) -> float:
        return float(self.totals[n - 1])

    def counts(self, n: int) -> Floats:
        """Of each category."""
        fit = self.column.fit
        assert isinstance(fit, Categorical)
        return np.bincount(fit.codes[self.order[:n]], minlength=len(fit.counts)).astype(float)

    def mle(self, n: int) -> float:
        return float(estimate_from(self.column.fit, n, self.total(n)))

    def map(self, n: int) -> float:
        """NaN where the posterior has no single mode."""
        fit = self.column.fit
        if self.column.family == "categorical" and isinstance(fit, Categorical) and isinstance(self.prior, Beta):
            return float(dirichlet_mode(self.counts(n), self.prior.a)[fit.success])
        return self.prior.updated(n, self.total(n)).mode


@dataclass(frozen=True, eq=False)
class Updating(Result):
    arrivals: Arrivals
    seen: int
    by_jeffreys: bool

    @property
    def column(self) -> Column:
        return self.arrivals.column

    @property
    def prior(self) -> Belief:
        return self.arrivals.prior

    @property
    def total(self) -> float:
        return self.arrivals.total(self.seen)

    @property
    def posterior(self) -> Belief:
        return self.prior.updated(self.seen, self.total)

    @property
    def likelihood(self) -> Belief:
        return likelihood_alone(self.prior, self.seen, self.total)

    @property
    def mle(self) -> float:
        return self.arrivals.mle(self.seen)

    @property
    def map(self) -> float:
        return self.arrivals.map(self.seen)

    @property
    def used(self) -> str:
        """Such as “the first 3 of 10 observations”."""
        observations = text.plural(self.column.n, "observation")
        return observations if self.seen == self.column.n else f"the first {self.seen:,} of {observations}"

    @property
    def note(self) -> str:
        """Why the MAP estimate is not that of the usual formula, if it is not."""
        after = self.posterior
        if math.isnan(self.map):
            return NO_MODE
        if isinstance(after, Normal) or (after.a >= 1 and (isinstance(after, Gamma) or after.b >= 1)):
            return ""
        return f"The posterior density rises without limit towards {self.map:.0f}, so that edge is the MAP estimate."

    @property
    def headline(self) -> Headline:
        prior = "Jeffreys' prior" if self.by_jeffreys else f"The prior, with mean {text.short(self.prior.mean)},"
        sentence = (
            f"After {self.used} the MLE is {text.short(self.mle)}. {prior} gives a posterior with mean "
            f"{text.short(self.posterior.mean)} and standard deviation {text.short(self.posterior.sd, 3)}."
        )
        shown = "undefined" if math.isnan(self.map) else text.short(self.map)
        sentences = filter(None, [sentence, self.note, self.column.remark])
        return Headline(f"MAP {self.column.what}", self.map, shown, " ".join(sentences))


@derived
def updated(inputs: Inputs) -> Updating:
    arrived = arrivals(inputs)
    return Updating(arrived, min(inputs[SEEN], arrived.column.n), inputs[PRIOR] == "jeffreys")


@derived
def arrivals(inputs: Inputs) -> Arrivals:
    column = fitted(inputs, 0)
    return Arrivals(column, prior_for(inputs, column), *_in_order(inputs, column))


@derived
def _in_order(inputs: Inputs, column: Column) -> tuple[int | None, Ints, Floats]:
    """Long tables are often sorted, and then their first rows are no fair sample."""
    seed = inputs[common.SEED] if column.n > MOST_ROWS else None
    order = np.arange(column.n) if seed is None else stream(seed).permutation(column.n)
    return seed, order, np.cumsum(column.fit.x[order])


def normal_prior(inputs: Inputs, fit: Gaussian) -> tuple[Slider, Slider]:
    width = typical_spread(fit)
    return (
        Slider.fitted(inputs, PRIOR_MEAN, fit.mean - width, fit.mean - 3 * width, fit.mean + 3 * width),
        Slider.fitted(inputs, PRIOR_SD, width / 2, width / 20, 3 * width),
    )


def known_sd(inputs: Inputs, fit: Gaussian) -> Slider:
    width = typical_spread(fit)
    return Slider.fitted(inputs, KNOWN_SD, width, width / 20, 3 * width)


def prior_for(inputs: Inputs, column: Column) -> Belief:
    fit, categories = column.fit, len(column.categories)
    if column.family == "categorical" and categories < 2:
        raise InputError("A Dirichlet prior needs two categories, and this column has one. Fit a Bernoulli.")
    if inputs[PRIOR] == "jeffreys":
        return jeffreys(fit, known_sd(inputs, fit).value) if isinstance(fit, Gaussian) else jeffreys(fit)
    if isinstance(fit, Gaussian):
        mean, sd = normal_prior(inputs, fit)
        return Normal(mean.value, sd.value, known_sd(inputs, fit).value)
    a = inputs[PRIOR_A]
    if column.family == "categorical":
        return Beta(a, (categories - 1) * a, categories)
    return conjugate(fit, a, inputs[PRIOR_B])
