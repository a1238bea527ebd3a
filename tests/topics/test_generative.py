"""The naive Bayes and discriminant lessons: keys against independent calculations, and the notes on odd data."""

import contextlib
import csv
import math
import re
from fractions import Fraction
from statistics import NormalDist, fmean

import numpy as np
import pytest

from tests.helpers import as_csv, awkward_table, inputs_of, open_page, shown
from tests.seeds import SEEDS
from workedml import InputError
from workedml.core.steps import evaluated
from workedml.practice.problems import draw_problem
from workedml.topics import discriminant, naive_bayes
from workedml.topics.discriminant.result import case
from workedml.topics.naive_bayes.result import result


def problems(topic, name):
    kind = next(kind for kind in topic.kinds if kind.name == name)
    for seed in SEEDS:
        conventions = {c.name: list(c.options)[seed >> place & 1] for place, c in enumerate(kind.conventions)}
        problem = draw_problem(topic, kind, seed, conventions, ties=False)
        own, params = problem.inputs.own, problem.inputs.params
        rows = list(csv.reader((own.to_csv() if own else params.get("given", "")).splitlines()))[1:]
        point = [float(item[3:]) for item in params.get("query", "").split(",") if item]
        yield {step.key: step.value for step in problem.solution.questions}, rows, params, point


def verdict(priors, likelihoods, labels):
    joints = [prior * math.prod(own) for prior, own in zip(priors, likelihoods, strict=True)]
    found = {f"likelihood{j}_{k}": value for k, own in enumerate(likelihoods) for j, value in enumerate(own)}
    found |= {"prior0": priors[0], "prior1": priors[1], "joint0": joints[0], "joint1": joints[1]}
    return found | {"posterior": joints[1] / sum(joints), "class": labels[int(joints[1] > joints[0])]}


def assert_key(key, expected):
    assert key == pytest.approx({name: expected[name] for name in key}, abs=1e-10)


@pytest.mark.parametrize("kind", ["naive_bayes_counts", "naive_bayes_mixed"])
def test_fitted_naive_bayes_keys(kind):
    for key, (*rows, asked), params, _ in problems(naive_bayes.TOPIC, kind):
        labels, a = sorted({row[2] for row in rows}), float(params.get("smoothing", 1))
        b, moments, priors, likelihoods = a * (params["prior"] == "smoothed"), {}, [], []
        for k, label in enumerate(labels):
            own = [row for row in rows if row[2] == label]
            priors.append((len(own) + b) / (len(rows) + 2 * b))
            sizes = [len({row[j] for row in rows}) for j in (0, 1)]
            likelihoods.append([(sum(r[j] == asked[j] for r in own) + a) / (len(own) + a * sizes[j]) for j in (0, 1)])
            if kind == "naive_bayes_mixed":
                mean = moments[f"mean0_{k}"] = fmean(float(row[0]) for row in own)
                variance = sum((float(row[0]) - mean) ** 2 for row in own) / (len(own) - (params["divisor"] == "n-1"))
                moments[f"variance0_{k}"] = variance
                likelihoods[k][0] = NormalDist(mean, variance**0.5).pdf(float(asked[0]))
        assert_key(key, moments | verdict(priors, likelihoods, labels))


def test_linear_rule_keys():
    for key, rows, _, _ in problems(naive_bayes.TOPIC, "naive_bayes_linear"):
        bits = np.array(rows, dtype=int)
        groups = [bits[bits[:, 2] == k, :2] for k in (0, 1)]
        odds = {x: [len(g) * (g == x).mean(axis=0).prod() for g in groups] for x in ((0, 0), (1, 0), (0, 1))}
        bias, first, second = (math.log(high / low) for low, high in odds.values())
        thetas = {f"likelihood{j}_{k}": groups[k][:, j].mean() for j in (0, 1) for k in (0, 1)}
        assert_key(
            key, thetas | {"prior1": bits[:, 2].mean(), "bias": bias, "weight0": first - bias, "weight1": second - bias}
        )


def test_given_naive_bayes_keys():
    for key, rows, _, point in problems(naive_bayes.TOPIC, "naive_bayes_given"):
        given = {tuple(row[:3]): float(Fraction(row[3])) for row in rows}
        likelihoods = [
            [
                NormalDist(given[y, x, "mean"], given[y, x, "variance"] ** 0.5).pdf(at)
                for x, at in zip(("x1", "x2"), point, strict=True)
            ]
            for y in ("-1", "+1")
        ]
        assert_key(key, verdict([given[y, "", "prior"] for y in ("-1", "+1")], likelihoods, ("−1", "+1")))


def line(priors, means, covariance):
    w = np.linalg.solve(covariance, means[1] - means[0])
    return {"weight0": w[0], "weight1": w[1], "bias": math.log(priors[1] / priors[0]) - w @ (means[0] + means[1]) / 2}


def test_fitted_lda_keys():
    for key, rows, params, _ in problems(discriminant.TOPIC, "discriminant_fit"):
        table = np.array(rows, dtype=float)
        groups = [table[table[:, 2] == k, :2] for k in (0, 1)]
        priors, means = [len(g) / len(table) for g in groups], [g.mean(axis=0) for g in groups]
        S = sum(np.cov(g.T) * (len(g) - 1) for g in groups) / (len(table) - 2 * (params["divisor"] == "n-1"))
        expected = {f"mean{k}_{j}": means[k][j] for k, j in np.ndindex(2, 2)} | {"prior": priors[1]}
        assert_key(
            key, expected | {f"covariance_{i}{j}": S[i, j] for i, j in np.ndindex(2, 2)} | line(priors, means, S)
        )


