"""Naive Bayes and discriminant analysis take what is typed as it is meant, or say why not."""

import math

import numpy as np
import pytest

import workedml
from tests.helpers import inputs_of, open_page, predictions_of, shown
from workedml import InputError
from workedml.models import discriminant, naive_bayes
from workedml.topics.discriminant.result.sheet import typed_once
from workedml.topics.discriminant.settings import GIVEN
from workedml.topics.naive_bayes import experiments

WEATHER = "Sky,play\nSunny,no\nSunny,no\nRain,yes\nRain,yes\nSunny,yes\nRain,yes"
PRIORS = "class,feature,what,value\na,,prior,1/2\nb,,prior,1/2\n"
GAUSSIANS = "class,prior,mean,covariance\n-1,1/2,0 0,{}\n+1,1/2,2 0,{}"


def key_number(topic, table=None, **settings):
    return workedml.solve(topic, table, **settings).result.headline.value


@pytest.mark.parametrize(("on", "off"), [("1", "0"), ("0", "1"), ("yes", "no"), ("wet", "dry"), ("7", "3")])
def test_smoothing_does_not_depend_on_spelling(on, off):
    table = f"w,v,y\n{on},{on},a\n{on},{off},a\n{on},{off},a\n{on},{on},b\n{on},{on},?"
    a, b = 3 / 4 * 2 / 5, 1 / 4 * 2 / 3  # the priors, times v's factor
    assert key_number("naive_bayes", table, numbers="few") == pytest.approx(b * 2 / 3 / (a * 4 / 5 + b * 2 / 3))
    assert key_number("naive_bayes", table, numbers="few", query=f"w={off}") == pytest.approx(b / 3 / (a / 5 + b / 3))


@pytest.mark.parametrize("topic", ["naive_bayes", "discriminant"])
def test_a_typed_value_is_matched_whatever_its_case(topic):
    exact = workedml.solve(topic, WEATHER, row=3, query="Sky=Sunny").answers
    assert workedml.solve(topic, WEATHER, row=3, query="sky = sunny").answers == exact
    assert workedml.solve(topic, WEATHER, row=3).answers != exact


def test_a_category_that_is_a_number_is_read_as_one():
    assert key_number("naive_bayes", example="counts", query="offer=0.0") == key_number(
        "naive_bayes", example="counts", query="offer=0"
    )


def test_any_row_can_be_classified_and_what_is_not_used_is_said():
    assert "= 7`" in workedml.solve("naive_bayes", data="iris", features="all", row=51).statement
    statement = workedml.solve("naive_bayes", WEATHER, row=99, query="wind=high").statement
    assert "`99` is not among the rows in use" in statement and "no such feature: `wind=high`" in statement
    assert "feature=value: `Sunny`" in workedml.solve("naive_bayes", WEATHER, query="Sunny").statement


def test_the_predictions_take_the_class_taken_at_a_tie():
    assert predictions_of(inputs_of("naive_bayes", example="zero", smoothing="1", tie="b"))["predicted y"][2] == "b"


def test_a_probability_left_out_is_not_taken_for_0_and_is_asked_for_only_if_needed():
    def posterior(rows, value):
        return key_number("naive_bayes", parameters="given", given=PRIORS + rows, query=f"x={value}")

    all_listed = "a,x,sun,0.3\na,x,rain,0.7\nb,x,sun,0.6"
    assert (posterior(all_listed, "sun"), posterior(all_listed, "rain")) == pytest.approx((2 / 3, 4 / 11))
    some_listed = "a,x,sun,0.3\na,x,rain,0.2\nb,x,sun,0.6"
    assert posterior(some_listed, "sun") == pytest.approx(2 / 3)
    for rows, value in ((some_listed, "Rain"), ("a,x,1,0.3", "1")):
        with pytest.raises(InputError, match="Class “b” has no probability for"):
            posterior(rows, value)


@pytest.mark.parametrize(("on", "off"), [("1", "0"), ("0", "1"), ("yes", "no")])
def test_one_given_probability_leaves_the_rest_to_the_other_value(on, off):
    given = PRIORS + f"a,x,{on},99%\nb,x,{on},0.995"
    assert key_number("naive_bayes", parameters="given", given=given, query=f"x={off}") == pytest.approx(1 / 3)


def test_rounded_priors_are_said_to_be_rescaled():
    given = PRIORS.replace("1/2", "0.495") + "a,x,1,0.3\nb,x,1,0.4"
    assert "add up to 0.99" in workedml.solve("naive_bayes", parameters="given", given=given).statement


