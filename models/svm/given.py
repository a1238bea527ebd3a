"""An SVM that is given, by its multipliers or by its weights, and a view of one that has many features."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import Floats, Rows
from workedml.models.summary import summary
from workedml.models.svm import unsolved
from workedml.models.svm.machine import SVM, snapped

LARGEST = 1e15


def from_multipliers(
    X: Rows, y: ArrayLike | pd.Series, alphas: ArrayLike, bias: float | None = None, **options: Any
) -> SVM:
    """w = sum(alpha y x). Unless given, b puts the first row with 0 < alpha < C on the margin.

    `options` are those of `fit`. The alphas need not be optimal: `converged` says whether they are.
    """
    model, given = unsolved(X, y, **options), np.asarray(alphas, dtype=float)
    if given.shape != model.y.shape:
        raise InputError(f"There are {len(model.y)} rows but {given.size} multipliers. Give one for each row.")
    if not given.any():
        raise InputError("Every multiplier is 0. Give the α of each support vector.")
    if not ((given == 0) | ((given >= 1 / LARGEST) & (given <= LARGEST))).all():
        raise InputError("A multiplier is 0, or from 1e-15 to 1e15. Give α itself, without its label's sign.")
    if given.max() > model.C:
        raise InputError(f"No multiplier can be above C = {model.C:g}. Raise C, or use a hard margin.")
    weights = None
    if model.kernel.name == "linear":
        weights = snapped((given * model.y) @ model.X, 0, 1e-14 * given @ np.abs(model.X))
    model = replace(model, alphas=given, weights=weights)
    if not model.intercept:
        return model
    if bias is None and not len(model.free):
        raise InputError("Every multiplier is 0 or C, so no row fixes b. Give b, raise C, or use a hard margin.")
    if bias is not None and not abs(bias) <= LARGEST:
        raise InputError("The bias must be within ±1e15.")
    return replace(model, bias=model.bias_from(model.free[0]) if bias is None else bias)


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """f(x) = w.x + b."""

    weights: Floats  # (d,)
    bias: float = 0.0

    def __repr__(self) -> str:
        return summary("Hyperplane", weights=self.weights, bias=self.bias, margin=self.margin)

    @property
    def norm(self) -> float:
        return math.hypot(*self.weights)

    @property
    def margin(self) -> float:
        """The distance from f = 0 to f = 1."""
        return 1 / self.norm

    def scores(self, X: Floats) -> Floats:
        """A score that is 0 but for rounding is 0."""
        return snapped(X @ self.weights + self.bias, 0, 1e-14 * (np.abs(X) @ np.abs(self.weights)))


def from_weights(weights: ArrayLike, bias: float = 0.0) -> Hyperplane:
    given = np.asarray(weights, dtype=float)
    if not given.any():
        raise InputError("Every weight is 0, so there is no boundary. Give at least one feature a weight.")
    if not (1 / LARGEST <= np.abs(given).max() <= LARGEST and abs(bias) <= LARGEST):
        raise InputError("The largest weight must be from 1e-15 to 1e15 in size, and the bias within ±1e15.")
    return Hyperplane(given, bias)


def side_view(X: Floats, weights: Floats) -> Floats:
    """Two perpendicular unit vectors (2, d). The first lies along w, so a projection on them keeps every margin."""
    along = weights / np.linalg.norm(weights)
    others = np.eye(len(along)) - np.outer(along, along)
    lengths = np.linalg.norm(others, axis=1)
    others = others[lengths > 1e-6] / lengths[lengths > 1e-6, None]
    return np.array([along, others[(X @ others.T).var(axis=0).round(9).argmax()]])
