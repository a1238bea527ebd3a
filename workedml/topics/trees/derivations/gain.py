"""Why a gain is never negative, and when it is 0."""

from dataclasses import replace

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.topic import Derivation
from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.impurity import MEASURES
from workedml.models.trees import Tree, splits
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.growth import entropy, grown


def first_branches(tree: Tree) -> Floats:
    """Class counts (K, branches) below the root."""
    if tree.root.stopped == "equal rows":
        raise InputError("The rows are equal in every feature, so there is no split to show. Pick other data.")
    if not tree.root.split:
        raise InputError("This tree has no split. Set “Greedy splits” and “Depth limit” to at least 1.")
    return tree.training.branch_counts(tree.root.split, tree.rows_at(0))


def _check(inputs: Inputs) -> tuple[Step, ...]:
    tree = grown(inputs).whole
    branches = first_branches(tree)
    rows = []
    for measure in MEASURES:
        impurity = replace(entropy(inputs), name=measure)
        before = float(impurity(tree.root.counts))
        numbers = (before, splits.remainder(impurity, branches), splits.gain(impurity, branches))
        rows.append([measure, *map(text.cell, numbers)])
    assert tree.root.split
    first = text.name(wording.question(tree.features, tree.root.split))
    labels = {tree.nodes[child].label for child in tree.root.children}
    predict = "all predict the same class" if len(labels) == 1 else "do not all predict the same class"
    grid = Grid.of(["impurity", "node", "branches", "gain"], rows)
    return (Step(f"The first split is {first}. Its branches {predict}.", grid=grid),)


GAIN = Derivation(
    "gain",
    "Why is a gain never negative, and when is it 0?",
    "A node has the class shares $p$ and the impurity $I(p)$. A split sends the share $s_b$ of its rows down "
    "branch $b$, where the class shares are $p_b$. **Claim:** no gain is negative, but under misclassification "
    "a useful split can gain 0.",
    (
        Step("Every row goes down one branch, so the node's shares are the branches' mean.", r"p = \sum_b s_b\, p_b"),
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
    _check,
)
