import math

import numpy as np
import pytest
from scipy import integrate, stats

from tests.helpers import awkward_table
from workedml import InputError
from workedml.data import bundled
from workedml.models import mle
from workedml.models.mle import sampling
from workedml.models.mle.priors import Beta, Gamma, Normal, dirichlet_mode, likelihood_alone


def test_ballots():
    fit = mle.fit_poisson([6, 4, 2, 7, 5, 1, 2, 5])
    assert fit.rate == 4
    assert fit.log_likelihood == pytest.approx(-16.882325, abs=1e-6)


def test_horse_kicks():
    frame = bundled.load("horse_kicks").frame
    assert mle.fit_poisson(np.repeat(frame["deaths"], frame["corps-years"])).rate == pytest.approx(0.61)


@pytest.mark.parametrize("seed", range(8))
def test_fits_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    counts, values, rolls = rng.poisson(10.0 ** (seed - 2), 300), rng.normal(5, 2, 30), rng.integers(0, 4, 50)

    poisson = mle.fit_poisson(counts)
    assert poisson.log_likelihood == pytest.approx(stats.poisson.logpmf(counts, counts.mean()).sum())
    assert poisson.log_likelihood_at(1.7) == pytest.approx(stats.poisson.logpmf(counts, 1.7).sum())

    gaussian = mle.fit_gaussian(values, ddof=1)
    assert (gaussian.mean, gaussian.sd) == pytest.approx(stats.norm.fit(values))
    assert gaussian.variance == pytest.approx(values.var(ddof=1))
    assert gaussian.log_likelihood == pytest.approx(stats.norm.logpdf(values, *stats.norm.fit(values)).sum())
    assert gaussian.log_likelihood_at(4, 3) == pytest.approx(stats.norm.logpdf(values, 4, 3).sum())

    bernoulli = mle.fit_bernoulli(rolls, success=2)
    assert bernoulli.estimate == pytest.approx(np.mean(rolls == 2))
    assert bernoulli.log_likelihood_at(0.3) == pytest.approx(stats.bernoulli.logpmf(rolls == 2, 0.3).sum())

    categorical = mle.fit_categorical(rolls)
    assert categorical.log_likelihood == pytest.approx(-50 * stats.entropy(np.bincount(rolls)))
    assert categorical.log_likelihood_at(categorical.estimate) == pytest.approx(categorical.log_likelihood)


def test_maxima_at_the_edge():
    assert (mle.fit_poisson([0, 0]).rate, mle.fit_poisson([0, 0]).log_likelihood) == (0, 0)
    assert (mle.fit_bernoulli([0, 0]).estimate, mle.fit_bernoulli([0, 0]).log_likelihood) == (0, 0)
    assert mle.fit_bernoulli(["no", "yes", "yes", "yes"]).estimate == 0.75
    flat = mle.fit_gaussian([0.1] * 7)
    assert (flat.mean, flat.variance, flat.log_likelihood) == (0.1, 0, math.inf)


@pytest.mark.parametrize(
    ("fit", "values", "cause"),
    [
        (mle.fit_poisson, [1, -2], "observation 2 is -2"),
        (mle.fit_poisson, [1, 2.5], "observation 2 is 2.5"),
        (mle.fit_poisson, ["a"], "holds text"),
        (mle.fit_poisson, [], "at least one"),
        (mle.fit_gaussian, [1, math.nan], "Row 2"),
        (mle.fit_categorical, ["a", None], "Observation 2"),
        (mle.fit_bernoulli, [1, 2, 3], "which is the success"),
        (lambda values: mle.fit_gaussian(values, ddof=1), [1], "at least two"),
    ],
)
def test_bad_observations_are_named(fit, values, cause):
    with pytest.raises(InputError, match=cause):
        fit(values)


@pytest.mark.parametrize("fit", [mle.fit_poisson, mle.fit_bernoulli, mle.fit_categorical, mle.fit_gaussian])
def test_awkward_columns(fit):
    for seed in range(100):
        try:
            result = fit(awkward_table(seed)[0].iloc[:, 0])
        except InputError:
            pass
        else:
            assert math.isfinite(result.estimate)
            assert math.isfinite(result.log_likelihood) or result.variance == 0


