"""Logistic regression with nothing to fit: the coefficients, or the scores, are given."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import LARGEST, Floats
from workedml.models.linear import dot, sigmoid
from workedml.models.losses import LOGISTIC
from workedml.models.summary import summary

HALVINGS = 50


def logit(p: float) -> float:
    """The log-odds: the score whose sigmoid is p."""
    return math.log(p / (1 - p))


@dataclass(frozen=True, eq=False, repr=False)
class AtRow:
    """Given coefficients at one row."""

    theta: Floats  # (d + 1,) the weights, then the bias
    x: Floats  # (d + 1,) the row, then 1

    @property
    def score(self) -> float:
        return float(dot(self.theta, self.x))

    @property
    def probability(self) -> float:
        return float(sigmoid(self.score))

    def score_without(self, j: int) -> float:
        """The bias and the terms of all features but j."""
        return float(dot(np.delete(self.theta, j), np.delete(self.x, j)))

    def value_for(self, j: int, p: float) -> float:
        """The value of feature j that gives the probability p, the others held. NaN if its weight is 0."""
        return solve_for(logit(p), self.score_without(j), float(self.theta[j]))

    def __repr__(self) -> str:
        return summary("Given coefficients at a row", score=self.score, probability=self.probability)


def solve_for(score: float, rest: float, weight: float) -> float:
    """The x with rest + weight * x = score."""
    return (score - rest) / weight + 0.0 if weight else math.nan


def at_row(weights: ArrayLike, bias: float, row: ArrayLike) -> AtRow:
    theta, x = np.append(weights, bias), np.append(row, 1.0)
    sizes = np.abs(np.concatenate([theta, x]))
    if theta.shape != x.shape:
        raise InputError("The row needs one value for each weight. Correct it.")
    if not ((sizes == 0) | ((sizes >= 1 / LARGEST) & (sizes <= LARGEST))).all():
        raise InputError(f"Each number must be 0, or from {1 / LARGEST:g} to {LARGEST:g} in size. Use other units.")
    return AtRow(theta, x)


@dataclass(frozen=True, eq=False, repr=False)
class Scored:
    """Points with given scores, each the log-odds of class 1."""

    scores: Floats  # (n,)
    labels: Floats  # (n,) 0, 1, or NaN where there is none

    @property
    def probabilities(self) -> Floats:
        return sigmoid(self.scores)

    @property
    def predictions(self) -> Floats:
        """A score of exactly 0 predicts 0."""
        return (self.scores > 0).astype(float)

    @property
    def labelled(self) -> int:
        return int((~np.isnan(self.labels)).sum())

    @property
    def wrong(self) -> int:
        return int((self.predictions == 1 - self.labels).sum())

    @property
    def log_probabilities(self) -> Floats:
        """ln P(y | x) for each point, (n,); 0 where there is no label."""
        margins = np.where(self.labels == 1, self.scores, -self.scores)
        return np.where(np.isnan(self.labels), 0.0, -LOGISTIC.value(margins))

    @property
    def log_likelihood(self) -> float:
        return float(self.log_probabilities.sum())

    def __repr__(self) -> str:
        return summary("Given scores", predictions=self.predictions, log_likelihood=self.log_likelihood)


def scored(scores: ArrayLike, labels: ArrayLike) -> Scored:
    """A label of None or NaN marks a point to classify."""
    return Scored(np.asarray(scores, dtype=float), np.asarray(labels, dtype=float))


def sign_changes(score: Callable[[Floats], Floats], grid: Floats) -> Floats:
    """Where a score of one feature changes sign between points of `grid`, by bisection."""
    signed = grid[score(grid) != 0]
    signs = np.sign(score(signed))
    changes = np.flatnonzero(signs[:-1] * signs[1:] < 0)
    low, high = signed[changes], signed[changes + 1]
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        as_at_low = np.sign(score(middle)) == signs[changes]
        low, high = np.where(as_at_low, middle, low), np.where(as_at_low, high, middle)
    return np.where((low <= 0) & (high >= 0) | (np.abs(high) < 1e-12 * np.ptp(grid)), 0.0, high)
