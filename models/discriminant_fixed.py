"""Discriminant analysis with some parameters given, and the others fitted to suit them."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models import discriminant
from workedml.models.arrays import Rows, as_matrix, encode_labels
from workedml.models.discriminant import Discriminant
from workedml.models.generative import by_place, with_rest


def fit(
    X: Rows,
    y: ArrayLike | pd.Series,
    priors: Mapping[Hashable, float],
    means: Mapping[Hashable, ArrayLike],
    covariances: Mapping[Hashable, ArrayLike],
    covariance: str = "shared",
    ddof: int = 0,
    shrinkage: float = 0.0,
) -> Discriminant:
    """`discriminant.fit`, but for the `priors`, `means` and `covariances` that are given by class.

    A covariance is taken about the given mean, which costs no degree of freedom. If "shared", one given covariance
    is every class's, and several are averaged, weighted by their classes' priors.
    """
    model = discriminant.fit(X, y, covariance, ddof, shrinkage)
    shares = with_rest(model.priors, by_place(model.classes, priors), "The fixed priors")
    if not shares.all():
        raise InputError("The fixed priors leave a class with prior 0. Correct them.")
    if not means and not covariances:
        return replace(model, priors=shares)
    centres = model.means.copy()
    lost = np.full(len(centres), ddof)
    for k, mean in by_place(model.classes, means).items():
        centres[k] = mean
        lost[k] = 0
    if covariance == "identity":
        return replace(model, priors=shares, means=centres)

    rows, _ = as_matrix(X)
    _, codes = encode_labels(y, len(rows))
    sizes = np.bincount(codes)
    residuals = (rows[codes == k] - centre for k, centre in enumerate(centres))
    scatters = np.array([residual.T @ residual for residual in residuals])
    pooled = scatters.sum(axis=0) / max(len(rows) - lost.sum(), 1)
    own = scatters / np.maximum(sizes - lost, 1)[:, None, None]
    if covariance == "shared":
        own[:] = pooled
    matrices = (1 - shrinkage) * own + shrinkage * np.diag(np.diag(pooled))

    given = {k: np.asarray(matrix, dtype=float) for k, matrix in by_place(model.classes, covariances).items()}
    if given and covariance == "shared":
        matrices[:] = np.average(list(given.values()), axis=0, weights=shares[list(given)])
    else:
        for k, matrix in given.items():
            matrices[k] = matrix
    if not np.diagonal(matrices, axis1=1, axis2=2).all():
        raise InputError(
            "A feature has variance 0 in some class. Fix a covariance for every class, with variances above 0."
        )
    typed = discriminant.from_parameters(model.classes.tolist(), model.columns, shares, centres, matrices, covariance)
    return replace(typed, classes=model.classes, sizes=model.sizes)
