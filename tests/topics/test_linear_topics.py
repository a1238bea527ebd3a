"""The keys and the claims of the logistic regression and perceptron pages."""

import itertools
import math

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import workedml
from tests.helpers import inputs_of, open_page, predictions_of, shown, warnings
from tests.oracles_linear import perceptron_by_hand
from tests.seeds import SEEDS
from workedml import catalogue
from workedml.practice.problems import draw_problem
from workedml.topics.logistic.charts import panels
from workedml.topics.logistic.views.experiments import ELSEWHERE
from workedml.topics.perceptron.charts import captions
from workedml.topics.shared import linear


def problems(topic_name, kind_name):
    """Yields each problem's key, its settings, its rows with any constant 1, its class codes and its start."""
    topic = catalogue.topic(topic_name)
    kind = next(kind for kind in topic.kinds if kind.name == kind_name)
    conventions = list(itertools.product(*([(c.name, option) for option in c.options] for c in kind.conventions)))
    for seed in SEEDS:
        problem = draw_problem(topic, kind, seed, dict(conventions[seed % len(conventions)]))
        settings = {name: problem.inputs[setting] for name, setting in topic.parameters.items()}
        examples, ones = problem.inputs.examples(), [1.0] * (settings["bias"] == "free")
        rows = [[*row, *ones] for row in examples.X.to_numpy().tolist()]
        start = [[*w, *[0.0] * len(ones)] for w in np.reshape(linear.start(problem.inputs) or (0, 0), (-1, 2))]
        yield {step.key: step.value for step in problem.solution.questions}, settings, rows, examples.codes, start


@pytest.mark.parametrize("kind", ["logistic_step", "logistic_softmax"])
def test_logistic_keys(kind):
    for key, settings, rows, codes, start in problems("logistic", kind):
        weights = start if len(start) > 1 else [[0] * len(start[0]), *start]
        powers = [[math.exp(np.dot(w, x)) for w in weights] for x in rows]
        chances = [[power / sum(row) for power in row] for row in powers]
        loss = sum(-math.log(p[y]) for p, y in zip(chances, codes, strict=True))
        expected = {"score1": np.dot(start[-1], rows[0]), "p1": chances[0][-1]}
        summed = "summed_loss1" if settings["gradient"] == "mean" else "loss1"
        expected[summed] = loss + settings["l2"] / 2 * sum(w[0] ** 2 + w[1] ** 2 for w in start)
        for j, old in enumerate(start[-1]):
            slope = sum((p[-1] - (y == len(p) - 1)) * x[j] for p, y, x in zip(chances, codes, rows, strict=True))
            slope = (slope + settings["l2"] * old * (j < 2)) / (len(rows) if settings["gradient"] == "mean" else 1)
            expected |= {f"g1_{j}": slope, f"w1_{j}": old - settings["rate"] * slope}
        assert key == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["perceptron_updates", "perceptron_run"])
def test_perceptron_keys(kind):
    for key, settings, rows, codes, (start,) in problems("perceptron", kind):
        updates = list(perceptron_by_hand(rows, 2 * codes - 1, start, settings["rate"], settings["zero"], 20))
        expected = {"updates": len(updates)} | {f"final{j}": w for j, w in enumerate(updates[-1][2])}
        if kind == "perceptron_updates":
            expected = {}
            for n, (row, score, weights) in enumerate(updates[:2], 1):
                expected |= {f"row{n}": row + 1, f"score{n}": score} | {f"w{n}_{j}": w for j, w in enumerate(weights)}
        assert key == pytest.approx(expected)


def test_sigmoid_unit_keys():
    for key, settings, rows, codes, (w,) in problems("perceptron", "sigmoid_unit"):
        expected = {}
        for n, (x, y) in enumerate(zip(rows, codes, strict=True), 1):
            h = 1 / (1 + math.exp(-(score := np.dot(w, x))))
            delta = (y - h) * h * (1 - h) if settings["rule"] == "squared" else y - h
            w = [a + settings["rate"] * delta * b for a, b in zip(w, x, strict=True)]
            expected |= {f"score{n}": score, f"output{n}": h, f"delta{n}": delta}
            expected |= {f"w{n}_{j}": value for j, value in enumerate(w)}
        assert key == pytest.approx(expected)


@pytest.mark.parametrize(
    ("topic", "link", "said"),
    [
        ("logistic", {"example": "separation"}, "No finite estimate exists"),
        ("logistic", {"example": "separation", "l2": "0.1"}, "least possible loss"),
        ("logistic", {"example": "quasi_separation", "view": "solution"}, "quasi-separation"),
        ("logistic", {"example": "votes", "l2": "0"}, "The classes are separated"),
        ("logistic", {"rate": "0.1"}, "The step size is too large"),
        ("logistic", {"example": "softmax", "standardise": "no"}, "The step size is too large"),
        ("logistic", {"rate": "100", "l2": "1000"}, "The weights blow up"),
        ("logistic", {"start": "1, two"}, "is not a number"),
        ("logistic", {"data": "touching", "l2": "0", "view": "experiments", "part": "size"}, "Mean of"),
        ("perceptron", {"example": "sigmoid_log"}, "-0.140187"),
        ("perceptron", {"example": "xor"}, "there is no mistake bound"),
        ("perceptron", {"example": "iris", "classes": "versicolor,virginica"}, "No weights separate"),
        ("perceptron", {"example": "bound"}, r"(R / \gamma)^2"),
    ],
)
def test_the_page_says_what_happened(topic, link, said):
    assert said in shown(open_page(topic, **link))


