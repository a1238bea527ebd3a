"""SVMs from given multipliers, weights, points and feature maps, against scikit-learn and hand work."""

import contextlib

import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from tests.helpers import as_csv, awkward_table, inputs_of
from workedml import InputError, draw, solve
from workedml.models.svm import given
from workedml.models.svm.by_hand import eliminated, margin_equations, substituted

THREE = "x1,x2,y\n3,3,+\n4,3,+\n1,1,-\n0,1,?"


def test_an_error_rate_follows_from_a_wrong_margin():
    problem = draw("svm_hinge", 1)
    marks = problem.check(dict(zip(problem.answers, ["0.5", "-2.5", "6.5", "-7.5", "1", "2/4"], strict=False)))
    assert [mark.verdict for mark in marks][:6] == ["right", "wrong", "right", "right", "right", "follows"]
    assert marks["error"].slip is None


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_scikit_learns_multipliers_give_its_scores(kernel):
    rng = np.random.default_rng(0)
    y = np.resize([-1, 1], 30)
    X = rng.normal(size=(30, 3)) + y[:, None] / 2
    oracle = SVC(C=2, kernel=kernel, gamma=0.5, tol=1e-9).fit(X, y)
    alphas = np.zeros(30)
    alphas[oracle.support_] = np.abs(oracle.dual_coef_[0])
    model = given.from_multipliers(X, y, alphas, C=2, kernel=kernel, gamma=0.5)
    assert model.decision_function(X) == pytest.approx(oracle.decision_function(X), abs=1e-5)


def test_three_points_from_their_multipliers():
    link = {"table": THREE, "task": "multipliers", "alphas": "row 1=1/4,row 3=1/4"}
    assert solve("svm", **link).answers == pytest.approx(
        {"w1": 0.5, "w2": 0.5, "b": -2, "margin": 2**0.5, "score": -1.5}
    )
    assert solve("svm", **link, given_b="-1").answers["score"] == -0.5


def test_three_points_from_given_weights():
    answers = solve("svm", table=THREE, task="weights", weights="x2=0.25,x1=0.25,bias=-1").answers
    assert [answers[key] for key in ("z1", "z2", "z3", "touching", "slack", "class1")] == [
        0.5,
        0.75,
        0.5,
        3,
        1.25,
        "−1",
    ]
    assert [answers["least"], answers["distance1"]] == pytest.approx([2**0.5, 3 / 2**0.5])


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_kernel_matrices(kernel):
    found = inputs_of(
        "svm", task="kernel", kernel=kernel, gamma="0.1", degree="3", points="(1, 2, 0), (0.5, -1, 3)"
    ).result
    options = {"gamma": 0.1 if kernel == "rbf" else 1, "degree": 3, "coef0": 1}
    expected = pairwise_kernels([[1, 2, 0], [0.5, -1, 3]], metric=kernel, filter_params=True, **options)
    assert found.matrix == pytest.approx(expected)


def test_far_points_keep_their_tiny_kernel_value():
    found = inputs_of("svm", task="kernel", kernel="rbf", points="0; 10").result
    assert found.matrix[0, 1] == pytest.approx(np.exp(-100), abs=0, rel=1e-12)


def test_the_quadratic_map_gives_the_quadratic_kernels_svm():
    mapped = inputs_of("svm", data="circles", task="map", map="(x1², sqrt(2) x1 x2, x2²)").result
    X, y = mapped.examples.X, mapped.examples.y
    oracle = SVC(kernel="poly", degree=2, gamma=1, tol=1e-9).fit(X, y)
    assert mapped.model.decision_function(mapped.seen(X)) == pytest.approx(oracle.decision_function(X), abs=1e-4)
    basis = given.side_view(mapped.model.X, mapped.model.weights)
    assert basis @ basis.T == pytest.approx(np.eye(2))
    assert basis @ mapped.model.weights == pytest.approx([1 / mapped.model.margin, 0])


def test_elimination_solves_the_margin_equations():
    rng = np.random.default_rng(0)
    for _ in range(20):
        X, y = rng.normal(size=(3, 2)), np.array([1.0, -1, 1])
        system = margin_equations(np.outer(y, y) * (X @ X.T), y, np.zeros(3), intercept=True)
        known = np.empty(0)
        for equation in eliminated(system):
            known = np.append(known, substituted(equation, known))
        assert y * (X @ ((known[:3] * y) @ X) + known[3]) == pytest.approx(np.ones(3))


def test_a_key_shows_the_system_that_gives_the_multipliers():
    (system,) = [step for step in draw("svm_bias", 0).solution.asking().steps if "pmatrix" in step.formula]
    assert system.formula.partition(r"\end")[0].count("&") == 4 * 3


def test_the_mean_divides_the_objective_and_leaves_the_descent_as_it_is():
    summed, mean = (inputs_of("svm", task="descent", gradient=word).result for word in ("sum", "mean"))
    assert mean.headline.value == pytest.approx(summed.headline.value / 50) and mean.least == summed.least / 50
    assert np.array_equal(mean.path.weights, summed.path.weights)


def test_the_bias_can_come_first():
    assert (
        r"(b, w_{1}, w_{2}) = \left(-10,\ 3,\ 4" in solve("svm", example="given_weights", bias_place="first").statement
    )
    assert list(solve("svm", task="descent", bias_place="first").answers)[:3] == ["z0", "b0", "w0_0"]


@pytest.mark.parametrize(
    ("link", "says"),
    [
        ({"task": "multipliers"}, "Every multiplier is 0"),
        ({"task": "multipliers", "alphas": "row 1=-1"}, "without its label's sign"),
        ({"task": "multipliers", "alphas": "row 1=2"}, "above C = 1"),
        ({"task": "multipliers", "alphas": "row 1=1,row 3=1"}, "no row fixes b"),
        ({"task": "weights", "weights": "bias=1"}, "Every weight is 0"),
        ({"task": "kernel", "points": "1, 2; 3"}, "Point 2 has 1 number, but needs 2"),
        ({"task": "kernel", "points": ""}, "at least two points"),
        ({"task": "map", "map": "x1, z"}, "“z”, which is not a feature"),
        ({"task": "map", "map": "1/x1"}, "undefined or too large on row 4"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(link, says):
    with pytest.raises(InputError, match=says):
        inputs_of("svm", table=THREE, **link).result  # noqa: B018


@pytest.mark.parametrize("seed", range(16))
def test_awkward_tables_give_finite_steps_and_pictures_or_a_clear_message(seed):
    table = as_csv(*awkward_table(seed))
    links = [
        {"task": "multipliers", "alphas": "row 1=0.5,row 2=0.25"},
        {"task": "map"},
        {"task": "map", "map": "ln(x1)"},
    ]
    with contextlib.suppress(InputError):
        first = inputs_of("svm", table=table).examples().X.columns[0]
        links.append({"task": "weights", "weights": {first: "2", "bias": "-1"}})
    for link in links:
        with contextlib.suppress(InputError):
            solution = solve("svm", table=table, **link)
            assert solution.figures and not any("nan" in step.equation() for step in solution.steps)
            assert solution.check(solution.answers).solved
