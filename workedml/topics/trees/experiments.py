"""Training and test error of a tree grown on part of the rows, cut back by depth or by pruning."""

from dataclasses import dataclass, replace

import numpy as np

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples, Needs
from workedml.models import trees
from workedml.models.arrays import Floats
from workedml.models.trees import Mask, Tree
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.growth import MOST_WORK, conventions, require_classification
from workedml.topics.trees.settings import DEPTH, PRICE


@dataclass(frozen=True, eq=False)
class HeldOut:
    train: Examples
    test: Examples
    tree: Tree  # grown greedily to the end, on the training rows


@dataclass(frozen=True, eq=False)
class Subtrees:
    """Subtrees of the held-out tree, with their sizes `x` and their errors."""

    axis: str
    x: Floats
    masks: list[Mask]
    training: Floats
    test: Floats


@dataclass(frozen=True, eq=False)
class Sweep:
    subtrees: Subtrees
    at: int  # the place of the one on show
    tree: Tree
    sentence: str


@derived
def held_out(inputs: Inputs) -> HeldOut:
    require_classification(inputs)
    # Rows with counts are repeated first, so that one line's rows can fall on both sides.
    train, test = replace(inputs, topic=replace(inputs.topic, needs=Needs())).train_and_test()
    tree = trees.fit(train.X, train.y, max_depth=DEPTH.high, most_work=MOST_WORK, **conventions(inputs))
    return HeldOut(train, test, tree)


def caption(held: HeldOut) -> str:
    about = (
        f"This is not the tree of Explore: it is grown afresh, by greedy splits alone, on {len(held.train.y):,} rows, "
        f"and tested on {len(held.test.y):,} others. In practice, choose the size on a separate validation set."
    )
    return " ".join([about, *wording.notes(held.tree)])


@derived
def by_depth(inputs: Inputs) -> Sweep:
    subtrees = _at_each_depth(inputs)
    lesson = "A deeper tree never does worse on its own rows, but it may be *overfitting*: fitting their noise."
    return _sweep(held_out(inputs), subtrees, min(inputs[DEPTH], len(subtrees.x) - 1), lesson)


@derived
def by_price(inputs: Inputs) -> Sweep:
    prices = tuple(sorted({*PRICE.stops, inputs[PRICE]}))
    lesson = (
        "In cost-complexity pruning a subtree stays only if it mends more training errors than its extra leaves cost."
    )
    if not inputs[PRICE]:
        lesson = "At a price of 0 nothing is pruned."
    return _sweep(held_out(inputs), _at_each_price(inputs, prices), prices.index(inputs[PRICE]), lesson)


@derived
def _at_each_depth(inputs: Inputs) -> Subtrees:
    held = held_out(inputs)
    depths = range(held.tree.depth + 1)
    return _scored(held, "depth", np.array(depths, dtype=float), list(map(held.tree.within, depths)))


@derived
def _at_each_price(inputs: Inputs, prices: tuple[float, ...]) -> Subtrees:
    held = held_out(inputs)
    masks = [held.tree.worth(price) if price else held.tree.within(held.tree.depth) for price in prices]
    leaves_added = [len(node.children) - 1 for node in held.tree.nodes]
    return _scored(held, "leaves", 1.0 + np.array(masks) @ leaves_added, masks)


def _scored(held: HeldOut, axis: str, x: Floats, masks: list[Mask]) -> Subtrees:
    training, test = (held.tree.subtree_errors(masks, part.X, part.y) for part in (held.train, held.test))
    return Subtrees(axis, x, masks, training, test)


def _sweep(held: HeldOut, subtrees: Subtrees, at: int, lesson: str) -> Sweep:
    tree = held.tree.subtree(subtrees.masks[at])
    best = int(np.lexsort((subtrees.x, subtrees.test.round(12)))[0])
    size = subtrees.x[best]
    where = f"at depth {size:.0f}" if subtrees.axis == "depth" else f"with {text.plural(size, 'leaf', 'leaves')}"
    sentence = (
        f"This tree has {text.plural(len(tree.leaves), 'leaf', 'leaves')} and {text.percent(subtrees.training[at])} "
        f"training error. On this curve the test error is least, {text.percent(subtrees.test[best])}, {where}. {lesson}"
    )
    return Sweep(subtrees, at, tree, sentence)