@pytest.mark.parametrize("example", ["descent", "sigmoid", "separation", "quasi_separation", "softmax", "cancer"])
def test_presets_descend_steadily(example):
    assert "The step size is too large" not in shown(open_page("logistic", example=example))


@pytest.mark.parametrize(
    ("topic", "view", "part"),
    [(name, "why", d.name) for name in ("logistic", "perceptron") for d in catalogue.topic(name).derivations]
    + [("logistic", "experiments", "penalty"), ("perceptron", "experiments", "rules")],
)
def test_every_part_is_drawn_on_the_votes(topic, view, part):
    app = open_page(topic, data="votes", view=view, part=part)
    assert warnings(app) == []
    assert app.get("vega_lite_chart") or app.info


def test_checks_in_the_derivations_agree():
    inputs = inputs_of("logistic", data="three_blobs")
    for derivation in inputs.topic.derivations[:2]:
        first, second, _ = derivation.check(inputs)
        assert first.value == pytest.approx(second.value, rel=1e-7)


def test_links_to_other_pages_open_real_examples():
    for topic, example, _ in ELSEWHERE:
        assert catalogue.topic(topic).preset(example).name == example


INCOMES = "age,income,y\n23,21000,no\n35,NA,no\n45,52000,yes\n52,39000,no\n38,75000,yes\n48,64000,no\n40,50000,?"


def test_the_perceptrons_file_has_the_mistakes_on_screen():
    inputs = inputs_of("perceptron")
    file = predictions_of(inputs)
    assert inputs.result.headline.shown == "6 of 30"
    assert (file.iloc[:, -1] != file[inputs.target]).sum() == 6


def test_the_perceptron_names_rows_as_the_table_does():
    inputs = inputs_of("perceptron", example="iris", classes="versicolor,virginica", update="0")
    first = next(step.value for step in inputs.topic.solve(inputs).steps if step.key == "row1")
    assert first == inputs.result.model.training.order[0] + 51
    assert f"The next mistake is row {first:.0f}," in inputs.result.headline.sentence


def test_a_perceptron_without_a_bias_may_stop_with_a_row_on_its_line():
    inputs = inputs_of("perceptron", example="own", table="x,y\n0,-\n1,+", bias="origin", zero="negative")
    assert "so the perceptron stops" in inputs.result.headline.sentence
    assert "never stops" not in inputs.result.headline.sentence


def test_captions_name_only_what_is_drawn():
    assert captions(inputs_of("perceptron", example="xor", update="4")) == (
        "**No line crosses the picture now.** Ringed: the next row.",
        "**The weights now.** The next update leaves these as they are.",
    )
    assert "Red" in panels(inputs_of("logistic"))[0][1]
    assert "Red" not in panels(inputs_of("logistic", iteration="0"))[0][1]


def test_a_table_alone_gets_its_best_fit_and_a_word_on_descent_gets_descent():
    fit = workedml.solve("logistic", INCOMES).result
    oracle = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(fit.examples.X, fit.examples.y)
    assert fit.headline.label == "Loss of the best fit"
    assert fit.model.weights == pytest.approx(oracle.coef_[0], rel=1e-4)
    assert workedml.solve("logistic", INCOMES, method="descent").result.headline.label == "Loss after step 60"
    assert workedml.solve("logistic", INCOMES, steps=1).result.headline.label == "Loss after step 1"


def test_the_switch_reaches_descent_from_a_tables_best_fit():
    app = open_page("logistic", example="own", table=INCOMES)
    assert app.button_group(key="logistic__method").value == "best"
    app.button_group(key="logistic__method").set_value("descent").run()
    assert "Loss after step 60" in shown(app)
    assert "Turn on **Standardise features**" in shown(app)


def test_under_the_mean_the_loss_is_the_mean():
    worked = workedml.solve("logistic", example="by_hand", gradient="mean", iteration=0)
    assert worked.result.headline.value == worked.answers["loss1"] == pytest.approx(math.log(2))
    assert worked.answers["summed_loss1"] == pytest.approx(4 * math.log(2))


def test_prompts_on_descent_say_what_happens():
    usual, strong = (inputs_of("logistic", l2=l2).result for l2 in ("1", "100"))
    assert np.linalg.norm(strong.model.weights) < np.linalg.norm(usual.model.weights) and not strong.warning
    assert inputs_of("logistic", example="large_step", rate="0.5").result.run.losses[-1] > 1e4
    assert inputs_of("logistic", example="separation", steps="500").result.run.rises.size == 0


def test_the_slanted_blobs_are_the_same_on_every_machine():
    assert inputs_of("perceptron").examples().X.iloc[0].tolist() == [0.238, -1.092]
