"""What the models are compared with: the truth, where it is known, and logistic regression."""

import numpy as np

from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.models import logistic
from workedml.models.discriminant import Discriminant
from workedml.models.logistic import Logistic
from workedml.topics.discriminant.result import examples, fitted
from workedml.topics.discriminant.settings import ORIGIN, truth


@derived
def population(inputs: Inputs) -> tuple[Discriminant, float] | None:
    """The model that the rows come from and its Bayes error, if it is known and all its features are in use."""
    if inputs[ORIGIN] == "given":
        known: Discriminant | None = fitted(inputs, "full")
    else:
        known = truth(inputs.source.name if inputs.source else "")
    if known is None or known.columns != tuple(examples(inputs).rows.columns):
        return None
    return known, known.bayes_error(np.random.default_rng(0))


@derived
def fitted_logistic(inputs: Inputs) -> Logistic:
    rows = examples(inputs)
    return logistic.fit(rows.X, rows.y, l2=1.0, standardise=True)
