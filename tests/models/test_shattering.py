import math
from itertools import groupby, product

import numpy as np
import pytest
from scipy.optimize import linprog

from workedml import InputError
from workedml.models import pac, shattering


def can_make(name, X, positive):
    """Straight from each class's definition."""
    if name == "lines":
        signed = np.where(positive, -1, 1)[:, None] * np.c_[X, np.ones(len(X))]
        return linprog(np.zeros(3), signed, -np.ones(len(X)), bounds=(None, None)).success
    if name == "rectangles":
        inside = X[positive]
        return not len(inside) or not ((inside.min(0) <= X) & (inside.max(0) >= X)).all(1)[~positive].any()
    if set(X[positive, 0]) & set(X[~positive, 0]):
        return False
    runs = [label for label, _ in groupby(positive[np.argsort(X[:, 0])])]
    return {"thresholds": runs in ([True], [False], [False, True]), "interval": sum(runs) <= 1}.get(
        name, sum(runs) <= 2
    )


@pytest.mark.parametrize("name", shattering.CLASSES)
def test_labellings_agree_with_the_definition_on_crowded_points(name):
    rng = np.random.default_rng(0)
    for _ in range(12):
        X = rng.integers(0, 4, (rng.integers(1, 6), 2))
        wanted = {signs for signs in product((True, False), repeat=len(X)) if can_make(name, X, np.array(signs))}
        assert set(shattering.shatter((X / 10).tolist(), name).made) == wanted


@pytest.mark.parametrize("name", shattering.CLASSES)
def test_the_growth_function_and_dimension_are_reached_on_a_circle_and_obey_sauer(name):
    chosen = shattering.CLASSES[name]
    for n in range(1, 9):
        circle = [(math.cos(0.1 + 2 * math.pi * k / n), math.sin(0.1 + 2 * math.pi * k / n)) for k in range(n)]
        found = shattering.shatter(circle, name)
        assert found.shattered == (n <= chosen.vc_dimension)
        assert len(found.made) <= shattering.sauer_bound(n, chosen.vc_dimension)
        assert chosen.growth is None or len(found.made) == chosen.growth(n)
    assert len(repr(found)) < 100


def test_thirds_on_a_line_are_in_line():
    assert len(shattering.shatter([(0, 0), (1 / 3, 0.1), (1, 0.3)]).made) == 6


def test_too_many_points_are_refused():
    with pytest.raises(InputError, match="from 1 to 8"):
        shattering.shatter([(k, k) for k in range(9)])


def test_sample_sizes():
    assert pac.unrounded_sample_size(10, 0.05, 0.03, "hoeffding") == pytest.approx(1300.458, abs=1e-3)
    assert pac.sample_size(10, 0.05, 0.03, "one_sided") == math.ceil(math.log(10 / 0.03) / 0.005)
    assert shattering.vc_sample_size(3, 0.1, 0.05) == math.ceil(10 * (4 * math.log2(40) + 24 * math.log2(130)))
    for bound in pac.BOUNDS:
        epsilon = pac.error_bound(50, 400, 0.1, bound)
        assert pac.failure_bound(50, 400, epsilon, bound) == pytest.approx(0.1)
