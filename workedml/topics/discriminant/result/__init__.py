"""Discriminant analysis on the current inputs."""

from workedml.topics.discriminant.result.costs import Decided, decided
from workedml.topics.discriminant.result.fit import (
    Case,
    case,
    examples,
    fitted,
    fixed,
    given,
    notes_on_fixed,
    options,
    parameters,
    pooling,
    singularity,
)
from workedml.topics.discriminant.result.outcomes import Classified, Trained, chosen, result, under_assumption

__all__ = [
    "Case",
    "Classified",
    "Decided",
    "Trained",
    "case",
    "chosen",
    "decided",
    "examples",
    "fitted",
    "fixed",
    "given",
    "notes_on_fixed",
    "options",
    "parameters",
    "pooling",
    "result",
    "singularity",
    "under_assumption",
]
