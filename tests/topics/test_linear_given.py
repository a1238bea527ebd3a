"""Logistic regression and the perceptron from what an exercise gives, in either convention."""

import math
import re
from contextlib import suppress

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import workedml
from tests.helpers import AWKWARD_NAMES, as_csv, awkward_table, inputs_of, open_page, shown, warnings
from tests.oracles_linear import perceptron_by_hand
from tests.seeds import SEEDS
from workedml.core import experiments
from workedml.export.document import to_markdown
from workedml.models import learners, perceptron
from workedml.models.perceptron import given


def test_the_dose_that_gives_nine_in_ten():
    worked = workedml.solve(
        "logistic",
        problem="coefficients",
        coefficients={"bias": -3, "age": "-1/50", "dose": 0.8},
        at={"dose": 5, "age": 50},
        vary="dose",
        wanted=0.9,
    )
    expected = {"score": 0, "p": 0.5, "log_odds": math.log(9), "rest": -4, "value": (math.log(9) + 4) / 0.8}
    assert worked.answers == pytest.approx(expected)


def test_an_ellipse_with_signs_for_labels_and_a_point_to_classify():
    points = "b,a,class\n0,1,−\n,,\n2,2,+\n1,0,?"
    answers = workedml.solve("logistic", problem="score", score="a²/4 + b² − 1", points=points, gradient="mean").answers
    assert [answers[key] for key in ("score1", "score3", "score4", "positives")] == [-0.75, 4, 0, 1]
    assert answers["loss"] == pytest.approx((math.log1p(math.exp(-0.75)) + math.log1p(math.exp(-4))) / 2)


def test_a_score_far_from_0_keeps_its_loss():
    assert workedml.solve("logistic", problem="score", score="1000x", points="x,y\n1,0").answers["loss"] == 1000


@pytest.mark.parametrize(
    ("topic", "link", "said"),
    [
        ("logistic", {"example": "coefficients", "at": "x1=1"}, "“x2” has no number"),
        ("logistic", {"example": "coefficients", "at": "x1=1,x2=2,x3=3"}, "“x3” has no number"),
        ("logistic", {"example": "coefficients", "vary": "age"}, "no feature “age”"),
        ("logistic", {"example": "score", "score": "ln(x)"}, "At row 1"),
        ("logistic", {"example": "score", "score": "z"}, "no such column"),
        ("logistic", {"example": "score", "score": "2"}, "names no feature"),
        ("logistic", {"example": "score", "points": "x,y\n1,cat"}, "row 1 has “cat”"),
        ("perceptron", {"example": "counts", "mistakes": "row 1=1.5"}, "whole number"),
        ("perceptron", {"example": "counts", "mistakes": "row 9=1"}, "“row 9”"),
        ("perceptron", {"example": "separator", "separator": ""}, "all 0"),
    ],
)
def test_what_cannot_be_used_is_refused(topic, link, said):
    with pytest.raises(workedml.InputError, match=said):
        workedml.solve(topic, **link)


@pytest.mark.parametrize("score", ["x", "x^2 + y^2 - 9", "sqrt(x) - 1", "ln(x y)", "a + b + c", "9^9^x", "0x", "1/x"])
def test_regions_need_no_points(score):
    (figure,) = workedml.solve("logistic", problem="score", score=score, points="x,y").figures
    assert len(figure.data["surface"]["url"]) == 1 and len(figure.data["points"]["x"]) == 0


def test_counting_a_runs_mistakes_gives_its_weights_and_resuming_it_gives_its_end():
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        X, y, start = rng.integers(-3, 4, (6, 2)), np.array([1, -1] * 3), rng.integers(-2, 3, 3)
        updates = list(perceptron_by_hand(np.c_[X, [1] * 6].tolist(), y, start.tolist(), 2, "mistake", 3))
        counts = np.bincount([row for row, _, _ in updates], minlength=6)
        assert given.from_counts(X, y, counts, 2, start=start).path[-1].tolist() == list(updates[-1][2])
        for unit in (fit(X, y, 2, passes=3, start=start) for fit in (perceptron.fit, perceptron.fit_sigmoid)):
            t = rng.integers(len(unit.updates))
            w = unit.path[t + 1].copy()
            later = list(perceptron.resumed(unit, w, unit.training.visits_before(unit.updates[t]) + 1))
            assert len(later) == len(unit.updates) - t - 1 and w == pytest.approx(unit.path[-1])


def test_a_separator_with_a_bias_counts_the_constant_in_both_norms():
    worked = workedml.solve("perceptron", "t,y\n1,-\n3,+\n4,+", problem="separator", separator="bias=-2,t=1")
    expected = {"radius": 17**0.5, "functional": 1, "length": 5**0.5, "margin": 5**-0.5, "bound": 85}
    assert worked.answers == pytest.approx(expected)
    assert "at most 85" in worked.result.headline.sentence


