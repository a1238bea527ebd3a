"""The boxes that a tree cuts a picture into."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from workedml.core.plane import Axis, Plane
from workedml.models.trees.branching import Branching, Fork
from workedml.models.trees.features import UNSEEN
from workedml.models.trees.splits import Split

MOST_BOXES = 1_500

Spans = list[tuple[float, float]]  # along one axis; categories may leave gaps
Region = tuple[Spans, Spans]
Box = tuple[float, float, float, float]  # left, right, bottom, top


def leaf_boxes(plane: Plane, tree: Branching[Fork]) -> Iterator[tuple[int, Box]]:
    """Each box with the node that labels it. Features that are not drawn keep the plane's held values."""
    held = tree.features.encode(plane.rows_at(np.zeros(1), np.zeros(1)))[:, 0] if plane.held else np.empty(0)
    waiting = [(0, _whole(plane))]
    while waiting:
        place, region = waiting.pop()
        node = tree.nodes[place]
        if node.split is None:
            yield from ((place, box) for box in _boxes(region))
            continue
        parts = _divided(plane, tree, node.split, region) or {
            int(node.split.branch(held[[node.split.column]])[0]): region
        }
        yield from ((place, box) for box in _boxes(parts.pop(UNSEEN, ([], []))))
        waiting += [(node.children[branch], part) for branch, part in parts.items()]


def node_boxes(plane: Plane, tree: Branching[Fork], place: int) -> list[Box]:
    """Where a node's rows can lie, whatever their other features."""
    region = _whole(plane)
    for above, branch in zip(tree.lineage(place), tree.path(place), strict=False):
        if split := tree.nodes[above].split:
            region = _divided(plane, tree, split, region).get(branch, region)
    return _boxes(region)


def corners(boxes: Sequence[Box]) -> dict[str, Any]:
    return dict(zip(("x", "x2", "y", "y2"), np.array(boxes, dtype=float).reshape(-1, 4).T, strict=True))


def _whole(plane: Plane) -> Region:
    return [(plane.x.low, plane.x.high)], [(plane.y.low, plane.y.high)]


def _boxes(region: Region) -> list[Box]:
    return [(*across, *up) for across, up in product(*region)]


def _divided(plane: Plane, tree: Branching[Fork], split: Split, region: Region) -> dict[int, Region]:
    """By branch; empty if the split's column is not drawn."""
    name, (across, up) = tree.features.names[split.column], region
    if name == plane.x.name:
        return {branch: (spans, up) for branch, spans in _cut(plane.x, tree, split, across).items()}
    if name == plane.y.name:
        return {branch: (across, spans) for branch, spans in _cut(plane.y, tree, split, up).items()}
    return {}


def _cut(axis: Axis, tree: Branching[Fork], split: Split, spans: Spans) -> dict[int, Spans]:
    if not split.groups:
        ((low, high),) = spans
        cut = min(max(split.threshold, low), high)  # a given tree may ask what an earlier test has settled
        return {0: [(low, cut)], 1: [(cut, high)]}
    names = tree.features.categories[split.column]
    branches = {names[code]: branch for branch, group in enumerate(split.groups) for code in group}
    parts: dict[int, Spans] = {}
    for low, high in spans:
        for cell in range(round(low + 0.5), round(high + 0.5)):
            part = parts.setdefault(branches.get(axis.categories[cell], UNSEEN), [])
            joins = bool(part) and part[-1][1] == cell - 0.5
            part.append((part.pop()[0] if joins else cell - 0.5, cell + 0.5))
    return parts
