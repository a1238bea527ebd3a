"""Naive Bayes on the current inputs."""

from workedml.topics.naive_bayes.result.case import Case, result
from workedml.topics.naive_bayes.result.fit import Fit, counts, examples, fitted, options, source

__all__ = ["Case", "Fit", "counts", "examples", "fitted", "options", "result", "source"]
