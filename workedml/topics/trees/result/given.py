"""A given tree, and what it predicts for the rows that are typed in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.data.categories import matching
from workedml.data.reader import parse_csv
from workedml.errors import InputError
from workedml.models.trees import given
from workedml.models.trees.features import Features
from workedml.models.trees.given import GivenTree, Outline
from workedml.topics.trees.result.outline import read_bounded, read_outline
from workedml.topics.trees.settings import LEAVES, OUTLINE, ROWS

LABEL = "label"
MOST_ROWS = 20


@dataclass(frozen=True, eq=False)
class Applied(Result):
    outline: Outline
    tree: GivenTree
    numbers: dict[str, float]  # what each prediction and label stands for; empty if they are classes
    rows: pd.DataFrame  # the tree's features, indexed by position in the sheet
    labels: dict[int, str]  # by place in `rows`, of those that have one
    ends: list[int]  # the leaf of each row
    refusal: str = ""  # Markdown: why the typed rows are not used, if so

    @property
    def outcomes(self) -> tuple[str, ...]:
        return _outcomes(self.tree)

    @property
    def predictions(self) -> list[str]:
        return [self.tree.nodes[end].prediction for end in self.ends]

    @property
    def score_name(self) -> str:
        return "mean squared error" if self.numbers else "error rate"

    def losses(self, predictions: Sequence[str]) -> list[float]:
        """Of the labelled rows."""
        if self.numbers:
            return [(self.numbers[label] - self.numbers[predictions[i]]) ** 2 for i, label in self.labels.items()]
        return [float(label != predictions[i]) for i, label in self.labels.items()]

    @property
    def headline(self) -> Headline:
        leaves = len(self.tree.leaves)
        sentence = f"Each of the tree's {leaves} leaves is one region, with one prediction. {self.refusal}".strip()
        if self.ends:
            said = [*map(text.name, self.predictions[:6]), *(["more"] if self.ends[6:] else [])]
            sentence += f" Row by row, it predicts {text.listing(said)}."
        if not self.labels:
            return Headline("Leaves", leaves, str(leaves), sentence)
        score = float(np.mean(self.losses(self.predictions)))
        shown = text.short(score) if self.numbers else text.percent(score)
        return Headline(self.score_name.capitalize(), score, shown, sentence)


@derived
def applied(inputs: Inputs) -> Applied:
    outline = read_outline(inputs[OUTLINE])
    tree = given.build(outline)
    numeric = inputs[LEAVES] == "numbers"
    numbers = {leaf: read_bounded(leaf, "A leaf that holds a number") for leaf in _outcomes(tree) if numeric}
    try:
        rows, labels = _typed_rows(inputs[ROWS], tree)
        numbers |= {label: read_bounded(label, "A label") for label in labels.values() if numeric}
        ends = _ends(tree, rows)
    except InputError as why_not:  # the tree is still worth drawing
        refusal = f"The rows to predict are not used. {text.message(why_not)}"
        return Applied(outline, tree, numbers, pd.DataFrame(columns=list(tree.features.names)), {}, [], refusal)
    return Applied(outline, tree, numbers, rows, labels, ends)


def _outcomes(tree: GivenTree) -> tuple[str, ...]:
    return tuple(sorted({tree.nodes[leaf].prediction for leaf in tree.leaves}))


def _typed_rows(csv: str, tree: GivenTree) -> tuple[pd.DataFrame, dict[int, str]]:
    cells = parse_csv(csv).cells.fillna("").map(str.strip) if csv.strip() else pd.DataFrame()
    cells = cells[(cells != "").any(axis=1)]
    if cells.empty:
        return pd.DataFrame(columns=list(tree.features.names)), {}
    if len(cells) > MOST_ROWS:
        raise InputError(f"There may be {MOST_ROWS} of them. Remove some.")
    rows = pd.DataFrame({name: _column(cells, tree.features, name) for name in tree.features.names}, cells.index)
    column = matching(LABEL, [name for name in cells.columns if not matching(name, tree.features.names)])
    typed = enumerate(cells[column] if column else ())
    return rows, {i: matching(label, _outcomes(tree)) or label for i, label in typed if label not in ("", "?")}


def _column(cells: pd.DataFrame, features: Features, name: str) -> list[str] | list[float]:
    column = matching(name, cells.columns)
    if column is None:
        raise InputError(f"They have no column “{name}”. Add it, or rename one.")
    if categories := features.categories[features.names.index(name)]:
        return [matching(cell, categories) or cell for cell in cells[column]]
    typed = zip(cells.index, cells[column], strict=True)
    return [read_bounded(cell, f"Row {row + 1}, in “{name}”") for row, cell in typed]


def _ends(tree: GivenTree, rows: pd.DataFrame) -> list[int]:
    ends: list[int] = tree.apply(rows).tolist() if len(rows) else []
    for row, end in zip(rows.index, ends, strict=True):
        if split := tree.nodes[end].split:
            name = tree.features.names[split.column]
            raise InputError(f"Row {row + 1} finds no branch for “{rows[name][row]}” in “{name}”. Add that branch.")
    return ends
