"""Gaussian discriminant analysis: class k is N(mean_k, covariance_k). LDA shares one covariance; QDA does not.

A singular covariance is handled in units of each column's spread, so that the columns' units never matter.
A direction in which no row varies at all is left out, as the pseudo-inverse does. In any other direction
a variance below FLOOR is raised to it, since a direction that is constant within a class is strong evidence.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .arrays import Floats, Labels, Rows, as_matrix, encode_labels
from .generative import FLOOR, Generative, Moments, as_distribution, check_gaussian, in_units_of, log

COVARIANCES = ("shared", "full", "diagonal", "identity")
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
        # Rebuilding leaves rounding where the estimate is exactly 0.
        return np.where(np.abs(inside) < 1e-14, 0.0, inside) * np.outer(self.scales, self.scales)

    @property
    def inverse(self) -> Floats:
        root = self.whiten(np.eye(len(self.scales)))
        return root @ root.T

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
        return in_units_of(z if self.axes is None else z @ self.axes.T, self.scales)

    @property
    def _deviations(self) -> Floats:
        return np.sqrt(np.maximum(self.spreads, FLOOR))


@dataclass(frozen=True, eq=False)
class Boundary:
    """The log-odds of one class against another: x' quadratic x + weights . x + bias."""

    quadratic: Floats | None  # (d, d); None if the covariance is shared
    weights: Floats  # (d,)
    bias: float


@dataclass(frozen=True, eq=False)
class Discriminant(Generative):
    means: Floats  # (K, d)
    shapes: tuple[Covariance, ...]  # one per class; the same object if shared
    sizes: Floats | None = None  # (K,) rows per class; None if the parameters were given

    @property
    def shared(self) -> bool:
        return all(shape is self.shapes[0] for shape in self.shapes)

    @property
    def covariances(self) -> Floats:
        """(K, d, d)"""
        return np.array([shape.matrix for shape in self.shapes])

    @property
    def weights(self) -> Floats:
        """Of the second class against the first, like `bias`."""
        return self.boundary().weights

    @property
    def bias(self) -> float:
        return self.boundary().bias

    def distances(self, X: Rows) -> Floats:
        """The squared Mahalanobis distance to each class's mean, (n, K)."""
        matrix, _ = as_matrix(X, self.columns)
        whitened = (shape.whiten(matrix - mean) for mean, shape in zip(self.means, self.shapes, strict=True))
        return np.array([np.einsum("ij,ij->i", z, z) for z in whitened]).T

    def log_joint(self, X: Rows) -> Floats:
        log_determinants = np.array([shape.log_determinant for shape in self.shapes])
        constant = len(self.columns) * math.log(2 * math.pi)
        return np.asarray(log(self.priors) - 0.5 * (self.distances(X) + log_determinants + constant))

    def scores(self, X: Rows) -> Floats:
        if not self.shared:
            return self.log_joint(X)
        # The term in x squared is the same in every class. Far from the data it would drown the rest.
        matrix, _ = as_matrix(X, self.columns)
        z, means = (self.shapes[0].whiten(rows - self.means[0]) for rows in (matrix, self.means))
        return np.asarray(z @ means.T - 0.5 * (means**2).sum(axis=1) + log(self.priors))

    def boundary(self, negative: int = 0, positive: int = 1) -> Boundary:
        first, second = self.shapes[negative], self.shapes[positive]
        low, high = self.means[[negative, positive]]
        prior_odds = math.log(self.priors[positive]) - math.log(self.priors[negative])
        if first is second:
            weights = first.solve((high - low)[None])[0]
            return Boundary(None, weights, float(prior_odds - weights @ (low + high) / 2))
        pull_low, pull_high = first.solve(low[None])[0], second.solve(high[None])[0]
        volumes = second.log_determinant - first.log_determinant
        bias = prior_odds - 0.5 * (volumes + high @ pull_high - low @ pull_low)
        return Boundary(0.5 * (first.inverse - second.inverse), pull_high - pull_low, float(bias))

    def sample(self, n: int, rng: np.random.Generator) -> tuple[pd.DataFrame, Labels]:
        codes = rng.choice(len(self.classes), n, p=self.priors)
        rows = self.means[codes]
        for k, shape in enumerate(self.shapes):
            z = rng.normal(size=(int((codes == k).sum()), len(shape.spreads))) * np.sqrt(shape.spreads)
            rows[codes == k] += (z if shape.axes is None else z @ shape.axes.T) * shape.scales
        return pd.DataFrame(rows, columns=list(self.columns)), self.classes[codes]


