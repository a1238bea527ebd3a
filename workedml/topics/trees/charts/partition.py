"""A classification tree's boxes in the plane, and the gain along a threshold."""

from dataclasses import replace
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from workedml.charts.figure import Columns, Figure, Layer, Value, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.scatter import plane_data, plane_values, point_layer, position, query_layer
from workedml.charts.style import GREEN, GREY, INK, PAPER, RED, expr, readable, zoomed, zoomed_area
from workedml.core.plane import Plane
from workedml.models.trees import Tree
from workedml.topics.trees.charts.regions import MOST_BOXES, corners, leaf_boxes, node_boxes
from workedml.topics.trees.result.trial import Attempt, Focus


def partition_figure(plane: Plane, tree: Tree, height: int = 300) -> Figure:
    """A box is as strongly shaded as its leaf is pure."""
    found = [pair for pair, _ in zip(leaf_boxes(plane, tree), range(MOST_BOXES), strict=False)]
    leaves = [tree.nodes[place] for place, _ in found]
    boxes = corners([box for _, box in found]) | {
        "node": [place + 1 for place, _ in found],
        "label": [plane.examples.class_names[leaf.label] for leaf in leaves],
        "share": [leaf.counts.max() / leaf.counts.sum() for leaf in leaves],
    }
    data = {"boxes": boxes, "points": plane.marks}
    alt_text = "The rows, over the boxes that the tree's splits make."
    return Figure(_partition(False), alt_text, data, plane_values(plane), height=height)


def studied_partition(plane: Plane, here: Focus, height: int) -> Figure:
    """The partition with one node's region framed, and the other rows faint. A point's area shows its count."""
    figure = partition_figure(plane, here.tree, height)
    counts = here.tree.training.weights[plane.shown]
    relative = np.clip(counts / counts.mean(), 0.15, 6)
    points = {**figure.data["points"], "inside": np.isin(plane.shown, here.rows), "count": counts, "area": relative}
    data = {
        **figure.data,
        **plane_data(plane),
        "points": points,
        "region": corners(node_boxes(plane, here.tree, here.place)),
    }
    return replace(figure, spec=_partition(True), data=data, live=("threshold",))


def with_cut(figure: Figure, plane: Plane, column: str, threshold: float, query: pd.DataFrame) -> Figure:
    """`column` is the one whose threshold is on trial, if any."""
    side = "" if not column else "x" if column == plane.x.name else "y" if column == plane.y.name else ""
    x, y = plane.place(query).T if len(query) else np.empty((2, 0))
    on_axes = {"x": x.clip(plane.x.low, plane.x.high), "y": y.clip(plane.y.low, plane.y.high)}
    values = {**figure.values, "cut_side": side, "threshold": threshold}
    return replace(figure, data={**figure.data, "query": on_axes}, values=values)


@cached_spec
def _partition(studied: bool) -> list[Layer]:
    edges = position() | {"x2": alt.X2("x2"), "y2": alt.Y2("y2")}
    tip = "'node ' + datum.node + ' says ' + datum.label + ', as are ' + format(datum.share, '.0%') + ' of its rows'"
    boxes = rows("boxes").mark_rect(
        fill=expr("scale('color', datum.label)"),
        fillOpacity=expr("0.32 * datum.share * datum.share"),
        stroke=GREY,
        strokeWidth=zoomed(1),
        tooltip=expr(tip),
    )
    shaded = boxes.encode(**edges)
    if not studied:
        return [shaded, point_layer("min(point_area, 110)")]
    region, look = rows("region"), {"color": RED, "strokeWidth": zoomed(3), "strokeDash": [7, 4], "clip": True}
    upright = region.transform_filter("cut_side == 'x'").transform_calculate(x="threshold")
    level = region.transform_filter("cut_side == 'y'").transform_calculate(y="threshold")
    counted = "(datum.count == 1 ? '' : '; count ' + datum.count)"
    query = rows("query").encode(**position())
    return [
        shaded,
        point_layer("point_area * 0.8 * datum.area", counted).encode(
            fillOpacity=alt.value(expr("datum.inside ? 1 : 0.3"))
        ),
        query_layer().transform_filter(
            "datum.x != pluck(data('query'), 'x')[0] || datum.y != pluck(data('query'), 'y')[0]"
        ),
        region.mark_rect(filled=False, stroke=INK, strokeWidth=zoomed(2)).encode(**edges),
        upright.mark_rule(**look).encode(**position(), y2=alt.Y2("y2")),
        level.mark_rule(**look).encode(**position(), x2=alt.X2("x2")),
        query.mark_point(size=zoomed_area(380), fill=PAPER, stroke=GREEN, strokeWidth=zoomed(3), opacity=1),
        query.mark_text(text="?", fontWeight="bold", dy=1, tooltip="The row that is followed down the tree"),
    ]


def gain_figure(here: Focus, tried: Attempt, height: int) -> Figure:
    """The gain of every threshold on one column, under the best gain of any column."""
    training, column = here.tree.training, tried.split.column
    cells, best = training.values[column, here.rows], float(here.candidates.gains.max())
    values: dict[str, Value] = {
        **axis_values("x", f"threshold on {training.features.names[column]}", cells.min(), cells.max()),
        **axis_values("y", "gain", 0, 1.5 * best or 1),
        "threshold": float(tried.stops[tried.at]),
        "best": best,
    }
    data: dict[str, Columns] = {"gains": {"x": tried.stops, "y": tried.gains}}
    return Figure(_gain(), "The gain of each threshold at this node.", data, values, ("threshold",), height)


@cached_spec
def _gain() -> list[Layer]:
    place: dict[str, Any] = {
        "x": x_axis(grid=False),
        "y": y_axis(tickCount=3, grid=False),
    }
    gains = rows("gains").encode(**place)
    current = gains.transform_filter("datum.x == threshold")
    tip = expr(f"'gain ' + format(datum.y, '.4~g') + ' at ' + {readable('datum.x', 6)}")
    best = rows("values").transform_calculate(y="best").encode(y=place["y"])
    return [
        best.mark_rule(strokeDash=[2, 3], strokeWidth=1, opacity=0.6, tooltip="The best gain of any split here"),
        gains.mark_line(color=GREY, strokeWidth=zoomed(2), tooltip=tip),
        gains.transform_filter("length(data('gains')) < 25").mark_circle(color=GREY, opacity=1, tooltip=tip),
        current.mark_rule(color=RED, strokeDash=[4, 3], y2=expr("height")),
        current.mark_circle(color=RED, opacity=1, size=zoomed_area(110), tooltip=tip),
        current.mark_text(
            text=expr("format(datum.y, '.3f')"),
            dx=expr("clamp(0, 20 * zoom - scale('x', datum.x), width - scale('x', datum.x))"),
            dy=zoomed(-13),
            fontWeight="bold",
        ),
    ]
