"""Gaussian discriminant analysis: class k is N(mean_k, covariance_k). LDA shares one covariance; QDA does not.

A singular covariance is handled in units of each column's spread, so that the columns' units never matter.
A direction in which no row varies at all is left out, as the pseudo-inverse does. In any other direction
a variance below FLOOR is raised to it, since a direction that is constant within a class is strong evidence.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, Rows, as_matrix, encode_labels
from workedml.models.covariance import Covariance, estimate, held, tidy
from workedml.models.generative import FLOOR, Generative, Moments, as_distribution, check_gaussian, log
from workedml.models.summary import summary

COVARIANCES = ("shared", "full", "diagonal", "identity")


@dataclass(frozen=True, eq=False, repr=False)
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

    def explain(self, row: Rows) -> "Explanation":
        """Bayes rule on one row, with its intermediate values."""
        offsets = as_matrix(row, self.columns)[0][0] - self.means
        pulls = np.array([shape.solve(offset[None])[0] for shape, offset in zip(self.shapes, offsets, strict=True)])
        volumes = np.array([0.0 if self.shared else round(shape.log_determinant, 12) for shape in self.shapes])
        return Explanation(
            offsets, pulls, self.distances(row)[0], volumes, log(self.priors), self.predict_proba(row)[0]
        )

    def boundary(self, negative: int = 0, positive: int = 1) -> "Boundary":
        first, second = self.shapes[negative], self.shapes[positive]
        low, high = self.means[[negative, positive]]
        prior_odds = math.log(self.priors[positive]) - math.log(self.priors[negative])
        if first is second:
            weights = first.solve((high - low)[None])[0]
            return Boundary(None, weights, _sum(prior_odds, *(-weights * low / 2), *(-weights * high / 2)))
        pulls = first.solve(low[None])[0], second.solve(high[None])[0]
        volumes = first.log_determinant / 2, -second.log_determinant / 2
        bias = _sum(prior_odds, *volumes, low @ pulls[0] / 2, -high @ pulls[1] / 2)
        quadratic = tidy(first.inverse - second.inverse, np.abs(first.inverse)) / 2
        return Boundary(quadratic, tidy(pulls[1] - pulls[0], np.abs(pulls[0])), bias)

    def draw(self, codes: Ints, rng: np.random.Generator) -> pd.DataFrame:
        rows = gaussian_rows(self.means, [shape.root for shape in self.shapes], codes, rng)
        return pd.DataFrame(rows, columns=list(self.columns))

    def __repr__(self) -> str:
        title = "Gaussian classes with " + ("one shared covariance" if self.shared else "a covariance each")
        return summary(title, classes=self.classes, columns=self.columns, priors=self.priors, means=self.means)


def fit(
    X: Rows, y: ArrayLike | pd.Series, covariance: str = "shared", ddof: int = 0, shrinkage: float = 0.0
) -> Discriminant:
    """`covariance` is "shared" (LDA), "full" (QDA), "diagonal" (Gaussian naive Bayes) or "identity".

    `ddof=1` divides by n_k - 1, or by n - K when pooled. `shrinkage` s turns each estimate S into
    (1 - s) S + s D, where D is the diagonal of the pooled covariance.
    """
    matrix, columns = as_matrix(X)
    classes, codes = encode_labels(y, len(matrix))
    if not 0 <= shrinkage <= 1:
        raise InputError("The shrinkage must lie between 0 and 1.")
    moments = Moments.of(matrix, codes, len(classes))
    if _known(covariance) == "identity":
        shapes = [Covariance(np.ones(len(columns)), None, np.ones(len(columns)))]
    else:
        shapes = estimate(moments, covariance, ddof, shrinkage)
    per_class = tuple(shapes * (len(classes) // len(shapes)))
    return Discriminant(classes, columns, moments.sizes / len(matrix), moments.means, per_class, moments.sizes)


@dataclass(frozen=True, eq=False)
class Explanation:
    """For one row x. A score is the log of the prior times the density, less the terms that all classes share."""

    offsets: Floats  # (K, d) x less each mean
    pulls: Floats  # (K, d) the inverse covariance times each offset
    distances: Floats  # (K,) squared Mahalanobis
    log_determinants: Floats  # (K,) all 0 if the covariance is shared
    log_priors: Floats  # (K,)
    posterior: Floats  # (K,)

    @property
    def scores(self) -> Floats:
        return self.log_priors - (self.distances + self.log_determinants) / 2


@dataclass(frozen=True, eq=False)
class Boundary:
    """The log-odds of one class against another: x' quadratic x + weights . x + bias."""

    quadratic: Floats | None  # (d, d); None if the covariance is shared
    weights: Floats  # (d,)
    bias: float

    @property
    def sphere(self) -> tuple[Floats, float] | None:
        """The centre and radius, if the log-odds are 0 on a circle or a sphere."""
        if self.quadratic is None or (a := self.quadratic[0, 0]) == 0:
            return None
        if not np.allclose(self.quadratic / a, np.eye(len(self.weights)), rtol=0, atol=1e-10):
            return None
        centre = -self.weights / (2 * a)
        square = centre @ centre - self.bias / a
        return (centre, math.sqrt(square)) if square > 0 else None


