"""Any line f(x) = w.x + b, judged by the objective sum(loss(y f(x))) + penalty |w|^2, and ways to lower it."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from workedml.caching import cached_property
from workedml.models.arrays import Floats, Ints
from workedml.models.losses import HINGE, ZERO_ONE, Loss
from workedml.models.summary import summary

RUNAWAY = 1e30  # weights beyond this have diverged


def is_margin_mistake(margins: Floats) -> NDArray[np.bool_]:
    return (margins > 0) & (margins < 1)


@dataclass(frozen=True, eq=False)
class Line:
    X: Floats  # (n, d)
    y: Floats  # (n,) -1 or +1
    weights: Floats  # (d,)
    bias: float
    penalty: float  # lambda. The soft-margin SVM has 1 / (2C)
    mean: bool = False  # the objective, penalty included, is divided by n

    def __repr__(self) -> str:
        return summary(f"Line on {len(self.y):,} rows", weights=self.weights, bias=self.bias, objective=self.objective)

    def scores(self, X: Floats) -> Floats:
        # Rounded, so that 0.1 + 0.2 + 0.7 is on the margin here as it is on paper.
        return np.round(X @ self.weights + self.bias, 12)

    @cached_property
    def margins(self) -> Floats:
        return self.y * self.scores(self.X) + 0.0

    @cached_property
    def hinges(self) -> Floats:
        return HINGE.value(self.margins)

    @property
    def mistakes(self) -> Ints:
        """The rows on the wrong side of the line, or on it."""
        return np.flatnonzero(ZERO_ONE.value(self.margins))

    @property
    def margin_mistakes(self) -> Ints:
        """The rows that are right, but not by enough."""
        return np.flatnonzero(is_margin_mistake(self.margins))

    @property
    def error_rate(self) -> float:
        return len(self.mistakes) / len(self.y)

    @property
    def mean_hinge(self) -> float:
        return float(self.hinges.mean())

    @property
    def divisor(self) -> int:
        return len(self.y) if self.mean else 1

    @property
    def strength(self) -> float:
        """What |w|^2 is multiplied by in the objective."""
        return self.penalty / self.divisor

    @property
    def objective(self) -> float:
        return float(self.hinges.sum() + self.penalty * self.weights @ self.weights) / self.divisor

    @property
    def subgradient(self) -> Floats:
        """Of the objective, in w."""
        return ((HINGE.derivative(self.margins) * self.y) @ self.X + 2 * self.penalty * self.weights) / self.divisor

    def measured_slopes(self, nudge: float) -> tuple[float, float]:
        """Of the objective in the first weight, on the left and on the right."""
        left, right = (self.with_first_weight(self.weights[0] + h).objective for h in (-nudge, nudge))
        return (self.objective - left) / nudge, (right - self.objective) / nudge

    def with_first_weight(self, weight: float) -> "Line":
        return replace(self, weights=np.r_[weight, self.weights[1:]])


@dataclass(frozen=True, eq=False)
class Descent:
    start: Line
    rows: Ints  # (T,) the row that each update looks at
    rates: Floats  # (T,)
    margins: Floats  # (T,) that row's margin before the update
    weights: Floats  # (T + 1, d)
    biases: Floats  # (T + 1,)
    diverged: bool  # and so stopped early

    def __repr__(self) -> str:
        title = f"Subgradient descent of {len(self.rows):,} updates"
        return summary(title, objectives=self.objectives, diverged=self.diverged)

    def line(self, t: int) -> Line:
        """After `t` updates."""
        return replace(self.start, weights=self.weights[t], bias=float(self.biases[t]))

    @cached_property
    def objectives(self) -> Floats:
        return np.array([self.line(t).objective for t in range(len(self.biases))])


def updated(line: Line, w: Floats, b: float, i: int, margin: float, eta: float) -> tuple[Floats, float]:
    """One step from w and b on the line's row i, which has this margin. The penalty is shared among the n rows."""
    pull = line.y[i] if margin < 1 else 0.0
    return w - eta * (2 * line.penalty / len(line.y) * w - pull * line.X[i]), b + eta * pull


def descend(
    start: Line, updates: int, rate: float, decay: bool = True, intercept: bool = True, seed: int | None = 0
) -> Descent:
    """Stochastic subgradient descent. Rows are drawn at random, or taken in order if `seed` is None."""
    X, y, n = start.X, start.y, len(start.y)
    rows = np.arange(updates) % n if seed is None else np.random.default_rng(seed).integers(n, size=updates)
    rates = rate / np.sqrt(np.arange(1, updates + 1)) if decay else np.full(updates, rate)
    weights, biases, margins = [start.weights], [start.bias], []
    for i, eta in zip(rows, rates, strict=True):
        w, b = weights[-1], biases[-1]
        if np.abs(w).max() > RUNAWAY:
            break
        margins.append(round(float(y[i] * (X[i] @ w + b)), 12))
        w, b = updated(start, w, b, i, margins[-1], eta)
        weights.append(w)
        biases.append(b if intercept else start.bias)
    done = len(margins)
    return Descent(
        start, rows[:done], rates[:done], np.array(margins), np.array(weights), np.array(biases), done < updates
    )


def best_line(like: Line, loss: Loss, intercept: bool = True) -> Line:
    """The line with the least objective under a smooth loss, on the rows and with the penalty of `like`."""
    from scipy.optimize import minimize

    # The search runs in units that make the objective about equally curved in every direction.
    centre = like.X.mean(axis=0) * intercept
    unit = np.sqrt(((like.X - centre) ** 2).sum(axis=0) + 2 * like.penalty)
    signed = like.y[:, None] * np.c_[(like.X - centre) / unit, np.full(len(like.y), intercept / math.sqrt(len(like.y)))]
    penalties = np.r_[like.penalty / unit**2, 0]

    def objective(v: Floats) -> tuple[float, Floats]:
        z = signed @ v
        return float(loss.value(z).sum() + penalties @ v**2), loss.derivative(z) @ signed + 2 * penalties * v

    v = minimize(objective, np.zeros(len(penalties)), jac=True, method="L-BFGS-B", tol=1e-14).x
    weights = v[:-1] / unit
    return replace(like, weights=weights, bias=float(v[-1] / math.sqrt(len(like.y)) - centre @ weights) * intercept)
