"""Adding to weights as hand arithmetic does, and what a score of exactly 0 means."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workedml.models.arrays import Floats
from workedml.models.linear import ROUNDING

Zero = Literal["mistake", "positive", "negative"]  # what a score of exactly 0 counts as


def add_to(w: Floats, change: Floats) -> None:
    """w += change, and exactly 0 where the two cancel."""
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
