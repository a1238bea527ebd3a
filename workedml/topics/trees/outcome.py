"""The end of the worked solution: later splits, pruning, the leaves, and predictions."""

from collections.abc import Iterator

import pandas as pd

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import MOST_ROWS, Grid, Question, Slip, Step
from workedml.core.text import cell, name
from workedml.data.examples import Examples
from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.trees import Tree
from workedml.topics.trees import wording
from workedml.topics.trees.result import fitted, grown, queries
from workedml.topics.trees.settings import PRICE

MOST_PREDICTIONS = 5


def tallies(counts: Floats) -> list[str]:
    return [f"{count:,.0f}" for count in counts]


def tasks(inputs: Inputs) -> list[str]:
    """The sentences of the statement that ask for these steps."""
    rows = [text.row(row) for row in _to_predict(inputs).head(MOST_PREDICTIONS).to_numpy(dtype=object)]
    prune = f"Then prune to the smallest subtree with the least training errors + {cell(inputs[PRICE])} × leaves."
    return [prune] * (inputs[PRICE] > 0) + ([f"Predict {text.listing(rows)}."] if rows else [])


def _to_predict(inputs: Inputs) -> pd.DataFrame:
    try:
        return queries(inputs)
    except InputError:  # Explore, where the row is typed, says what is wrong with it
        return inputs.examples().unlabelled


def steps(inputs: Inputs, splits_done: int) -> Iterator[Step]:
    (examples, whole), (_, tree) = grown(inputs), fitted(inputs)
    if later := whole.inner[splits_done:]:
        rows = (
            [wording.route(whole, place), name(wording.question(whole.features, split)), cell(whole.nodes[place].gain)]
            for place in later
            if (split := whole.nodes[place].split)
        )
        grid = Grid.of(["node", "split", "gain"], rows, len(later))
        yield Step("The other splits go the same way.", grid=grid, heading="Later splits")
    if inputs[PRICE]:
        yield _pruning(whole, tree, inputs[PRICE])
    yield _leaves(examples, tree)
    yield from _predictions(examples, tree, _to_predict(inputs))


def _errors(tree: Tree) -> float:
    return sum(tree.nodes[leaf].errors for leaf in tree.leaves)


def _pruning(whole: Tree, pruned: Tree, price: float) -> Step:
    rows = [
        [title, f"{_errors(tree):,.0f}", f"{len(tree.leaves):,}", cell(_errors(tree) + price * len(tree.leaves))]
        for title, tree in (("as grown", whole), ("pruned", pruned))
    ]
    return Step(
        "From the bottom up, turn a node into a leaf if that costs no more than keeping the best subtree below it.",
        rf"\text{{cost}} = \text{{errors}} + {text.number(price)} \cdot \text{{leaves}}",
        grid=Grid.of(["tree", "errors", "leaves", "cost"], rows),
        heading="Pruning",
    )


def _leaves(examples: Examples, tree: Tree) -> Step:
    names, leaves = examples.class_names, [(place, tree.nodes[place]) for place in tree.leaves[:MOST_ROWS]]
    rows = [
        [wording.route(tree, place), *tallies(leaf.counts), name(names[leaf.label]), wording.STOPS[leaf.stopped]]
        for place, leaf in leaves
    ]
    return Step(
        " ".join([*wording.notes(tree), "A leaf is wrong on the rows outside its commonest class."]),
        r"\text{training error}",
        rf"\frac{{{_errors(tree):.0f}}}{{{tree.root.counts.sum():.0f}}}" if _errors(tree) else "",
        tree.training_error,
        Grid.of(["leaf", *map(name, names), "predicts", "why it is a leaf"], rows, len(tree.leaves)),
        heading="The finished tree",
        key="error",
        question=Question(
            "The share of the training rows that the finished tree gets wrong",
            hint="In each leaf, count the rows that are not of its commonest class.",
            slips=(Slip("accuracy for error", 1 - tree.training_error, "That is the share that it gets right."),),
        ),
    )


def _predictions(examples: Examples, tree: Tree, rows: pd.DataFrame) -> Iterator[Step]:
    for i, end in enumerate(tree.apply(rows.head(MOST_PREDICTIONS)) if len(rows) else ()):
        yield Step(
            wording.journey(tree, rows.iloc[[i]], end),
            value=examples.class_names[tree.nodes[end].label],
            heading="" if i else "Predictions",
            key=f"prediction{i + 1}",
            question=Question(
                f"The prediction for {text.row(rows.iloc[i])}",
                hint="Start at the root, and follow the branch that fits the row until you reach a leaf.",
                options=examples.class_names,
            ),
        )
