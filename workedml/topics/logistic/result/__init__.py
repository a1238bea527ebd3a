"""Logistic regression's result: a fit to the table, or what follows from given coefficients or a given score."""

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.topics.logistic.result.coefficients import FromCoefficients, from_coefficients
from workedml.topics.logistic.result.fitting import (
    NO_MINIMUM,
    Descent,
    Fit,
    best,
    descent,
    fitted,
    method,
    problem,
    safe_step_size,
)
from workedml.topics.logistic.result.score import FromScore, from_score
from workedml.topics.logistic.settings import PROBLEM

__all__ = [
    "NO_MINIMUM",
    "Descent",
    "Fit",
    "FromCoefficients",
    "FromScore",
    "best",
    "descent",
    "fitted",
    "from_coefficients",
    "from_score",
    "method",
    "problem",
    "result",
    "safe_step_size",
    "uses_table",
]


def result(inputs: Inputs) -> Fit | FromCoefficients | FromScore:
    if inputs[PROBLEM] == "coefficients":
        return from_coefficients(inputs)
    if inputs[PROBLEM] == "score":
        return from_score(inputs)
    return fitted(inputs)


def uses_table(inputs: Inputs) -> bool:
    """Derivations and experiments are about fitting, whatever the problem."""
    return inputs[PROBLEM] == "fit" or inputs[common.VIEW] in ("why", "experiments")
