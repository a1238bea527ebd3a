from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

from workedml import InputError
from workedml.models.trees import regression


@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, y, counts = rng.integers(0, 30, (80, 3)), rng.normal(size=80), rng.integers(1, 4, 80)
    ours = regression.fit(X, y, counts, max_depth=1 + seed % 4)
    theirs = DecisionTreeRegressor(max_depth=1 + seed % 4, random_state=0).fit(X, y, sample_weight=counts)
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert ours.squared_error == pytest.approx(counts @ (y - theirs.predict(X)) ** 2)


@pytest.mark.parametrize("seed", range(5))
def test_no_grouping_of_categories_beats_the_one_taken(seed):
    rng = np.random.default_rng(seed)
    column, y = np.resize(list("abcde"), 23), rng.normal(size=23)
    sides = [np.isin(column, group) for size in (1, 2) for group in combinations("abcde", size)]
    least = min(side.sum() * y[side].var() + (~side).sum() * y[~side].var() for side in sides)
    assert regression.fit(pd.DataFrame({"c": column}), y, max_depth=1).squared_error == pytest.approx(least)


def test_an_offset_changes_no_split_and_equal_targets_leave_no_error():
    X, y = np.arange(6.0)[:, None], np.array([0.1, 0.1, 0.1, 0.7, 0.7, 0.7])
    for offset in (0, 1.7e12):
        tree = regression.fit(X, y + offset)
        assert (len(tree.leaves), tree.nodes[0].split.threshold, tree.squared_error) == (2, 2.5, 0)
    assert repr(tree).startswith("Regression tree: nodes 3")


def test_the_first_splits_are_those_of_a_smaller_fit():
    rng = np.random.default_rng(0)
    X, y = rng.random((40, 2)), rng.random(40)
    for splits in (0, 1, 4, 9):
        assert (
            regression.fit(X, y).after(splits).predict(X) == regression.fit(X, y, max_splits=splits).predict(X)
        ).all()


@pytest.mark.parametrize("y", [["a", "b"], [1.0], [1.0, np.nan]])
def test_bad_targets_are_refused(y):
    with pytest.raises(InputError, match="one target per row"):
        regression.fit([[1], [2]], y)
