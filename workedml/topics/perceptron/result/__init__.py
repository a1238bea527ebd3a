"""The perceptron's result: a training run, or what follows from given counts or a given separator."""

from workedml.core.inputs import Inputs
from workedml.topics.perceptron.result.given import FromCounts, GivenSeparator, from_counts, given_separator
from workedml.topics.perceptron.result.training import Learning, Run, bound, learning, perceptron_run, run, sigmoid_run
from workedml.topics.perceptron.settings import PROBLEM

__all__ = [
    "FromCounts",
    "GivenSeparator",
    "Learning",
    "Run",
    "bound",
    "learning",
    "perceptron_run",
    "result",
    "run",
    "sigmoid_run",
]


def result(inputs: Inputs) -> Learning | FromCounts | GivenSeparator:
    if inputs[PROBLEM] == "counts":
        return from_counts(inputs)
    if inputs[PROBLEM] == "separator":
        return given_separator(inputs)
    return learning(inputs)
