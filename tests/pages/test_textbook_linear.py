"""Textbook exercises from outside the syllabus, entered as a student would and checked by separate arithmetic."""

import math
from fractions import Fraction
from statistics import NormalDist

import pytest

from tests.helpers import inputs_of, open_page, shown, warnings
from workedml import InputError, catalogue

LOANS = (
    "owner,status,income,default\nyes,single,125,no\nno,married,100,no\nno,single,70,no\nyes,married,120,no\n"
    "no,divorced,95,yes\nno,married,60,no\nyes,divorced,220,no\nno,single,85,yes\nno,married,75,no\nno,single,90,yes\n"
    "no,single,100,?"
)
DOCUMENTS = (
    "chinese,beijing,shanghai,macao,tokyo,japan,china\n"
    "1,1,0,0,0,0,yes\n1,0,1,0,0,0,yes\n1,0,0,1,0,0,yes\n1,0,0,0,1,1,no\n1,0,0,0,1,1,?"
)


def worked(topic, **params):
    """The text of the worked solution. Explore must open too."""
    assert warnings(open_page(topic, view="explore", **params)) == []
    return shown(open_page(topic, view="solution", **params))


def answers(topic, **params):
    return {step.key: step.value for step in catalogue.topic(topic).solve(inputs_of(topic, **params)).questions}


def test_naive_bayes_on_loans_with_a_gaussian_income():
    repays = 7 / 10 * 4 / 7 * 2 / 7 * NormalDist(110, math.sqrt(2975)).pdf(100)
    defaults = 3 / 10 * 1 * 2 / 3 * NormalDist(90, 5).pdf(100)
    page = worked("naive_bayes", table=LOANS, smoothing="0", divisor="n-1")
    assert "2975" in page
    assert f"{defaults / (defaults + repays):.6f}" in page


def test_naive_bayes_on_words_that_are_present_or_absent():
    china = 3 / 4 * 4 / 5 * (3 / 5) ** 3 * (1 / 5) ** 2
    other = 1 / 4 * (2 / 3) ** 6
    assert f"{china / (china + other):.6f}" in worked("naive_bayes", table=DOCUMENTS)


def test_multinomial_naive_bayes_on_word_counts():
    table = (
        "chinese,tokyo,japan,beijing,shanghai,macao,china\n"
        "2,0,0,1,0,0,yes\n2,0,0,0,1,0,yes\n1,0,0,0,0,1,yes\n1,1,1,0,0,0,no\n3,1,1,0,0,0,?"
    )
    china, other = 3 / 4 * (3 / 7) ** 3 * (1 / 14) ** 2, 1 / 4 * (2 / 9) ** 5
    page = worked("naive_bayes", table=table, numbers="counts")
    assert r"\frac{5 + 1}{8 + 6 \cdot 1}" in page
    assert f"{china / (china + other):.6f}" in page


@pytest.mark.parametrize("params", [{"data": "iris"}, {"query": "fun=-1"}, {"query": "fun=1/2"}])
def test_word_counts_must_be_counts(params):
    with pytest.raises(InputError, match="whole number"):
        answers("naive_bayes", example="words", **params)


def test_lda_with_one_feature_and_given_parameters():
    pays, keeps = 0.8 * NormalDist(10, 6).pdf(4), 0.2 * NormalDist(0, 6).pdf(4)
    given = "class,prior,mean,covariance\nno,0.2,0,36\nyes,0.8,10,36"
    page = worked("discriminant", parameters="given", covariance="shared", given=given, query="x1=4")
    assert f"{pays / (pays + keeps):.6f}" in page


def test_qda_with_a_parabola_for_a_boundary():
    given = "class,prior,mean,covariance\na,1/2,3 6,1/2 0; 0 2\nb,1/2,3 -2,2 0; 0 2"
    page = worked("discriminant", parameters="given", covariance="full", given=given)
    constant = (9 + 9) - (9 / 4 + 1) - math.log(2)
    assert rf"0.75\, x_{{1}}^2 - 4.5\, x_{{1}} - 4\, x_{{2}} + {constant:.6f} = 0" in page


def test_logistic_prediction_from_given_weights():
    params = {"table": "hours,grade,top\n10,2.5,0\n60,3.8,1\n40,3.5,?", "start": "1/20, 1, -6", "steps": "0"}
    chance = 1 / (1 + math.exp(6 - 0.05 * 40 - 3.5))
    assert f"{chance:.6f}" in worked("logistic", **params)
    assert answers("logistic", **params)["query_p"] == pytest.approx(chance)


def test_logistic_fit_to_hours_of_study():
    hours = (2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 19, 20, 22)  # in quarters
    rows = (f"{h / 4},{passed}" for h, passed in zip(hours, "00000010101010111111", strict=True))
    page = worked("logistic", table="\n".join(["hours,passed", *rows]), l2="0")
    assert "| −4.0777" in page
    assert "| 1.5046" in page


def test_perceptron_on_four_inputs_from_given_weights():
    rows = [("1 -2 0 -1", -1), ("0 1.5 -0.5 -1", -1), ("-1 1 0.5 -1", 1)]
    w, updates = [Fraction(1), Fraction(-1), Fraction(0), Fraction(1, 2)], 0
    for row, y in rows * 20:
        x = list(map(Fraction, row.split()))
        if y * sum(a * b for a, b in zip(w, x, strict=True)) <= 0:
            w, updates = [a + Fraction(1, 5) * y * b for a, b in zip(w, x, strict=True)], updates + 1
    table = "\n".join(["a,b,c,d,y", *(f"{row.replace(' ', ',')},{y}" for row, y in rows)])
    params = {"table": table, "start": "1, -1, 0, 1/2", "rate": "0.2", "bias": "origin"}
    found = answers("perceptron", **params)
    assert [found[f"final{j}"] for j in range(4)] == pytest.approx(list(map(float, w)))
    assert f"After {updates} updates every row is right" in worked("perceptron", **params)
