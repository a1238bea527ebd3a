"""Impurity against the share of one class: the three measures together, and a split's chord under one."""

from dataclasses import replace

import numpy as np

from workedml.charts.figure import Columns, Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.legends import line_look
from workedml.charts.style import BLUE, INK, ORANGE, RED, expr, zoomed, zoomed_area
from workedml.models.arrays import Floats
from workedml.models.impurity import Impurity
from workedml.models.trees import splits
from workedml.topics.trees.result.counts import Counted
from workedml.topics.trees.result.wording import MEASURES


def curves_figure(tally: Counted, entropy: Impurity) -> Figure:
    """With two classes, the node and its branches are marked on the curve in use, and the gain is the gap."""
    p = np.linspace(0, 1, 101)
    heights = [replace(entropy, name=measure)(np.array([p, 1 - p])) for measure in MEASURES]
    marked = len(tally.classes) == 2
    filled = np.flatnonzero(tally.branches.sum(axis=0) if marked else [])
    branches = tally.branches[:, filled]
    shares = branches[0] / branches.sum(axis=0)
    node = {"x": tally.node[0] / tally.node.sum(), "y": float(tally.impurity(tally.node))}
    node["y2"] = splits.remainder(tally.impurity, branches) if len(filled) else node["y"]
    data: dict[str, Columns] = {
        "curves": {
            "name": np.repeat(list(MEASURES.values()), len(p)),
            "x": np.tile(p, 3),
            "y": np.concatenate(heights),
        },
        "branches": {"x": shares, "y": tally.impurity(branches), "name": [tally.names[b] for b in filled]},
        "node": {field: [value] if marked else [] for field, value in node.items()},
    }
    across = f"share p of class {tally.classes[0]}" if marked else "share p of one of two classes"
    values = axis_values("x", across, 0, 1) | axis_values("y", "impurity", 0, 1.12 * np.max(heights))
    values["series"] = tuple(MEASURES.values())
    return Figure(_curves(), "Three measures of impurity against the share of one class.", data, values, height=400)


@cached_spec
def _curves() -> list[Layer]:
    curves, branches, node = (
        rows(name).encode(x_axis(grid=False), y_axis()) for name in ("curves", "branches", "node")
    )
    tip = expr("'share ' + format(datum.x, '.3f') + ', impurity ' + format(datum.y, '.3f')")
    label = {"dy": zoomed(-15), "fontWeight": "bold", "limit": zoomed(110)}
    return [
        curves.mark_line(tooltip=tip).encode(**line_look()),
        branches.transform_filter("length(data('branches')) == 2").mark_line(color=INK, strokeWidth=zoomed(1)),
        node.mark_rule(color=RED, strokeWidth=zoomed(4), tooltip="The gain").encode(y2="y2"),
        branches.mark_square(color=INK, opacity=1, size=zoomed_area(110), tooltip=tip),
        branches.mark_text(text=expr("datum.name"), align=expr("datum.x < 0.5 ? 'right' : 'left'"), **label),
        node.mark_circle(color=INK, opacity=1, size=zoomed_area(130), tooltip=tip),
        node.mark_text(text="node", **label),
    ]


def chord_figure(impurity: Impurity, branches: Floats, k: int, label: str) -> Figure:
    """Impurity against the share of class `k`, for a split with these class counts (K, branches)."""
    two = np.array([branches[k], branches.sum(axis=0) - branches[k]])
    p, total = np.linspace(0, 1, 101), two.sum(axis=1)
    curve, order = impurity(np.array([p, 1 - p])), np.argsort(two[0] / two.sum(axis=0))
    data: dict[str, Columns] = {
        "curve": {"x": p, "y": curve},
        "branches": {"x": (two[0] / two.sum(axis=0))[order], "y": impurity(two)[order]},
        "gap": {
            "x": [total[0] / total.sum()],
            "y": [float(impurity(total))],
            "y2": [float(impurity.weighted(two, total.sum()).sum())],
        },
    }
    values = axis_values("x", f"share of class {label}", 0, 1) | axis_values("y", impurity.name, 0, 1.2 * curve.max())
    return Figure(_chord(), "An impurity curve, with the chord between a split's branches.", data, values, height=215)


@cached_spec
def _chord() -> list[Layer]:
    curve, branches, gap = (rows(name).encode(x_axis(grid=False), y_axis()) for name in ("curve", "branches", "gap"))
    tip = expr("'share ' + format(datum.x, '.3f') + ', impurity ' + format(datum.y, '.3f')")
    gain = "'gain ' + format(max(0, datum.y - datum.y2), '.3f')"
    return [
        curve.mark_line(color=BLUE, tooltip=tip),
        branches.transform_filter("length(data('branches')) == 2").mark_line(color=ORANGE, strokeDash=[6, 4]),
        branches.mark_square(color=ORANGE, opacity=1, size=zoomed_area(110), tooltip=tip),
        gap.mark_rule(color=RED, strokeWidth=zoomed(3)).encode(y2="y2"),
        gap.mark_circle(color=INK, opacity=1, size=zoomed_area(70), tooltip=tip),
        rows("gap").mark_text(text=expr(gain), x=6, y=zoomed(10), align="left", fontWeight="bold", color=RED),
    ]
