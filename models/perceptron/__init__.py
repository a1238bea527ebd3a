"""One unit trained a row at a time: the perceptron (Rosenblatt), and the sigmoid unit under two rules.

A bias is the weight of a last input that is always 1.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.models.arrays import Floats, Rows
from workedml.models.linear import dot, sigmoid
from workedml.models.losses import LOGISTIC
from workedml.models.perceptron.arithmetic import Zero, add_to
from workedml.models.perceptron.look_ahead import LookAhead
from workedml.models.perceptron.unit import Rule, SigmoidUnit, Training, Unit, Update

__all__ = ["Rule", "SigmoidUnit", "Unit", "Update", "Zero", "delta", "fit", "fit_sigmoid", "sigmoid", "unit_loss"]


def perceptron_rule(x: Floats, y: Floats, w: Floats, rate: float, passes: int, zero: Zero) -> Iterator[Update]:
    """On each mistake add rate * y * x to `w`, until a whole pass makes none. x is (n, p); y is (n,), -1 or +1."""
    rows = LookAhead(x, y, zero)
    for pass_number in range(1, passes + 1):
        made_a_mistake = False
        for i, score in rows.mistakes(w):
            factor = rate * y.item(i)
            add_to(w, factor * x[i])
            made_a_mistake = True
            yield Update(pass_number, i, score, factor)
        if not made_a_mistake:
            return


def sigmoid_rule(x: Floats, y: Floats, w: Floats, rate: float, passes: int, rule: Rule) -> Iterator[Update]:
    """Stochastic gradient descent: every row adds rate * delta * x to `w`. x is (n, p); y is (n,), 0 or 1."""
    for pass_number in range(1, passes + 1):
        for i, target in enumerate(y.tolist()):
            score = float(dot(x[i], w))
            output = float(sigmoid(score))
            factor = rate * delta(target, output, rule)
            add_to(w, factor * x[i])
            yield Update(pass_number, i, score, factor)


def delta(target: float, output: float, rule: Rule) -> float:
    """Minus the derivative of one row's loss in its score."""
    if rule == "squared":
        return (target - output) * output * (1 - output)
    return target - output


def unit_loss(margins: Floats, rule: Rule) -> Floats:
    """Half the squared error, or the log-loss. A margin is the score, negated where the target is 0."""
    return sigmoid(-margins) ** 2 / 2 if rule == "squared" else LOGISTIC.value(margins)


def resumed(unit: Unit, w: Floats, visits: int) -> Iterator[Update]:
    """The rest of the unit's training, had its weights been `w` after so many rows were visited.

    It changes `w` in place. Passes and places are counted from that point.
    """
    training = unit.training
    x, signs = (np.roll(column, -visits, axis=0) for column in training.in_order())
    passes, rest = divmod(training.passes * len(x) - visits, len(x))

    def rule(rows: int, passes: int) -> Iterator[Update]:
        if isinstance(unit, SigmoidUnit):
            return sigmoid_rule(x[:rows], (signs[:rows] + 1) / 2, w, training.rate, passes, unit.rule)
        return perceptron_rule(x[:rows], signs[:rows], w, training.rate, passes, unit.zero)

    yield from rule(len(x), passes)
    if passes >= 0 and rest:
        yield from rule(rest, 1)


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
    """The perceptron. `start` is the weights and then the bias. A `shuffle` above 0 seeds one order for all passes."""
    training = Training.of(X, y, rate, intercept, passes, start, shuffle)
    x, signs = training.in_order()
    w = training.start.copy()
    updates = perceptron_rule(x, signs, w, rate, training.passes, zero)
    return Unit(training, zero, *training.record(updates, w, most_updates))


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
    """The sigmoid unit. The two classes are the targets 0 and 1, and an output of exactly 1/2 predicts the first."""
    training = Training.of(X, y, rate, intercept, passes, start, shuffle)
    x, signs = training.in_order()
    w = training.start.copy()
    updates = sigmoid_rule(x, (signs + 1) / 2, w, rate, training.passes, rule)
    return SigmoidUnit(training, "negative", *training.record(updates, w, most_updates), rule)
