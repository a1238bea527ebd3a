"""The support vector machine, with labels y in {-1, +1} and f(x) = w.x + b.

primal: minimise |w|^2 / 2 + C sum(slack), where y f(x) >= 1 - slack and slack >= 0
dual:   maximise sum(alpha) - |w|^2 / 2, where w = sum(alpha y x), 0 <= alpha <= C and sum(alpha y) = 0

The dual needs only inner products of rows, so any kernel K(x, x') can stand in for x.x'.
"""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import Floats, Rows, as_matrix, encode_signs, standardiser
from workedml.models.svm import kkt
from workedml.models.svm.exact import EXACT, polished, with_middle_bias
from workedml.models.svm.fast import NotSeparable, by_newton
from workedml.models.svm.kernels import Kernel
from workedml.models.svm.machine import SVM

__all__ = ["SVM", "NotSeparable", "coordinate_ascent", "fit", "smo", "unsolved"]

SMO_ROWS = 12
SMO_STEPS = 40


def smo(K: Floats, y: Floats, C: float, most_steps: int, tolerance: float = 1e-3) -> tuple[Floats, float, int]:
    """Sequential minimal optimisation: improve the two alphas that break the KKT conditions most, and repeat.

    K is the kernel matrix (n, n). Returns the alphas (n,), b and the number of steps.
    """
    c = np.zeros(len(y))  # alpha y. Raising one and lowering another as much keeps their sum at 0
    low, high = np.minimum(0, y * C), np.maximum(0, y * C)
    least = _least_curvature(K)
    for steps in range(most_steps + 1):
        slope = y - K @ c  # of the dual in each c. It is also the b that would put the row on the margin
        i = np.where(c < high, slope, -np.inf).argmax()
        j = np.where(c > low, slope, np.inf).argmin()
        if slope[i] - slope[j] < tolerance or steps == most_steps:
            break
        curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], least)
        move = min((slope[i] - slope[j]) / curvature, high[i] - c[i], c[j] - low[j])
        c[i] += move
        c[j] -= move
    return np.abs(c), float(slope[i] + slope[j]) / 2, steps


def coordinate_ascent(
    K: Floats, y: Floats, C: float, most_steps: int, tolerance: float = 1e-3
) -> tuple[Floats, float, int]:
    """SMO through the origin. With b = 0 the alphas need not balance, so one can move at a time."""
    alphas = np.zeros(len(y))
    least = _least_curvature(K)
    for steps in range(most_steps + 1):
        margins = y * (K @ (alphas * y))
        failures = kkt.failures(alphas, margins, C)
        i = failures.argmax()
        if failures[i] < tolerance or steps == most_steps:
            break
        best = alphas[i] + (1 - margins[i]) / max(K[i, i], least)
        alphas[i] = min(max(best, 0), C)
    return alphas, 0.0, steps


def _least_curvature(K: Floats) -> float:
    """Any less is rounding, or 0 as between equal rows, and dividing by it would throw the alphas away."""
    return 1e-12 * (float(K.diagonal().max()) or 1.0)


def fit(
    X: Rows,
    y: ArrayLike | pd.Series,
    C: float = 1.0,
    kernel: str = "linear",
    intercept: bool = True,
    gamma: float | None = None,
    degree: int = 2,
    offset: float = 1.0,
    standardise: bool = False,
) -> SVM:
    """`C=math.inf` is the hard margin. Unless given, gamma is 1 / (d var(X)) for "rbf" and 1 for "poly".

    SMO solves a table of a few rows. What it does not settle quickly goes to Newton's method, in `fast`.
    """
    problem = unsolved(X, y, C, kernel, intercept, gamma, degree, offset, standardise)
    return with_middle_bias(_by_smo(problem) or by_newton(problem))


def unsolved(
    X: Rows,
    y: ArrayLike | pd.Series,
    C: float = 1.0,
    kernel: str = "linear",
    intercept: bool = True,
    gamma: float | None = None,
    degree: int = 2,
    offset: float = 1.0,
    standardise: bool = False,
) -> SVM:
    """The checked problem, with every alpha still 0."""
    matrix, columns = as_matrix(X)
    classes, signs = encode_signs(y, len(matrix))
    if not (1e-12 <= C <= 1e15 or float(C) == math.inf):
        raise InputError("C must be from 1e-12 to 1e15, or math.inf for the hard margin.")
    shift, unit = standardiser(matrix) if standardise else (np.zeros(len(columns)), np.ones(len(columns)))
    matrix = (matrix - shift) / unit
    if not ((largest := np.abs(matrix).max()) == 0 or 1e-30 < largest < 1e30):
        raise InputError("The features are too large or too small for an SVM as they are. Standardise them.")
    if gamma is None:
        gamma = 1 / (len(columns) * float(matrix.var()) or 1.0) if kernel == "rbf" else 1.0
    K = Kernel(kernel, gamma, degree, offset)
    return SVM(classes, columns, shift, unit, matrix, signs, C, K, intercept, alphas=np.zeros(len(signs)))


def _by_smo(problem: SVM) -> SVM | None:
    """None unless it soon finds the one optimum. Of several it would pick one by the order of the rows."""
    X, y = problem.X, problem.y
    if len(y) > SMO_ROWS:
        return None
    solve = smo if problem.intercept else coordinate_ascent
    alphas, bias, steps = solve(problem.kernel(X, X), y, problem.C, SMO_STEPS)
    if steps == SMO_STEPS:
        return None
    weights = (alphas * y) @ X if problem.kernel.name == "linear" else None
    model = polished(replace(problem, alphas=alphas, weights=weights, bias=bias, solver="SMO", steps=steps))
    return model if model.converged and model.violation <= EXACT and model.unique else None
