"""The made-up sets of points that the derivations argue about, each with its tree."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from workedml.core import common
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import Axis, Plane
from workedml.data.examples import Examples
from workedml.models import trees
from workedml.models.arrays import Floats, Ints
from workedml.models.trees import sizes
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


def on_show(inputs: Inputs) -> str:
    """The name of the set that the page is showing instead of a table, if any."""
    return inputs[common.PART] if inputs[common.VIEW] == "why" and inputs[common.PART] in NAMES else ""


@derived
def point_set(inputs: Inputs, name: str) -> PointSet:
    X, y = _points(inputs, name)
    rows = pd.DataFrame(X, columns=["x1", "x2"])
    plane = Plane(Examples(rows, y, None, rows.head(0), "y", {}, ()), Axis("x1", 0, 1), Axis("x2", 0, 1), 2)
    return PointSet(X, y, sizes.median_tree(X, y) if name == "balanced" else trees.fit(X, y), plane)


@derived
def line(inputs: Inputs, name: str) -> "SVM":
    """The linear SVM with a hard margin."""
    from workedml.models import svm

    points = point_set(inputs, name)
    return svm.fit(points.X, points.y, C=float("inf"))


def _points(inputs: Inputs, name: str) -> sizes.Points:
    if name == "balanced":
        return sizes.scattered(inputs[POINTS], inputs[common.SEED])
    if name == "chain":
        return sizes.on_a_line(inputs[POINTS])
    if name == "diagonal":
        return sizes.about_the_diagonal(inputs[POINTS])
    return sizes.plus_shape()
