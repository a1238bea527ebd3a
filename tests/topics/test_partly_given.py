"""With some parameters fixed, or from counts, the answer is as with every parameter typed."""

import math

import pytest

import workedml
from tests.helpers import inputs_of
from tests.topics.test_generative_inputs import key_number
from tests.topics.test_one_result import check_code
from workedml import InputError
from workedml.core import switching

BY_FEATURE = "class,feature,what,value\n"
BY_CLASS = "class,prior,mean,covariance\n"
MIXED = "x,c,y\n1,r,a\n3,g,a\n5,b,a\n3,r,a\n6,g,b\n8,b,b\n4,r,?"
POINTS = "x1,x2,y\n0,0,a\n2,0,a\n1,3,a\n3,1,b\n5,1,b\n4,4,b\n2,2,?"
FITTED = {"a,,prior": "2/3", "b,,prior": "1/3", "a,x,mean": 3, "a,x,variance": 2, "b,x,mean": 7, "b,x,variance": 1}
FITTED |= {"a,c,r": "3/7", "b,c,r": "1/5"}


@pytest.mark.parametrize(
    ("fixed", "divisor", "typed"),
    [
        (",,variance,4", "n", {"a,x,variance": 4, "b,x,variance": 4}),
        ("B,X,sd,3", "n-1", {"a,x,variance": "8/3", "b,x,variance": 9}),
        ("a,x,mean,2", "n-1", {"a,x,mean": 2, "a,x,variance": 3, "b,x,variance": 2}),
        ("a,,prior,0.1", "n", {"a,,prior": 0.1, "b,,prior": 0.9}),
        ("a,c,g,0.5\nb,c,r,0.9", "n", {"a,c,r": 0.3, "b,c,r": 0.9}),
    ],
)
def test_naive_bayes_with_fixed_parameters(fixed, divisor, typed):
    given = BY_FEATURE + "\n".join(f"{what},{value}" for what, value in (FITTED | typed).items())
    inputs = inputs_of("naive_bayes", example="own", table=MIXED, fixed=BY_FEATURE + fixed, divisor=divisor)
    expected = key_number("naive_bayes", parameters="given", given=given, query="x=4,c=r")
    solution = inputs.topic.solve(inputs)
    assert [step.value for step in solution.steps if step.key == "posterior"] == [pytest.approx(expected)]
    assert "Fixed, not fitted" in solution.statement
    check_code(inputs, inputs.result.headline)


@pytest.mark.parametrize(
    ("fixed", "settings", "typed"),
    [
        (",,,4", {}, "a,1/2,1 1,4 0; 0 4\nb,1/2,4 2,"),
        ("a,,,2 1; 1 2", {}, "a,1/2,1 1,2 1; 1 2\nb,1/2,4 2,"),
        ("b,0.9,,", {}, "a,0.1,1 1,2/3 0; 0 2\nb,0.9,4 2,"),
        ("a,,0 1,", {"divisor": "n-1"}, "a,1/2,0 1,7/5 0; 0 12/5\nb,1/2,4 2,"),
        ("a,,,2 1; 1 2", {"covariance": "full"}, "a,1/2,1 1,2 1; 1 2\nb,1/2,4 2,2/3 0; 0 2"),
    ],
)
def test_discriminant_analysis_with_fixed_parameters(fixed, settings, typed):
    inputs = inputs_of("discriminant", example="own", table=POINTS, fixed=BY_CLASS + fixed, **settings)
    given = {"parameters": "given", "given": BY_CLASS + typed, "query": "x1=2,x2=2"}
    expected = key_number("discriminant", example="own", **given, **settings)
    assert [step.value for step in inputs.topic.solve(inputs).steps if step.key == "posterior"] == [
        pytest.approx(expected)
    ]
    check_code(inputs, inputs.result.headline)


@pytest.mark.parametrize(
    "tallies",
    [
        "feature,value,b,a\nc,r,0,2\nc,g,1,1\nc,b,1,1",
        "feature,value,p,q,r\nclass,,a,b,\nrows,,4,2,\nc,r,2,0,\nc,g,1,1,",
    ],
)
def test_counts_give_what_their_rows_give(tallies):
    expected = key_number("naive_bayes", MIXED, query="x=", prior="smoothed")
    found = key_number("naive_bayes", parameters="counts", tallies=tallies, query="c=r", prior="smoothed")
    assert found == pytest.approx(expected)


def test_a_decision_with_costs_worked_by_hand():
    """e^-x / 2 meets 3 (1/4) / 2 at ln(4/3). B is missed below that, and A from there up to 4."""
    sheet = 'class,prior,distribution,parameters\nA,0.5,exponential,mean=1\nB,0.5,Uniform,"low = 0, high = 4"'
    answers = workedml.solve("discriminant", parameters="costs", densities=sheet, cost1=3).answers
    t = math.log(4 / 3)
    assert list(answers.values()) == pytest.approx(
        [1 / 3, t, 4, 0.75 - math.exp(-4), t / 4, (0.75 - math.exp(-4) + 3 * t / 4) / 2]
    )


@pytest.mark.parametrize(
    ("topic", "settings", "message"),
    [
        ("naive_bayes", {"table": MIXED, "fixed": BY_FEATURE + "z,x,mean,1"}, "class “z” that no row has"),
        ("naive_bayes", {"table": MIXED, "fixed": BY_FEATURE + "a,z,mean,1"}, "no column “z”"),
        ("naive_bayes", {"table": MIXED, "fixed": BY_FEATURE + "a,c,mean,1"}, "has no “mean” to fix"),
        ("naive_bayes", {"table": MIXED, "fixed": BY_FEATURE + ",x,sd,-1"}, "must be above 0"),
        ("naive_bayes", {"table": MIXED, "fixed": BY_FEATURE + ",,prior,0.7"}, "add up to 1.4"),
        ("naive_bayes", {"parameters": "counts", "tallies": "f,v,a,b\nc,r,1,2\nd,r,2,2"}, "add up to 2"),
        ("naive_bayes", {"parameters": "counts", "tallies": "f,v,a,b\nc,r,1,"}, "whole number"),
        ("naive_bayes", {"parameters": "counts", "tallies": "f,v,a,b\nrows,,1,2"}, "at least one feature"),
        ("discriminant", {"table": POINTS, "fixed": BY_CLASS + "a,,1,"}, "needs 2 numbers"),
        ("discriminant", {"table": POINTS, "fixed": BY_CLASS + "a,1,,"}, "prior 0"),
        ("discriminant", {"table": POINTS, "fixed": BY_CLASS + ",,,1 2; 2 1"}, "no valid covariance"),
        ("discriminant", {"parameters": "costs", "densities": "a,b,c,d\nA,.5,uniform,0 1\nB,.5,x,"}, "by name"),
    ],
)
def test_a_sheet_that_cannot_be_used_says_why(topic, settings, message):
    with pytest.raises(InputError, match=message):
        workedml.solve(topic, **settings)


def test_a_fixed_parameter_follows_its_column_when_that_is_renamed():
    inputs = inputs_of("naive_bayes", table=MIXED, fixed=BY_FEATURE + "a,x,mean,2")
    assert "a,size,mean,2" in switching.to_renamed(inputs, "x", "size")["fixed"]
