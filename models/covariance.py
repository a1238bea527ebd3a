"""A covariance matrix that may be singular, and what a Gaussian density needs of it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.generative import FLOOR, Moments, in_units_of

MOST_DIRECTIONS = 2_000  # decomposing a covariance costs the cube of this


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
    def root(self) -> Floats:
        """Cholesky's R, with R'R the matrix. Unlike eigenvectors it is unique, and so the same on every machine."""
        matrix = self.matrix
        variances = np.diag(matrix)
        # The floor lets a singular matrix be factored.
        return np.linalg.cholesky(matrix + FLOOR * np.diag(np.where(variances > 0, variances, self.scales**2))).T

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


def estimate(moments: Moments, covariance: str, ddof: int, shrinkage: float) -> list[Covariance]:
    """Scatter about the class means over its divisor: one pooled matrix if "shared", else one for each class."""
    divisors = moments.divisors(ddof)
    squares = moments.squares
    pooled_divisor = max(moments.sizes.sum() - ddof * len(divisors), 1)
    target = squares.sum(axis=0) / pooled_divisor
    if covariance == "diagonal":
        variances = (1 - shrinkage) * squares / divisors[:, None] + shrinkage * target
        return [Covariance(moments.scales, None, row, moments.varies.astype(float)) for row in variances]

    n, d = moments.shifted.shape
    if (d if shrinkage else min(n, d)) > MOST_DIRECTIONS:
        raise InputError(f"{d:,} features are too many for a whole covariance matrix. Use a diagonal one.")
    span = np.eye(d)[:, moments.varies] if shrinkage else _span(moments.standardised / math.sqrt(n))
    residuals = (residual @ span for residual in moments.residuals)
    scatters = [residual.T @ residual for residual in residuals]
    if covariance == "shared":
        estimates = [np.sum(scatters, axis=0) / pooled_divisor]
    else:
        estimates = [scatter / divisor for scatter, divisor in zip(scatters, divisors, strict=True)]
    pull = shrinkage * (span.T * target) @ span
    return [Covariance.of(moments.scales, span, (1 - shrinkage) * each + pull) for each in estimates]


def held(matrices: Floats, means: Floats) -> list[Covariance]:
    """Given matrices (K, d, d) for classes with these means; just one if they are all alike."""
    distinct = matrices[:1] if (matrices == matrices[0]).all() else matrices
    scales = np.sqrt(np.diagonal(distinct, axis1=1, axis2=2).min(axis=0))
    scaled = distinct / np.outer(scales, scales)
    roots = [(axes * np.sqrt(np.maximum(spreads, 0))).T for spreads, axes in map(np.linalg.eigh, scaled)]
    span = _span(np.vstack([(means - means[0]) / scales, *roots]))
    return [Covariance.of(scales, span, span.T @ matrix @ span) for matrix in scaled]


def _span(rows: Floats) -> Floats:
    """Orthonormal directions (d, r) in which the rows' sum of squares reaches FLOOR."""
    tall = len(rows) > max(1_000, rows.shape[1])  # then the small d by d product is far quicker to decompose
    _, values, directions = np.linalg.svd(rows.T @ rows if tall else rows, full_matrices=False)
    return np.asarray(directions[(values if tall else values**2) >= FLOOR].T)


def tidy(values: ArrayLike, size: ArrayLike) -> Floats:
    """0 in place of what rounding leaves when terms of this `size` cancel."""
    return np.where(np.abs(values) <= 1e-13 * np.asarray(size), 0.0, values)
