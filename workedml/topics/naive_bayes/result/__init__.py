"""Naive Bayes on the current inputs."""

from workedml.topics.naive_bayes.result.case import Case, result
from workedml.topics.naive_bayes.result.fit import Fit, examples, fitted, options, source

__all__ = ["Case", "Fit", "examples", "fitted", "options", "result", "source"]
