"""The numerical side of regression: a basis that keeps near-collinear fits accurate, and the linear programme."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from workedml.errors import InputError
from workedml.models.arrays import Floats, column_sizes

ROUNDING = 1e-13  # relative to a column's own size, so that no test depends on its units
MOST_SECONDS = 20
Minimiser = Callable[[Floats, Floats], tuple[Floats, bool]]  # the best amounts of each column, and if none ties


def on_orthonormal_basis(
    minimise: Minimiser, features: Floats, target: Floats, trust: Floats, intercept: bool
) -> tuple[Floats, Floats, int, bool]:
    """Coefficients, residuals, rank and uniqueness of the fit in which each residual is multiplied by its `trust`."""
    x_centre = _centre(features, trust**2) if intercept else np.zeros(features.shape[1])
    y_centre = _centre(target, trust**2) if intercept else 0.0
    sizes = column_sizes(features * trust[:, None]) * math.sqrt(len(target))
    sizes[sizes == 0] = 1
    basis, strengths, directions = np.linalg.svd((features - x_centre) * trust[:, None] / sizes, full_matrices=False)
    kept = strengths > ROUNDING
    basis = basis[:, kept]
    if intercept:
        basis = np.column_stack([basis, trust / np.linalg.norm(trust)])
    goal = (target - y_centre) * trust
    amounts, unique = minimise(basis, goal)

    amounts[np.abs(amounts) < 1e-15 * np.abs(goal).max()] = 0
    scaled = directions[kept].T @ (amounts[: kept.sum()] / strengths[kept])
    scaled[np.abs(scaled) < 1e-14 * np.abs(scaled).max(initial=0)] = 0
    if (np.abs(scaled) * 1e-200 > sizes).any():
        raise InputError("A feature is far too small beside the target. Give it in a smaller unit.")
    coefficients = scaled / sizes
    if intercept:
        parts = np.r_[y_centre, amounts[-1] / np.linalg.norm(trust), -x_centre * coefficients]
        coefficients = np.r_[coefficients, _zeroed(parts.sum(), np.abs(parts).max())]
    residuals = _zeroed((goal - basis @ amounts) / trust, np.abs(target).max())
    rank = basis.shape[1]
    return coefficients, residuals, rank, unique and rank == len(coefficients)


def least_absolute_deviations(basis: Floats, y: Floats) -> tuple[Floats, bool]:
    """The a that minimises sum |y - basis a|, and whether no other does.

    The dual programme has one constraint per column, not per row: maximise y.u where basis'u = 0 and |u| <= 1.
    """
    p = basis.shape[1]
    start = basis.T @ y
    left = _zeroed(y - basis @ start, np.abs(y).max())
    if p == 0 or not left.any():
        return start, True
    size = float(np.abs(left).mean())  # the solver's tolerances are absolute
    left = left / size
    dual = _programme(-left, A_eq=basis.T, b_eq=np.zeros(p), bounds=(-1, 1))
    on_fit = np.abs(dual.x) < 1 - 1e-9
    if on_fit.sum() >= p:
        return start - size * dual.eqlin.marginals, True
    # Every best fit passes through the rows `on_fit` and keeps each other row on the side that u gives.
    side = dual.x[~on_fit]
    best_fits = {"A_ub": basis[~on_fit] * side[:, None], "b_ub": left[~on_fit] * side}
    best_fits |= {"A_eq": basis[on_fit], "b_eq": left[on_fit]}
    slant = np.sin(np.arange(1, p + 1))
    low, high = (_programme(sign * slant, bounds=(None, None), **best_fits).x for sign in (1, -1))
    return start + size * low, bool(np.abs(basis @ (high - low)).max() < 1e-6)


def _programme(costs: Floats, **constraints: Any) -> Any:
    from scipy.optimize import linprog

    limits: Any = {"time_limit": MOST_SECONDS, "presolve": False, "dual_feasibility_tolerance": 1e-10}
    result = linprog(costs, method="highs-ds" if len(costs) < 5_000 else "highs-ipm", options=limits, **constraints)
    if not result.success:
        raise InputError("The Laplace fit could not be finished. Use fewer rows or features, or Gaussian noise.")
    return result


def _centre(values: Floats, weights: Floats) -> Floats:
    """The weighted mean, exact for a constant column."""
    return np.asarray(values[0] + weights @ (values - values[0]) / weights.sum())


def _zeroed(values: Floats, size: float) -> Floats:
    return np.where(np.abs(values) <= ROUNDING * size / 10, 0.0, values)
