"""The Karush-Kuhn-Tucker conditions, which hold at the optimum and nowhere else.

A row's margin z = y f(x) is at least 1 unless alpha = C, and at most 1 unless alpha = 0.
"""

import numpy as np

from workedml.models.arrays import Floats

TOLERANCE = 1e-6  # margins this close to the conditions count as solved


def failures(alphas: Floats, margins: Floats, C: float) -> Floats:
    """By how much each row's margin misses its condition; 0 or less where it is met."""
    too_small = (1 - margins) * (alphas < C)
    too_large = (margins - 1) * (alphas > 0)
    return np.maximum(too_small, too_large)


def violation(alphas: Floats, y: Floats, margins: Floats, C: float, intercept: bool) -> float:
    """The worst failure. With a bias, sum(alpha y) = 0 is a condition too."""
    imbalance = abs(alphas @ y) / (alphas.sum() or 1.0) if intercept else 0.0
    return float(max(failures(alphas, margins, C).max(), imbalance))
