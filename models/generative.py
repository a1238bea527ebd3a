"""What generative classifiers share: Bayes rule in logs, and one unit-free meaning of "no variance"."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.errors import InputError
from workedml.models.arrays import LARGEST, Floats, Ints, Labels, Rows, column_sizes

T = TypeVar("T")
FLOOR = 1e-9  # the least variance, as a share of the column's variance over all rows
FARTHEST = 1e140  # in standard deviations; the square must stay finite
TIE = 1e-12  # posteriors closer than this differ only by rounding
SUM_TOLERANCE = 0.011  # given probabilities may be rounded, like 0.33, 0.33, 0.33


def impossible(log_joint: Floats) -> NDArray[np.bool_]:
    """The rows (n,) to which every class gives likelihood zero."""
    return np.asarray(np.isneginf(log_joint).all(axis=-1))


def posterior(log_joint: Floats, priors: Floats) -> Floats:
    """P(y | x) from ln P(x, y), both (n, K). An impossible row has no posterior, and is given the priors."""
    by_class = np.ascontiguousarray(log_joint.T)  # NumPy reduces a short last axis slowly
    largest = by_class.max(axis=0)
    hopeless = np.isneginf(largest)
    joint = np.exp(by_class - np.where(hopeless, 0, largest))
    joint[:, hopeless] = priors[:, None]
    return np.asarray(joint / joint.sum(axis=0)).T


def most_probable(probabilities: Floats, preferred: int = 0) -> Ints:
    """The place (n,) of each row's most probable class. A tie goes to `preferred` if it is in it, else to the first."""
    tied = probabilities >= probabilities.max(axis=1, keepdims=True) - TIE
    return np.where(tied[:, preferred], preferred, tied.argmax(axis=1))


def draw_places(probabilities: Floats, n: int, rng: np.random.Generator) -> Ints:
    """n places with these probabilities, by the inverse transform, which no version of NumPy can change."""
    cumulative = probabilities.cumsum()
    return np.searchsorted(cumulative / cumulative[-1], rng.random(n), side="right")


def log(probabilities: ArrayLike) -> Floats:
    """The natural log, with ln 0 = -inf."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(probabilities), dtype=float)


@dataclass(frozen=True, eq=False)
class Generative:
    """A model of P(y) and P(x | y)."""

    classes: Labels
    columns: tuple[str, ...]
    priors: Floats  # (K,)

    def log_joint(self, X: Rows) -> Floats:
        """ln P(x, y), (n, K)."""
        raise NotImplementedError

    def draw(self, codes: Ints, rng: np.random.Generator) -> pd.DataFrame:
        """A random row from each of these classes."""
        raise NotImplementedError

    def sample(self, n: int, rng: np.random.Generator) -> tuple[pd.DataFrame, Labels]:
        codes = draw_places(self.priors, n, rng)
        return self.draw(codes, rng), self.classes[codes]

    def bayes_error(self, rng: np.random.Generator, draws: int = 20_000) -> float:
        """The least error on this model's own rows, estimated from random ones."""
        return float(1 - self.predict_proba(self.sample(draws, rng)[0]).max(axis=1).mean())

    def scores(self, X: Rows) -> Floats:
        """`log_joint`, less any term that all classes share."""
        return self.log_joint(X)

    def predict_proba(self, X: Rows) -> Floats:
        return posterior(self.scores(X), self.priors)

    def predict(self, X: Rows, preferred: int = 0) -> Labels:
        """`preferred` is the place of the class that wins its ties."""
        return self.classes[most_probable(self.predict_proba(X), preferred)]


@dataclass(frozen=True, eq=False)
class Moments:
    """Class means and what is left over, in units of each column's own spread, where FLOOR applies."""

    sizes: Floats  # (K,)
    means: Floats  # (K, d) in the columns' units
    scales: Floats  # (d,) each column's standard deviation; 1 for a constant column
    varies: NDArray[np.bool_]  # (d,)
    shifted: Floats  # (n, d) the rows less the first, which is exactly 0 in a constant column
    residuals: tuple[Floats, ...]  # for each class (n_k, d): its standardised rows less their mean

    @classmethod
    def of(cls, X: Floats, codes: Ints, classes: int) -> "Moments":
        shifted = X - X[0]
        reach = column_sizes(shifted)
        varies = reach > 0
        scales = np.where(varies, reach * (shifted / np.where(varies, reach, 1)).std(axis=0), 1)
        means = []
        residuals = []
        for k in range(classes):
            group = X.take(np.flatnonzero(codes == k), axis=0)
            rest = group - group[0]
            offset = rest.mean(axis=0)
            means.append(group[0] + offset)
            residuals.append((rest - offset) / scales)
        return cls(np.bincount(codes).astype(float), np.array(means), scales, varies, shifted, tuple(residuals))

    @property
    def standardised(self) -> Floats:
        """(n, d)"""
        return np.asarray((self.shifted - self.shifted.mean(axis=0)) / self.scales)

    @property
    def squares(self) -> Floats:
        """The sums of squared residuals, (K, d)."""
        return np.array([(residual**2).sum(axis=0) for residual in self.residuals])

    def divisors(self, ddof: int) -> Floats:
        """n_k - ddof, (K,). A lone row has variance 0 under either divisor."""
        if ddof not in (0, 1):
            raise InputError("ddof must be 0 (divide by n) or 1 (divide by n - 1).")
        return np.maximum(self.sizes - ddof, 1)


def in_units_of(differences: Floats, scales: Floats) -> Floats:
    """differences / scales, kept small enough to square."""
    with np.errstate(over="ignore"):
        return np.clip(differences / scales, -FARTHEST, FARTHEST)


def as_distribution(probabilities: ArrayLike, what: str) -> Floats:
    """Given probabilities, checked. `what` names them in the message."""
    given = np.asarray(probabilities, dtype=float)
    if not ((given >= 0) & (given <= 1)).all():
        raise InputError(f"{what} must each lie between 0 and 1. Correct them.")
    if abs(given.sum() - 1) > SUM_TOLERANCE:
        raise InputError(f"{what} add up to {given.sum():.6g}. Make them add up to 1.")
    return np.asarray(given / given.sum())


def by_place(classes: Labels, by_label: Mapping[Hashable, T]) -> dict[int, T]:
    """The same values, by each class's place among `classes`."""
    places = {label: k for k, label in enumerate(classes.tolist())}
    if unknown := [label for label in by_label if label not in places]:
        raise InputError(f"No row has the class “{unknown[0]}”. Correct its name.")
    return {places[label]: value for label, value in by_label.items()}


def with_rest(estimates: Floats, fixed: Mapping[int, float], what: str) -> Floats:
    """The likeliest distribution with these entries fixed: the others share the rest, as their estimates do."""
    if not fixed:
        return estimates
    shares = np.zeros(len(estimates))
    shares[list(fixed)] = list(fixed.values())
    free = np.setdiff1d(np.arange(len(estimates)), list(fixed))
    weights = estimates[free] if estimates[free].any() else np.ones(len(free))
    shares[free] = max(1 - shares.sum(), 0) * weights / weights.sum()
    return as_distribution(shares, what)


def check_gaussian(means: Floats, variances: Floats) -> None:
    if not (np.abs(means) <= LARGEST).all():
        raise InputError("A mean is missing or beyond ±1e100. Correct it.")
    if not ((variances >= 1 / LARGEST) & (variances <= LARGEST)).all():
        raise InputError("Every variance must be above 0 (from 1e-100 to 1e100). Correct it.")
