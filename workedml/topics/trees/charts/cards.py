"""Each kind of tree as a diagram: what its nodes say."""

import numpy as np

from workedml.charts.figure import Figure
from workedml.core import text
from workedml.models.arrays import Floats
from workedml.models.trees import Tree, given
from workedml.models.trees.branching import Branching, Fork
from workedml.models.trees.features import Features
from workedml.models.trees.regression import RegressionTree
from workedml.models.trees.splits import Split
from workedml.topics.trees.charts.diagram import Card, diagram
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.counts import Counted
from workedml.topics.trees.result.given import Applied

LONGEST_WITH_ARROW = 8  # characters of a class's name


def _column(tree: Branching[Fork], place: int) -> str:
    """What a node tests; empty at a leaf."""
    split = tree.nodes[place].split
    return tree.features.names[split.column] if split else ""


def _held(counts: Floats, classes: tuple[str, ...]) -> str:
    return ", ".join(f"{count:,.0f} {label}" for count, label in zip(counts, classes, strict=True))


def tree_figure(
    tree: Tree,
    classes: tuple[str, ...],
    selected: int | None = None,
    query_end: int | None = None,
    height: int = 300,
    numbered: bool = False,
) -> Figure:
    """`numbered`: the nodes that can be studied show their numbers."""
    arrow = "→ " if max(map(len, classes)) <= LONGEST_WITH_ARROW else ""

    def card(place: int) -> Card:
        node, column = tree.nodes[place], _column(tree, place)
        does = f"splits on {column}" if column else f"predicts {classes[node.label]}"
        tip = f"{_held(node.counts, classes)}; impurity {node.impurity:.4g}; {does}"
        below = column or arrow + classes[node.label]
        shares = node.counts / node.counts.sum()
        return Card(wording.counted(node.counts), below, tip, shares, numbered and node.errors > 0)

    return diagram(tree, card, classes, selected, query_end, height)


def regression_figure(tree: RegressionTree, query_end: int | None, height: int) -> Figure:
    def card(place: int) -> Card:
        node = tree.nodes[place]
        size, mean = text.plural(node.size, "row"), text.short(node.mean)
        tip = f"{size}; mean {mean}; sum of squared errors {text.short(node.error)}"
        return Card(mean, _column(tree, place) or size, tip, np.zeros(0))

    return diagram(tree, card, (), None, query_end, height)


def given_figure(use: Applied, query_end: int | None, height: int) -> Figure:
    def card(place: int) -> Card:
        prediction, column = use.tree.nodes[place].prediction, _column(use.tree, place)
        shares = np.array([outcome == prediction for outcome in use.outcomes], dtype=float)
        return Card(column or prediction, "", f"tests {column}" if column else f"predicts {prediction}", shares)

    return diagram(use.tree, card, use.outcomes, query_end, query_end, height)


def _fan(names: tuple[str, ...]) -> given.GivenTree:
    """A root with one branch per name."""
    split = Split(0, groups=tuple((b,) for b in range(len(names)))) if names else None
    root = given.Node(-1, 0, split, range(1, 1 + len(names)))
    return given.GivenTree(Features(("",), (names,)), (root, *(given.Node(0, 1) for _ in names)))


def counts_figure(tally: Counted) -> Figure:
    """It holds only what is given."""
    counts = [tally.node, *tally.branches.T]

    def card(place: int) -> Card:
        shares = counts[place] / max(counts[place].sum(), 1)
        size = text.plural(counts[place].sum(), "row")
        return Card(wording.counted(counts[place]), size, _held(counts[place], tally.classes), shares)

    return diagram(_fan(tally.names), card, tally.classes, height=220)