@pytest.mark.parametrize("kind", ["discriminant_lda", "discriminant_qda"])
def test_given_discriminant_keys(kind):
    for key, rows, _, point in problems(discriminant.TOPIC, kind):
        priors, means = [float(Fraction(row[1])) for row in rows], [np.array(row[2].split(), float) for row in rows]
        matrices = [np.array(row[3].replace(";", "").split(), float).reshape(2, 2) for row in rows]
        expected, densities = line(priors, means, matrices[0]), []
        for k, (mean, S) in enumerate(zip(means, matrices, strict=True)):
            distance = expected[f"distance{k}"] = (point - mean) @ np.linalg.solve(S, point - mean)
            volume = np.linalg.det(S) if kind == "discriminant_qda" else 1
            expected[f"score{k}"] = math.log(priors[k]) - (distance + math.log(volume)) / 2
            densities.append([math.exp(-distance / 2) / math.sqrt(np.linalg.det(S))])
        assert_key(key, expected | verdict(priors, densities, "AB"))


def test_parameter_count_keys():
    for key, _, params, _ in problems(discriminant.TOPIC, "discriminant_count"):
        p, K = int(params["d"]), int(params["k"])
        entries, common = len(np.triu_indices(p)[0]), K * p + K - 1
        assert key == {
            "entries": entries,
            "diagonal": common + K * p,
            "shared": common + entries,
            "full": common + K * entries,
        }


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("topic", [naive_bayes.TOPIC, discriminant.TOPIC], ids=lambda topic: topic.name)
def test_awkward_tables_give_steps_or_a_clear_error(topic):
    for seed in range(40):
        varied = (
            {"smoothing": str(seed % 2)}
            if topic.name == "naive_bayes"
            else {"covariance": ("full", "shared")[seed % 2]}
        )
        inputs = inputs_of(topic.name, table=as_csv(*awkward_table(seed)), **varied)
        for work in (lambda inputs: topic.solve(inputs).steps, *(derivation.check for derivation in topic.derivations)):
            try:
                steps = evaluated(work(inputs))
            except InputError:
                continue
            written = " ".join(
                step.sentence + step.equation() + (step.grid.markdown() if step.grid else "") for step in steps
            )
            assert not re.search(r"\bnan\b|\binf\b", written), seed


@pytest.mark.parametrize("topic", [naive_bayes.TOPIC, discriminant.TOPIC], ids=lambda topic: topic.name)
def test_on_awkward_tables_the_steps_reach_the_models_own_posterior(topic):
    for seed in range(40):
        inputs = inputs_of(topic.name, table=as_csv(*awkward_table(seed)))
        with contextlib.suppress(InputError):
            verdict = (result(inputs) if topic is naive_bayes.TOPIC else case(inputs, "full")).verdict
            values = {step.key: step.value for step in topic.solve(inputs).steps}
            assert values["posterior"] == pytest.approx(verdict.posterior[verdict.focus], abs=1e-9), seed
            assert values["class"] == verdict.names[verdict.winner], seed


def test_the_row_to_classify_comes_from_a_question_mark_or_is_typed():
    def posterior(**params):
        return result(inputs_of("naive_bayes", example="counts", **params)).verdict.posterior[1]

    spam, good = 0.4 * 0.75 * 0.75 * 0.75, 0.6 / 6 / 3 / 3
    assert posterior() == posterior(row="12", query="money=1,meeting=0") == pytest.approx(spam / (spam + good))
    assert posterior(query="offer=,money=,meeting=maybe") == pytest.approx(0.4)


def test_a_tie_is_shown_and_the_other_class_can_be_taken():
    inputs = inputs_of("naive_bayes", example="zero", smoothing="1")
    step = naive_bayes.TOPIC.solve(inputs).questions[-1]
    assert (step.value, list(step.ties)) == ("a", ["a", "b"])
    assert naive_bayes.TOPIC.solve(inputs.changed(step.ties["b"])).questions[-1].value == "b"


@pytest.mark.parametrize(
    ("page", "params", "note"),
    [
        ("naive_bayes", {"example": "zero"}, "Every class gives this row likelihood zero"),
        ("naive_bayes", {"example": "cars", "query": "origin=Peru"}, "skipped as evidence: `origin = Peru`"),
        ("naive_bayes", {"table": "x,y\n2,a\n2,a\n3,b\n5,b"}, "variance of zero within a class"),
        ("naive_bayes", {"table": "x,c,y\n1,7,a\n2,7,a\n3,7,b\n5,7,b"}, "one value in all rows"),
        ("naive_bayes", {"query": "body mass (g)=heavy"}, "is not a number"),
        ("discriminant", {"data": "penguins", "query": "island=Skye", "view": "solution"}, "No labelled row has"),
        ("discriminant", {"data": "four_points"}, r"The pseudo-inverse $\Sigma^\dagger$ stands in"),
        ("discriminant", {"table": "x,y\n2,a\n2,a\n3,b\n5,b"}, "The covariance of class `a` is singular"),
    ],
)
def test_odd_data_gets_a_note(page, params, note):
    assert note in shown(open_page(page, **params))