def from_parameters(
    classes: Sequence[Hashable],
    columns: Sequence[str],
    priors: ArrayLike,
    means: ArrayLike,
    covariances: ArrayLike,
    covariance: str = "full",
) -> Discriminant:
    """A model that is given, not fitted: `means` (K, d) and `covariances` (K, d, d), in the order of `classes`.

    Any `covariance` but "full" imposes its assumption on them; "shared" is their average, weighted by the priors.
    """
    centres, matrices = np.asarray(means, dtype=float), np.asarray(covariances, dtype=float)
    K = len(classes)
    d = len(columns)
    if K < 2 or d < 1 or centres.shape != (K, d) or matrices.shape != (K, d, d):
        raise InputError("Give at least two classes, each with a mean and a covariance over the same features.")
    shares = as_distribution(priors, "The priors")
    if not shares.all():
        raise InputError("A class with prior 0 is never predicted. Remove it, or raise its prior.")
    variances = np.diagonal(matrices, axis1=1, axis2=2)
    check_gaussian(centres, variances)
    for label, matrix, deviations in zip(classes, matrices, np.sqrt(variances), strict=True):
        correlations = matrix / np.outer(deviations, deviations)
        if not np.allclose(correlations, correlations.T) or np.linalg.eigvalsh(correlations)[0] < -FLOOR:
            raise InputError(
                f"Class “{label}” has no valid covariance: the matrix must be symmetric and give no direction a "
                "negative variance. Correct the entries off its diagonal."
            )
    assumed = {
        "full": matrices,
        "shared": np.tensordot(shares, matrices, 1)[None],
        "diagonal": matrices * np.eye(d),
        "identity": np.eye(d)[None],
    }[_known(covariance)]
    shapes = held(assumed, centres)
    return Discriminant(np.array(classes), tuple(columns), shares, centres, tuple(shapes * (K // len(shapes))))


def gaussian_rows(means: Floats, roots: Sequence[Floats], codes: Ints, rng: np.random.Generator) -> Floats:
    """A row mean + z R from each of these classes, for standard normal z. Its covariance is R'R."""
    rows = means[codes]
    for k, root in enumerate(roots):
        own = codes == k
        rows[own] += rng.normal(size=(int(own.sum()), len(root))) @ root
    return rows


def _sum(*terms: float) -> float:
    return float(tidy(sum(terms), np.abs(terms).sum()))


def _known(covariance: str) -> str:
    if covariance not in COVARIANCES:
        raise InputError(f"The covariance “{covariance}” is unknown. Use one of {', '.join(COVARIANCES)}.")
    return covariance


def covariance_parameters(covariance: str, features: int, classes: int) -> int:
    symmetric = features * (features + 1) // 2
    return {"identity": 0, "diagonal": classes * features, "shared": symmetric, "full": classes * symmetric}[covariance]


def free_parameters(covariance: str, features: int, classes: int) -> int:
    """Means, covariances and priors. The last prior is fixed by the others."""
    return classes * features + covariance_parameters(covariance, features, classes) + classes - 1
