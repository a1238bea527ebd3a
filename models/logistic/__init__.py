"""Logistic regression. Two classes: P(second | x) = sigmoid(w.x + b). More: the softmax of w_k.x + b_k."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import LARGEST, Floats, Ints, Labels, Rows, encode_labels
from workedml.models.linear import start_weights, with_bias
from workedml.models.logistic.features import Coding
from workedml.models.logistic.newton import Status, minimise
from workedml.models.logistic.objective import Objective, class_scores, softmax

MOST_DESCENT_WORK = 2e10  # steps times rows times parameters


@dataclass(frozen=True, eq=False)
class Logistic:
    """Theta is (m, p): one row for two classes, else a row per class; the bias, if there is one, comes last."""

    classes: Labels
    coding: Coding
    intercept: bool
    objective: Objective
    path: Floats  # (steps + 1, m, p) theta at the start and after each step of descent; else only the minimum
    losses: Floats  # (steps + 1,) the objective along the path
    status: Status

    @property
    def converged(self) -> bool:
        return self.status == "converged"

    @property
    def separated(self) -> bool:
        """No finite estimate exists. The weights then only show the direction in which they grow."""
        return self.status in ("separated", "quasi-separated")

    @property
    def theta(self) -> Floats:
        return np.asarray(self.path[-1])

    @property
    def weights(self) -> Floats:
        """(d,) for two classes, else (K, d), in the order of `coding.names`."""
        weights = self.theta[:, :-1] if self.intercept else self.theta
        return weights[0] if len(weights) == 1 else weights

    @property
    def bias(self) -> float | Floats:
        """A number for two classes, else (K,)."""
        bias = self.theta[:, -1] if self.intercept else np.zeros(len(self.theta))
        return float(bias[0]) if len(bias) == 1 else bias

    @property
    def rises(self) -> Ints:
        """The steps, counted from 1, that raised the objective by more than rounding."""
        return np.flatnonzero(self.losses[1:] > self.losses[:-1] * (1 + 1e-9)) + 1

    def design(self, X: Rows) -> Floats:
        """(n, p)"""
        return with_bias(self.coding(X), self.intercept)

    def decision_function(self, X: Rows) -> Floats:
        """The log-odds (n,) of the second class, or the scores (n, K)."""
        scores = self.design(X) @ self.theta.T
        return scores[:, 0] if len(self.theta) == 1 else scores

    def predict_proba(self, X: Rows) -> Floats:
        """(n, K)"""
        return softmax(self.theta @ self.design(X).T).T

    def predict(self, X: Rows) -> Labels:
        """A tie goes to the class that sorts first."""
        return np.asarray(self.classes[class_scores(self.theta @ self.design(X).T).argmax(axis=0)])

    def training_error(self, step: int = -1) -> float:
        """The share of the training rows that this point of the path gets wrong."""
        said = class_scores(self.objective.scores(self.path[step])).argmax(axis=0)
        return float((said != self.objective.codes).mean())


def fit(
    X: Rows,
    y: ArrayLike | pd.Series,
    l2: float = 1.0,
    steps: int | None = None,
    step_size: float = 1e-4,
    *,
    intercept: bool = True,
    standardise: bool = False,
    start: ArrayLike | None = None,
    mean: bool = False,
) -> Logistic:
    """Minimise the summed loss plus l2/2 times the squared norm of the weights. The bias is not penalised.

    With `steps`, take that many steps of plain gradient descent instead, from zero or from `start` (the weights
    and then the bias, class by class). With `mean`, descent follows the gradient over the number of rows.
    """
    if not 0 <= l2 <= LARGEST:
        raise InputError("The penalty l2 must be a finite number, 0 or more.")
    coding = Coding.of(X, standardise)
    matrix = coding(X)
    classes, codes = encode_labels(y, len(matrix))
    penalty = np.append(np.full(matrix.shape[1], float(l2)), [0.0] * intercept)
    objective = Objective(with_bias(matrix, intercept), codes, len(classes), penalty)

    if steps is None:
        theta, status = minimise(objective, intercept)
        path = theta[None]
    else:
        rate = step_size / len(matrix) if mean else step_size
        path = gradient_descent(objective, start_weights(start, objective.shape, intercept), steps, rate)
        status = "diverged" if len(path) <= steps else _arrived(objective, path[-1], intercept)
    return Logistic(classes, coding, intercept, objective, path, np.array([*map(objective.value, path)]), status)


def gradient_descent(objective: Objective, theta: Floats, steps: int, step_size: float) -> Floats:
    """Every iterate, the start included. It ends early if the weights blow up."""
    if steps < 0 or not 0 < step_size <= 1e12:
        raise InputError("Gradient descent needs 0 or more steps, and a step size above 0 and at most 1e12.")
    if steps * len(objective.design) * theta.size > MOST_DESCENT_WORK:
        raise InputError(f"{steps:,} steps on a table this large would take too long. Use fewer steps or features.")
    path = [theta]
    for _ in range(steps):
        theta = theta - step_size * objective.gradient(theta)
        if np.abs(theta).max() > LARGEST:
            break
        path.append(theta)
    return np.array(path)


def safe_step_size(objective: Objective) -> float:
    """1/L, where L bounds the curvature everywhere. Every step size below 2/L lowers the objective."""
    design, steepest = objective.design, 1 / 4 if objective.n_classes == 2 else 1 / 2
    gram = design.T @ design if len(design) >= design.shape[1] else design @ design.T
    curvature = float(steepest * np.linalg.eigvalsh(gram)[-1] + objective.penalty.max())
    return 1 / curvature if curvature > 0 else math.inf


def _arrived(objective: Objective, theta: Floats, intercept: bool) -> Status:
    """A flat gradient is not enough: it is also flat far out along a separating direction."""
    if (np.abs(objective.gradient(theta)) > 1e-7 * np.abs(objective.design).sum(axis=0)).any():
        return "unfinished"
    best, status = minimise(objective, intercept)
    short = status == "converged" and objective.value(theta) > objective.value(best) * (1 + 1e-9)
    return "unfinished" if short else status
