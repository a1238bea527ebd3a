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

from workedml import pacing
from workedml.models.arrays import Floats
from workedml.models.svm.kkt import violation
from workedml.models.svm.spaces import Gram, Space

SHARPEN = 10.0
MOST_ROUNDS = 40
MOST_STEPS = 200  # of Newton's method in one round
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


def solve(
    space: Space,
    y: Floats,
    C: float,
    intercept: bool,
    budget: Budget,
    start: Guess | None = None,
    tolerance: float = 1e-9,
) -> Guess:
    """Stops once no margin is further than `tolerance` from what the KKT conditions demand, or when it must."""
    scale = space.largest() or 1.0
    guess = start or _first_guess(space, y, C, intercept, scale)
    sharpness = guess.sharpness or min(10 * C, 100 / scale)
    # Any sharper, and rounding in the margins would decide what the rows ask for.
    sharpest = min(1e9 * C, (1e13 if isinstance(space, Gram) else 1e24) / scale)
    best, least = guess, math.inf
    for _ in range(MOST_ROUNDS):
        before = budget.steps
        guess, margins, finished = _minimise(space, y, C, intercept, guess, sharpness, budget)
        if isinstance(space, Gram) and not finished:  # judge the machine that these multipliers really make
            margins = y * (space.scores(guess.alphas * y) + guess.b)
        off = violation(guess.alphas, y, margins, C, intercept)
        if off < least or (finished and least > 1e-3):
            best, least = guess, off
        elif sharpness == sharpest:  # only rounding is left
            break
        if off <= tolerance or budget.work <= 0:
            break
        settled = budget.steps == before + 1 and off < 0.01  # no row changed its role
        sharpness = min(sharpness * (SHARPEN**3 if settled else SHARPEN), sharpest)
    return best


def _first_guess(space: Space, y: Floats, C: float, intercept: bool, scale: float) -> Guess:
    """w points from one class's mean to the other's, and is long enough to clear most rows off the margin."""
    shares = y / np.where(y > 0, (y > 0).sum(), (y < 0).sum())
    scores = space.scores(w := space.combine(shares))
    b = -float(np.abs(shares) @ scores) / 2 * intercept
    apart = float(shares @ scores)
    length = min(4 / apart, C * len(y) / 2) if apart > 1e-6 * scale else 0.0
    return Guess(length * w, length * b, np.zeros(len(y)))


def _minimise(
    space: Space, y: Floats, C: float, intercept: bool, guess: Guess, sharpness: float, budget: Budget
) -> tuple[Guess, Floats, bool]:
    """Newton's method on |w|^2 / 2 plus the rounded hinges: the next guess, its margins, and whether it finished."""
    w, b = guess.w, guess.b
    margins = y * (space.scores(w) + b)
    wish = guess.alphas + sharpness * (1 - margins)
    # The first step bets that the rows on the corner are those of the last round.
    carried = (guess.alphas > 0) & (guess.alphas < C)
    asked = np.where(carried, wish, guess.alphas) if carried.any() else _clip(wish, C)
    for step in range(MOST_STEPS):
        pacing.give_way()
        on_corner = asked == wish
        free = on_corner.nonzero()[0]
        budget.steps += 1
        budget.work -= STEP_WORK + space.work(len(free))
        lopsided = False
        if len(free):
            dw, db = space.newton(w, asked * y, free, sharpness, intercept)
        elif lopsided := bool(intercept and abs(asked @ y) > C / 2):  # the loss is straight in b: go to its next bend
            dw, db = np.zeros_like(w), math.copysign(2 + np.abs(margins).max() + C / sharpness, asked @ y)
        else:
            dw, db = space.combine(asked * y) - w, 0.0
        dscores = space.scores(dw)
        dz = y * (dscores + db)
        after = wish - sharpness * dz
        expected = np.where(on_corner, after, asked)
        # If no row enters or leaves the corner, the loss is the very quadratic that Newton's step minimises.
        if not lopsided and (_clip(after, C) == expected).all():
            if isinstance(space, Gram):  # w holds the same multipliers, without rounding magnified by s
                expected[free] = _clip((w + dw)[free] * y[free], C)
            return Guess(w + dw, b + db, expected, sharpness), margins + dz, True
        t = _line_search(space.dot(w, dw, dscores), space.dot(dw, dw, dscores), wish, dz, sharpness, C)
        w, b, margins, wish = w + t * dw, b + t * db, margins + t * dz, wish - (t * sharpness) * dz
        asked = _clip(wish, C)
        if (t == 0 and step > 0) or budget.work <= 0:
            break
    return Guess(w, b, asked, sharpness), margins, False


def _clip(values: Floats, C: float) -> Floats:
    return np.minimum(np.maximum(values, 0.0), C)  # several times faster than np.clip on short arrays


def _line_search(w_dw: float, dw_dw: float, wish: Floats, dz: Floats, sharpness: float, C: float) -> float:
    """The best share t of a step. The loss's slope in t is piecewise linear and rises: find where it is 0."""
    dwish = -sharpness * dz

    def slope(t: float) -> float:
        return w_dw + t * dw_dw - float(_clip(wish + t * dwish, C) @ dz)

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
