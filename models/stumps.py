"""Decision stumps, and the weighted error of all of them at once."""

from dataclasses import dataclass

import numpy as np

from workedml.models.arrays import Floats, Ints, midpoints

TIE = 1e-12  # weighted errors closer than this differ only by rounding


@dataclass(frozen=True)
class Stump:
    """Says `sign` where x[column] > threshold, and -sign elsewhere. An infinite threshold makes it constant."""

    column: int
    threshold: float
    sign: int

    def __call__(self, X: Floats) -> Floats:
        return np.where(X[:, self.column] > self.threshold, float(self.sign), float(-self.sign))


@dataclass(frozen=True, eq=False)
class Stumps:
    """Every distinct stump on a table, by column and then threshold. One sort serves all rounds."""

    order: Ints  # (d, n) each column's rows in ascending order
    cuts: Ints  # (m,) flat places in `order` after which the value rises
    thresholds: Floats  # (m,)

    @classmethod
    def on(cls, X: Floats) -> "Stumps":
        order = np.argsort(X.T, axis=1)
        values = np.take_along_axis(X.T, order, axis=1)
        column, place = np.nonzero(values[:, :-1] < values[:, 1:])
        return cls(order, column * len(X) + place, midpoints(values[column, place], values[column, place + 1]))

    def with_constant(self) -> "Stumps":
        """Adds a threshold beyond all the data. It comes last, so it is not the first choice in a tie."""
        return Stumps(self.order, np.append(self.cuts, self.order.size - 1), np.append(self.thresholds, np.inf))

    def errors(self, weights: Floats, y: Floats) -> Floats:
        """Weighted error (m,) of each stump with sign +1. With sign -1 it is one minus that."""
        signed = weights * y
        negatives = float(1 - signed.sum()) / 2
        left_of_cut: Floats = signed[self.order].cumsum(axis=1).take(self.cuts)
        return negatives + left_of_cut

    def better_signed(self, index: int, error: float) -> Stump:
        column = int(self.cuts[index]) // self.order.shape[1]
        return Stump(column, float(self.thresholds[index]), 1 if error <= 0.5 + TIE else -1)
