import math

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, LinearSVC

from tests.helpers import FIVE_TEST, FIVE_X, FIVE_Y, awkward_table
from workedml import InputError
from workedml.data import bundled, samplers
from workedml.models import svm
from workedml.models.losses import LOSSES
from workedml.models.svm import fast, newton
from workedml.models.svm import lines as svm_lines
from workedml.models.svm.kernels import Kernel

XOR_X, XOR_Y = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]), [-1, 1, 1, -1]


def noisy(seed, n=60, d=3):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    return X, np.where(X[:, 0] + X[:, 1] ** 2 + 0.6 * rng.normal(size=n) > 1, 1.0, -1.0)


def test_five_rows_through_the_origin():
    model = svm.fit(FIVE_X, FIVE_Y, C=math.inf, intercept=False)
    assert model.alphas.tolist() == [1, 1, 1, 0, 0]
    assert (model.weights.tolist(), model.bias, model.gap) == ([1, 1, -1], 0, 0)
    assert model.margins.tolist() == [1, 1, 1, 3, 3]
    assert model.predict(FIVE_TEST).tolist() == [1, -1, -1]


def test_five_rows_with_a_bias():
    model = svm.fit(FIVE_X, FIVE_Y, C=math.inf)
    assert model.alphas.tolist() == [1, 0.5, 0.5, 0, 0]
    assert (model.weights.tolist(), model.bias) == ([1, 0, -1], 1)


def test_xor_under_the_quadratic_kernel():
    model = svm.fit(XOR_X, XOR_Y, C=math.inf, kernel="poly")
    assert (model.alphas.tolist(), model.bias) == ([1 / 8] * 4, 0)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize(("seed", "n", "C"), [(0, 12, 1), (1, 60, 0.02), (2, 60, 30), (3, 200, 1), (4, 900, 0.5)])
def test_agrees_with_scikit_learn(kernel, seed, n, C):
    (X, y), (test, _) = noisy(seed, n), noisy(99)
    model = svm.fit(X, y, C=C, kernel=kernel, gamma=0.4, degree=3)
    oracle = SVC(C=C, kernel=kernel, gamma=0.4, degree=3, coef0=1, tol=1e-9).fit(X, y)
    assert model.converged and abs(model.gap) <= 1e-7 * model.primal
    assert model.decision_function(test) == pytest.approx(oracle.decision_function(test), abs=2e-3)
    assert model.alphas.sum() == pytest.approx(np.abs(oracle.dual_coef_).sum(), rel=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_through_the_origin_agrees_with_liblinear(seed):
    X, y = noisy(seed)
    oracle = LinearSVC(loss="hinge", fit_intercept=False, tol=1e-9, max_iter=10**6, random_state=0).fit(X, y)
    assert svm.fit(X, y, intercept=False).weights == pytest.approx(oracle.coef_[0], abs=1e-5)


@pytest.mark.parametrize("intercept", [True, False])
def test_hard_margin_exists_exactly_when_a_linear_programme_says_so(intercept):
    outcomes = set()
    for seed in range(80):
        rng = np.random.default_rng(seed)
        X = rng.integers(-2, 3, (rng.integers(2, 8), rng.integers(1, 4)))
        y = np.resize([-1, 1], len(X))
        signed = y[:, None] * np.c_[X, np.full(len(X), intercept)]
        separable = linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(X)), bounds=(None, None)).success
        outcomes.add(separable)
        if separable:
            model = svm.fit(X, y, C=math.inf, intercept=intercept)
            assert model.converged and model.margins.min() == pytest.approx(1), seed
        else:
            with pytest.raises(svm.NotSeparable, match="not separable"):
                svm.fit(X, y, C=math.inf, intercept=intercept)
    assert outcomes == {True, False}


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_equal_rows_with_different_labels_are_not_separable(kernel):
    with pytest.raises(svm.NotSeparable, match="not separable"):
        svm.fit([[0, 1], [0, 1], [2, 2]], [0, 1, 1], C=math.inf, kernel=kernel)


