"""Logistic regression refitted over a range of penalties, and descended at a range of step sizes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from workedml.data.examples import Examples
from workedml.errors import InputError
from workedml.models import logistic
from workedml.models.arrays import Floats

PENALTIES = 10.0 ** np.arange(-3, 3.1, 0.5)
MULTIPLES = (0.1, 1, 4, 9)  # of the safe step size
MOST_WORK = 2e9  # rows times parameters squared


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """One entry for each of PENALTIES."""

    training_errors: Floats
    test_errors: Floats
    lengths: Floats  # of the weight vector


def penalty_path(train: Examples, test: Examples, intercept: bool, standardise: bool) -> PenaltyPath:
    if len(train.y) * (train.X.shape[1] * (len(train.classes) - 1)) ** 2 > MOST_WORK:
        raise InputError("This table is too large to refit for every penalty. Let the model use two features.")
    models = [logistic.fit(train.X, train.y, l2, intercept=intercept, standardise=standardise) for l2 in PENALTIES]
    training, testing = (np.array([(m.predict(part.X) != part.y).mean() for m in models]) for part in (train, test))
    return PenaltyPath(training, testing, np.array([np.linalg.norm(model.weights) for model in models]))


def losses_by_step_size(examples: Examples, safe: float, **options: Any) -> dict[float, Floats]:
    """The loss curve for each of MULTIPLES. `options` are those of `logistic.fit`, whose step size is replaced."""
    losses = {}
    for multiple in MULTIPLES:
        options["step_size"] = size = multiple * min(safe, 1e9)
        losses[size] = logistic.fit(examples.X, examples.y, **options).losses
    return losses
