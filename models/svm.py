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

from .arrays import Floats, Ints, Labels, Rows, as_matrix, encode_signs, label_by_sign
from .losses import HINGE
from .svm_kernels import Kernel
from .svm_solver import Budget, Features, Gram, Guess, bordered, solve, violation

MOST_KERNEL_ROWS = 5_000
AT_ONCE = 400  # a kernel machine on more rows than this first finds out which rows matter
HAND_SIZED = 40  # up to so many rows on the margin, the answer is polished to the last digit
PRECISION = 1e-9  # in the margins: what the solver aims for
TOLERANCE = 1e-6  # and what counts as solved


class NotSeparable(ValueError):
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
    margins: Floats  # (n,) y f(x)
    steps: int  # of Newton's method

    @cached_property
    def support(self) -> Ints:
        return np.flatnonzero(self.alphas)

    @cached_property
    def free(self) -> Ints:
        """The support vectors with alpha below C. They lie exactly on the margin."""
        return np.flatnonzero((self.alphas > 0) & (self.alphas < self.C))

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
        return self.squared_norm / 2 + (self.C * float(self.slacks.sum()) if self.C < math.inf else 0.0)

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

    @property
    def bias_range(self) -> tuple[float, float]:
        """Every b in this range is optimal. It is a single value if some alpha is strictly between 0 and C."""
        if not self.intercept or len(self.free):
            return self.bias, self.bias
        return _bias_range(self.alphas, self.y, self.y * self.margins - self.bias)

    def scaled(self, X: Rows) -> Floats:
        """Rows as the model sees them."""
        matrix = as_matrix(X, self.columns)[0]
        return (matrix - self.shift) / self.unit if self.shift.any() or (self.unit != 1).any() else matrix

    def decision_function(self, X: Rows) -> Floats:
        if self.weights is not None:
            return self.scaled(X) @ self.weights + self.bias
        coefficients = (self.alphas * self.y)[self.support]
        return self.kernel.weighted_sum(self.scaled(X), self.X[self.support], coefficients) + self.bias

    def predict(self, X: Rows) -> Labels:
        return label_by_sign(self.classes, self.decision_function(X))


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
    if not (1e-12 <= C <= 1e15 or math.inf == C):
        raise ValueError("C must be from 1e-12 to 1e15, or math.inf for the hard margin.")
    shift, unit = _standardiser(matrix) if standardise else (np.zeros(len(columns)), np.ones(len(columns)))
    matrix = (matrix - shift) / unit
    if not ((largest := np.abs(matrix).max()) == 0 or 1e-30 < largest < 1e30):
        raise ValueError("The features are too large or too small for an SVM as they are. Standardise them.")
    if gamma is None:
        gamma = 1 / (len(columns) * float(matrix.var()) or 1.0) if kernel == "rbf" else 1.0
    K, budget = Kernel(kernel, gamma, degree, offset), Budget()

    weights = None
    if kernel == "linear":
        alphas, weights, bias, scores = _fit_linear(matrix, signs, C, intercept, budget)
    else:
        guess, scores = _fit_kernel(matrix, signs, C, intercept, K, budget, PRECISION)
        alphas, bias = guess.alphas, guess.b
    if intercept and alphas.any() and not ((alphas > 0) & (alphas < C)).any():
        bias = sum(_bias_range(alphas, signs, scores)) / 2
    margins = signs * (scores + bias)
    model = SVM(
        classes, columns, shift, unit, matrix, signs, C, K, intercept, alphas, weights, bias, margins, budget.steps
    )
    if math.inf == C and not model.converged and margins.min() < 0.5:
        raise _no_hard_margin(model, budget)
    return _polished(model) if model.converged else model


def _standardiser(X: Floats) -> tuple[Floats, Floats]:
    deviations = (X - X[0]).std(axis=0)
    return X[0] + (X - X[0]).mean(axis=0), np.where(deviations > 0, deviations, 1.0)


def _fit_linear(
    X: Floats, y: Floats, C: float, intercept: bool, budget: Budget
) -> tuple[Floats, Floats, float, Floats]:
    """alpha, w, b and each row's w.x. Moving the origin to the middle of the data changes only b."""
    centre = X.mean(axis=0) * intercept
    guess = solve(Features(X - centre), y, C, intercept, budget, PRECISION)
    moved = float(centre @ guess.w)
    return guess.alphas, guess.w, guess.b - moved, (X - centre) @ guess.w + moved


