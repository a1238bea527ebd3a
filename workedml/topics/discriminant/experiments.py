"""What the models are compared with: the truth, where it is known, and logistic regression."""

import numpy as np

from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.models import logistic
from workedml.models.discriminant import Discriminant
from workedml.models.logistic import Logistic
from workedml.topics.discriminant.result import examples, fitted
from workedml.topics.discriminant.settings import ORIGIN, SHRINKAGE, truth


@derived
def population(inputs: Inputs) -> tuple[Discriminant, float] | None:
    """The model that the rows come from and its Bayes error, if it is known and all its features are in use."""
    if inputs[ORIGIN] != "fitted":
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


def bias_and_variance(inputs: Inputs) -> str:
    """Markdown on why the three linear models differ on few rows, with this page's sizes."""
    rows = examples(inputs)
    d = len(rows.X.columns)
    K = len(rows.classes)
    argument = (
        "**Bias and variance.** Identity covariance estimates only the means and the priors, so its boundary varies "
        "little from sample to sample. It is biased if the classes are not round. Logistic regression assumes less: it "
        "has less bias and more variance."
    )
    if d == 1 or inputs[SHRINKAGE]:
        return argument
    return (
        f"{argument}\n\n**Why full LDA can lose on few rows.** It also estimates {d * (d + 1) // 2:,} covariances, "
        f"and inverts their matrix. From $n$ rows in {K} classes that matrix has rank at most $n - {K}$, so it is "
        f"singular below $n = {d + K}$, and nearly singular just above. The inverse gives most weight to directions in "
        "which the rows merely happen not to vary. That is variance, not bias: it occurs even where LDA's assumption "
        "is true. Shrinkage reduces it."
    )
