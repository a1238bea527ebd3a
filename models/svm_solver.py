"""Solve the SVM by rounding off the hinge's corner, less and less (the augmented Lagrangian method).

Given a guess `alphas` and a sharpness s, a row with margin z asks for the multiplier

    clip(alpha + s (1 - z), 0, C).

That is minus the slope of a hinge with a rounded corner. The loss is then piecewise quadratic, and Newton's
method minimises it exactly in a few steps. What the rows ask for at that minimum is the next guess. A guess
that asks for itself meets the KKT conditions, and so is the optimum.
"""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints

SHARPEN = 10.0
MOST_ROUNDS = 40
MOST_STEPS = 60  # of Newton's method in one round
MOST_WORK = 4e10  # arithmetic operations in one fit: a second or two
STEP_WORK = 1e7  # what the interpreter costs on each step, in the same unit


@dataclass
class Budget:
    work: float = MOST_WORK
    steps: int = 0


@dataclass(frozen=True, eq=False)
class Guess:
    w: Floats  # as its space stores it
    b: float
    alphas: Floats  # (n,)
    sharpness: float = 0.0  # 0: start afresh


@dataclass(frozen=True, eq=False)
class Features:
    """The linear kernel. w is stored as it is, which stays accurate on badly scaled columns."""

    X: Floats  # (n, d)

    def largest(self) -> float:
        return float((self.X**2).sum(axis=1).max())

    def combine(self, coefficients: Floats) -> Floats:
        return coefficients @ self.X

    def scores(self, w: Floats) -> Floats:
        return self.X @ w

    def dot(self, w: Floats, v: Floats, v_scores: Floats) -> float:
        return float(w @ v)

    def work(self, free: int) -> float:
        return 20.0 * (self.X.size + free * self.X.shape[1] * min(free, self.X.shape[1]))

    def newton(self, w: Floats, asked: Floats, free: Ints, sharpness: float, intercept: bool) -> tuple[Floats, float]:
        """The step in w and b. The Hessian in w is I + s X'X over the free rows; centring them removes b."""
        rows = self.X[free]
        centre = rows.mean(axis=0) * intercept
        downhill = asked @ self.X - asked.sum() * centre - w
        _, stretch, axes = np.linalg.svd(rows - centre, full_matrices=False)
        along = axes @ downhill
        step = (along / (1 + sharpness * stretch**2)) @ axes
        if len(axes) < len(w):
            rest = downhill - along @ axes
            step += rest - (axes @ rest) @ axes  # twice, since the first subtraction leaves rounding behind
        return step, float(asked.sum() / (sharpness * len(free)) - centre @ step) * intercept


@dataclass(frozen=True, eq=False)
class Gram:
    """Any other kernel. w = sum of c_i phi(x_i) is stored as its coefficients c."""

    K: Floats  # (n, n)

    def largest(self) -> float:
        return float(self.K.diagonal().max())

    def combine(self, coefficients: Floats) -> Floats:
        return coefficients

    def scores(self, w: Floats) -> Floats:
        return self.K @ w

    def dot(self, w: Floats, v: Floats, v_scores: Floats) -> float:
        return float(w @ v_scores)

    def work(self, free: int) -> float:
        return 20.0 * self.K.size + free**3

    def newton(self, w: Floats, asked: Floats, free: Ints, sharpness: float, intercept: bool) -> tuple[Floats, float]:
        """The same step, from one equation per free row and one for b."""
        step, rows, m = asked - w, self.K[free], len(free)
        system = bordered(rows.take(free, axis=1), intercept)
        system.flat[: m * (m + 2) : m + 2] += 1 / sharpness
        solved = np.linalg.solve(system, np.append(rows @ step, asked.sum() * intercept))
        step[free] -= solved[:m]
        return step, -float(solved[m])


Space = Features | Gram


def bordered(K: Floats, intercept: bool) -> Floats:
    """K with a last column for b, and a last row that says sum(alpha y) = 0, or else b = 0."""
    system = np.full((len(K) + 1, len(K) + 1), float(intercept))
    system[:-1, :-1], system[-1, -1] = K, not intercept
    return system


