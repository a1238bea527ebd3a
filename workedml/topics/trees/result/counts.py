"""One node and one split of it, from their class counts alone."""

from dataclasses import dataclass

import numpy as np

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.data.number import read_number
from workedml.data.reader import parse_csv
from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.impurity import Impurity
from workedml.models.trees import splits
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.growth import measure
from workedml.topics.trees.settings import TALLIES

NODE_NAMES = ("node", "parent", "root", "total")
MOST_CLASSES, MOST_BRANCHES, MOST_COUNTED = 20, 20, 1e12


@dataclass(frozen=True, eq=False)
class Counted(Result):
    impurity: Impurity
    classes: tuple[str, ...]
    node: Floats  # (K,)
    node_row: str  # the name of the sheet's row that holds the node, if any
    names: tuple[str, ...]  # of the branches; none if only the node is given
    branches: Floats  # (K, branches)

    @property
    def headline(self) -> Headline:
        called, before = wording.MEASURES[self.impurity.name], float(self.impurity(self.node))
        if not self.names:
            sentence = f"The node has {text.plural(self.node.sum(), 'row')}. Add its branches to get a split's gain."
            return Headline(called.capitalize(), before, text.short(before), sentence)
        gain, after = splits.gain(self.impurity, self.branches), splits.remainder(self.impurity, self.branches)
        sentence = (
            f"The node's {called} is {text.short(before)}, and its branches average {text.short(after)} "
            "when weighted by their sizes."
        )
        return Headline(wording.gain_name(self.impurity).capitalize(), gain, text.short(gain), sentence)


@derived
def counted(inputs: Inputs) -> Counted:
    classes, rows = _read(inputs[TALLIES])
    node_row = next((name for name in rows if name.casefold() in NODE_NAMES), "")
    if not node_row and len(rows) == 1:
        node_row = next(iter(rows))
    names = tuple(name for name in rows if name != node_row)
    branches = np.array([rows[name] for name in names]).reshape(-1, len(classes)).T
    node = rows[node_row] if node_row else branches.sum(axis=1)
    for label, stated, summed in zip(classes, node, branches.sum(axis=1), strict=True):
        if names and stated != summed:
            raise InputError(
                f"The branches hold {summed:,.0f} of class “{label}”, but “{node_row}” holds {stated:,.0f}. "
                f"Correct a count, add the missing branch, or remove the row “{node_row}”."
            )
    if not node.any():
        raise InputError("Every count is 0. Give some class a count above 0.")
    return Counted(measure(inputs), classes, node, node_row, names, branches)


def _read(csv: str) -> tuple[tuple[str, ...], dict[str, Floats]]:
    """The classes, and the counts of each named row."""
    cells = parse_csv(csv).cells.fillna("")
    classes = tuple(str(name).strip() for name in cells.columns[1:])
    lines = [[cell.strip() for cell in line] for line in cells.to_numpy().tolist() if "".join(line).strip()]
    if len(classes) < 2 or not lines:
        raise InputError("The counts need a column of names, a column for each of two or more classes, and a row.")
    if len(classes) > MOST_CLASSES or len(lines) > MOST_BRANCHES + 1:
        raise InputError(f"There may be {MOST_CLASSES} classes and {MOST_BRANCHES} branches. Merge or remove some.")
    if totals := [label for label in classes if label.casefold() == "total"]:
        raise InputError(f"The column “{totals[0]}” would count as a class. Remove it.")
    rows = {}
    for name, *typed in lines:
        if not name or name in rows:
            raise InputError("Each row of the counts needs a name of its own. Type one in its first cell.")
        rows[name] = np.array([_count(cell, name, label) for cell, label in zip(typed, classes, strict=True)])
    return classes, rows


def _count(cell: str, row: str, label: str) -> float:
    advice = f"The count of “{label}” in “{row}” must be a whole number from 0 to 10¹². Correct it."
    try:
        count = read_number(cell, whole=True)
    except InputError:
        raise InputError(advice) from None
    if not (count.is_integer() and 0 <= count <= MOST_COUNTED):
        raise InputError(advice)
    return count
