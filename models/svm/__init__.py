"""The support vector machine, with labels y in {-1, +1} and f(x) = w.x + b.

primal: minimise |w|^2 / 2 + C sum(slack), where y f(x) >= 1 - slack and slack >= 0
dual:   maximise sum(alpha) - |w|^2 / 2, where w = sum(alpha y x), 0 <= alpha <= C and sum(alpha y) = 0
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, Labels, Rows, as_matrix, encode_signs, label_by_sign, standardiser
from workedml.models.losses import HINGE
from workedml.models.svm.kernels import Kernel
from workedml.models.svm.solver import Budget, Guess, solve, violation
from workedml.models.svm.spaces import Features, bordered
from workedml.models.svm.working_set import solve_with_kernel

HAND_SIZED = 60  # up to so many rows, the answer is polished to the last digit
TOLERANCE = 1e-6  # margins this close to the KKT conditions count as solved


class NotSeparable(InputError):
    """The hard margin has no solution."""


@dataclass(frozen=True, eq=False)
class SVM:
    classes: Labels
    columns: tuple[str, ...]
    shift: Floats  # (d,) the model sees (x - shift) / unit; 0 and 1 unless it standardises
    unit: Floats
    X: Floats  # (n, d) as the model sees it
    y: Floats  # (n,)
    C: float
    kernel: Kernel
    intercept: bool
    alphas: Floats  # (n,) one per row; 0 unless it is a support vector
    weights: Floats | None  # (d,) with the linear kernel
    bias: float
    steps: int  # of Newton's method

    @cached_property
    def support(self) -> Ints:
        return np.flatnonzero(self.alphas)

    @cached_property
    def free(self) -> Ints:
        """The support vectors with alpha below C. They lie exactly on the margin."""
        return np.flatnonzero((self.alphas > 0) & (self.alphas < self.C))

    @cached_property
    def margins(self) -> Floats:
        """y f(x) for each training row."""
        return _snapped(_snapped(self.y * self._scores(self.X), 1, 1e-12), 0, 1e-13)

    @cached_property
    def slacks(self) -> Floats:
        return HINGE.value(self.margins)

    @cached_property
    def squared_norm(self) -> float:
        """|w|^2, in the kernel's feature space."""
        if self.weights is not None:
            return float(self.weights @ self.weights)
        return max(float(self.alphas @ (self.margins - self.y * self.bias)), 0.0)

    @property
    def margin(self) -> float:
        """1 / |w|: the distance from the boundary to either edge of the street."""
        return 1 / math.sqrt(self.squared_norm) if self.squared_norm else math.inf

    @property
    def primal(self) -> float:
        return self.squared_norm / 2 + (self.C * float(self.slacks.sum()) if math.inf > self.C else 0.0)

    @property
    def dual(self) -> float:
        return float(self.alphas.sum()) - self.squared_norm / 2

    @property
    def gap(self) -> float:
        """Primal minus dual, which is 0 at the optimum."""
        return 0.0 if math.isclose(self.primal, self.dual, rel_tol=1e-13) else self.primal - self.dual

    @cached_property
    def violation(self) -> float:
        """The most by which any KKT condition fails."""
        return violation(self.alphas, self.y, self.margins, self.C, self.intercept)

    @property
    def converged(self) -> bool:
        """False if the solver ran out of work or of digits. The result is then only its best guess."""
        return self.violation <= TOLERANCE and abs(self.gap) <= 100 * TOLERANCE * self.primal

    @cached_property
    def on_margin(self) -> Ints:
        return np.flatnonzero(np.abs(self.margins - 1) <= TOLERANCE)

    @cached_property
    def unique(self) -> bool:
        """True if the rows on the margin are independent, so that no other alphas are optimal."""
        rows = self.X[self.on_margin]
        if len(rows) > 300:
            return False
        if not len(rows):
            return True
        K = self.kernel(rows, rows)
        return bool(np.linalg.matrix_rank(K / (np.abs(K).max() or 1) + self.intercept, hermitian=True) == len(rows))

    def signed_kernel(self, rows: Ints) -> Floats:
        """The dual's matrix Q, with entries y y' K(x, x'), on these rows."""
        return np.outer(self.y[rows], self.y[rows]) * self.kernel(self.X[rows], self.X[rows])

    @property
    def bias_range(self) -> tuple[float, float]:
        """Every b in this range is optimal. It is a single value if some alpha is strictly between 0 and C."""
        if not self.intercept or len(self.free):
            return self.bias, self.bias
        # Each row only bounds b, from below or above, at the value that would give it margin 1.
        bounds, from_below = self.bias + self.y * (1 - self.margins), (self.alphas > 0) == (self.y < 0)
        if from_below.all() or not from_below.any():  # only an unfinished guess
            return self.bias, self.bias
        return float(bounds[from_below].max()), float(bounds[~from_below].min())

    def scaled(self, X: Rows) -> Floats:
        """Rows as the model sees them."""
        matrix = as_matrix(X, self.columns)[0]
        return (matrix - self.shift) / self.unit if self.shift.any() or (self.unit != 1).any() else matrix

    def decision_function(self, X: Rows) -> Floats:
        return self._scores(self.scaled(X))

    def predict(self, X: Rows) -> Labels:
        return label_by_sign(self.classes, self.decision_function(X))

    def _scores(self, X: Floats) -> Floats:
        if self.weights is not None:
            return X @ self.weights + self.bias
        return self.kernel.weighted_sum(X, self.X[self.support], (self.alphas * self.y)[self.support]) + self.bias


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
    """`C=math.inf` is the hard margin. Unless given, gamma is 1 / (d var(X)) for "rbf" and 1 for "poly"."""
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
    K, budget = Kernel(kernel, gamma, degree, offset), Budget()

    linear = kernel == "linear"
    best = (
        _fit_linear(matrix, signs, C, intercept, budget)
        if linear
        else solve_with_kernel(matrix, signs, C, intercept, K, budget)
    )
    weights = best.w if linear else None
    model = SVM(
        classes, columns, shift, unit, matrix, signs, C, K, intercept, best.alphas, weights, best.b, budget.steps
    )
    if math.isinf(C) and not model.converged and model.margins.min() < 0.5:
        raise _no_hard_margin(model, budget)
    if len(signs) <= HAND_SIZED and model.converged:
        model = _polished(model)
    if intercept and len(model.support) and not len(model.free):
        model = replace(model, bias=float(_snapped(np.mean(model.bias_range), 0, 1e-14)))
    return model


