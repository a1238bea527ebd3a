"""Pieces of log-densities."""

import math

import numpy as np
from numpy.typing import ArrayLike

from workedml.models.arrays import Floats


def x_log(x: ArrayLike, y: ArrayLike) -> Floats:
    """x ln y, with 0 ln 0 = 0. SciPy has it too, but importing that would slow the first page."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.multiply(x, np.log(np.where(np.equal(x, 0), 1.0, y))))


def squared_score(x: ArrayLike, mean: float, sd: float) -> Floats:
    """((x - mean) / sd)², which may overflow to infinity."""
    with np.errstate(over="ignore"):
        return np.asarray(((np.asarray(x, dtype=float) - mean) / sd) ** 2)


def log_factorial(x: Floats) -> Floats:
    distinct, places = np.unique(x, return_inverse=True)
    return np.array([math.lgamma(count + 1) for count in distinct])[places]
