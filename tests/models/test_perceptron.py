from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import Perceptron, SGDClassifier

from tests.helpers import FIVE_TEST, FIVE_X, FIVE_Y, awkward_table
from tests.oracles_linear import perceptron_by_hand
from workedml import InputError
from workedml.models import perceptron, svm
from workedml.models.perceptron.bound import clearance, mistake_bound

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def separable(seed, n=30):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 2))
    scores = X @ [1, -2] + 0.5
    return X[np.abs(scores) > 0.3], np.sign(scores[np.abs(scores) > 0.3])


def test_one_pass_of_the_sigmoid_unit_on_the_five_rows():
    squared = perceptron.fit_sigmoid(FIVE_X, FIVE_Y, 0.1, intercept=False)
    assert squared.weights == pytest.approx([0.036701, 0.037010, -0.036855], abs=1e-6)
    assert squared.predict_proba(FIVE_TEST)[:, 1] == pytest.approx([0.509135, 0.490787, 0.490710], abs=1e-6)
    log = perceptron.fit_sigmoid(FIVE_X, FIVE_Y, 0.1, intercept=False, rule="log")
    assert log.weights == pytest.approx([0.137629, 0.142687, -0.140187], abs=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(600, 3)), rng.integers(0, 2, 600)
    y = y if seed % 2 else (X[:, 0] > 0.2).astype(int)
    plain = {"eta0": 0.3, "shuffle": False, "tol": None, "max_iter": 4, "penalty": None}
    pairs = [
        (perceptron.fit(X, y, 0.3, passes=4), Perceptron(**plain)),
        (
            perceptron.fit_sigmoid(X, y, 0.3, rule="log", passes=4),
            SGDClassifier("log_loss", learning_rate="constant", **plain),
        ),
    ]
    for model, oracle in pairs:
        oracle.fit(X, y)
        assert [*model.weights, model.bias] == pytest.approx([*oracle.coef_[0], *oracle.intercept_])
        assert (model.predict(X) == oracle.predict(X)).all()


@pytest.mark.parametrize("zero", ["mistake", "positive", "negative"])
def test_scores_of_zero_fall_as_in_exact_arithmetic(zero):
    for seed in range(60):
        rng = np.random.default_rng(seed)
        X, y, tenths = rng.integers(-2, 3, (6, 2)), np.r_[-1, 1, rng.choice([-1, 1], 4)], rng.integers(-3, 4, 3)
        model = perceptron.fit(X, y, 0.1, passes=15, start=tenths / 10, zero=zero)
        start = [Fraction(int(t), 10) for t in tenths]
        rows = np.c_[X, np.ones(6, int)].tolist()
        expected = list(perceptron_by_hand(rows, y, start, Fraction(1, 10), zero, 15))
        assert [update.place for update in model.updates] == [row for row, _, _ in expected]
        assert model.path[1:].ravel() == pytest.approx([float(v) for *_, w in expected for v in w])
        assert model.converged == (not any(perceptron_by_hand(rows, y, (expected or [[start]])[-1][-1], 0, zero, 1)))
        staged = [(model.after(t).predict(X) != y).sum() for t in range(0, len(model.path), 7)]
        assert model.staged_wrong[::7].tolist() == staged


@pytest.mark.parametrize("rule", ["squared", "log"])
@pytest.mark.parametrize("target", [0, 1])
def test_error_terms_agree_with_finite_differences(rule, target):
    s, sign = np.linspace(-4, 4, 9), 2 * target - 1
    slopes = (perceptron.unit_loss(sign * (s + 1e-6), rule) - perceptron.unit_loss(sign * (s - 1e-6), rule)) / 2e-6
    assert [perceptron.delta(target, h, rule) for h in perceptron.sigmoid(s)] == pytest.approx(-slopes, abs=1e-8)


@pytest.mark.parametrize("seed", range(6))
def test_the_mistake_bound_is_right_and_holds_from_any_start(seed):
    X, y = separable(seed)
    rows, limit = np.c_[X, np.ones(len(y))], mistake_bound(X, y)
    margins = {"type": "ineq", "fun": lambda w: y * (rows @ w) - 1}
    shortest = minimize(lambda w: w @ w, [10, -20, 5], constraints=margins, tol=1e-10).fun
    assert limit.updates(np.zeros(3), 0.5) == pytest.approx((rows**2).sum(axis=1).max() * shortest, rel=1e-5)
    for start in (np.zeros(3), np.array([-30.0, 50, 0])):
        model = perceptron.fit(X, y, 0.5, start=start, shuffle=seed)
        most = limit.updates(start, 0.5)
        assert model.converged and len(model.updates) <= most
        assert limit.least_progress(start, 0.5, most) == pytest.approx(limit.most_length(start, 0.5, most))
        assert 0 < clearance(model) < svm.fit(X, y, np.inf).margin


def test_xor_cycles_and_has_no_bound():
    model = perceptron.fit(*XOR, passes=7)
    assert (model.stopped, len(model.updates), model.path[-1].tolist()) == ("passes", 28, [0, 0, 0])
    assert perceptron.fit(*XOR, most_updates=5).stopped == "updates"
    with pytest.raises(svm.NotSeparable):
        mistake_bound(*XOR)


def test_a_start_may_leave_out_the_bias_and_nothing_else():
    assert perceptron.fit(*XOR, passes=1, start=[2, 3]).path[0].tolist() == [2, 3, 0]
    for start in ([1], [1, 2, 3, 4], [1, np.nan]):
        with pytest.raises(InputError, match="one finite weight per feature"):
            perceptron.fit(*XOR, start=start)


@pytest.mark.parametrize("fit", [perceptron.fit, perceptron.fit_sigmoid])
def test_awkward_tables_give_finite_scores_or_a_clear_error(fit):
    for seed in range(150):
        X, y = awkward_table(seed)
        try:
            scores = fit(X, y, passes=5).decision_function(X)
        except InputError:
            pass
        else:
            assert np.isfinite(scores).all()


@pytest.mark.parametrize("zero", ["mistake", "positive", "negative"])
def test_looking_ahead_finds_the_mistakes_of_the_plain_loop(zero):
    rng = np.random.default_rng(0)
    X = rng.integers(-9, 10, (900, 2))
    y = np.where(X @ [2, -3] > 1, 1, -1)
    model = perceptron.fit(X, y, passes=4, zero=zero, shuffle=3)
    order = model.training.order
    rows = np.c_[X, np.ones(900, int)][order].tolist()
    expected = [(place, score) for place, score, _ in perceptron_by_hand(rows, y[order], [0, 0, 0], 1, zero, 4)]
    assert [(update.place, update.score) for update in model.updates] == expected


def test_a_run_is_cut_off_only_if_an_update_was_still_to_come():
    X, y = [[1], [2], [3], [4]], [0, 1, 0, 0]
    for fit in (perceptron.fit, perceptron.fit_sigmoid):
        made = len(fit(X, y, passes=2).updates)
        assert fit(X, y, passes=2, most_updates=made).stopped == "passes"
        assert fit(X, y, passes=2, most_updates=made - 1).stopped == "updates"


def test_a_row_order_is_the_same_on_every_machine():
    assert perceptron.fit(FIVE_X, FIVE_Y, shuffle=1).training.order.tolist() == [4, 0, 1, 2, 3]


def test_a_unit_prints_a_short_summary():
    X, y = separable(0, n=300)
    assert repr(perceptron.fit(*XOR, passes=7)).startswith("Perceptron after update 28, wrong on 2 of 4 rows\n")
    assert len(repr(perceptron.fit_sigmoid(np.tile(X, 50), y))) < 300
