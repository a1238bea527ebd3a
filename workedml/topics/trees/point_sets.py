"""The made-up sets of points that the derivations argue about, each with its tree."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.core.plane import Axis, Plane
from workedml.data.examples import Examples
from workedml.models import tree_limits, trees
from workedml.models.arrays import Floats, Ints
from workedml.topics.trees.settings import POINTS

if TYPE_CHECKING:
    from workedml.models.svm import SVM

SIZED = ("balanced", "chain", "diagonal")  # the sets that take any n
NAMES = (*SIZED, "plus")


@dataclass(frozen=True, eq=False)
class PointSet:
    X: Floats
    y: Ints
    tree: trees.Tree
    plane: Plane

    def line(self) -> "SVM":
        """The linear SVM with a hard margin."""
        from workedml.models import svm

        return svm.fit(self.X, self.y, C=float("inf"))


def on_show(inputs: Inputs) -> str:
    """The name of the set that the page is showing instead of a table, if any."""
    return inputs[common.PART] if inputs[common.VIEW] == "why" and inputs[common.PART] in NAMES else ""


def point_set(inputs: Inputs, name: str) -> PointSet:
    return inputs.remember(_point_set, name, inputs[POINTS], inputs[common.SEED])


def _point_set(name: str, n: int, seed: int) -> PointSet:
    X, y = {
        "balanced": tree_limits.scattered(n, seed),
        "plus": tree_limits.plus_shape(),
        "chain": tree_limits.on_a_line(n),
        "diagonal": tree_limits.about_the_diagonal(n),
    }[name]
    rows = pd.DataFrame(X, columns=["x1", "x2"])
    plane = Plane(Examples(rows, y, None, rows.head(0), "y", {}, ()), Axis("x1", 0, 1), Axis("x2", 0, 1), 2)
    return PointSet(X, y, tree_limits.median_tree(X, y) if name == "balanced" else trees.fit(X, y), plane)
