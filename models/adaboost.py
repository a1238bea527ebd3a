"""AdaBoost over decision stumps (Freund and Schapire), with labels y in {-1, +1}."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, Labels, Rows, as_matrix, encode_signs, label_by_sign, midpoints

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


@dataclass(frozen=True, eq=False)
class Round:
    weights: Floats  # (n,) D_t
    stump: Stump
    tied: tuple[Stump, ...]  # the stumps of least weighted error (the first 20), `stump` among them
    wrong: NDArray[np.bool_]  # (n,)
    error: float
    alpha: float
    normaliser: float  # Z_t
    next_weights: Floats  # (n,) D_{t+1}


@dataclass(frozen=True, eq=False)
class AdaBoost:
    classes: Labels
    columns: tuple[str, ...]
    y: Floats  # (n,)
    stumps: Stumps
    rounds: tuple[Round, ...]
    half: bool
    stopped: Literal["rounds", "perfect stump", "no better than chance"]

    @property
    def errors(self) -> Floats:
        return np.array([step.error for step in self.rounds])

    @property
    def alphas(self) -> Floats:
        return np.array([step.alpha for step in self.rounds])

    @property
    def bounds(self) -> Floats:
        """After each round, the bound on the training error: the product of 2 sqrt(error (1 - error))."""
        return np.cumprod(2 * np.sqrt(self.errors * (1 - self.errors)))

    def candidates(self, t: int, most: int) -> list[tuple[Stump, float]]:
        """The `most` best stumps of round `t` (from 0) with their weighted errors, in column order."""
        errors = self.stumps.errors(self.rounds[t].weights, self.y)
        better = np.clip(np.minimum(errors, 1 - errors), 0, None)
        best = np.sort(np.argsort(better.round(12), kind="stable")[:most])
        return [(self.stumps.better_signed(i, errors[i]), float(better[i])) for i in best]

    def answers(self, X: Rows) -> Floats:
        """What each round's stump says, (rounds, n)."""
        matrix, _ = as_matrix(X, self.columns)
        chosen = [(step.stump.column, step.stump.threshold, step.stump.sign) for step in self.rounds]
        columns, thresholds, signs = np.array(chosen).reshape(-1, 3).T
        above = matrix.T[columns.astype(int)] > thresholds[:, None]
        return np.asarray(np.where(above, signs[:, None], -signs[:, None]))

    def staged_scores(self, X: Rows) -> Floats:
        """The vote F(x) after each round, (rounds, n)."""
        return np.asarray((self.alphas[:, None] * self.answers(X)).cumsum(axis=0))

    def staged_errors(self, X: Rows, y: ArrayLike) -> Floats:
        """The error rate after each round, (rounds,)."""
        return np.asarray(((self.staged_scores(X) > 0) != (np.asarray(y) == self.classes[1])).mean(axis=1))

    def staged_margins(self, X: Rows) -> Floats:
        """y F(x) over the sum of the votes, in [-1, 1], for the training rows `X`; (rounds, n)."""
        return np.asarray(self.y * self.staged_scores(X) / self.alphas.cumsum()[:, None])

    def decision_function(self, X: Rows) -> Floats:
        matrix, _ = as_matrix(X, self.columns)
        scores = np.zeros(len(matrix))
        for step in self.rounds:
            scores += step.alpha * step.stump(matrix)
        return scores

    def predict(self, X: Rows) -> Labels:
        return label_by_sign(self.classes, self.decision_function(X))


def fit(
    X: Rows,
    y: ArrayLike | pd.Series,
    rounds: int = 50,
    half: bool = True,
    ties: Sequence[int] = (),
    constant: bool = False,
) -> AdaBoost:
    """Boost stumps of least weighted error. `ties[t]` picks among round t's tied stumps; 0 is the first.

    `constant` also allows the stumps that say one class everywhere.
    """
    matrix, columns = as_matrix(X)
    classes, signs = encode_signs(y, len(matrix))
    if rounds < 1:
        raise InputError("AdaBoost needs at least one round.")
    stumps = Stumps.on(matrix)
    if len(stumps.cuts) == 0:
        raise InputError("Every feature is constant, so no stump can split the rows. Add a feature that varies.")
    if constant:
        stumps = stumps.with_constant()

    history: list[Round] = []
    weights = np.full(len(signs), 1 / len(signs))
    for t in range(rounds):
        errors = stumps.errors(weights, signs)
        edges = np.abs(errors - 0.5)
        if (best := edges.max()) <= TIE:
            return AdaBoost(classes, columns, signs, stumps, tuple(history), half, "no better than chance")
        tied = tuple(stumps.better_signed(i, errors[i]) for i in np.flatnonzero(edges >= best - TIE)[:20])
        stump = tied[ties[t] if t < len(ties) and 0 <= ties[t] < len(tied) else 0]
        wrong = stump(matrix) != signs
        error = float(weights @ wrong)
        if error == 0:
            # Its vote would be infinite. Any vote that outweighs all the others is the same classifier.
            alpha = 1 + sum(step.alpha for step in history)
            history.append(Round(weights, stump, tied, wrong, 0.0, alpha, 0.0, weights))
            return AdaBoost(classes, columns, signs, stumps, tuple(history), half, "perfect stump")
        alpha = vote(error, half)
        grown = weights * np.where(wrong, *factors(alpha, half))
        normaliser = float(grown.sum())
        history.append(Round(weights, stump, tied, wrong, error, alpha, normaliser, grown / normaliser))
        weights = history[-1].next_weights
    return AdaBoost(classes, columns, signs, stumps, tuple(history), half, "rounds")


def vote(error: float, half: bool = True) -> float:
    return (0.5 if half else 1.0) * (math.log1p(-error) - math.log(error))


def factors(alpha: float, half: bool = True) -> tuple[float, float]:
    """What the weight of a wrong row, and of a right row, is multiplied by."""
    return math.exp(alpha), math.exp(-alpha) if half else 1.0
