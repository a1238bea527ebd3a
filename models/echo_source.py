"""A source of binary features whose dependence can be turned up, and whose best error is known exactly.

The two classes are equally likely, and each feature agrees with the class with probability AGREEMENT.
The first half of the features are a block: each one after the first copies the first with probability
`correlation`. The other half are independent given the class.
"""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.models.arrays import Floats, Ints

AGREEMENT = 0.7


@dataclass(frozen=True)
class EchoSource:
    features: int
    correlation: float

    @property
    def echoes(self) -> int:
        return max(self.features // 2 - 1, 0)

    def __call__(self, n: int, rng: np.random.Generator) -> tuple[pd.DataFrame, Ints]:
        y = rng.integers(0, 2, n)
        agrees = rng.random((n, self.features)) < AGREEMENT
        block = slice(1, 1 + self.echoes)
        agrees[:, block] = np.where(rng.random((n, self.echoes)) < self.correlation, agrees[:, :1], agrees[:, block])
        return pd.DataFrame(agrees == y[:, None]), y

    @property
    def bayes_error(self) -> float:
        """Reversing every axis turns a row's chance under its own class into its chance under the other."""
        chances = self._chances()
        return float(np.minimum(chances, np.flip(chances)).sum() / 2)

    @property
    def naive_bayes_limit(self) -> float:
        """Alone, all features look equally good, so with endless data naive Bayes takes a plain majority vote."""
        chances = self._chances()
        agreeing = np.indices(chances.shape).sum(axis=0)
        return float((chances * np.heaviside(self.features / 2 - agreeing, 0.5)).sum())

    def _chances(self) -> Floats:
        """P(the first feature agrees or not, so many echoes agree, so many of the others agree)."""
        own = (1 - self.correlation) * AGREEMENT
        echoes = np.array([_binomial(self.echoes, own), _binomial(self.echoes, own + self.correlation)])
        others = _binomial(self.features - 1 - self.echoes, AGREEMENT)
        return np.asarray(_binomial(1, AGREEMENT)[:, None, None] * echoes[:, :, None] * others)


def _binomial(n: int, p: float) -> Floats:
    return np.array([math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])
