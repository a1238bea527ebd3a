"""What gain measures, and how large a tree has to be."""

import math
from dataclasses import replace
from functools import partial

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.topic import Derivation
from workedml.errors import InputError
from workedml.models import tree_limits
from workedml.models.arrays import Floats
from workedml.models.impurity import MEASURES
from workedml.models.trees import Tree
from workedml.topics.trees import wording
from workedml.topics.trees.point_sets import point_set
from workedml.topics.trees.result import grown

_SPLIT = "A split compares one coordinate with a threshold. "


def first_branches(tree: Tree) -> Floats:
    """Class counts (K, branches) below the root."""
    if not tree.root.split:
        raise InputError("This tree has no split. Allow at least one, on a table with a feature that varies.")
    return tree.training.branch_counts(tree.root.split, tree.rows_at(0))


def _check_gain(inputs: Inputs) -> tuple[Step, ...]:
    _, tree = grown(inputs)
    counts, rows = first_branches(tree), []
    for measure in MEASURES:
        training = replace(tree.training, impurity=replace(tree.training.impurity, name=measure))
        numbers = (float(training.impurity(tree.root.counts)), training.remainder(counts), training.gain(counts))
        rows.append([measure, *map(text.cell, numbers)])
    same = len({tree.nodes[child].label for child in tree.root.children}) == 1
    assert tree.root.split
    return (
        Step(
            f"The first split is {text.name(wording.question(tree.features, tree.root.split))}. "
            + (
                "Its branches all have the same commonest class." if same else "Its branches predict different classes."
            ),
            grid=Grid.of(["impurity", "node", "branches", "gain"], rows),
        ),
    )


def _check_balanced(inputs: Inputs) -> tuple[Step, ...]:
    points = point_set(inputs, "balanced")
    n, tree = len(points.y), points.tree
    return (
        Step(f"For these {n} points the bound is", rf"\lceil \log_2 {n} \rceil", value=math.ceil(math.log2(n))),
        Step(f"The tree of median splits has depth {tree.depth} and training error {tree.training_error:g}."),
    )


def _check_plus(inputs: Inputs) -> tuple[Step, ...]:
    points = point_set(inputs, "plus")
    least = tree_limits.least_depth(points.X, points.y)
    return (Step(f"A search through every tree on these five points finds none without errors below depth {least}."),)


def _check_chain(name: str, inputs: Inputs) -> tuple[Step, ...]:
    points = point_set(inputs, name)
    splits = text.plural(len(points.tree.inner), "split")
    grows = Step(f"On these {len(points.y)} points the greedy tree makes {splits} before it has no errors.")
    if name == "chain":
        return (grows,)
    right = int((points.line().predict(points.X) == points.y).sum())
    return grows, Step(f"The linear SVM gets {right} of {len(points.y)} right with one line.")


_LEAVES = Step(
    "A tree starts as one leaf, and each split adds one more.", r"\text{splits} = \text{leaves} - 1 \ge n - 1"
)
DERIVATIONS = (
    Derivation(
        "gain",
        "Why is a gain never negative, and when is it 0?",
        "A node has the class shares $p$ and the impurity $I(p)$. A split sends the share $s_b$ of its rows down "
        "branch $b$, where the class shares are $p_b$. **Claim:** no gain is negative, but under misclassification "
        "a useful split can gain 0.",
        (
            Step(
                "Every row goes down one branch, so the node's shares are the branches' mean.", r"p = \sum_b s_b\, p_b"
            ),
            Step(
                "All three impurities are concave: the curve never lies below a chord. The gain is the gap.",
                r"\text{gain} = I\Big(\sum_b s_b\, p_b\Big) - \sum_b s_b\, I(p_b) \ge 0",
            ),
            Step("Entropy and Gini bend everywhere. The gap closes only if every branch has the node's own shares."),
            Step(
                "Misclassification is straight while one class $c$ stays the commonest. If it does so in every "
                "branch, the chord lies on the curve, however pure a branch has become.",
                r"\sum_b s_b\, (1 - p_{b,c}) = 1 - p_c",
            ),
            Step("So trees are usually grown by entropy or Gini, and a gain of 0 is no reason to stop."),
        ),
        _check_gain,
    ),
    Derivation(
        "balanced",
        "How deep must a tree be to fit any labels?",
        "Take $n$ points in the unit square, no two with a coordinate in common, and label them in any way. "
        + _SPLIT
        + r"**Claim:** some tree of depth at most $\lceil \log_2 n \rceil$ gets every label right. "
        r"The brackets $\lceil\ \rceil$ round up.",
        (
            Step(
                "Sort a node's $m$ points by one coordinate. No two are equal, so a threshold fits at the median.",
                r"\text{points in a branch} \le \lceil m / 2 \rceil",
            ),
            Step(
                "Do the same in each branch. The count halves with each level.",
                r"\text{points in a node at depth } h \le \lceil n / 2^h \rceil",
            ),
            Step("That is 1 as soon as $2^h \\ge n$.", r"h = \lceil \log_2 n \rceil"),
            Step("Give each leaf the label of its one point. A node of one class may stop sooner."),
            Step("The splits never looked at the labels. Such a tree memorises, and says little about new points."),
        ),
        _check_balanced,
    ),
    Derivation(
        "plus",
        "What if points share a coordinate?",
        "Five points form a plus sign, and the centre's label differs from that of the four arms. "
        + _SPLIT
        + r"**Claim:** a tree without errors needs depth 4, although $\lceil \log_2 5 \rceil = 3$.",
        (
            Step("The centre's leaf may hold no arm, so the splits on the centre's path must cut off all four."),
            Step(
                "The upper and lower arms have the centre's $x_1$. A threshold on $x_1$ therefore cuts off only the "
                "left arm or the right one. Likewise a threshold on $x_2$ cuts off only one arm."
            ),
            Step("Four arms take four splits on one path. No threshold can halve these points.", r"\text{depth} \ge 4"),
        ),
        _check_plus,
    ),
    Derivation(
        "chain",
        "Can n points need n − 1 splits?",
        "Put $n$ points along a horizontal line, with labels that alternate. "
        + _SPLIT
        + "**Claim:** every tree without errors has at least $n - 1$ splits.",
        (
            Step("A leaf is a box with sides along the axes. If it holds two points, it holds all between them."),
            Step("It then holds two neighbours. Their labels differ, so it gets one of them wrong."),
            Step("A tree without errors therefore has a leaf for each point.", r"\text{leaves} \ge n"),
            _LEAVES,
        ),
        partial(_check_chain, "chain"),
    ),
    Derivation(
        "diagonal",
        "Can one line do what takes a tree n − 1 splits?",
        r"Point $i = 1, \ldots, n$ has the label $y_i = (-1)^i$ and lies at $(t_i - y_i \delta,\ t_i + y_i \delta)$, "
        r"where $t_i = (i - \tfrac12)/n$ and $\delta = 1/(4n)$. "
        + _SPLIT
        + "**Claim:** one line separates the classes, but a tree needs $n - 1$ splits.",
        (
            Step("The sign of one linear function gives every label.", r"x_2 - x_1 = 2\delta\, y_i"),
            Step(
                "From one point to the next, both coordinates rise by at least",
                r"\frac1n - 2\delta = \frac{1}{2n} > 0",
            ),
            Step(
                "A leaf is a box with sides along the axes. If it holds two points it holds all between them, and "
                "so two neighbours with different labels. Each point needs a leaf of its own.",
                r"\text{leaves} \ge n",
            ),
            _LEAVES,
        ),
        partial(_check_chain, "diagonal"),
    ),
)
