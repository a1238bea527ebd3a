"""The comparison's promises, and where the repeats of any error-against-n experiment come from."""

import contextlib
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.helpers import inputs_of, open_page, predictions_of, shown, warnings
from workedml.core import experiments, links, switching
from workedml.data.examples import Needs
from workedml.models.echo_source import EchoSource
from workedml.topics.compare import TOPIC
from workedml.topics.compare.experiments import about_features, gaussian_limits, verdict


def curves(band, **errors):
    rows = [(who, 10 * m, e, e - band) for who, curve in errors.items() for m, e in enumerate(curve, 1)]
    return pd.DataFrame(rows, columns=["learner", "size", "error", "low"])


@pytest.mark.parametrize(
    ("band", "rival", "label", "value", "says"),
    [
        (0.01, [0.5, 0.3, 0.2], "Lowest error", 0.1, "No other curve is ever below that of a."),
        (0.05, [0.38, 0.3, 0.2], "Lowest error", 0.1, "With 10 rows b leads, but no lead over a is ever"),
        (0.01, [0.3, 0.2, 0.2], "The curves cross", 30, "With 10 rows b leads, 30% against 40%. Then a overtakes."),
        (0.01, [0.3, 0.2, 0.1], "The curves meet", 20, "Then a draws level."),
    ],
)
def test_the_verdict_follows_the_curves(band, rival, label, value, says):
    headline = verdict(curves(band, a=[0.4, 0.2, 0.1], b=rival))
    assert headline.label.startswith(label) and headline.value == value and says in headline.sentence


def test_the_votes_come_back_with_all_their_features():
    votes = inputs_of("compare", example="votes")
    away = replace(votes, params=switching.to_source(votes, "moons"))
    back = replace(away, params=switching.to_source(away, "votes"))
    assert len(back.examples().rows.columns) == 16 and "16 three-valued" in about_features(back)
    assert about_features(back.changed({"features": "two"})).startswith("The learners use only")


@pytest.mark.parametrize("data", ["iris", "three_blobs"])
@pytest.mark.parametrize("view", ["explore", "experiments"])
def test_a_two_class_learner_brings_a_picker_of_classes(data, view):
    classes = inputs_of("compare", data=data).examples().class_names
    app = open_page("compare", data=data, view=view, repeats="1", largest="10")
    app.multiselect(key="compare__classes").set_value(classes[1:]).run()
    assert warnings(app) == [] and f"Only `{classes[1]}` and `{classes[2]}` take part" in shown(app)


@pytest.mark.parametrize("data", ["iris", "three_blobs"])
def test_the_code_keeps_to_the_two_classes(data):
    inputs = inputs_of("compare", data=data, rows="5", seed="3")
    inputs = inputs.changed({"classes": ",".join(inputs.examples().class_names[1:])})
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(TOPIC.code(inputs), {})
    assert float(printed.getvalue().split()[-1]) == inputs.result.headline.value > 0


def test_the_predictions_are_the_winners():
    inputs = inputs_of("compare", example="penguins")
    tested = predictions_of(inputs).query("`test row` == 'yes'")
    assert (tested["predicted species"] != tested["species"]).mean() == inputs.result.headline.value


@pytest.mark.parametrize("listed", ["tree,forest", "tree,lda,qda,logistic,adaboost"])
def test_no_learner_is_dropped_without_a_word(listed):
    assert "at most 4 of naive_bayes" in links.read(TOPIC, {"learners": listed})[1][0]


def first_trial(inputs, needs=None):
    return next(experiments.design(inputs, (8,), needs=needs).trials())


def test_repeats_follow_the_counts():
    inputs = inputs_of("compare", table="x,n,y\np,7,a\nq,1,a\nq,4,b", counts="n")
    counted, repeated = first_trial(inputs, Needs(counts=True)), first_trial(inputs)
    assert counted.train.codes.tolist() == repeated.train.codes.tolist()
    assert counted.test.y.tolist() == repeated.test.y.tolist()
    crowd = inputs_of("compare", table="x,n,y\np,9000000000,a\nq,1000000000,b", counts="n")
    assert first_trial(crowd, Needs(counts=True)).test.y.mean() == pytest.approx(0.1, abs=0.02)


def test_repeats_code_text_as_the_page_does():
    inputs = inputs_of("svm", table="x,y\n" + "p,a\nq,b\n" * 6)
    assert first_trial(inputs).train.matrix.shape[1] == inputs.examples().X.shape[1] == 1


def test_a_seed_gives_the_same_rows_on_every_machine():
    rows, y = EchoSource(4, 0.5)(3, np.random.default_rng(0))
    assert (rows.astype(int).to_numpy().tolist(), y.tolist()) == ([[1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 0, 1]], [1, 1, 1])
    assert first_trial(inputs_of("compare", data="votes")).train.y.tolist() == [0, 0, 0, 0, 1, 0, 1, 0]
    assert first_trial(inputs_of("compare")).train.numbers[0] == pytest.approx([-0.823, 1.045], abs=1e-6)


def test_gaussian_naive_bayes_meets_logistic_regression_only_if_the_variances_are_shared():
    shared, apart = (gaussian_limits(inputs_of("compare", spread_ratio=ratio)) for ratio in ("1", "3"))
    assert shared.disagreement < 0.005 and shared.errors == pytest.approx([0.0786] * 2, abs=0.008)  # Φ(−√2)
    assert apart.disagreement > 0.1 and apart.errors[0] < apart.errors[1] - 0.05
    assert shared.shown.rows.iloc[0].tolist() == pytest.approx([0.238131, -1.381737], abs=1e-6)
