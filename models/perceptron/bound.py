"""The perceptron's mistake bound (Novikoff), and how its line compares with the widest one."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.models import svm
from workedml.models.arrays import Floats, Rows, as_matrix
from workedml.models.linear import with_bias
from workedml.models.perceptron.unit import Unit


@dataclass(frozen=True, eq=False)
class MistakeBound:
    """All lengths include the constant input 1, if there is a bias."""

    longest: int  # the place of the longest row
    radius: float  # R, its length
    direction: Floats  # u, the unit vector with the widest margin
    margin: float  # gamma, the least y u.x

    def least_progress(self, start: Floats, rate: float, updates: Floats) -> Floats:
        """After so many updates, u.w is at least this."""
        return float(self.direction @ start) + updates * rate * self.margin

    def most_length(self, start: Floats, rate: float, updates: Floats) -> Floats:
        """And |w| is at most this."""
        return np.sqrt(float(start @ start) + updates * (rate * self.radius) ** 2)

    def updates(self, start: Floats, rate: float) -> float:
        """Where the two meet. From zero that is (R / gamma)^2, at any rate."""
        scaled = start / rate / self.margin
        along = float(self.direction @ scaled)
        half = (self.radius / self.margin) ** 2 / 2 - along
        if (length := math.hypot(*scaled)) == 0:
            return 2 * half
        return half + math.hypot(half, math.sqrt(max(length - along, 0)) * math.sqrt(max(length + along, 0)))


def mistake_bound(X: Rows, y: ArrayLike | pd.Series, intercept: bool = True) -> MistakeBound:
    """Raises `svm.NotSeparable` if there is none, or another InputError if that could not be decided."""
    inputs = with_bias(as_matrix(X)[0], intercept)
    widest = svm.fit(inputs, y, C=math.inf, intercept=False)
    assert widest.weights is not None
    lengths = np.linalg.norm(inputs, axis=1)
    direction = widest.weights * widest.margin
    margin = float(widest.margins.min()) * widest.margin
    return MistakeBound(int(lengths.argmax()), float(lengths.max()), direction, margin)


def clearance(model: Unit) -> float:
    """The distance from the final boundary to the nearest row; negative if a row is on the wrong side."""
    length = float(np.linalg.norm(model.weights))
    return float((model.training.y * model.scores).min()) / length if length else 0.0
