"""A covariance matrix that may be singular, and what a Gaussian density needs of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workedml.models.arrays import Floats
from workedml.models.generative import FLOOR, in_units_of


@dataclass(frozen=True, eq=False)
class Covariance:
    """Held as its eigenvalues and eigenvectors, once each column is divided by its scale."""

    scales: Floats  # (d,)
    axes: Floats | None  # (d, r); None if the axes are the columns themselves
    spreads: Floats  # (r,) the variance along each axis, before the floor
    used: Floats | float = 1.0  # (r,) 0 for a constant column

    @classmethod
    def of(cls, scales: Floats, span: Floats, inside: Floats) -> "Covariance":
        """From the covariance `inside` (r, r) the orthonormal directions `span` (d, r)."""
        spreads, axes = np.linalg.eigh(inside)
        return cls(scales, span @ axes, np.maximum(spreads, 0))

    @property
    def rank(self) -> int:
        return int((self.spreads >= FLOOR).sum())

    @property
    def floored(self) -> bool:
        return bool(((self.spreads < FLOOR) * self.used).any())

    @property
    def matrix(self) -> Floats:
        inside = np.diag(self.spreads) if self.axes is None else (self.axes * self.spreads) @ self.axes.T
        return tidy((inside + inside.T) / 2, self.spreads.max(initial=0)) * np.outer(self.scales, self.scales)

    @property
    def inverse(self) -> Floats:
        root = self.whiten(np.eye(len(self.scales)))
        lengths = np.linalg.norm(root, axis=1)
        return tidy(root @ root.T, np.outer(lengths, lengths))

    @property
    def log_determinant(self) -> float:
        return float((np.log(np.maximum(self.spreads, FLOOR)) * self.used).sum() + 2 * np.log(self.scales).sum())

    def whiten(self, differences: Floats) -> Floats:
        """(n, d) to (n, r), so that squared length is the squared Mahalanobis distance."""
        z = in_units_of(differences, self.scales)
        return np.asarray((z if self.axes is None else z @ self.axes) * (self.used / self._deviations))

    def solve(self, differences: Floats) -> Floats:
        """The inverse times each row of (n, d)."""
        z = self.whiten(differences) / self._deviations
        turned = z if self.axes is None else tidy(z @ self.axes.T, np.abs(z).sum(axis=1, keepdims=True))
        return in_units_of(turned, self.scales)

    def ellipse(self, across: int, up: int, points: int = 61) -> Floats:
        """The curve one standard deviation from the mean, for two of the columns alone; (points, 2)."""
        spreads, axes = np.linalg.eigh(self.matrix[np.ix_([across, up], [across, up])])
        angles = np.linspace(0, 2 * np.pi, points)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        return np.asarray(circle * np.sqrt(np.maximum(spreads, 0)) @ axes.T)

    @property
    def _deviations(self) -> Floats:
        return np.sqrt(np.maximum(self.spreads, FLOOR))


def tidy(values: ArrayLike, size: ArrayLike) -> Floats:
    """0 in place of what rounding leaves when terms of this `size` cancel."""
    return np.where(np.abs(values) <= 1e-13 * np.asarray(size), 0.0, values)
