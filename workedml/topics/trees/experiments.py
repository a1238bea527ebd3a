"""Training and test error of the greedy tree, cut back by depth or by pruning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.trees import Mask, Tree
from workedml.topics.trees import wording
from workedml.topics.trees.result import fully_grown
from workedml.topics.trees.settings import DEPTH, PRICE


@dataclass(frozen=True, eq=False)
class Sweep:
    """Subtrees of one tree. `at` is the place of the one on show."""

    axis: str
    x: Floats
    training: Floats
    test: Floats
    at: int
    tree: Tree
    train: Examples
    sentence: str
    caption: str


def by_depth(inputs: Inputs) -> Sweep:
    tree = fully_grown(inputs)[2]
    depths = np.arange(tree.depth + 1.0)
    masks = inputs.remember(_cut_at_each_depth, tree)
    lesson = "A deeper tree never does worse on its own rows, but it may be fitting their noise."
    return _sweep(inputs, "depth", depths, masks, min(inputs[DEPTH], tree.depth), lesson)


def by_price(inputs: Inputs) -> Sweep:
    prices = tuple(sorted({*PRICE.stops, inputs[PRICE]}))
    masks = inputs.remember(_cut_at_each_price, fully_grown(inputs)[2], prices)
    leaves = inputs.remember(_leaves, fully_grown(inputs)[2], masks)
    lesson = "A subtree stays only if it mends more training errors than its extra leaves cost."
    return _sweep(inputs, "leaves", leaves, masks, prices.index(inputs[PRICE]), lesson)


def _cut_at_each_depth(tree: Tree) -> tuple[Mask, ...]:
    return tuple(tree.within(depth) for depth in range(tree.depth + 1))


def _cut_at_each_price(tree: Tree, prices: Sequence[float]) -> tuple[Mask, ...]:
    return tuple(tree.worth(price) if price else tree.within(tree.depth) for price in prices)


def _leaves(tree: Tree, masks: Sequence[Mask]) -> Floats:
    return np.asarray(1.0 + np.array(masks) @ [len(node.children) - 1 for node in tree.nodes])


def _sweep(inputs: Inputs, axis: str, x: Floats, masks: Sequence[Mask], at: int, lesson: str) -> Sweep:
    train, test, whole = fully_grown(inputs)
    training, testing = (inputs.remember(Tree.subtree_errors, whole, masks, p.X, p.y) for p in (train, test))
    tree, best = inputs.remember(Tree.subtree, whole, masks[at]), int(np.lexsort((x, testing.round(12)))[0])
    where = f"at depth {x[best]:.0f}" if axis == "depth" else f"with {text.plural(x[best], 'leaf', 'leaves')}"
    sentence = (
        f"This tree has {text.plural(len(tree.leaves), 'leaf', 'leaves')} and {text.percent(training[at])} training "
        f"error. The test error is least, {text.percent(testing[best])}, {where}. {lesson}"
    )
    caption = (
        f"Grown greedily on {len(train.y):,} rows and tested on {len(test.y):,} others. "
        "In practice, choose the size on a third set of rows, not on the test rows."
    )
    return Sweep(axis, x, training, testing, at, tree, train, sentence, " ".join([caption, *wording.notes(whole)]))
