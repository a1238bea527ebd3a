"""What logistic regression minimises: the negative log-likelihood plus l2/2 times the squared weights.

The parameters theta are (m, p): a row per class, or one row for two classes, where the first class scores 0.
A bias is the weight of a last column of ones, and is not penalised.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workedml.caching import cached_property
from workedml.models.arrays import Floats, Ints
from workedml.models.linear import dot, sigmoid
from workedml.models.losses import LOGISTIC


def class_scores(scores: Floats) -> Floats:
    """(m, n) scores as (K, n)."""
    return np.vstack([np.zeros_like(scores), scores]) if len(scores) == 1 else scores


def softmax(scores: Floats) -> Floats:
    """Class probabilities (K, n) from scores (m, n). For one row of scores this is the sigmoid."""
    full = class_scores(scores)
    powers: Floats = np.exp(full - full.max(axis=0))
    return np.asarray(powers / powers.sum(axis=0))


@dataclass(frozen=True, eq=False)
class Objective:
    design: Floats  # (n, p)
    codes: Ints  # (n,) each row's class
    n_classes: int
    penalty: Floats  # (p,) l2 for a weight, 0 for the bias

    def value(self, theta: Floats) -> float:
        return float(self.losses(self.scores(theta)).sum() + (self.penalty * theta**2).sum() / 2)

    def gradient(self, theta: Floats) -> Floats:
        return dot(self.residuals(self.scores(theta)), self.design) + self.penalty * theta

    @property
    def shape(self) -> tuple[int, int]:
        """Of theta."""
        return (1 if self.n_classes == 2 else self.n_classes, self.design.shape[1])

    @cached_property
    def own(self) -> NDArray[np.bool_]:
        """(K, n), true at each row's own class."""
        return np.asarray(np.arange(self.n_classes)[:, None] == self.codes)

    @cached_property
    def signs(self) -> Floats:
        """Two classes as -1 and +1, (n,)."""
        return 2.0 * self.codes - 1

    def scores(self, theta: Floats) -> Floats:
        return theta @ self.design.T

    def margins(self, scores: Floats) -> Floats:
        """The log-odds (n,) of each row's own class. For two classes that is y (w.x + b), with y = -1 or +1."""
        if self.n_classes == 2:
            return np.asarray(self.signs * scores[0])
        return np.asarray((scores * self.own).sum(axis=0) - log_sum_exp(np.where(self.own, -np.inf, scores)))

    def losses(self, scores: Floats) -> Floats:
        """-ln P(y | x) for each row, (n,)."""
        return LOGISTIC.value(self.margins(scores))

    def residuals(self, scores: Floats) -> Floats:
        """Probability minus 0/1 label, (m, n). It is the derivative of each row's loss in its scores."""
        if self.n_classes == 2:
            return (-self.signs * sigmoid(-self.margins(scores)))[None]
        wrong = softmax(scores) * ~self.own
        # Adding up the other classes keeps the digits that p - 1 would lose.
        return np.asarray(wrong - self.own * wrong.sum(axis=0))

    def hessian(self, theta: Floats) -> Floats:
        """(m p, m p), in the order of theta.ravel()."""
        m, p = self.shape
        chances = softmax(self.scores(theta))
        blocks = np.zeros((m, p, m, p))
        # Each pair of classes adds curvature p_j p_k along the difference of their scores.
        for k in range(1, self.n_classes):
            for j in range(k):
                gram = (self.design.T * (chances[j] * chances[k])) @ self.design
                if m == 1:
                    return np.asarray(gram + np.diag(self.penalty))
                blocks[j, :, j] += gram
                blocks[k, :, k] += gram
                blocks[j, :, k] = blocks[k, :, j] = -gram
        return blocks.reshape(m * p, m * p) + np.diag(np.tile(self.penalty, m))


def log_sum_exp(scores: Floats) -> Floats:
    """Over the first axis, without overflow."""
    top = scores.max(axis=0)
    return np.asarray(top + np.log(np.exp(scores - top).sum(axis=0)))
