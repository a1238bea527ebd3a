"""Two equally likely classes with two independent Gaussian features, whose spread may differ between the classes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.models.arrays import Ints


@dataclass(frozen=True)
class GaussianSource:
    """Class 0 has means -1 and standard deviations 1. Class 1 has means +1 and standard deviations `ratio`."""

    ratio: float

    def __call__(self, n: int, rng: np.random.Generator) -> tuple[pd.DataFrame, Ints]:
        y = (rng.random(n) < 0.5).astype(np.intp)
        # Box and Muller's transform: the stream of `random` is the same in every version of NumPy.
        radius = np.sqrt(-2 * np.log1p(-rng.random(n)))
        angle = 2 * np.pi * rng.random(n)
        mean, spread = 2 * y - 1, np.where(y, self.ratio, 1)
        x1 = mean + spread * radius * np.cos(angle)
        x2 = mean + spread * radius * np.sin(angle)
        return pd.DataFrame({"x1": x1, "x2": x2}), y
