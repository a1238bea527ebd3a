"""The worked solution of the page's current problem."""

from workedml.core.inputs import Inputs
from workedml.core.steps import Solution
from workedml.topics.adaboost.result import result
from workedml.topics.adaboost.result.given import Given
from workedml.topics.adaboost.solution import given, stumps


def solve(inputs: Inputs) -> Solution:
    shown = result(inputs)
    return given.solve(shown) if isinstance(shown, Given) else stumps.solve(inputs, shown)
