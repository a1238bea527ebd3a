import itertools
import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

from tests.helpers import awkward_table
from workedml import InputError
from workedml.data import bundled
from workedml.models import mle

SIX_X = np.array([[1, 0], [0, 1], [1, 1], [2, 1], [1, 2], [2, -1]])
SIX_Y, SIX_VARIANCES = np.array([2, -1, 2, 3, 3, 4]), np.array([1, 1, 2, 1, 4, 2])


def exact_least_squares(X, y, variances):
    """The normal equations, by elimination in exact fractions."""
    rows = np.array([[Fraction(v) for v in row] for row in np.column_stack([X, y]).tolist()])
    system = (rows[:, :-1].T / np.array([Fraction(v) for v in np.asarray(variances).tolist()])) @ rows
    for j in range(len(system)):
        system[j] /= system[j, j]
        for k in set(range(len(system))) - {j}:
            system[k] -= system[k, j] * system[j]
    return system[:, -1].astype(float)


def corner_fits(X, y):
    """Every least-absolute fit that passes through as many rows as it has coefficients, and their loss."""
    subsets = (list(rows) for rows in itertools.combinations(range(len(y)), X.shape[1]))
    fits = np.array([np.linalg.solve(X[rows], y[rows]) for rows in subsets if abs(np.linalg.det(X[rows])) > 1e-9])
    losses = np.abs(y - fits @ X.T).sum(axis=1)
    return fits[losses < losses.min() + 1e-9], losses.min()


def test_the_six_rows():
    for variances, weights in ((np.ones(6), [150 / 79, 3 / 79]), (SIX_VARIANCES, [50 / 27, -65 / 216])):
        assert exact_least_squares(SIX_X, SIX_Y, variances) == pytest.approx(weights)
        assert mle.fit_regression(SIX_X, SIX_Y, variances=variances).weights == pytest.approx(weights)
    assert mle.fit_regression(SIX_X, SIX_Y, "laplace").loss == pytest.approx(3) == corner_fits(SIX_X, SIX_Y)[1]


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_gaussian_fits_agree_with_statsmodels(seed, intercept):
    rng = np.random.default_rng(seed)
    X, y, variances = rng.normal(2, size=(30, 3)), rng.normal(3, size=30), rng.uniform(0.1, 5, 30)
    design = np.column_stack([X, *[np.ones(30)] * intercept])
    plain, oracle = mle.fit_regression(X, y, intercept=intercept), sm.OLS(y, design).fit()
    assert plain.coefficients == pytest.approx(oracle.params)
    assert plain.log_likelihood == pytest.approx(oracle.llf)
    assert plain.predict(X) == pytest.approx(oracle.fittedvalues)
    weighted, oracle = (
        mle.fit_regression(X, y, "gaussian", variances, intercept),
        sm.WLS(y, design, 1 / variances).fit(),
    )
    assert weighted.coefficients == pytest.approx(oracle.params)
    assert weighted.log_likelihood == pytest.approx(stats.norm.logpdf(oracle.resid, 0, variances**0.5).sum())
    move = np.array([0.3, -0.2])
    assert weighted.extra_loss(move[None]) == pytest.approx(
        ((oracle.resid - X[:, :2] @ move) ** 2 / variances).sum() - oracle.ssr
    )


def test_laplace_fits_and_their_ties_agree_with_brute_force():
    ties = 0
    for seed in range(150):
        rng = np.random.default_rng(seed)
        X, y, intercept = rng.integers(-2, 4, (7, 1 + seed % 2)), rng.integers(-3, 6, 7), seed % 3 > 0
        design = np.column_stack([X, *[np.ones(7)] * intercept])
        if np.linalg.matrix_rank(design) < design.shape[1]:
            continue
        fit, (best, loss) = mle.fit_regression(X, y, "laplace", intercept=intercept), corner_fits(design, y)
        assert fit.scale == pytest.approx(loss / 7)
        assert np.abs(best - fit.coefficients).max(axis=1).min() < 1e-9
        assert fit.unique == (np.ptp(best, axis=0).max() < 1e-9)
        assert fit.log_likelihood == pytest.approx(stats.laplace.logpdf(y - fit.predict(X), 0, loss / 7).sum())
        ties += not fit.unique
    assert ties > 10


def test_stack_loss():
    frame = bundled.load("stack_loss").frame
    X, y = frame.drop(columns="stack loss"), frame["stack loss"]
    best, _ = corner_fits(np.column_stack([X, np.ones(21)]), y.to_numpy())
    assert mle.fit_regression(X, y, "laplace", intercept=True).coefficients == pytest.approx(best[0])