def _fit_linear(X: Floats, y: Floats, C: float, intercept: bool, budget: Budget) -> Guess:
    centre = X.mean(axis=0) * intercept  # moving the origin there changes only b
    best = solve(Features(X - centre), y, C, intercept, budget)
    return replace(best, b=best.b - float(centre @ best.w))


def _polished(model: SVM) -> SVM:
    """Solve y f(x) = 1 for the rows on the margin, as one would by hand, so that simple fractions come out."""
    X, y, C, tiny = model.X, model.y, model.C, 1e-7 * model.alphas.max()
    K = model.kernel(X, X).astype(np.longdouble)
    free = (model.alphas > tiny) & (model.alphas < C - tiny)
    alphas = np.where(model.alphas >= C - tiny, C, 0).astype(np.longdouble)
    bias = np.longdouble(model.bias)
    if free.any():
        # Where several alphas are optimal, the pseudo-inverse takes the shortest.
        inverse = np.linalg.pinv(bordered(K[np.ix_(free, free)].astype(float), model.intercept), rcond=1e-12)
        for _ in range(3):  # each pass corrects the rounding of the last
            coefficients = alphas * y
            fix = inverse @ np.append((y - K @ coefficients - bias)[free], -coefficients.sum() * model.intercept)
            alphas[free] += fix[:-1] * y[free]
            bias += fix[-1] * model.intercept
    exact = replace(
        model,
        alphas=_snapped(alphas.clip(0, C), 0, 1e-6 * tiny),
        weights=None if model.weights is None else _snapped((alphas * y) @ X, 0, 1e-15 * (alphas @ np.abs(X))),
        bias=float(_snapped(bias, 0, 1e-14)),
    )
    return exact if exact.converged and exact.violation <= max(model.violation, 1e-12) else model


def _snapped(values: np.ndarray | np.floating, to: float, within: float | np.ndarray) -> Floats:
    return np.where(np.abs(values - to) <= within, to, values).astype(float)


def _no_hard_margin(model: SVM, budget: Budget) -> InputError:
    remedy = "Use a soft margin (a finite C)"
    if budget.work <= 0:
        return InputError(f"The solver reached its work limit: the classes may be not separable. {remedy}.")
    if model.weights is None:
        return NotSeparable(
            f"The classes are not separable with this kernel, or only by a margin too thin to compute. {remedy}."
        )
    # Whether a line separates the classes does not depend on the columns' units.
    X = model.X - model.X[0] * model.intercept
    X /= np.abs(X).max(axis=0) + 1e-300
    rescaled = _fit_linear(X, model.y, math.inf, model.intercept, Budget())
    if (model.y * (X @ rescaled.w + rescaled.b)).min() > 0.5:
        return InputError("The classes can be separated, but the columns differ too much in scale. Standardise them.")
    where = "" if model.intercept else " through the origin"
    return NotSeparable(
        f"The classes are not separable: no line or plane{where} has each class on its own side, "
        f"so there is no hard margin. {remedy}, or another kernel."
    )
