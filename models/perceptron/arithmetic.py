"""Scores and sums that are exactly 0 where hand arithmetic gives 0, as in 0.1 + 0.2 - 0.3, and what a 0 means."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workedml.models.arrays import Floats

Zero = Literal["mistake", "positive", "negative"]  # what a score of exactly 0 counts as

ROUNDING = 1e-12  # a sum this small beside its terms is 0


def scores(x: Floats, w: Floats) -> Floats:
    """w.x for each row."""
    total = x @ w
    return np.where(np.abs(total) <= ROUNDING * (np.abs(x) @ np.abs(w)), 0.0, total)


def add_to(w: Floats, change: Floats) -> None:
    """w += change."""
    w += change
    w[np.abs(w) <= ROUNDING * np.abs(change)] = 0


def says_positive(score: Floats, zero: Zero) -> NDArray[np.bool_]:
    return score >= 0 if zero == "positive" else score > 0


def is_wrong(score: Floats, y: Floats, zero: Zero) -> NDArray[np.bool_]:
    """Whether the prediction differs from the label."""
    return np.not_equal(says_positive(score, zero), y > 0)


def is_mistake(score: Floats, y: Floats, zero: Zero) -> NDArray[np.bool_]:
    """Whether the perceptron would update. It may do so on a score of 0 even if the prediction happens to be right."""
    return y * score <= 0 if zero == "mistake" else is_wrong(score, y, zero)