def fit(
    X: Rows, y: ArrayLike | pd.Series, covariance: str = "shared", ddof: int = 0, shrinkage: float = 0.0
) -> Discriminant:
    """`covariance` is "shared" (LDA), "full" (QDA), "diagonal" (Gaussian naive Bayes) or "identity".

    `ddof=1` divides by n_k - 1, or by n - K when pooled. `shrinkage` s turns each estimate S into
    (1 - s) S + s D, where D is the diagonal of the pooled covariance.
    """
    matrix, columns = as_matrix(X)
    classes, codes = encode_labels(y, len(matrix))
    if covariance not in COVARIANCES:
        raise ValueError(f"The covariance “{covariance}” is unknown. Use one of {', '.join(COVARIANCES)}.")
    if not 0 <= shrinkage <= 1:
        raise ValueError("The shrinkage must lie between 0 and 1.")
    moments = Moments.of(matrix, codes, len(classes))
    if covariance == "identity":
        shapes = [Covariance(np.ones(len(columns)), None, np.ones(len(columns)))]
    else:
        shapes = _estimate(moments, covariance, ddof, shrinkage)
    per_class = tuple(shapes * (len(classes) // len(shapes)))
    return Discriminant(classes, columns, moments.sizes / len(matrix), moments.means, per_class, moments.sizes)


def _estimate(moments: Moments, covariance: str, ddof: int, shrinkage: float) -> list[Covariance]:
    divisors, squares = moments.divisors(ddof), moments.squares
    pooled_divisor = max(moments.sizes.sum() - ddof * len(divisors), 1)
    target = squares.sum(axis=0) / pooled_divisor
    if covariance == "diagonal":
        variances = (1 - shrinkage) * squares / divisors[:, None] + shrinkage * target
        return [Covariance(moments.scales, None, row, moments.varies.astype(float)) for row in variances]

    n, d = moments.standardised.shape
    if (d if shrinkage else min(n, d)) > MOST_DIRECTIONS:
        raise ValueError(f"{d:,} features are too many for a whole covariance matrix. Use a diagonal one.")
    span = np.eye(d)[:, moments.varies] if shrinkage else _span(moments.standardised / math.sqrt(n))
    scatters = [(inside := residual @ span).T @ inside for residual in moments.residuals]
    if covariance == "shared":
        estimates = [np.sum(scatters, axis=0) / pooled_divisor]
    else:
        estimates = [scatter / divisor for scatter, divisor in zip(scatters, divisors, strict=True)]
    pull = shrinkage * (span.T * target) @ span
    return [Covariance.of(moments.scales, span, (1 - shrinkage) * estimate + pull) for estimate in estimates]


def _span(rows: Floats) -> Floats:
    """Orthonormal directions (d, r) in which the rows' sum of squares reaches FLOOR."""
    if len(rows) < rows.shape[1]:
        _, lengths, directions = np.linalg.svd(rows, full_matrices=False)
        return np.asarray(directions[lengths**2 >= FLOOR].T)
    squares, axes = np.linalg.eigh(rows.T @ rows)
    return np.asarray(axes[:, squares >= FLOOR])


def from_parameters(
    classes: Sequence[str], columns: Sequence[str], priors: ArrayLike, means: ArrayLike, covariances: ArrayLike
) -> Discriminant:
    """A model that is given, not fitted: `means` (K, d) and `covariances` (K, d, d), in the order of `classes`."""
    centres, matrices = np.asarray(means, dtype=float), np.asarray(covariances, dtype=float)
    K, d = len(classes), len(columns)
    if K < 2 or d < 1 or centres.shape != (K, d) or matrices.shape != (K, d, d):
        raise ValueError("Give at least two classes, each with a mean and a covariance over the same features.")
    shares = as_distribution(priors, "The priors")
    if not shares.all():
        raise ValueError("A class with prior 0 is never predicted. Remove it, or raise its prior.")
    variances = np.diagonal(matrices, axis1=1, axis2=2)
    check_gaussian(centres, variances)
    scales = np.sqrt(variances.min(axis=0))
    scaled = matrices / np.outer(scales, scales)
    roots = [(centres - centres[0]) / scales]
    for label, matrix in zip(classes, scaled, strict=True):
        spreads, axes = np.linalg.eigh(np.nan_to_num(matrix))
        if not np.allclose(matrix, matrix.T) or spreads[0] < -FLOOR * spreads[-1]:
            raise ValueError(
                f"Class “{label}” has no valid covariance: the matrix must be symmetric and give no direction a "
                "negative variance. Bring the covariances nearer to 0."
            )
        roots.append((axes * np.sqrt(np.maximum(spreads, 0))).T)
    span = _span(np.vstack(roots))
    shapes = [Covariance.of(scales, span, span.T @ matrix @ span) for matrix in scaled]
    per_class = tuple(shapes[:1] * K if (matrices == matrices[0]).all() else shapes)
    return Discriminant(np.array(classes), tuple(columns), shares, centres, per_class)


def covariance_parameters(covariance: str, features: int, classes: int) -> int:
    symmetric = features * (features + 1) // 2
    return {"identity": 0, "diagonal": classes * features, "shared": symmetric, "full": classes * symmetric}[covariance]


def free_parameters(covariance: str, features: int, classes: int) -> int:
    """Means, covariances and priors. The last prior is fixed by the others."""
    return classes * features + covariance_parameters(covariance, features, classes) + classes - 1
