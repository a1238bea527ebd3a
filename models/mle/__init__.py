"""Maximum likelihood: distributions, and regression under an assumed noise."""

from workedml.models.mle.estimates import fit_bernoulli, fit_categorical, fit_exponential, fit_gaussian, fit_poisson
from workedml.models.mle.regression import fit_regression

__all__ = ["fit_bernoulli", "fit_categorical", "fit_exponential", "fit_gaussian", "fit_poisson", "fit_regression"]
