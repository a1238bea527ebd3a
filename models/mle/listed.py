"""A discrete prior: the parameter is one of a few listed values, and Bayes' theorem weighs them."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.mle.distributions import Categorical, Fit, Gaussian, Rate
from workedml.models.mle.trials import Trials
from workedml.models.summary import summary

LONGEST_LOG = 30 * math.log(10)  # a likelihood beyond 10^±30 is given relative to the largest


@dataclass(frozen=True, eq=False)
class Listed:
    """Each array has one entry for each value."""

    values: Floats
    priors: Floats
    log_likelihoods: Floats

    def __repr__(self) -> str:
        return summary("Discrete posterior", values=self.values, posteriors=self.posteriors, map=self.map)

    @property
    def log_unit(self) -> float:
        """The log of what every likelihood is divided by. It cancels in the posterior."""
        largest = float(self.log_likelihoods.max())
        return largest if abs(largest) > LONGEST_LOG else 0.0

    @property
    def likelihoods(self) -> Floats:
        return np.exp(self.log_likelihoods - self.log_unit)

    @property
    def joints(self) -> Floats:
        return self.priors * self.likelihoods

    @property
    def posteriors(self) -> Floats:
        return np.asarray(self.joints / self.joints.sum())

    @property
    def map(self) -> float:
        """The first value with the largest posterior."""
        return float(self.values[largest(self.joints)[0]])

    @property
    def mean(self) -> float:
        return float(self.values @ self.posteriors)


def largest(sizes: Floats) -> list[int]:
    """The places of all that tie for the largest."""
    return [place for place, size in enumerate(sizes) if math.isclose(size, sizes.max())]


def weigh(fit: Fit, values: ArrayLike, priors: ArrayLike, sd: float | None = None) -> Listed:
    """The priors are scaled to add up to 1. A Gaussian's standard deviation `sd` is known."""
    listed, weights = np.asarray(values, dtype=float), np.asarray(priors, dtype=float)
    if listed.shape != weights.shape or not ((weights >= 1e-100) & (weights <= 1e100)).all():
        raise InputError("Give each listed value one prior above 0. Remove a value whose prior is 0.")
    if isinstance(fit, Categorical | Trials) and (bad := listed[(listed < 0) | (listed > 1)]).size:
        raise InputError(f"A probability is from 0 to 1, but {bad[0]:g} is listed. Correct the list of values.")
    if isinstance(fit, Rate) and (bad := listed[listed < 0]).size:
        raise InputError(f"A rate cannot be negative, but {bad[0]:g} is listed. Correct the list of values.")
    heights = fit.log_likelihood_at(listed, sd) if isinstance(fit, Gaussian) else fit.log_likelihood_at(listed)
    if not np.isfinite(heights).any():
        raise InputError("None of the listed values can give these observations. List one that can.")
    return Listed(listed, weights / weights.sum(), heights)
