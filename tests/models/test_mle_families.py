"""The binomial, geometric and uniform estimates, listed priors and Jeffreys' prior, against SciPy."""

import numpy as np
import pytest
from scipy import stats

from workedml import InputError
from workedml.models import mle
from workedml.models.mle import listed, priors, sampling

X = np.array([3, 1, 6, 2, 4, 8])
# Each fit, and its distribution as a function of the parameter.
FAMILIES = {
    "binomial": (mle.fit_binomial(X, 9), lambda p: stats.binom(9, p)),
    "trials": (mle.fit_geometric(X), stats.geom),
    "failures": (mle.fit_geometric(X, "failures"), lambda p: stats.geom(p, loc=-1)),
    "coin": (mle.fit_bernoulli([1, 0, 1, 1]), stats.bernoulli),
    "poisson": (mle.fit_poisson(X % 2), stats.poisson),
    "exponential": (mle.fit_exponential(X), lambda rate: stats.expon(scale=1 / rate)),
    "uniform": (mle.fit_uniform(X / 10), lambda high: stats.uniform(0, high)),
    "interval": (mle.fit_uniform(X / 10, from_zero=False), lambda high: stats.uniform(0.1, high - 0.1)),
}
GRID = np.arange(101, 1000) / 1000


def log_density(distribution, x):
    return distribution.logpmf(x) if hasattr(distribution, "pmf") else distribution.logpdf(x)


def heights(name, values):
    fit, distribution = FAMILIES[name]
    return log_density(distribution(values), fit.x[:, None]).sum(axis=0)


@pytest.mark.parametrize("name", FAMILIES)
def test_the_estimate_is_the_peak_of_the_likelihood(name):
    fit, distribution = FAMILIES[name]
    assert fit.log_likelihood_at(GRID) == pytest.approx(heights(name, GRID))
    assert fit.estimate == pytest.approx(GRID[heights(name, GRID).argmax()], abs=1e-3)
    assert fit.log_density(fit.x) == pytest.approx(log_density(distribution(fit.estimate), fit.x))
    assert len(repr(fit).splitlines()) < 5


@pytest.mark.parametrize("name", FAMILIES)
def test_a_listed_prior_is_weighed_by_the_likelihood(name):
    values, weights = np.array([0.2, 0.85, 0.9]), np.array([1, 3, 2])
    joints = weights * np.exp(heights(name, values))
    found = listed.weigh(FAMILIES[name][0], values, weights)
    assert found.posteriors == pytest.approx(joints / joints.sum())
    assert (found.map, found.mean) == pytest.approx((values[joints.argmax()], values @ joints / joints.sum()))


def test_a_listed_prior_survives_a_likelihood_too_small_for_a_float():
    found = listed.weigh(mle.fit_bernoulli([0, 1] * 5000), [0.4, 0.6], [1, 3])
    assert found.posteriors == pytest.approx([0.25, 0.75])


@pytest.mark.parametrize("name", list(FAMILIES)[:6])
def test_jeffreys_posterior_is_the_likelihood_times_the_root_of_the_fisher_information(name):
    fit, distribution = FAMILIES[name]
    values = np.array([0.2, 0.4, 0.7])
    x = distribution(values).ppf((np.arange(20_000)[:, None] + 0.5) / 20_000)
    scores = (log_density(distribution(values + 1e-6), x) - log_density(distribution(values), x)) / 1e-6
    product = np.sqrt((scores**2).mean(axis=0)) * np.exp(heights(name, values))
    density = priors.jeffreys(fit).updated(len(fit.x), fit.x.sum()).density(values)
    assert density / density[0] == pytest.approx(product / product[0], rel=5e-3)


@pytest.mark.parametrize("name", ["binomial", "trials", "failures", "uniform", "interval"])
def test_the_error_nears_its_law(name):
    fit = FAMILIES[name][0]
    error = sampling.refit(fit, np.array([10_000]), seed=0).errors[0]
    assert error == pytest.approx(sampling.spread(fit) / (10_000 if name in ("uniform", "interval") else 100), rel=0.07)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mle.fit_binomial([3, 11], 10), "observation 2 is 11"),
        (lambda: mle.fit_geometric([0, 2]), "from 1"),
        (lambda: mle.fit_uniform([-1, 2]), "below 0"),
        (lambda: mle.fit_uniform([2, 2], from_zero=False), "no maximum"),
        (lambda: listed.weigh(FAMILIES["coin"][0], [0.5, 2], [1, 1]), "from 0 to 1"),
        (lambda: listed.weigh(FAMILIES["coin"][0], [0, 1], [1, 1]), "None of the listed values"),
        (lambda: priors.jeffreys(FAMILIES["uniform"][0]), "listed values"),
    ],
)
def test_what_is_impossible_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