def test_nearly_collinear_columns_keep_their_digits():
    longley = sm.datasets.longley.load_pandas()
    exact = exact_least_squares(np.column_stack([longley.exog, np.ones(16)]), longley.endog, np.ones(16))
    assert mle.fit_regression(longley.exog, longley.endog, intercept=True).coefficients == pytest.approx(
        exact, rel=1e-9
    )
    x = np.arange(1.0, 21)
    X = np.column_stack([x, x + 2.0**-25 * (-1) ** x])
    for noise in ("gaussian", "laplace"):
        assert mle.fit_regression(X, X @ [3, -2], noise).weights == pytest.approx([3, -2], rel=1e-5)


@pytest.mark.parametrize("noise", ["gaussian", "laplace"])
@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_constant_and_repeated_columns_change_nothing_in_any_unit(noise, unit):
    x, y = np.array([1.0, 2, 4, 7, 8]), np.array([1.0, 3, 4, 9, 20])
    alone = mle.fit_regression(x[:, None], y, noise, intercept=True)
    X = np.column_stack([x * unit, 0.3 * x, np.full(5, 0.1 * unit)])
    padded = mle.fit_regression(X, y, noise, intercept=True)
    assert (padded.rank, padded.unique) == (2, False)
    assert padded.predict(X) == pytest.approx(alone.predict(x[:, None]))
    assert mle.fit_regression(X[:, :1], y / unit, noise, intercept=True).weights * unit**2 == pytest.approx(
        alone.weights
    )


@pytest.mark.parametrize("noise", ["gaussian", "laplace"])
def test_fewer_rows_than_features_fit_exactly(noise):
    X = np.random.default_rng(0).normal(size=(3, 8))
    fit = mle.fit_regression(X, [1, 2, 5], noise)
    assert fit.predict(X) == pytest.approx([1, 2, 5])
    assert (fit.scale, fit.unique, fit.log_likelihood) == (0, False, math.inf)


def test_a_constant_is_the_mean_or_the_median():
    none, y = pd.DataFrame(index=range(3)), [1, 2, 9]
    assert mle.fit_regression(none, y, intercept=True).bias == pytest.approx(4)
    assert mle.fit_regression(none, y, "laplace", intercept=True).bias == pytest.approx(2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variances": [1, 0, 1]}, "row 2 has 0"),
        ({"variances": [1, 1, -4]}, "row 3 has -4"),
        ({"variances": [1, 1]}, "one per row"),
        ({"noise": "cauchy"}, "unknown"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        mle.fit_regression([[1], [2], [3]], [1, 2, 4], **options)


@pytest.mark.parametrize("noise", ["gaussian", "laplace"])
def test_awkward_tables(noise):
    for seed in range(200):
        table = awkward_table(seed)[0]
        try:
            fit = mle.fit_regression(table.iloc[:, 1:], table.iloc[:, 0], noise, intercept=seed % 2 == 0)
        except InputError as error:
            assert "could not be finished" not in str(error)
        else:
            assert np.isfinite(fit.coefficients).all()
            assert math.isfinite(fit.log_likelihood) or fit.scale == 0


def test_a_coefficient_that_is_exactly_zero_comes_out_as_zero():
    for seed in range(300):
        rng = np.random.default_rng(seed)
        X = rng.integers(-1, 3, (4, 2))
        if np.linalg.matrix_rank(X) == 2:
            assert mle.fit_regression(X, X[:, 1] * rng.integers(1, 5)).weights[0] == 0


@pytest.mark.parametrize("seed", range(4))
def test_standard_errors_agree_with_statsmodels(seed):
    rng = np.random.default_rng(seed)
    X, y, variances = rng.normal(3, 2, (20, 2)), rng.normal(size=20), rng.uniform(0.5, 4, 20)
    design = np.c_[X, np.ones(20)]
    plain = mle.fit_regression(X, y, intercept=True)
    assert plain.standard_errors() == pytest.approx(sm.OLS(y, design).fit().bse * np.sqrt(17 / 20))
    assert plain.pivoted().standard_errors(2) == pytest.approx(plain.standard_errors()[:2])
    weighted = sm.WLS(y, design, 1 / variances).fit(cov_type="fixed scale")
    assert mle.fit_regression(X, y, variances=variances, intercept=True).standard_errors() == pytest.approx(
        weighted.bse
    )