def solve(
    space: Space, y: Floats, C: float, intercept: bool, budget: Budget, tolerance: float, start: Guess | None = None
) -> Guess:
    """Stops once no margin is further than `tolerance` from what the KKT conditions demand, or when it must."""
    scale = space.largest() or 1.0
    guess = start or Guess(space.combine(np.zeros(len(y))), 0.0, np.zeros(len(y)))
    sharpness = guess.sharpness or min(3 * C, 30 / scale)
    # Any sharper, and rounding in the margins would decide what the rows ask for.
    sharpest = min(1e9 * C, (1e13 if isinstance(space, Gram) else 1e24) / scale)
    best, least = guess, math.inf
    for _ in range(MOST_ROUNDS):
        guess, margins = _minimise(space, y, C, intercept, guess, sharpness, budget)
        off = violation(guess.alphas, y, margins, C, intercept)
        if off < least or least > 1e-3:
            best, least = guess, off
        elif sharpness == sharpest or off > 100 * least:  # only rounding is left
            break
        if off <= tolerance or budget.work <= 0:
            break
        sharpness = min(sharpness * SHARPEN, sharpest)
    return best


def violation(alphas: Floats, y: Floats, margins: Floats, C: float, intercept: bool) -> float:
    """How far the KKT conditions are from holding: z >= 1 unless alpha = C, and z <= 1 unless alpha = 0."""
    imbalance = abs(alphas @ y) / (alphas.sum() or 1.0) * intercept
    return float(max(((1 - margins) * (alphas < C)).max(), ((margins - 1) * (alphas > 0)).max(), imbalance))


def _minimise(
    space: Space, y: Floats, C: float, intercept: bool, guess: Guess, sharpness: float, budget: Budget
) -> tuple[Guess, Floats]:
    """Newton's method on |w|^2 / 2 plus the rounded hinges. Returns the next guess and its margins."""
    w, b = guess.w, guess.b
    margins = y * (space.scores(w) + b)
    wish = guess.alphas + sharpness * (1 - margins)
    asked = wish.clip(0, C)
    for _ in range(MOST_STEPS):
        free = (asked == wish).nonzero()[0]  # the rows on the rounded corner
        budget.steps += 1
        budget.work -= STEP_WORK + space.work(len(free))
        if budget.work <= 0:
            break
        lopsided = False
        if len(free):
            dw, db = space.newton(w, asked * y, free, sharpness, intercept)
        elif lopsided := intercept and abs(asked @ y) > C / 2:  # the loss is straight in b: go to its next bend
            dw, db = np.zeros_like(w), math.copysign(2 + np.abs(margins).max() + C / sharpness, asked @ y)
        else:
            dw, db = space.combine(asked * y) - w, 0.0
        dscores = space.scores(dw)
        dz = y * (dscores + db)
        after = wish - sharpness * dz
        # If no row enters or leaves the corner, the loss is the quadratic that Newton's step minimises.
        exact = not lopsided and ((after > 0) == (wish > 0)).all() and ((after < C) == (wish < C)).all()
        t = 1.0
        if not exact:
            t = _line_search(space.dot(w, dw, dscores), space.dot(dw, dw, dscores), wish, dz, sharpness, C)
        w, b, margins, wish = w + t * dw, b + t * db, margins + t * dz, wish - (t * sharpness) * dz
        asked = wish.clip(0, C)
        if exact or t == 0:
            break
    return Guess(w, b, asked, sharpness), margins


def _line_search(w_dw: float, dw_dw: float, wish: Floats, dz: Floats, sharpness: float, C: float) -> float:
    """The best share t of a step. The loss's slope in t is piecewise linear and rises: find where it is 0."""
    dwish = -sharpness * dz

    def slope(t: float) -> float:
        return w_dw + t * dw_dw - float(np.minimum(np.maximum(wish + t * dwish, 0), C) @ dz)

    low, high, at_low, at_high = 0.0, 1.0, slope(0.0), slope(1.0)
    if at_low >= 0 or at_high <= 0:
        return float(at_low < 0)
    small = -0.1 * at_low
    for _ in range(60):  # false position, halving the end that stays put
        t = low + (high - low) * at_low / (at_low - at_high)
        if abs(at_t := slope(t)) <= small:
            return t
        if at_t < 0:
            low, at_low, at_high = t, at_t, at_high / 2
        else:
            high, at_high, at_low = t, at_t, at_low / 2
    return low
