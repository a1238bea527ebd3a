"""The worked solution of whichever problem is on show."""

from workedml.core.inputs import Inputs
from workedml.core.steps import Solution
from workedml.topics.trees.settings import PROBLEM
from workedml.topics.trees.solution import classification, counts, given, regression

SOLVERS = {
    "classification": classification.solve,
    "regression": regression.solve,
    "counts": counts.solve,
    "given": given.solve,
}


def solve(inputs: Inputs) -> Solution:
    return SOLVERS[inputs[PROBLEM]](inputs)
