"""Linear regression by maximum likelihood: the noise that is assumed decides the loss that is minimised."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import Floats, Rows, as_frame, as_matrix, column_sizes

ROUNDING = 1e-13  # relative to a column's own size, so that no test depends on its units
MOST_SECONDS = 20


@dataclass(frozen=True, eq=False)
class Regression:
    """With no residual left and no given variances, `scale` is 0 and the log-likelihood is infinite."""

    noise: str
    columns: tuple[str, ...]
    intercept: bool
    design: Floats  # (n, p): the features, then a column of ones if there is a bias
    y: Floats
    variances: Floats | None
    coefficients: Floats  # (p,): the weights, then the bias
    residuals: Floats
    rank: int
    unique: bool  # false if other coefficients are exactly as likely

    @property
    def weights(self) -> Floats:
        return self.coefficients[: len(self.columns)]

    @property
    def bias(self) -> float:
        return float(self.coefficients[-1]) if self.intercept else 0.0

    @property
    def row_weights(self) -> Floats:
        """What each squared or absolute residual is multiplied by."""
        if self.variances is None:
            return np.ones(len(self.y))
        return 1 / self.variances if self.noise == "gaussian" else np.sqrt(2 / self.variances)

    @property
    def loss(self) -> float:
        """The weighted sum of squared residuals, or of absolute ones under Laplace noise."""
        return float(self.row_weights @ np.abs(self.residuals) ** (2 if self.noise == "gaussian" else 1))

    @property
    def scale(self) -> float:
        """The estimate of the Gaussian's variance or of the Laplace scale; 1 where the variances are given."""
        return self.loss / len(self.y) if self.variances is None else 1.0

    @property
    def log_likelihood(self) -> float:
        if self.scale == 0:
            return math.inf
        n, log_scales = len(self.y), float((math.log(self.scale) - np.log(self.row_weights)).sum())
        if self.noise == "gaussian":
            return -(n * math.log(2 * math.pi) + log_scales + self.loss / self.scale) / 2
        return -(n * math.log(2) + log_scales + self.loss / self.scale)

    @property
    def normal_equations(self) -> tuple[Floats, Floats]:
        """X'WX and X'Wy, for showing. Solving them directly would lose twice as many digits."""
        weighted = self.design.T * self.row_weights
        return weighted @ self.design, weighted @ self.y

    def predict(self, X: Rows) -> Floats:
        return _features(X, self.columns)[0] @ self.weights + self.bias

    def extra_loss(self, moves: Floats) -> Floats:
        """How much the loss grows for each of (m, k) changes to the first k coefficients."""
        moved = self.design[:, : moves.shape[1]]
        if self.noise == "gaussian":
            triangle = np.linalg.qr(moved * np.sqrt(self.row_weights)[:, None]).R
            return np.asarray(((moves @ triangle.T) ** 2).sum(axis=1))
        blocks = np.array_split(moves, 1 + len(moves) * len(self.y) // 100_000)
        losses = [np.abs(self.residuals - block @ moved.T) @ self.row_weights for block in blocks]
        return np.asarray(np.concatenate(losses) - self.loss)


def fit_regression(
    X: Rows, y: ArrayLike, noise: str = "gaussian", variances: ArrayLike | None = None, intercept: bool = False
) -> Regression:
    """Least squares under Gaussian noise, weighted by 1/variance if given; least absolute deviations under Laplace."""
    if noise not in ("gaussian", "laplace"):
        raise InputError(f"The noise “{noise}” is unknown. Use “gaussian” or “laplace”.")
    features, columns = _features(X)
    n = len(features)
    if not (columns or intercept):
        raise InputError("With no feature and no bias there is nothing to fit. Add a feature, or free the bias.")
    target = _one_per_row(y, n, "y")
    known = None if variances is None else _variances(variances, n)
    trust = np.ones(n) if known is None else np.sqrt(known.min() / known)

    # Both losses are minimised over an orthonormal basis of the columns, which keeps near-collinear fits accurate.
    x_centre, y_centre = (_centre(values, trust**2) if intercept else 0 * values[0] for values in (features, target))
    sizes = column_sizes(features * trust[:, None]) * math.sqrt(n)
    sizes[sizes == 0] = 1
    basis, strengths, directions = np.linalg.svd((features - x_centre) * trust[:, None] / sizes, full_matrices=False)
    kept = strengths > ROUNDING
    level = trust / np.linalg.norm(trust)
    basis = np.column_stack([basis[:, kept], *[level] * intercept])
    goal = (target - y_centre) * trust
    amounts, unique = (basis.T @ goal, True) if noise == "gaussian" else least_absolute_deviations(basis, goal)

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
    design = np.column_stack([features, *[np.ones(n)] * intercept])
    rank = basis.shape[1]
    unique = unique and rank == len(coefficients)
    return Regression(noise, columns, intercept, design, target, known, coefficients, residuals, rank, unique)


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


def ratios(model: Regression) -> tuple[Floats, Floats]:
    """With one coefficient: the sorted y/x and the |x| of each. The Laplace fit is their weighted median."""
    x = model.design[:, 0]
    slopes = model.y[x != 0] / x[x != 0]
    order = np.argsort(slopes, kind="stable")
    return slopes[order], np.abs(x[x != 0])[order]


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


def _features(X: Rows, columns: tuple[str, ...] | None = None) -> tuple[Floats, tuple[str, ...]]:
    if isinstance(X, np.ndarray) and X.size:
        return as_matrix(X, columns)
    frame = as_frame(X, columns)
    return as_matrix(frame) if len(frame.columns) else (np.empty((len(frame), 0)), ())


def _one_per_row(values: ArrayLike, n: int, name: str) -> Floats:
    array = np.asarray(values)
    if n == 0:
        raise InputError("The table is empty. Add some rows.")
    if array.shape != (n,):
        raise InputError(f"There are {n} rows but {array.size} values of {name}. Give one per row.")
    return as_matrix(array[:, None].copy(), (name,))[0][:, 0]


def _variances(values: ArrayLike, n: int) -> Floats:
    variances = _one_per_row(values, n, "variance")
    if (bad := (variances < 1e-50) | (variances > 1e50)).any():
        raise InputError(
            f"Every variance must be above 0 (from 1e-50 to 1e50), but row {bad.argmax() + 1} has "
            f"{variances[bad][0]:g}. Correct it, or pick another column."
        )
    return variances
