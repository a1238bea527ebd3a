"""Why a gain is never negative, and when it is 0."""

from dataclasses import replace
from typing import NamedTuple

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.topic import Derivation
from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.impurity import MEASURES
from workedml.models.trees import splits
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.counts import counted
from workedml.topics.trees.result.growth import entropy, grown, require_classification
from workedml.topics.trees.settings import PROBLEM


class FirstSplit(NamedTuple):
    said: str  # Markdown
    classes: tuple[str, ...]
    branches: Floats  # class counts (K, branches)


def first_split(inputs: Inputs) -> FirstSplit:
    """The typed counts, or the split at the root of the grown tree."""
    if inputs[PROBLEM] == "counts":
        tally = counted(inputs)
        if not tally.names:
            raise InputError("The counts hold no split. Add a row for each branch.")
        return FirstSplit(
            "Take the split that you typed.", tally.classes, tally.branches[:, tally.branches.any(axis=0)]
        )
    require_classification(inputs)
    growth = grown(inputs)
    tree = growth.whole
    if tree.root.stopped == "equal rows":
        raise InputError("The rows are equal in every feature, so there is no split to show. Pick other data.")
    if not tree.root.split:
        raise InputError("This tree has no split. Set “Greedy splits” and “Depth limit” to at least 1.")
    said = f"The first split is {text.name(wording.question(tree.features, tree.root.split))}."
    return FirstSplit(said, growth.examples.class_names, tree.training.branch_counts(tree.root.split, tree.rows_at(0)))


def _check(inputs: Inputs) -> tuple[Step, ...]:
    said, _, branches = first_split(inputs)
    rows = []
    for measure in MEASURES:
        impurity = replace(entropy(inputs), name=measure)
        before = float(impurity(branches.sum(axis=1)))
        numbers = (before, splits.remainder(impurity, branches), splits.gain(impurity, branches))
        rows.append([measure, *map(text.cell, numbers)])
    predict = "all predict" if len(set(branches.argmax(axis=0))) == 1 else "do not all predict"
    grid = Grid.of(["impurity", "node", "branches", "gain"], rows)
    return (Step(f"{said} Its branches {predict} the same class.", grid=grid),)


GAIN = Derivation(
    "gain",
    "Why is a gain never negative, and when is it 0?",
    "A node has the class shares $p$ and the impurity $I(p)$. A split sends the share $s_b$ of its rows down "
    "branch $b$, where the class shares are $p_b$. **Claim:** no gain is negative, but under misclassification "
    "a useful split can gain 0.",
    (
        Step("Every row goes down one branch, so the node's shares are the branches' mean.", r"p = \sum_b s_b\, p_b"),
        Step(
            "Entropy, Gini impurity and misclassification error are all concave: the curve never lies below a chord. "
            "That is Jensen's inequality, and the gain is the gap. Under entropy it is the *information gain*.",
            r"\text{gain} = I\Big(\sum_b s_b\, p_b\Big) - \sum_b s_b\, I(p_b) \ge 0",
        ),
        Step("Entropy and Gini are strictly concave, so the gain is 0 only if every branch has the node's own shares."),
        Step(
            "Misclassification error is linear while one class $c$ stays the commonest. If it does so in every "
            "branch, the chord lies on the curve, however pure a branch has become.",
            r"\sum_b s_b\, (1 - p_{b,c}) = 1 - p_c",
        ),
        Step("So trees are usually grown by entropy or Gini, and a gain of 0 is no reason to stop."),
    ),
    _check,
)
