"""One unit trained a row at a time: the perceptron (Rosenblatt), and the sigmoid unit under two rules.

A bias is the weight of a last input that is always 1.
"""

import itertools
import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, Labels, Rows, as_matrix, column_sizes, encode_signs
from workedml.models.linear import start_weights, with_bias
from workedml.models.losses import LOGISTIC

Zero = Literal["mistake", "positive", "negative"]  # what a score of exactly 0 counts as
Rule = Literal["squared", "log"]

ROUNDING = 1e-12  # a sum this small beside its terms is 0
MOST_WEIGHTS_KEPT = 20_000_000
LOOK_AHEAD = 256  # rows scored at once in the search for the next mistake


@dataclass(frozen=True, slots=True)
class Update:
    """The weights gained `factor` times this row."""

    visit: int  # how many rows were looked at before this one, over all passes
    row: int
    score: float
    factor: float


@dataclass(frozen=True, eq=False)
class Unit:
    classes: Labels
    columns: tuple[str, ...]
    intercept: bool
    zero: Zero
    rate: float
    inputs: Floats  # (n, p)
    y: Floats  # (n,) -1 or +1
    order: Ints  # (n,) the rows as each pass visits them
    updates: tuple[Update, ...]
    path: Floats  # (updates + 1, p) the weights at the start and after each update
    stopped: Literal["no mistakes", "passes", "updates"]

    @property
    def converged(self) -> bool:
        return self.stopped == "no mistakes"

    @property
    def weights(self) -> Floats:
        return np.asarray(self.path[-1, : len(self.columns)])

    @property
    def bias(self) -> float:
        return float(self.path[-1, -1]) if self.intercept else 0.0

    def pass_of(self, update: Update) -> int:
        """Counted from 1."""
        return update.visit // len(self.y) + 1

    def design(self, X: Rows) -> Floats:
        return with_bias(as_matrix(X, self.columns)[0], self.intercept)

    def decision_function(self, X: Rows) -> Floats:
        return scores(self.design(X), self.path[-1])

    def predict(self, X: Rows) -> Labels:
        return self.classes[says_positive(self.decision_function(X), self.zero).astype(np.intp)]

    def staged_mistakes(self) -> Ints:
        """How many training rows the weights get wrong, at the start and after each update."""
        batches = np.array_split(self.path, 1 + len(self.path) * len(self.y) // 200_000)
        return np.concatenate([wrong(scores(self.inputs, w.T).T, self.y, self.zero).sum(axis=1) for w in batches])


@dataclass(frozen=True, eq=False)
class SigmoidUnit(Unit):
    rule: Rule

    def predict_proba(self, X: Rows) -> Floats:
        return sigmoid(np.outer(self.decision_function(X), [-1, 1]))


def fit(
    X: Rows,
    y: ArrayLike | pd.Series,
    rate: float = 1.0,
    intercept: bool = True,
    *,
    passes: int = 1_000,
    start: ArrayLike | None = None,
    zero: Zero = "mistake",
    shuffle: int = 0,
    most_updates: int = 50_000,
) -> Unit:
    """On each mistake add rate * y * x to the weights, until a whole pass makes none.

    `start` is the weights and then the bias. A `shuffle` other than 0 seeds one order for all passes.
    """
    classes, columns, inputs, signs, order = _prepared(X, y, rate, intercept, passes, shuffle)
    w = start_weights(start, (1, inputs.shape[1]), intercept)[0]
    labels, n = signs[order], len(order)
    signed = labels[:, None] * inputs[order]  # y x
    changes, rounding = rate * signed, 2 * ROUNDING * column_sizes(inputs)
    updates: list[Update] = []
    path, visit, right_in_a_row = [w], 0, 0
    most_updates = min(most_updates, MOST_WEIGHTS_KEPT // len(w))
    while right_in_a_row < n and visit < passes * n and len(updates) < most_updates:
        ahead = slice(visit % n, visit % n + LOOK_AHEAD)
        right, score = _next_mistake(signed[ahead], labels[ahead], w, zero, rounding)
        if score is None:
            visit, right_in_a_row = visit + right, right_in_a_row + right
            continue
        i = ahead.start + right
        updates.append(Update(visit + right, order.item(i), score, float(rate * labels.item(i))))
        path.append(w := _added(w, changes[i]))
        visit, right_in_a_row = visit + right + 1, 0
    stopped: Literal["no mistakes", "passes", "updates"] = "no mistakes"
    if wrong(scores(inputs, w), signs, zero).any():
        stopped = "passes" if visit >= passes * n else "updates"
    return Unit(classes, columns, intercept, zero, rate, inputs, signs, order, tuple(updates), np.array(path), stopped)


def fit_sigmoid(
    X: Rows,
    y: ArrayLike | pd.Series,
    rate: float = 0.1,
    intercept: bool = True,
    *,
    rule: Rule = "squared",
    passes: int = 1,
    start: ArrayLike | None = None,
    shuffle: int = 0,
    most_updates: int = 50_000,
) -> SigmoidUnit:
    """Stochastic gradient descent: every row moves the weights. The two classes are the targets 0 and 1."""
    classes, columns, inputs, signs, order = _prepared(X, y, rate, intercept, passes, shuffle)
    w = start_weights(start, (1, inputs.shape[1]), intercept)[0]
    updates, path = [], [w]
    visits = min(passes * len(order), most_updates, MOST_WEIGHTS_KEPT // len(w))
    for visit, row in zip(range(visits), itertools.cycle(order.tolist())):
        score = float(scores(inputs[row], w))
        factor = rate * delta(float(signs[row] > 0), float(sigmoid(score)), rule)
        updates.append(Update(visit, row, score, factor))
        path.append(w := _added(w, factor * inputs[row]))
    stopped: Literal["passes", "updates"] = "passes" if visits == passes * len(order) else "updates"
    trace = (tuple(updates), np.array(path))
    return SigmoidUnit(classes, columns, intercept, "negative", rate, inputs, signs, order, *trace, stopped, rule)


def sigmoid(score: ArrayLike) -> Floats:
    return -LOGISTIC.derivative(-np.asarray(score, dtype=float))


def delta(target: float, output: float, rule: Rule) -> float:
    """Minus the derivative of one row's loss in its score."""
    return (target - output) * (output * (1 - output) if rule == "squared" else 1.0)


def unit_loss(margins: Floats, rule: Rule) -> Floats:
    """Half the squared error, or the log-loss. A margin is the score, negated where the target is 0."""
    return sigmoid(-margins) ** 2 / 2 if rule == "squared" else LOGISTIC.value(margins)


def scores(inputs: Floats, w: Floats) -> Floats:
    """w.x, and exactly 0 where hand arithmetic gives 0, as in 0.1 + 0.2 - 0.3."""
    total = inputs @ w
    return np.where(np.abs(total) <= ROUNDING * (np.abs(inputs) @ np.abs(w)), 0.0, total)


def says_positive(score: Floats, zero: Zero) -> NDArray[np.bool_]:
    return score >= 0 if zero == "positive" else score > 0


def wrong(score: Floats, y: Floats, zero: Zero) -> NDArray[np.bool_]:
    return y * score <= 0 if zero == "mistake" else says_positive(score, zero) != (y > 0)


def _next_mistake(signed: Floats, y: Floats, w: Floats, zero: Zero, rounding: Floats) -> tuple[int, float | None]:
    """How many of the rows y x are right before the first mistake, and its score; None if all are right."""
    margins, doubt = signed.dot(w), rounding.dot(np.abs(w))
    first = int((margins <= doubt).argmax())
    if (margin := margins.item(first)) > doubt:
        return len(y), None
    if margin < -doubt:
        return first, margin * y.item(first)
    # So near 0 that it may be exactly 0, where the convention decides.
    score = scores(y[:, None] * signed, w)
    mistakes = np.flatnonzero(wrong(score, y, zero))
    return (mistakes.item(0), score.item(mistakes[0])) if len(mistakes) else (len(y), None)


def _added(w: Floats, change: Floats) -> Floats:
    total = w + change
    total[np.abs(total) <= ROUNDING * np.abs(w)] = 0
    return total


def _prepared(
    X: Rows, y: ArrayLike | pd.Series, rate: float, intercept: bool, passes: int, shuffle: int
) -> tuple[Labels, tuple[str, ...], Floats, Floats, Ints]:
    matrix, columns = as_matrix(X)
    classes, signs = encode_signs(y, len(matrix))
    if not 0 < rate <= 1e12:
        raise InputError("The learning rate must be above 0 and at most 1e12.")
    if not 1 <= passes < math.inf:
        raise InputError("Training needs at least one pass over the rows.")
    order = np.random.default_rng(shuffle).permutation(len(signs)) if shuffle else np.arange(len(signs))
    return classes, columns, with_bias(matrix, intercept), signs, order
