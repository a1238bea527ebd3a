import math

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB

from tests.helpers import awkward_table
from workedml import InputError
from workedml.data import bundled
from workedml.models import generative, naive_bayes
from workedml.topics.naive_bayes.result.sheets import read_given, read_source
from workedml.topics.naive_bayes.settings import GIVEN, SOURCE


@pytest.mark.parametrize("seed", range(6))
def test_mixed_columns_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, numbers, codes = rng.integers(0, 3, 90), rng.normal(size=(90, 2)), rng.integers(0, 4, (90, 2))
    X = pd.DataFrame({"a": numbers[:, 0], "b": codes[:, 0].astype(str), "c": numbers[:, 1]})
    X["d"] = pd.Categorical(codes[:, 1])
    gaussian, categorical = GaussianNB(var_smoothing=0).fit(numbers, y), CategoricalNB(alpha=0.5).fit(codes, y)
    expected = gaussian.predict_joint_log_proba(numbers) + categorical.predict_joint_log_proba(codes)
    assert naive_bayes.fit(X, y, 0.5).log_joint(X) == pytest.approx(expected - categorical.class_log_prior_)


@pytest.mark.parametrize("seed", range(4))
def test_binary_features_agree_with_scikit_learn_and_with_the_linear_rule(seed):
    rng = np.random.default_rng(seed)
    X, y = pd.DataFrame(rng.random((30, 5)) < [0.3, 0.5, 0.8, 0, 1], columns=list("abcde")), rng.integers(0, 2, 30)
    expected, model = BernoulliNB().fit(X, y).predict_proba(X), naive_bayes.fit(X, y)
    assert model.predict_proba(X) == pytest.approx(expected)
    assert model.predict_proba(X.astype(int)) == pytest.approx(expected)
    assert model.linear_rule().decision_function(X) == pytest.approx(np.log(expected[:, 1] / expected[:, 0]))
    bits = naive_bayes.as_categories(X.astype(float), X.columns)
    assert naive_bayes.fit(bits, y).predict_proba(bits) == pytest.approx(expected)


def test_conventions():
    X, y = pd.DataFrame({"x": [1.0, 3, 4, 6, 8], "c": pd.Categorical(list("aaabb"), list("abz"))}), [0, 0, 1, 1, 1]
    model = naive_bayes.fit(X, y, smoothing=1, ddof=1, smooth_prior=True)
    assert model.priors == pytest.approx([3 / 7, 4 / 7])
    assert model.features[0].variances == pytest.approx([2, 4])
    assert model.features[1].probabilities[0] == pytest.approx([3 / 5, 1 / 5, 1 / 5])


def test_given_gaussians():
    assert read_given(GIVEN.default).model.predict_proba([[1, 2]])[0, 1] == pytest.approx(0.394404, abs=1e-6)


def test_given_probabilities_may_leave_out_the_rest():
    sheet = "class,feature,what,value\na,,prior,1/4\nb,,prior,3/4\na,x,1,0.8\nb,x,1,2/5"
    assert read_given(sheet).model.predict_proba([["1"], ["0"]])[:, 0] == pytest.approx([0.4, 0.1])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("variance,16", "variance,-1", "above 0"),
        ("variance,16", "sd,-4", "above 0"),
        ("+1,,prior,1/2", "+1,,prior,1/3", "add up to"),
        ("+1,,prior,1/2", ",,,", "no prior"),
        ("+1,x1,mean,0", "+1,x1,mean,1/0", "in class “.1”: “1/0” divides by 0"),
        ("+1,x1,mean,0", "+1,x2,mean,0", "twice"),
        ("+1,x1,mean,0", ",x1,mean,0", "names no class"),
        ("\n+1,x1,mean,0", "", "needs a mean"),
    ],
)
def test_bad_given_parameters_name_the_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_given(GIVEN.default.replace(old, new))


def test_three_class_source():
    source = read_source(SOURCE.default)
    assert [
        source.error(rule) for rule in (source.best_rule, source.naive_rule, source.logistic_rule)
    ] == pytest.approx([0.36, 0.40, 0.40])
    for rule in (source.naive_rule, source.logistic_rule):
        assert [source.cells[m] for m in np.flatnonzero(rule != source.best_rule)] == [("1", "2")]
    X, y = source(100_000, np.random.default_rng(0))
    assert source.counts(X, y) / len(y) == pytest.approx(source.joint, abs=0.004)
    assert (naive_bayes.fit(X, y).predict(X) != y).mean() == pytest.approx(0.40, abs=0.005)