def lda(first, second, **more):
    given = GAUSSIANS.format(first, second)
    link = {"example": "own", "parameters": "given", "given": given, "query": "x1=2,x2=0"}
    return workedml.solve("discriminant", **link, **more).result.headline


def test_a_link_with_covariances_that_differ_averages_them_and_says_so():
    headline = lda("2 0; 0 2", "16 0; 0 16")
    assert headline.value == pytest.approx(1 / (1 + math.exp(-2 / 9))) and "takes their average" in headline.sentence
    assert lda("2 0; 0 2", "").value == lda("", '"2,0; 0,2"').value == pytest.approx(1 / (1 + math.exp(-1)))


def test_a_covariance_typed_once_on_the_page_is_not_averaged_with_a_leftover():
    once = GAUSSIANS.format("2 0; 0 2", "16 0; 0 16")
    label = typed_once(GIVEN.default, once, "")
    headline = lda("2 0; 0 2", "16 0; 0 16", shared_from=label)
    assert headline.value == pytest.approx(1 / (1 + math.exp(-1))) and "typed for class `−1`" in headline.sentence
    assert "their average" in lda("2 0; 0 2", "16 0; 0 16", shared_from=label, average=True).sentence
    moved = once.replace("2 0,", "3 0,")
    assert (typed_once(once, moved, label), typed_once(once, moved, "")) == (label, "")
    assert typed_once(once, once.replace("16", "9"), label) == ""


def test_a_prediction_follows_from_a_posterior_that_follows():
    problem = workedml.draw("naive_bayes_counts", 3)
    typed = problem.answers | {"joint0": 0.07, "joint1": 0.08, "posterior": "8/15", "class": "yes"}
    marks = problem.check(typed)
    assert problem.answers["class"] == "no" and marks["posterior"].verdict == marks["class"].verdict == "follows"


@pytest.mark.parametrize("topic", ["naive_bayes", "discriminant"])
def test_every_row_to_predict_is_drawn(topic):
    figure = workedml.solve(topic, "u,v,y\n1,2,a\n2,5,a\n6,3,b\n7,7,b\n3,3,?\n5,4,?").figures[-1]
    assert (list(figure.data["queries"]["x"]), figure.data["query"]["x"]) == ([3, 5], [3])


def test_a_pseudo_inverse_is_not_written_as_an_inverse():
    written = " ".join(
        step.sentence + step.equation() for step in workedml.solve("discriminant", example="estimates").steps
    )
    assert r"\Sigma^\dagger" in written and "^{-1}" not in written


def test_the_smoothing_experiment_draws_from_the_given_model():
    found = experiments.smoothings(inputs_of("naive_bayes", example="circle"))
    assert found.truth == {"P(class −1)": 0.5, "P(class +1)": 0.5} and found.largest_move == 0
    given = PRIORS + "a,x,1,0.3\nb,x,1,0.9"
    found = experiments.smoothings(inputs_of("naive_bayes", example="circle", given=given, n="5000"))
    assert found.estimates["no smoothing"] == pytest.approx(found.truth, abs=0.03)


def test_a_check_on_the_source_says_that_it_is_not_the_table():
    assert "**not the table**" in shown(open_page("naive_bayes", view="why", part="independence"))


@pytest.mark.parametrize(
    ("data", "first_row"),
    [
        ("crossed", [-0.517, 0.204, 0.819, -0.678]),
        ("parallel", [-0.593, 0.039, 0.501, -0.041]),
        ("spheres", [-0.274, -0.532, 0.868, 0.927]),
    ],
)
def test_a_link_draws_the_same_rows_everywhere(data, first_row):
    assert inputs_of("discriminant", data=data).examples().X.iloc[:2, :2].to_numpy().ravel().tolist() == first_row


@pytest.mark.parametrize("covariance", [np.eye(3), [[4, 2, 0], [2, 2, 0], [0, 0, 9]], np.ones((3, 3))])
def test_rows_are_drawn_through_the_one_triangular_root(covariance):
    model = discriminant.from_parameters("ab", "uvw", [0.5, 0.5], np.eye(3)[:2], [covariance] * 2)
    root = model.shapes[0].root
    assert root.T @ root == pytest.approx(np.array(covariance), abs=1e-7)
    assert not np.tril(root, -1).any() and (np.diag(root) > 0).all()


@pytest.mark.parametrize("method", [naive_bayes, discriminant])
def test_a_fitted_model_prints_briefly(method):
    examples = inputs_of("discriminant", data="cancer", features="all").examples()
    printed = repr(method.fit(examples.X, examples.y))
    assert "priors: [0.627417, 0.372583]" in printed and len(printed) < 600