@pytest.mark.parametrize(
    ("prior", "x", "likelihood", "grid"),
    [
        (Beta(3, 2), [1, 0, 1, 1], stats.bernoulli.pmf, np.linspace(0, 1, 20_001)),
        (Gamma(2, 0.5), [3, 0, 4], stats.poisson.pmf, np.linspace(0, 20, 20_001)),
        (Normal(1, 2, 3), [4.0, 6.5], lambda x, mean: stats.norm.pdf(x, mean, 3), np.linspace(-15, 25, 20_001)),
    ],
)
def test_conjugate_updates_agree_with_bayes_rule_on_a_grid(prior, x, likelihood, grid):
    evidence = likelihood(np.array(x)[:, None], grid).prod(axis=0)
    product = evidence * prior.density(grid)
    product /= integrate.trapezoid(product, grid)
    posterior = prior.updated(len(x), sum(x))
    assert posterior.density(grid) == pytest.approx(product, abs=1e-6)
    assert posterior.mode == pytest.approx(grid[product.argmax()], abs=2e-3)
    assert posterior.mean == pytest.approx(integrate.trapezoid(grid * product, grid))
    assert posterior.sd**2 == pytest.approx(integrate.trapezoid((grid - posterior.mean) ** 2 * product, grid))
    scaled = likelihood_alone(prior, len(x), sum(x)).density(grid)
    assert scaled == pytest.approx(evidence / integrate.trapezoid(evidence, grid), abs=1e-6)


def test_dirichlet_mode_is_the_highest_point():
    counts = np.array([5.0, 0, 2])
    mode, posterior = dirichlet_mode(counts, 3), stats.dirichlet(counts + 3)
    assert posterior.logpdf(mode) > posterior.logpdf(posterior.rvs(2000, random_state=0).T).max()
    assert Beta(3, 6, categories=3).updated(7, 5).mode == pytest.approx(mode[0])


def test_simulated_errors_match_theory():
    sizes = np.array([5, 101])
    for fit in (mle.fit_poisson([3, 5]), mle.fit_bernoulli([0, 0, 1]), mle.fit_gaussian([1, 7])):
        assert sampling.refit(fit, sizes, 0).errors == pytest.approx(sampling.spread(fit) / sizes**0.5, rel=0.06)
    assert sampling.variance_estimates(sizes, 0, 0).means == pytest.approx((sizes - 1) / sizes, rel=0.04)
    mean, median = sampling.mean_and_median("gaussian", sizes, 0)
    assert (median.errors[1] / mean.errors[1]) ** 2 == pytest.approx(math.pi / 2, rel=0.1)
    mean, median = sampling.mean_and_median("laplace", sizes, 0)
    assert (median.errors < mean.errors).all()


@pytest.mark.parametrize(("a", "b", "mode"), [(0.5, 3.5, 0), (3.5, 0.5, 1), (1.5, 0.5, 1), (0.1, 1.1, 0), (1, 4, 0)])
def test_a_beta_with_a_parameter_below_one_peaks_at_an_edge(a, b, mode):
    grid = np.linspace(1e-6, 1 - 1e-6, 1001)
    assert Beta(a, b).mode == mode == round(grid[stats.beta.pdf(grid, a, b).argmax()], 3)


def test_a_sparse_dirichlet_has_a_mode_only_once_every_category_is_seen():
    assert np.isnan(dirichlet_mode(np.array([2.0, 1, 0]), 0.5)).all()
    assert dirichlet_mode(np.array([2.0, 1, 1]), 0.5).tolist() == [0.6, 0.2, 0.2]


def test_the_simulated_map_has_the_error_of_the_exact_law():
    k = np.arange(11)
    exact = stats.binom.pmf(k, 10, 0.75) @ ((k + 19) / (10 + 38) - 0.75) ** 2
    scatter = sampling.refit(mle.fit_bernoulli([1, 1, 1, 0]), np.array([10]), 0, Beta(20, 20))
    assert scatter.errors[0] == pytest.approx(exact**0.5, rel=0.01)


def test_a_seed_gives_the_same_samples_on_every_machine():
    fits = mle.fit_bernoulli([1, 1, 0]), mle.fit_poisson([3, 5]), mle.fit_gaussian([1, 7]), mle.fit_exponential([1, 3])
    errors = [sampling.refit(fit, np.array([5, 1000]), 0).errors[1] for fit in fits]
    assert errors == pytest.approx([0.014582853325, 0.065397706382, 0.093815330851, 0.015849699985], rel=1e-9)


def test_fits_print_as_a_few_lines():
    x = np.arange(1.0, 501)
    for fit in (mle.fit_poisson, mle.fit_exponential, mle.fit_gaussian, mle.fit_categorical):
        assert len(repr(fit(x))) < 250 and "log_likelihood" in repr(fit(x))
    line = mle.fit_regression(x[:5, None], [12, 14, 15, 18, 21], intercept=True)
    assert "weights: [2.2]\n  bias: 9.4" in repr(line)