def test_one_wrong_weight_is_followed_to_the_end_of_the_run():
    """With w2 = -2 for 2, row 2 is right, and row 3 is the next mistake."""
    worked = workedml.solve("perceptron", example="by_hand", table="x1,x2,y\n1,2,+\n-2,1,-\n-1,1,+", passes=20)
    rest = list(perceptron_by_hand([[-2, 1, 1], [-1, 1, 1], [1, 2, 1]], [-1, 1, 1], [1, -2, 1], 1, "mistake", 19))
    typed = {"w1_1": -2, "row2": 3, "score2": -2, "w2_0": 0, "w2_1": -1, "w2_2": 2, "updates": 1 + len(rest)}
    marks = worked.check(typed | {f"final{j}": int(w) for j, w in enumerate(rest[-1][2])})
    assert [mark.step.key for mark in marks if mark.verdict == "wrong"] == ["w1_1"]
    assert marks["row2"].verdict == "follows"


def test_one_wrong_weight_is_followed_through_later_descent_to_the_prediction():
    """The rest is then the problem that starts from the wrong weights, one step shorter."""
    worked = workedml.solve("logistic", example="by_hand", steps=4)
    start = f"1, {worked.answers['w1_1']}, {worked.answers['w1_2']}"
    rest = workedml.solve("logistic", example="by_hand", steps=3, start=start).answers
    first_update = ("score1", "p1", "loss1", "g1", "w1")
    typed = {key.replace("1", "2", 1): value for key, value in rest.items() if key.startswith(first_update)}
    marks = worked.check(typed | {"w1_0": 1, "query_score": rest["query_score"], "query_p": rest["query_p"]})
    assert [mark.step.key for mark in marks if mark.verdict == "wrong"] == ["w1_0"]
    assert marks["g2_0"].verdict == marks["query_p"].verdict == "follows"


@pytest.mark.parametrize("seed", range(12))
def test_awkward_tables_give_a_given_problems_result_or_a_clear_message(seed):
    table = as_csv(*awkward_table(seed))
    with suppress(workedml.InputError):
        columns = inputs_of("perceptron", table=table).examples().X.columns
        for link in (
            {"problem": "counts", "mistakes": "row 2=3"},
            {"problem": "separator", "separator": {columns[0]: 2}},
        ):
            worked = workedml.solve("perceptron", table, **link)
            assert len(worked.figures) == 2 and not re.search(r"\bnan\b|\binf\b", to_markdown(worked.document))


@pytest.mark.parametrize(
    ("topic", "example"),
    [("logistic", "by_hand"), ("logistic", "coefficients"), ("perceptron", "and_gate"), ("perceptron", "counts")],
)
def test_the_bias_may_be_written_first_and_no_answer_changes(topic, example):
    last, first = (workedml.solve(topic, example=example, bias_place=place) for place in ("last", "first"))
    assert first.answers == last.answers
    assert r"b + w \cdot x" in first.statement and ", b)" not in first.statement
    if example == "and_gate":
        assert r"(b, w_{1}, w_{2}) = \left(-0.2,\ 0.3,\ -0.1\right)" in first.statement
        assert list(first.answers)[2:5] == ["w1_2", "w1_0", "w1_1"]


def test_the_sigmoid_units_loss_is_a_sum_or_a_mean():
    for gradient, loss in (("sum", 5 / 8), ("mean", 1 / 8)):
        assert workedml.solve("perceptron", example="sigmoid", update=0, gradient=gradient).steps[-1].value == loss


def test_error_against_n_standardises_the_pages_own_columns():
    inputs = inputs_of("logistic", data="votes", standardise="yes")
    trial = next(experiments.design(inputs, (40,), test_rows=100).trials())
    trained = learners.train(learners.learner("", "logistic", True, l2=1), trial.train)
    oracle = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)).fit(trial.train.matrix, trial.train.y)
    assert trial.train.matrix.shape[1] == inputs.examples().X.shape[1]
    assert trained.model.weights == pytest.approx(oracle[-1].coef_[0], abs=1e-4)


def test_a_box_takes_over_from_a_links_list():
    app = open_page("perceptron", example="and_gate", view="solution", bias_place="first")
    app.session_state["fold_perceptron_schedule"] = True
    box = app.run().text_input(key="perceptron__weights_0")
    assert (box.label, box.value) == ("`bias`", "-0.2")
    app.session_state["fold_perceptron_schedule"] = True
    assert r"\left(2,\ 0.3,\ -0.1\right)" in shown(box.set_value("2").run())


def test_features_are_renamed_and_added_with_their_numbers_kept():
    app = open_page("logistic", example="coefficients")
    app.text_input(key="logistic__feature_names").set_value(f"hours, x2, {AWKWARD_NAMES[3]}").run()
    assert warnings(app) == [] and "`hours` is 50" in shown(app)


def test_a_score_in_other_features_is_drawn_once_the_points_are_cleared():
    app = open_page("logistic", example="score", score="x1² + x2² − 9")
    assert "Clear the points" in warnings(app)[0]
    next(button for button in app.button if button.label == "Clear the points").click().run()
    assert warnings(app) == [] and app.get("vega_lite_chart")
