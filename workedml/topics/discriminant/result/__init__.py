"""Discriminant analysis on the current inputs."""

from workedml.topics.discriminant.result.fit import Case, averaged, case, examples, fitted, given, options, singularity
from workedml.topics.discriminant.result.outcomes import Classified, Trained, result, under_assumption

__all__ = [
    "Case",
    "Classified",
    "Trained",
    "averaged",
    "case",
    "examples",
    "fitted",
    "given",
    "options",
    "result",
    "singularity",
    "under_assumption",
]
