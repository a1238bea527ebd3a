"""An accelerator for contour pictures: the objective at many points that differ in only two weights."""

import numpy as np

from workedml.models.arrays import Floats
from workedml.models.logistic.objective import Objective, class_scores, log_sum_exp
from workedml.models.losses import LOGISTIC

MOST_MARGINS_AT_ONCE = 50_000


def values_over(objective: Objective, theta: Floats, row: int, columns: tuple[int, int], points: Floats) -> Floats:
    """The value at `theta` with theta[row, columns] moved to each of `points`, (g, 2)."""
    moved = list(columns)
    rest = theta.copy()
    rest[row, moved] = 0
    scores = class_scores(objective.scores(rest))
    k = 1 if objective.n_classes == 2 else row
    # Only class k's score moves, so each row's loss is that of k against the rest, plus a constant.
    others = log_sum_exp(np.delete(scores, k, axis=0))
    sign = np.where(objective.own[k], 1.0, -1.0)
    constant = ((others - (scores * objective.own).sum(axis=0)) * ~objective.own[k]).sum()
    slopes = objective.design[:, moved].T * sign
    offsets = (scores[k] - others) * sign
    batches = np.array_split(points, 1 + len(points) * len(sign) // MOST_MARGINS_AT_ONCE)
    losses = np.concatenate([LOGISTIC.value(batch @ slopes + offsets).sum(axis=1) for batch in batches])
    penalties = ((objective.penalty * rest**2).sum() + points**2 @ objective.penalty[moved]) / 2
    return np.asarray(losses + constant + penalties)