def test_separability_does_not_depend_on_units():
    X, y = np.array([[0, 0], [0, 1e-14], [1, 0], [1, 1e-14]]), [0, 1, 0, 1]
    with pytest.raises(InputError, match=r"can be separated.*Standardise"):
        svm.fit(X, y, C=math.inf)
    assert svm.fit(X, y, C=math.inf, standardise=True).predict(X).tolist() == y


@pytest.mark.parametrize("C", [1e6, 1e10, math.inf])
def test_huge_c_on_unscaled_data_is_solved(C):
    table = bundled.load("cancer")
    model = svm.fit(table.frame.drop(columns=table.default_target), table.frame[table.default_target], C=C)
    assert model.converged and model.steps < 200
    assert np.linalg.norm((model.alphas * model.y) @ model.X - model.weights) < 1e-3 * np.linalg.norm(model.weights)


def test_running_out_of_work_is_reported(monkeypatch):
    monkeypatch.setattr(fast, "Budget", lambda: newton.Budget(work=3 * newton.STEP_WORK))
    model = svm.fit(*noisy(0, 200), C=1e3, kernel="rbf")
    assert model.steps <= 3 and not model.converged and np.isfinite(model.margins).all()


def test_bias_is_the_middle_of_its_range_when_no_row_pins_it():
    model = svm.fit([[0], [1]], [0, 1], C=0.5)
    assert (model.weights.tolist(), model.bias_range, model.bias) == ([0.5], (-1, 0.5), -0.25)


def test_dependent_support_vectors_are_noticed():
    model = svm.fit(XOR_X, [0, 0, 1, 1], C=math.inf)
    assert model.weights.tolist() == [1, 0] and not model.unique


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("solve", [svm.smo, svm.coordinate_ascent])
def test_the_textbook_solvers_agree_with_the_fast_one(kernel, solve):
    X, y = noisy(5, 30)
    model = svm.fit(X, y, kernel=kernel, gamma=0.4, intercept=solve is svm.smo)
    alphas, bias, _ = solve(model.kernel(X, X), y, 1.0, most_steps=50_000, tolerance=1e-8)
    assert model.solver == "Newton"
    assert np.r_[alphas, bias] == pytest.approx(np.r_[model.alphas, model.bias], abs=1e-5)


def test_smo_solves_most_small_tables_and_gives_the_fast_solvers_answer():
    solvers = []
    for seed in range(90):
        rng = np.random.default_rng(seed)
        X = rng.integers(-3, 4, (rng.integers(2, 9), 2))
        options = {"C": [0.1, 1][seed % 2], "kernel": ["linear", "poly", "rbf"][seed % 3], "intercept": seed % 5 > 0}
        model = svm.fit(X, np.resize([-1, 1], len(X)), **options)
        assert model.alphas == pytest.approx(fast.by_newton(model).alphas, abs=1e-9), seed
        solvers.append(model.solver)
    assert solvers.count("SMO") > len(solvers) / 2


@pytest.mark.parametrize("kernel", ["linear", "poly"])
def test_smo_stays_finite_where_rounding_swamps_the_kernel(kernel):
    X = np.c_[1.7e12 + 1000 * np.array([0, 4, 7, 2, 13, 11, 6, 9]), [2, 1, 4, 5, 3, 6, 2, 1]]
    y = np.array([-1.0, -1, 1, -1, 1, 1, 1, -1])
    assert np.isfinite(svm.smo(Kernel(kernel)(X, X), y, math.inf, most_steps=200)[0]).all()


def test_a_row_without_a_multiplier_can_still_place_the_bias():
    X, y = np.array([[1, 2], [1, 3], [5, 4], [5, 2]]), np.array([1, -1, -1, 1])
    model = svm.fit(X, y)
    assert (model.bias, svm.fit(X[model.support], y[model.support]).bias) == (3, 2.5)
    assert model.meets_kkt.all() and not model.rests_on_support


def test_w_is_exactly_zero_only_where_the_rows_cancel():
    X, y = np.tile(XOR_X * 0.3 + 0.1, (20, 1)), XOR_Y * 20
    assert svm.fit(X, y).margin == math.inf
    assert svm.fit([[0], [1e-12]], [0, 1]).margin == pytest.approx(1e12)


