"""Naive Bayes. Start with model.py; features.py has each kind of P(x_j | y) and its estimate."""

from workedml.models.naive_bayes.features import (
    ANYTHING_ELSE,
    MOST_COUNT,
    Categorical,
    Feature,
    Gaussian,
    Word,
    as_categories,
    smoothed,
)
from workedml.models.naive_bayes.linear import LinearRule
from workedml.models.naive_bayes.model import Explanation, NaiveBayes, fit, from_parameters
from workedml.models.naive_bayes.partly_given import from_counts, with_fixed

__all__ = [
    "ANYTHING_ELSE",
    "MOST_COUNT",
    "Categorical",
    "Explanation",
    "Feature",
    "Gaussian",
    "LinearRule",
    "NaiveBayes",
    "Word",
    "as_categories",
    "fit",
    "from_counts",
    "from_parameters",
    "smoothed",
    "with_fixed",
]
