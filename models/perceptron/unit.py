"""What a unit is trained on, and the trained unit with every update that it made."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.caching import cached_property
from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, Labels, Rows, as_matrix, encode_signs
from workedml.models.linear import dot, sigmoid, start_weights, with_bias
from workedml.models.perceptron.arithmetic import Zero, is_mistake, is_wrong, says_positive
from workedml.models.summary import summary

Rule = Literal["squared", "log"]
Stop = Literal["no mistakes", "passes", "updates"]

MOST_WEIGHTS_KEPT = 20_000_000
MOST_SCORES_AT_ONCE = 200_000


class Update(NamedTuple):
    """The weights gained `factor` times a row."""

    pass_number: int  # from 1
    place: int  # of the row in the order of a pass, from 0
    score: float
    factor: float


@dataclass(frozen=True, eq=False)
class Training:
    classes: Labels
    columns: tuple[str, ...]
    intercept: bool
    x: Floats  # (n, p), with a last column of ones if there is a bias
    y: Floats  # (n,) -1 or +1
    order: Ints  # (n,) the rows as each pass visits them
    start: Floats  # (p,)
    rate: float
    passes: int

    @classmethod
    def of(
        cls,
        X: Rows,
        y: ArrayLike | pd.Series,
        rate: float,
        intercept: bool,
        passes: int,
        start: ArrayLike | None,
        shuffle: int,
    ) -> Self:
        matrix, columns = as_matrix(X)
        classes, signs = encode_signs(y, len(matrix))
        if not 0 < rate <= 1e12:
            raise InputError("The learning rate must be above 0 and at most 1e12.")
        if not 1 <= passes < math.inf:
            raise InputError("Training needs at least one pass over the rows.")
        x = with_bias(matrix, intercept)
        order = np.random.default_rng(shuffle).permutation(len(x)) if shuffle else np.arange(len(x))
        first = start_weights(start, (1, x.shape[1]), intercept)[0]
        return cls(classes, columns, intercept, x, signs, order, first, rate, int(passes))

    def in_order(self) -> tuple[Floats, Floats]:
        return self.x[self.order], self.y[self.order]

    def record(self, updates: Iterator[Update], w: Floats, most: int) -> tuple[tuple[Update, ...], Floats]:
        """Run a rule that changes `w` in place. Gives its first `most` updates, and the path of the weights."""
        made, path = [], [self.start]
        for update in islice(updates, int(min(most, MOST_WEIGHTS_KEPT // len(w)))):
            made.append(update)
            path.append(w.copy())
        return tuple(made), np.array(path)

    def row_of(self, update: Update) -> int:
        """Its place in `x` and `y`."""
        return int(self.order[update.place])

    def visits_before(self, update: Update) -> int:
        """How many rows were looked at before this one, over all passes."""
        return (update.pass_number - 1) * len(self.y) + update.place


@dataclass(frozen=True, eq=False, repr=False)
class Unit:
    """A perceptron."""

    training: Training
    zero: Zero
    updates: tuple[Update, ...]
    path: Floats  # (updates + 1, p) the weights at the start and after each update

    @property
    def classes(self) -> Labels:
        return self.training.classes

    @property
    def weights(self) -> Floats:
        return np.asarray(self.path[-1, : len(self.training.columns)])

    @property
    def bias(self) -> float:
        return float(self.path[-1, -1]) if self.training.intercept else 0.0

    @cached_property
    def scores(self) -> Floats:
        """Of the training rows, (n,)."""
        return dot(self.training.x, self.path[-1])

    @property
    def wrong(self) -> NDArray[np.bool_]:
        """The training rows whose prediction is not their label."""
        return is_wrong(self.scores, self.training.y, self.zero)

    @property
    def mistakes(self) -> NDArray[np.bool_]:
        """The training rows on which the perceptron would update."""
        return is_mistake(self.scores, self.training.y, self.zero)

    @property
    def converged(self) -> bool:
        return not self._would_update.any()

    @property
    def stopped(self) -> Stop:
        """Why there is no further update: none is needed, the passes are over, or the updates were cut off."""
        if self.converged:
            return "no mistakes"
        training = self.training
        visits = training.visits_before(self.updates[-1]) + 1 if self.updates else 0
        visits_left = training.passes * len(training.y) - visits
        rows_left = np.roll(training.order, -visits)[:visits_left]
        return "updates" if self._would_update[rows_left].any() else "passes"

    @property
    def _would_update(self) -> NDArray[np.bool_]:
        return self.mistakes

    @cached_property
    def staged_wrong(self) -> Ints:
        """How many training rows are predicted wrongly, at the start and after each update."""
        x, y = self.training.x, self.training.y
        batches = np.array_split(self.path, 1 + len(self.path) * len(y) // MOST_SCORES_AT_ONCE)
        return np.concatenate([is_wrong(dot(x, w.T).T, y, self.zero).sum(axis=1) for w in batches])

    def after(self, updates: int) -> Self:
        """The unit as it stood after so many updates."""
        if updates >= len(self.updates):
            return self
        return replace(self, updates=self.updates[:updates], path=self.path[: updates + 1])

    def design(self, X: Rows) -> Floats:
        """(n, p)"""
        return with_bias(as_matrix(X, self.training.columns)[0], self.training.intercept)

    def decision_function(self, X: Rows) -> Floats:
        return dot(self.design(X), self.path[-1])

    def predict(self, X: Rows) -> Labels:
        return self.classes[says_positive(self.decision_function(X), self.zero).astype(np.intp)]

    def __repr__(self) -> str:
        return self._summary("Perceptron")

    def _summary(self, name: str) -> str:
        title = f"{name} after update {len(self.updates):,}, wrong on {self.wrong.sum():,} of {len(self.wrong):,} rows"
        return summary(title, classes=self.classes, weights=self.weights, bias=self.bias, stopped=self.stopped)


@dataclass(frozen=True, eq=False, repr=False)
class SigmoidUnit(Unit):
    rule: Rule

    @property
    def _would_update(self) -> NDArray[np.bool_]:
        return np.full(len(self.training.y), True)

    def predict_proba(self, X: Rows) -> Floats:
        """(n, 2)"""
        return sigmoid(np.outer(self.decision_function(X), [-1, 1]))

    def __repr__(self) -> str:
        return self._summary("Sigmoid unit")
