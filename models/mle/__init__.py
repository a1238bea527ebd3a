"""Maximum likelihood: distributions, and regression under an assumed noise."""

from workedml.models.mle.estimates import (
    fit_bernoulli,
    fit_binomial,
    fit_categorical,
    fit_exponential,
    fit_gaussian,
    fit_geometric,
    fit_poisson,
    fit_uniform,
)
from workedml.models.mle.regression import fit_regression

__all__ = [
    "fit_bernoulli",
    "fit_binomial",
    "fit_categorical",
    "fit_exponential",
    "fit_gaussian",
    "fit_geometric",
    "fit_poisson",
    "fit_regression",
    "fit_uniform",
]
