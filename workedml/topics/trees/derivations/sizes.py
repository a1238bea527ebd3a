"""How large a tree has to be."""

import math
from functools import partial

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.models.trees.sizes import least_depth
from workedml.topics.trees.derivations.point_sets import line, point_set

_SPLIT = "A split compares one coordinate with a threshold. "


def _check_balanced(inputs: Inputs) -> tuple[Step, ...]:
    points = point_set(inputs, "balanced")
    n, tree = len(points.y), points.tree
    return (
        Step(f"For these {n} points the bound is", rf"\lceil \log_2 {n} \rceil", value=math.ceil(math.log2(n))),
        Step(f"The tree of median splits has depth {tree.depth} and training error {tree.training_error:g}."),
    )


def _check_plus(inputs: Inputs) -> tuple[Step, ...]:
    points = point_set(inputs, "plus")
    least = least_depth(points.X, points.y)
    return (Step(f"A search through every tree on these five points finds none without errors below depth {least}."),)


def _check_chain(name: str, inputs: Inputs) -> tuple[Step, ...]:
    points = point_set(inputs, name)
    splits = text.plural(len(points.tree.inner), "split")
    grows = Step(f"On these {len(points.y)} points the greedy tree makes {splits} before it has no errors.")
    if name == "chain":
        return (grows,)
    right = int((line(inputs, name).predict(points.X) == points.y).sum())
    return grows, Step(f"The linear SVM gets {right} of {len(points.y)} right with one line.")


_LEAVES = Step(
    "A tree starts as one leaf, and each split adds one more.", r"\text{splits} = \text{leaves} - 1 \ge n - 1"
)
SIZES = (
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
