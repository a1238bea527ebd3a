import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from tests.helpers import awkward_table
from workedml import InputError
from workedml.models import discriminant, naive_bayes
from workedml.models.discriminant import COVARIANCES
from workedml.topics.discriminant.settings import truth


def tilted(seed, n=60, d=3, classes=3):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n) % (classes + 1) % classes)
    return rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) * (1 + y[:, None]) + y[:, None], y


def test_four_points_on_a_line():
    model = discriminant.fit([[1, 2], [2, 3], [3, 4], [4, 5]], [0, 0, 1, 1])
    assert (model.priors.tolist(), model.means.tolist()) == ([0.5, 0.5], [[1.5, 2.5], [3.5, 4.5]])
    assert model.covariances == pytest.approx(np.full((2, 2, 2), 0.25))
    assert (model.shapes[0].rank, model.shapes[0].floored) == (1, False)
    assert [*model.weights, model.bias] == pytest.approx([4, 4, -24])
    assert model.predict([[5, 0.9], [0, 6.1]]).tolist() == [0, 1]
    given = discriminant.from_parameters([0, 1], "ab", model.priors, model.means, np.full((2, 2, 2), 0.25))
    assert [*given.weights, given.bias] == pytest.approx([4, 4, -24], abs=1e-10)


@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_scikit_learn(seed):
    X, y = tilted(seed)
    oracles = {"shared": LinearDiscriminantAnalysis(solver="lsqr"), "diagonal": GaussianNB(var_smoothing=0)}
    for covariance, oracle in oracles.items():
        assert discriminant.fit(X, y, covariance).predict_proba(X) == pytest.approx(oracle.fit(X, y).predict_proba(X))


@pytest.mark.parametrize("covariance", COVARIANCES)
@pytest.mark.parametrize(("ddof", "shrinkage"), [(0, 0), (1, 0), (1, 0.3), (0, 1)])
def test_densities_and_boundaries_agree_with_scipy(covariance, ddof, shrinkage):
    X, y = tilted(7)
    groups = [X[y == k] for k in range(3)]
    pooled = sum(np.cov(g.T, ddof=0) * len(g) for g in groups) / (len(X) - 3 * ddof)
    expected = []
    for group in groups:
        own = np.cov(group.T, ddof=ddof)
        S = {"shared": pooled, "full": own, "diagonal": own * np.eye(3)}.get(covariance)
        S = np.eye(3) if S is None else (1 - shrinkage) * S + shrinkage * pooled * np.eye(3)
        expected.append(np.log(len(group) / len(X)) + multivariate_normal(group.mean(axis=0), S).logpdf(X))
    model = discriminant.fit(X, y, covariance, ddof, shrinkage)
    assert pytest.approx(np.array(expected)) == model.log_joint(X).T
    boundary = model.boundary(2, 1)
    squares = 0 if boundary.quadratic is None else (X @ boundary.quadratic * X).sum(axis=1)
    assert squares + X @ boundary.weights + boundary.bias == pytest.approx(expected[1] - expected[2])


def test_given_parameters_give_the_circle():
    model = discriminant.from_parameters([-1, 1], "ab", [0.5, 0.5], np.zeros((2, 2)), [np.eye(2), 16 * np.eye(2)])
    centre, radius = model.boundary().sphere
    assert [*centre, radius, model.predict_proba([[1, 2]])[0, 1]] == pytest.approx([0, 0, 2.432048, 0.394404], abs=1e-6)


@pytest.mark.parametrize("matrix", [[[1, 2], [2, 1]], [[1, 0.5], [0, 1]], [[0, 0], [0, 1]], [[1, np.nan], [np.nan, 1]]])
def test_refuses_what_is_no_covariance(matrix):
    with pytest.raises(InputError):
        discriminant.from_parameters(["A", "B"], "ab", [0.5, 0.5], np.eye(2), [np.eye(2), matrix])


def test_bayes_error_of_two_spheres():
    assert truth("spheres").bayes_error(np.random.default_rng(0)) == pytest.approx(norm.cdf(-0.4 * 10**0.5), abs=0.003)


def test_parameter_counts():
    assert [discriminant.free_parameters(kind, 10, 3) for kind in ("diagonal", "shared", "full")] == [62, 87, 197]


@pytest.mark.parametrize("covariance", ["shared", "full"])
@pytest.mark.parametrize("n", [60, 3000])
def test_constant_and_duplicated_columns_change_nothing(covariance, n):
    X, y = tilted(1, n)
    padded = np.column_stack([X, np.full(n, 0.1), 1e6 * X[:, 0]])
    model = discriminant.fit(padded, y, covariance)
    assert model.predict_proba(padded) == pytest.approx(discriminant.fit(X, y, covariance).predict_proba(X))
    assert model.shapes[0].rank == 3


@pytest.mark.parametrize("covariance", ["shared", "full", "diagonal"])
@pytest.mark.parametrize("shrinkage", [0, 0.2])
def test_fewer_rows_than_features_in_any_units(covariance, shrinkage):
    (X, y), rows, units = tilted(2, n=8, d=12), tilted(3, d=12)[0], 10.0 ** np.arange(-30, 30, 5)
    plain, scaled = (discriminant.fit(X * u, y, covariance, shrinkage=shrinkage) for u in (1, units))
    assert scaled.predict_proba(rows * units) == pytest.approx(plain.predict_proba(rows), abs=1e-5)


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_a_column_that_is_constant_in_each_class_decides(covariance):
    assert discriminant.fit([[0], [0], [1]], list("aab"), covariance).predict([[-1], [2]]).tolist() == ["a", "b"]
    assert discriminant.fit([[0, 1], [1, 3]], [0, 1], covariance, ddof=1).predict([[0, 1.2], [1, 2.5]]).tolist() == [
        0,
        1,
    ]


def test_diagonal_is_naive_bayes_even_with_zero_variances():
    X, y = np.array([[1, 7, 1], [1, 7, 2], [1, 7, 4], [2, 7, 3], [4, 7, 5]]), [0, 0, 0, 1, 1]
    rows = [[1.00014, 9, 3], [1, 7, 5]]
    assert discriminant.fit(X, y, "diagonal").predict_proba(rows) == pytest.approx(
        naive_bayes.fit(X, y).predict_proba(rows)
    )


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_far_rows_and_thousands_of_features(covariance):
    far = discriminant.fit([[0], [1], [4], [6]], [0, 0, 1, 1], covariance).predict_proba([[1e99]])
    assert far.tolist() == [[0, 1]]
    y = np.arange(20) % 2
    X = np.random.default_rng(0).normal(size=(20, 4000)) + y[:, None]
    assert discriminant.fit(X, y, covariance).predict_proba(X)[:, 1] == pytest.approx(y)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("covariance", COVARIANCES)
def test_awkward_tables_give_posteriors_or_a_clear_error(covariance):
    for seed in range(150):
        X, y = awkward_table(seed)
        try:
            model = discriminant.fit(X, y, covariance, seed % 2, seed % 3 / 2)
        except InputError:
            pass
        else:
            assert model.predict_proba(X).sum(axis=1) == pytest.approx(1)
            assert np.isfinite([*model.weights, model.bias]).all()