def test_results_print_short_summaries():
    model = svm.fit(FIVE_X, FIVE_Y, C=math.inf)
    assert repr(model).startswith("SVM with the linear kernel and 3 support vectors\n  C: inf\n  weights: [1, 0, -1]")
    results = (svm.fit(*noisy(0, 200), kernel="rbf"), a_line(), svm_lines.descend(a_line(), 100, 0.5))
    assert max(len(repr(result)) for result in results) < 200


def test_a_hundred_thousand_rows():
    frame = samplers.sample("blobs", 100_000, 0.6, 0).frame
    assert svm.fit(frame[["x1", "x2"]], frame["y"]).converged
    with pytest.raises(InputError, match="at most 5,000 rows"):
        svm.fit(frame[["x1", "x2"]], frame["y"], kernel="rbf")


@pytest.mark.parametrize("layout", ["xy", "ij", "broken"])
def test_the_grid_shortcut_changes_nothing(layout):
    centres, weights = noisy(0)
    a, b = np.meshgrid(np.linspace(-2, 2, 30), np.linspace(-1, 3, 20), indexing=layout.replace("broken", "xy"))
    grid = np.c_[a.ravel(), np.full(600, 0.3), b.ravel()]
    grid[-1, 0] += layout == "broken"
    expected = rbf_kernel(grid, centres, gamma=0.7) @ weights
    assert Kernel("rbf", 0.7).weighted_sum(grid, centres, weights) == pytest.approx(expected, abs=1e-12)


def test_rbf_is_accurate_on_rows_far_apart():
    X = np.array([[0.0], [1e9], [1e9 + 1]])
    assert Kernel("rbf")(X, X)[1, 2] == pytest.approx(math.exp(-1))


@pytest.mark.parametrize("options", [{"C": 0}, {"C": math.nan}, {"kernel": "cubic"}, {"gamma": -1}, {"degree": 0}])
def test_bad_options_are_named(options):
    with pytest.raises(InputError):
        svm.fit(FIVE_X, FIVE_Y, **options)


@pytest.mark.parametrize("seed", range(120))
def test_awkward_tables_give_a_finite_result_or_a_clear_error(seed):
    X, y = awkward_table(seed)
    X = pd.get_dummies(X, dtype=float) if seed % 7 else X
    C, kernel = [1, 1e6, math.inf, 1e-3][seed % 4], ["linear", "poly", "rbf"][seed % 3]
    try:
        model = svm.fit(X, y == y[0], C=C, kernel=kernel, intercept=seed % 5 > 0)
    except InputError:
        pass
    else:
        assert np.isfinite([*model.decision_function(X), *model.alphas, model.gap, *model.bias_range]).all()


def a_line(seed=0):
    return svm_lines.Line(*noisy(seed), np.array([0.4, -0.3, 0.2]), 0.1, penalty=0.5)


def test_subgradient_agrees_with_finite_differences():
    line = a_line()
    for j, nudge in enumerate(1e-5 * np.eye(3)):
        up, down = (svm_lines.Line(line.X, line.y, line.weights + h, 0.1, 0.5).objective for h in (nudge, -nudge))
        assert line.subgradient[j] == pytest.approx((up - down) / 2e-5, abs=1e-4)


def test_descent_approaches_the_optimum_and_never_beats_it():
    line = a_line()
    path, least = svm_lines.descend(line, 2000, 0.5), svm.fit(line.X, line.y).primal
    assert least <= path.objectives.min() <= path.objectives[-1] < 1.03 * least < line.objective


def test_descent_stops_when_it_blows_up():
    path = svm_lines.descend(svm_lines.Line(*noisy(0), np.ones(3), 0, 500), 2000, 10, decay=False)
    assert path.diverged and np.isfinite(path.objectives).all()


def test_other_losses_agree_with_scikit_learn():
    line = a_line()
    for name, oracle in {"logistic": LogisticRegression(C=1, tol=1e-10), "squared": Ridge(alpha=0.5)}.items():
        best = svm_lines.best_line(line, LOSSES[name])
        oracle.fit(line.X, line.y)
        assert np.r_[best.weights, best.bias] == pytest.approx(np.r_[oracle.coef_.ravel(), oracle.intercept_], abs=1e-5)