def _fit_kernel(
    X: Floats, y: Floats, C: float, intercept: bool, K: Kernel, budget: Budget, precision: float
) -> tuple[Guess, Floats]:
    """The solution and each row's score without b. Rows clear of the margin have no say, so most are left out."""
    n = len(y)
    if n > MOST_KERNEL_ROWS:
        raise ValueError(f"A kernel SVM takes at most {MOST_KERNEL_ROWS:,} rows. Use a sample, or the linear kernel.")
    w, b, alphas, sharpness, working = np.zeros(n), 0.0, np.zeros(n), 0.0, np.ones(n, dtype=bool)
    if n > AT_ONCE:  # a rough fit to every fourth row of each class shows where the margin is
        sample = np.r_[np.flatnonzero(y < 0)[::4], np.flatnonzero(y > 0)[::4]]
        rough, _ = _fit_kernel(X[sample], y[sample], 4 * C, intercept, K, budget, 0.1)
        w[sample], b = rough.alphas * y[sample], rough.b
        working = (w != 0) | (y * (K.weighted_sum(X, X[w != 0], w[w != 0]) + b) < 1.15)
    while True:
        space, scores = Gram(K(X[working], X[working])), np.empty(n)
        start = Guess(w[working], b, alphas[working], sharpness)
        guess = solve(space, y[working], C, intercept, budget, precision, start)
        alphas[working], b, sharpness = guess.alphas, guess.b, min(guess.sharpness, 30 * C)
        w = alphas * y
        scores[working] = space.scores(w[working])
        scores[~working] = K.weighted_sum(X[~working], X[w != 0], w[w != 0])
        margins = y * (scores + b)
        if budget.work <= 0 or (margins[~working] >= 1 - precision).all():
            return Guess(w, b, alphas), scores
        working |= margins < 1.1
        budget.work -= 200.0 * n * working.sum()


def _bias_range(alphas: Floats, y: Floats, scores: Floats) -> tuple[float, float]:
    """With every alpha at 0 or C, each row only bounds b: from below or above, at the b that gives it margin 1."""
    bounds, from_below = y - scores, (alphas > 0) == (y < 0)
    if from_below.all() or not from_below.any():  # only an unfinished guess
        return float(bounds.min()), float(bounds.max())
    return float(bounds[from_below].max()), float(bounds[~from_below].min())


def _polished(model: SVM) -> SVM:
    """Solve y f(x) = 1 for the rows on the margin, as one would by hand, so that simple fractions come out."""
    X, y, C = model.X, model.y, model.C
    on_margin = np.abs(model.margins - 1) < TOLERANCE
    if on_margin.sum() > HAND_SIZED or len(y) > 5 * HAND_SIZED:
        return model
    K = model.kernel(X, X).astype(np.longdouble)
    alphas = np.where(on_margin, model.alphas, np.where(model.margins < 1, C, 0)).astype(np.longdouble)
    if not np.isfinite(alphas).all():
        return model
    bias, tiny = np.longdouble(0), 1e-9 * model.alphas.max()
    free = on_margin & (alphas > tiny) & (alphas < C - tiny)
    alphas = np.where(alphas >= C - tiny, C, 0).astype(np.longdouble)
    alphas[free] = 0
    if free.any():
        # Where several alphas are optimal, the pseudo-inverse takes the shortest.
        inverse = np.linalg.pinv(bordered(K[np.ix_(free, free)].astype(float), model.intercept), rcond=1e-12)
        for _ in range(3):  # each pass corrects the rounding of the last
            coefficients = alphas * y
            fix = inverse @ np.append((y - K @ coefficients - bias)[free], -coefficients.sum() * model.intercept)
            alphas[free] += fix[:-1] * y[free]
            bias += fix[-1]
    scores = K @ (alphas * y)
    if model.intercept and not free.any():
        bias += sum(_bias_range(alphas.astype(float), y, scores.astype(float))) / 2
    exact = replace(
        model,
        alphas=_snapped(alphas.clip(0, C), 0, 1e-3 * tiny),
        weights=None if model.weights is None else _snapped((alphas * y) @ X, 0, 1e-15 * (alphas @ np.abs(X))),
        bias=float(_snapped(np.array(bias), 0, 1e-14)),
        margins=_snapped(_snapped(y * (scores + bias), 1, 1e-13), 0, 1e-13),
    )
    return exact if exact.converged and exact.violation <= max(model.violation, 1e-12) else model


def _snapped(values: np.ndarray, to: float, within: float | np.ndarray) -> Floats:
    return np.where(np.abs(values - to) <= within, to, values).astype(float)


def _no_hard_margin(model: SVM, budget: Budget) -> ValueError:
    remedy = "Use a soft margin (a finite C)"
    if budget.work <= 0:
        return ValueError(f"The solver reached its work limit: the classes may be not separable. {remedy}.")
    if model.weights is None:
        return NotSeparable(
            f"The classes are not separable with this kernel, or only by a margin too thin to compute. {remedy}."
        )
    # Whether a line separates the classes does not depend on the columns' units.
    X = model.X - model.X[0] * model.intercept
    *_, bias, scores = _fit_linear(X / (np.abs(X).max(axis=0) + 1e-300), model.y, math.inf, model.intercept, Budget())
    if (model.y * (scores + bias)).min() > 0.5:
        return ValueError("The classes can be separated, but the columns differ too much in scale. Standardise them.")
    where = "" if model.intercept else " through the origin"
    return NotSeparable(
        f"The classes are not separable: no line or plane{where} has each class on its own side, "
        f"so there is no hard margin. {remedy}, or another kernel."
    )
