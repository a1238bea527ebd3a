import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from tests.helpers import FIVE_TEST, FIVE_X, FIVE_Y, awkward_table
from tests.seeds import SEEDS
from workedml import InputError
from workedml.models import adaboost
from workedml.practice.problems import draw_problem
from workedml.topics.adaboost import TOPIC


def brute_force(X, y, rounds, constant=False):
    """Every stump tried in exact fractions. Yields the stump, its error, and the heaviest mistake's new weight."""
    weights = [Fraction(1, len(y))] * len(y)
    stumps = [
        (j, (a + b) / 2, sign)
        for j in range(X.shape[1])
        for a, b in itertools.pairwise(sorted(set(X[:, j])))
        for sign in (1, -1)
    ]
    stumps += [(X.shape[1] - 1, math.inf, sign) for sign in (1, -1)] * constant
    mistakes = {s: np.where(X[:, s[0]] > s[1], s[2], -s[2]) != y for s in stumps}
    for _ in range(rounds):
        errors = {s: sum(itertools.compress(weights, mistakes[s])) for s in stumps}
        best = min(stumps, key=errors.get)
        error = errors[best]
        weights = [w / (2 * (error if bad else 1 - error)) for w, bad in zip(weights, mistakes[best], strict=True)]
        yield best, error, max(itertools.compress(weights, mistakes[best]))


def test_three_rounds_on_the_five_rows():
    model = adaboost.fit(FIVE_X, FIVE_Y, rounds=3)
    assert [(r.stump.column, r.stump.sign) for r in model.rounds] == [(0, 1), (1, 1), (2, -1)]
    assert model.errors == pytest.approx([1 / 5, 1 / 8, 1 / 14])
    assert model.alphas == pytest.approx([0.693147, 0.972955, 1.282475], abs=1e-6)
    assert model.rounds[1].weights * 8 == pytest.approx([1, 1, 4, 1, 1])
    assert model.rounds[2].weights * 14 == pytest.approx([7, 1, 4, 1, 1])
    assert model.bounds[-1] == pytest.approx(0.272554, abs=1e-6)


def test_all_six_orders_of_the_tie_predict_alike():
    fits = [adaboost.fit(FIVE_X, FIVE_Y, 3, ties=ties) for ties in itertools.product(range(3), range(2))]
    assert len({tuple(r.stump.column for r in model.rounds) for model in fits}) == 6
    assert all(model.predict(FIVE_TEST).tolist() == [1, -1, -1] for model in fits)


@pytest.mark.parametrize("constant", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_brute_force_with_and_without_the_half(seed, constant):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 6, (25, 3)).astype(float), rng.choice([-1, 1], 25)
    expected = list(brute_force(X, y, 6, constant))
    for half in (True, False):
        model = adaboost.fit(X, y, 6, half=half, constant=constant)
        assert [(r.stump.column, r.stump.threshold, r.stump.sign) for r in model.rounds] == [e[0] for e in expected]
        assert model.errors == pytest.approx([float(e[1]) for e in expected])
        assert (model.staged_errors(X, y) <= model.bounds).all()


def test_keeps_a_perfect_stump_and_stops():
    model = adaboost.fit([[1], [2], [4], [5]], [0, 0, 1, 1])
    assert (model.stopped, model.errors.tolist()) == ("perfect stump", [0])
    assert model.predict([[2.9], [3.1]]).tolist() == [0, 1]
    assert np.isfinite(model.alphas).all()


def test_stops_on_xor():
    model = adaboost.fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert (model.stopped, model.rounds) == ("no better than chance", ())


def test_splits_neighbouring_floats():
    X = [[1.0], [np.nextafter(1.0, 2)]]
    assert adaboost.fit(X, ["a", "b"]).predict(X).tolist() == ["a", "b"]


def test_awkward_tables_give_finite_votes_or_a_clear_error():
    for seed in range(200):
        X, y = awkward_table(seed)
        try:
            scores = adaboost.fit(X, y, 200).decision_function(X)
        except InputError:
            pass
        else:
            assert np.isfinite(scores).all()


@pytest.mark.parametrize("kind", TOPIC.kinds[:2], ids=lambda kind: kind.name)
def test_problem_keys_agree_with_brute_force(kind):
    for seed in SEEDS:
        problem = draw_problem(TOPIC, kind, seed)
        key, examples = {step.key: step.value for step in problem.steps}, problem.inputs.examples()
        for t, (_, error, weight) in enumerate(brute_force(examples.X.to_numpy(), examples.y, len(key) // 5), 1):
            expected = [error, math.log((1 - error) / error) / 2, 2 * math.sqrt(error * (1 - error)), weight]
            assert [key[f"{name}{t}"] for name in ("error", "alpha", "Z", "weight")] == pytest.approx(expected)
