"""Weights are entered under their names."""

import pytest

import workedml
from workedml.topics.shared.linear import WEIGHTS
from workedml.topics.shared.linear.named import weight_names

TABLE = "age,dose,y\n1,2,1\n2,-1,1\n-1,1,0\n1,1,0"


@pytest.mark.parametrize("topic", ["logistic", "perceptron"])
def test_names_in_any_order_mean_the_list(topic):
    named = workedml.solve(topic, TABLE, weights="bias=-1/4, dose=2,age=1")
    assert named.answers == workedml.solve(topic, TABLE, start="1, 2, -0.25").answers
    assert named.answers != workedml.solve(topic, TABLE, start="2, 1, -0.25").answers


def test_each_class_of_a_softmax_has_its_own():
    table = "x,y\n1,A\n2,B\n3,C"
    named = workedml.solve("logistic", table, weights="x for B=2,bias for C=1", steps=1)
    assert named.answers == workedml.solve("logistic", table, start="0,0,2,0,0,1", steps=1).answers


@pytest.mark.parametrize("weights", ["height=1", "1,2", "age=one", "age=1,age=2"])
def test_what_cannot_be_placed_is_refused(weights):
    with pytest.raises(workedml.InputError, match="Start weights"):
        workedml.solve("perceptron", TABLE, weights=weights)


def test_weights_follow_a_renamed_column():
    assert WEIGHTS.renamed("a=1,ab=2,a = red=3,a for C=4", "a", "z") == "z=1,ab=2,z = red=3,z for C=4"


def test_a_column_may_be_called_bias():
    assert weight_names(["bias"], True) == ["bias", "(bias)"]
    assert WEIGHTS.renamed("a=1,bias=2", "a", "bias") == "bias=1,(bias)=2"
    assert WEIGHTS.renamed("bias=1,(bias)=2", "bias", "a") == "a=1,bias=2"
