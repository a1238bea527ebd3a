"""The perceptron from what an exercise gives: how often each row was a mistake, or a separator."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.caching import cached_property
from workedml.errors import InputError
from workedml.models.arrays import LARGEST, Floats, Rows, as_matrix, encode_signs
from workedml.models.linear import dot, with_bias
from workedml.models.perceptron.arithmetic import Zero, add_to
from workedml.models.perceptron.unit import Training, Unit, Update
from workedml.models.summary import summary

MOST_MISTAKES = 1e12


@dataclass(frozen=True, eq=False, repr=False)
class Counted(Unit):
    """Each of its `updates` stands for all the mistakes on one row."""

    counts: Floats  # (n,)

    def __repr__(self) -> str:
        title = f"Perceptron from the counts of {self.counts.sum():,.0f} mistakes"
        return summary(title, classes=self.classes, weights=self.weights, bias=self.bias)


def from_counts(
    X: Rows,
    y: ArrayLike | pd.Series,
    counts: ArrayLike,
    rate: float = 1.0,
    intercept: bool = True,
    *,
    start: ArrayLike | None = None,
    zero: Zero = "mistake",
) -> Counted:
    """The dual form: w = start + rate * sum of counts[i] * y[i] * x[i], in whatever order the mistakes came."""
    training = Training.of(X, y, rate, intercept, 1, start, 0)
    alpha = np.asarray(counts, dtype=float)
    if alpha.shape != training.y.shape or not ((alpha >= 0) & (alpha <= MOST_MISTAKES) & (alpha % 1 == 0)).all():
        raise InputError("Each row needs one count of mistakes, a whole number from 0 to 10¹². Correct the counts.")
    w = training.start.copy()
    updates, path = [], [training.start]
    for i in np.flatnonzero(alpha).tolist():
        factor = rate * alpha[i] * training.y[i]
        updates.append(Update(1, i, float(dot(training.x[i], w)), factor))
        add_to(w, factor * training.x[i])
        path.append(w.copy())
    return Counted(training, zero, tuple(updates), np.array(path), alpha)


@dataclass(frozen=True, eq=False, repr=False)
class Separator:
    """Novikoff's bound for given weights u. A bias is the weight of a last input of 1, and counts in every norm."""

    x: Floats  # (n, p)
    y: Floats  # (n,) -1 or +1
    u: Floats  # (p,)

    @cached_property
    def norms(self) -> Floats:
        return np.asarray(np.linalg.norm(self.x, axis=1))

    @cached_property
    def functional_margins(self) -> Floats:
        return np.asarray(self.y * dot(self.x, self.u)) + 0.0

    @property
    def radius(self) -> float:
        return float(self.norms.max())

    @property
    def length(self) -> float:
        return math.hypot(*self.u)

    @property
    def margin(self) -> float:
        """The geometric margin: not above 0 unless u separates the classes."""
        return float(self.functional_margins.min()) / self.length

    @property
    def separates(self) -> bool:
        return self.margin > 0

    @property
    def bound(self) -> float:
        """On the mistakes of a perceptron that starts from 0. NaN unless u separates the classes."""
        return novikoff(self.radius, self.margin) if self.separates else math.nan

    def __repr__(self) -> str:
        return summary("Given separator", radius=self.radius, margin=self.margin, bound=self.bound)


def novikoff(radius: float, margin: float) -> float:
    ratio = radius / margin
    return ratio * ratio


def separator(X: Rows, y: ArrayLike | pd.Series, weights: ArrayLike, intercept: bool = True) -> Separator:
    """`weights` end with the bias, if there is one."""
    x = with_bias(as_matrix(X)[0], intercept)
    u = np.asarray(weights, dtype=float)
    if u.shape != x.shape[1:] or not (np.abs(u) <= LARGEST).all():
        raise InputError(f"The separator needs {x.shape[1]} weights, each within ±{LARGEST:g}. Correct them.")
    if not u.any():
        raise InputError("The separator's weights are all 0, so it has no boundary. Type its weights.")
    found = Separator(x, encode_signs(y, len(x))[1], u)
    if math.isinf(found.bound):
        raise InputError("The margin is too thin for the bound to be computed. Use other weights or units.")
    return found
