import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB

from workedml import InputError
from workedml.data import bundled, samplers
from workedml.models import learners, learning_curve, trials
from workedml.models.echo_source import AGREEMENT, EchoSource
from workedml.models.learners import LEARNERS, METHODS, learner

VOTES = bundled.load("votes").frame
X, Y = VOTES.iloc[:, :-1], VOTES["party"]
SIZES = [2, 3, 5, 8, 13, 40, 200]


def some_trials(X, y, count=4, largest=200):
    return list(itertools.islice(trials.splits(X, y, largest, seed=1), count))


def predicted(who, trial, size):
    return learners.train(who, trial.train, size).predict(trial.test)


def error_range(scores, y):
    """The least and the greatest error over all ways of breaking exact ties."""
    tied = np.abs(scores) < 1e-5
    wrong = ((scores > 0) != y) & ~tied
    return wrong.mean() - 1e-12, (wrong | tied).mean() + 1e-12


def test_agrees_with_scikit_learn_on_each_subset():
    for trial in some_trials(X, Y):
        errors = learning_curve.run([learner("naive_bayes"), learner("logistic")], trial, SIZES).errors
        for place, m in enumerate(SIZES):
            train, test = trial.train.take(slice(m)), trial.test
            if len(set(train.y)) == 1:
                assert errors[:, place] == pytest.approx((test.y != train.y[0]).mean())
                continue
            assert (test.codes >= 0).all()
            joint = (
                CategoricalNB(min_categories=train.values).fit(train.codes, train.y).predict_joint_log_proba(test.codes)
            )
            fitted = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(train.matrix, train.y)
            for error, scores in zip(
                errors[:, place], [joint @ [-1, 1], fitted.decision_function(test.matrix)], strict=True
            ):
                low, high = error_range(scores, test.y)
                assert low <= error <= high


@pytest.mark.parametrize(
    "who",
    [
        *map(learner, METHODS),
        learner("smoothed prior", "naive_bayes", smoothing=0.5, smooth_prior=True),
        learner("descent", "logistic", steps=50, step_size=1e-3),
        learner("weak penalty", "logistic", l2=0.01),
    ],
    ids=lambda who: who.name,
)
@pytest.mark.parametrize("name", ["votes", "cancer"])
def test_agrees_with_fitting_each_subset_separately(who, name):
    frame = bundled.load(name).frame
    for trial in some_trials(frame.iloc[:, :-1], frame.iloc[:, -1], count=2, largest=61):
        expected = [(predicted(who, trial, m) != trial.test.y).mean() for m in (15, 31, 61)]
        assert learning_curve.run([who], trial, [15, 31, 61]).errors[0] == pytest.approx(expected)


def test_naive_bayes_leads_early_and_logistic_regression_late():
    curve = learning_curve.simulate(X, Y, sizes=range(2, 201)).pivot(index="size", columns="learner", values="error")
    assert curve.loc[5].tolist() == pytest.approx([0.19, 0.15], abs=0.025)
    assert curve.loc[200].tolist() == pytest.approx([0.044, 0.098], abs=0.005)
    assert 10 <= curve.index[curve["logistic"] > curve["naive_bayes"]].max() < 20


def test_a_hundred_small_steps_never_catch_up():
    stopped = learner("descent", "logistic", steps=100, step_size=1e-4)
    curve = learning_curve.simulate(X, Y, ["naive_bayes", stopped], SIZES[2:])
    errors = curve.pivot(index="size", columns="learner", values="error")
    assert (errors["descent"] > errors["naive_bayes"]).all()


def test_no_repeat_is_dropped():
    curve = learning_curve.simulate(pd.DataFrame({"x": np.ones(30)}), [0, 1] * 15, ["adaboost"], [2], repeats=40)
    assert curve.loc[0, "one_class"] + curve.loc[0, "refused"] == curve.loc[0, "repeats"] == 40
    assert curve.loc[0, "one_class"] > 0 < curve.loc[0, "refused"]


@pytest.mark.parametrize("method", METHODS)
def test_a_prediction_does_not_depend_on_the_other_test_rows(method):
    frame = samplers.sample("moons", 90, 0.3, 0).frame.assign(kind=list("abc") * 30)
    table = trials.Sample.of(frame.drop(columns="y"), frame["y"])
    train, test = table.take(slice(60)), table.take(slice(60, None))
    numbers, codes = test.numbers.copy(), test.codes.copy()
    numbers[-1], codes[-1] = 1e6, 3
    wild = replace(test, numbers=numbers, codes=codes)
    both = [trials.Trial.of(replace(train, values=(4,)), part, 60) for part in (test, wild)]
    assert both[1].train.values == (3,)
    usual, disturbed = (predicted(learner(method, standardise=True), t, 20) for t in both)
    assert usual[:-1].tolist() == disturbed[:-1].tolist()


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"sizes": [400]}, "Two thirds"), ({"learners": ["forest"]}, "no learner"), ({"repeats": 0}, "one repeat")],
)
def test_bad_requests_name_their_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        learning_curve.simulate(X, Y, **options)


@pytest.mark.parametrize("correlation", [0, 0.4, 1])
def test_the_echo_source_against_listing_every_row(correlation):
    source = EchoSource(6, correlation)
    agrees = np.array(list(itertools.product([0, 1], repeat=6)))
    chance = np.where(agrees, AGREEMENT, 1 - AGREEMENT)
    chance[:, 1:3] = (1 - correlation) * chance[:, 1:3] + correlation * (agrees[:, 1:3] == agrees[:, :1])
    own = chance.prod(axis=1)
    assert source.bayes_error == pytest.approx(np.minimum(own, own[::-1]).sum() / 2)
    assert source.naive_bayes_limit == pytest.approx(own[agrees.sum(1) < 3].sum() + own[agrees.sum(1) == 3].sum() / 2)
    rows, y = source(100_000, np.random.default_rng(0))
    seen = np.bincount((rows.to_numpy() == y[:, None]) @ 2 ** np.arange(5, -1, -1), minlength=64) / len(y)
    assert seen == pytest.approx(own, abs=0.005)


@pytest.mark.parametrize("who", LEARNERS.values(), ids=LEARNERS)
@pytest.mark.parametrize("classes", [2, 3])
def test_the_highest_class_score_is_the_prediction(who, classes):
    rng = np.random.default_rng(classes)
    y = np.arange(200) % (2 if who.two_classes else classes)
    rows = pd.DataFrame({"x": rng.normal(y), "kind": rng.choice(["a", "b"], 200)})
    rows.loc[199, "kind"] = "never seen"
    model = learners.fit(who, rows[:60], y[:60] * 10)
    assert (10 * model.scores(rows).argmax(axis=1)).tolist() == model.predict(rows).tolist()
    assert repr(model).startswith(f"Fitted {who.name}\n  classes: [0, 10")