def test_an_unseen_or_missing_value_is_no_evidence():
    X, y = pd.DataFrame({"c": list("aabb"), "x": [1.0, 2, 4, 7]}), [0, 0, 0, 1]
    model = naive_bayes.fit(X, y)
    rows = pd.DataFrame({"c": ["new", None], "x": [3, np.nan]})
    assert model.predict_proba(rows)[0] == pytest.approx(naive_bayes.fit(X[["x"]], y).predict_proba([[3]])[0])
    assert model.predict_proba(rows)[1] == pytest.approx([0.75, 0.25])


def test_without_smoothing_every_class_can_have_likelihood_zero():
    model, rows = (
        naive_bayes.fit([[True, False], [False, True]], ["a", "b"], smoothing=0),
        [[True, False], [True, True]],
    )
    assert model.predict_proba(rows).tolist() == [[1, 0], [0.5, 0.5]]
    assert generative.impossible(model.log_joint(rows)).tolist() == [False, True]
    assert model.predict(rows).tolist() == ["a", "a"]


def test_thousands_of_features_and_far_rows_do_not_underflow():
    X, y = np.random.default_rng(0).normal(size=(20, 3000)), np.arange(20) % 2
    rows = np.vstack([X[:2], np.full((1, 3000), 1e4)])
    shares = naive_bayes.fit(X, y).predict_proba(rows)
    assert shares == pytest.approx(GaussianNB(var_smoothing=0).fit(X, y).predict_proba(rows))
    assert naive_bayes.fit(X[:, :2] * 1e-200, y).predict_proba([[1e100, -1e100]]).sum() == pytest.approx(1)


@pytest.mark.parametrize("unit", [1e-200, 1e-9, 1e9])
def test_the_variance_floor_does_not_depend_on_units(unit):
    X, y = np.array([[0.1, 7, 1], [0.1, 7, 2], [0.1, 7, 4], [0.2, 7, 3], [0.4, 7, 5]]), [0, 0, 0, 1, 1]
    rows, units = np.array([[0.1, 7, 3], [0.100014, 9, 3], [0.3, 7, 3]]), [unit, unit, 1]
    model = naive_bayes.fit(X * units, y)
    assert model.predict_proba(rows * units) == pytest.approx(naive_bayes.fit(X, y).predict_proba(rows))
    assert model.predict(rows * units)[[0, 2]].tolist() == [0, 1]
    assert [(f.floored, f.constant) for f in model.features] == [((0,), False), ((), True), ((), False)]


@pytest.mark.filterwarnings("error")
def test_awkward_tables_give_posteriors_or_a_clear_error():
    for seed in range(200):
        X, y = awkward_table(seed)
        try:
            shares = naive_bayes.fit(X, y, seed % 3 / 2, seed % 2).predict_proba(X)
        except InputError:
            pass
        else:
            assert shares.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("smoothing", [-1, math.nan, math.inf])
def test_refuses_a_bad_smoothing(smoothing):
    with pytest.raises(InputError, match="smoothing"):
        naive_bayes.fit([["a"], ["b"]], [0, 1], smoothing)


def test_auto_mpg_with_origin():
    cars = bundled.load("cars").cells
    y, numbers = cars["mpg"] > 23, cars[["weight", "acceleration"]].to_numpy()
    gaussian = GaussianNB(var_smoothing=0).fit(numbers, y).predict_proba([[2900, 16]])[0]
    japanese = (cars["origin"] == "Japan").groupby(y)
    joint = gaussian * ((japanese.sum() + 1) / (japanese.size() + 3)).to_numpy()
    model = naive_bayes.fit(cars[["weight", "acceleration", "origin"]], y)
    assert model.predict_proba([[2900, 16, "Japan"]])[0, 1] == pytest.approx(joint[1] / joint.sum())
    assert joint[1] / joint.sum() == pytest.approx(0.874559, abs=1e-6)


@pytest.mark.parametrize("smoothing", [0.1, 1, 5])
def test_word_counts_agree_with_scikit_learn(smoothing):
    rng = np.random.default_rng(0)
    X, y = rng.poisson(1.5, (40, 6)), rng.integers(0, 3, 40)
    model = naive_bayes.fit(X, y, smoothing, multinomial=True)
    assert model.predict_proba(X) == pytest.approx(MultinomialNB(alpha=smoothing).fit(X, y).predict_proba(X))
    drawn = model.draw(np.zeros(20_000, dtype=int), rng).sum().to_numpy()
    assert drawn / drawn.sum() == pytest.approx([word.probabilities[0] for word in model.features], abs=0.01)


def test_an_unseen_word_rules_out_a_class_only_if_it_occurs():
    model = naive_bayes.fit([[2, 0], [1, 1]], ["a", "b"], smoothing=0, multinomial=True)
    assert model.predict_proba([[1, 0], [1, 1]]) == pytest.approx(np.array([[2 / 3, 1 / 3], [0, 1]]))
