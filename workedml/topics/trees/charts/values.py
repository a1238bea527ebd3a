"""The regions of a given tree or a regression tree, each with its prediction written on it."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from workedml.charts.figure import Columns, Figure, Layer, Value, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.style import BLUE, COLOURS, GREY, INK, ORANGE, PAPER, expr, zoomed, zoomed_area
from workedml.core import text
from workedml.core.plane import Axis, Plane
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.trees.regression import RegressionTree
from workedml.topics.trees.charts.regions import MOST_BOXES, corners, leaf_boxes
from workedml.topics.trees.result.given import Applied
from workedml.topics.trees.result.regression import Regressed

HEIGHT = 420
MOST_MARKED = 25  # rows to predict


def given_plane(use: Applied) -> Plane:
    """The first two features. Any others are held as in the first row, or else at their first value in the tree."""
    tree, features = use.tree, use.tree.features
    splits = [node.split for node in tree.nodes if node.split]
    axes, held = [], {}
    for column, (name, categories) in enumerate(zip(features.names, features.categories, strict=True)):
        values: list[Any] = list(categories) or [split.threshold for split in splits if split.column == column]
        held[name] = [use.rows[name].iloc[0] if use.ends else values[0]]
        if not categories:  # only the ends, so that the margins are wide however many rows there are
            values = [min([*values, *use.rows[name]]), max([*values, *use.rows[name]])]
        axes.append(Axis.over(pd.Series(values, name=name)))
    row = pd.DataFrame(held)
    x, y = [*axes, Axis("", -0.5, 0.5)][:2]
    return Plane(Examples(row, np.zeros(1), None, row.head(0), "", {}, ()), x, y, len(axes))


def given_regions(use: Applied) -> Figure:
    plane = given_plane(use)
    found = list(leaf_boxes(plane, use.tree))
    said = [use.tree.nodes[place].prediction for place, _ in found]
    boxes = corners([box for _, box in found]) | {
        "text": said,
        "fill": [COLOURS[use.outcomes.index(leaf) % len(COLOURS)] if leaf else GREY for leaf in said],
        "strength": [0.28 if leaf else 0.0 for leaf in said],
    }
    numbers = use.rows.index.to_numpy(dtype=int) + 1
    x, y = plane.place(use.rows).T if use.ends else np.empty((2, 0))
    tips = [f"row {number}: predicted {leaf}" for number, leaf in zip(numbers, use.predictions, strict=True)]
    marks = {"x": x, "y": y, "row": numbers, "text": list(map(str, numbers)), "tip": tips}
    data: dict[str, Columns] = {"boxes": boxes, "marks": marks}
    return Figure(
        _regions(False),
        "The regions of the tree's leaves.",
        data,
        _axes(plane.x, plane.y) | {"written": 1},
        height=HEIGHT,
    )


def regression_regions(plane: Plane, fit: Regressed, tree: RegressionTree | None, finished: bool = True) -> Figure:
    """On one feature, the target against it, under the tree's steps. On two, boxes shaded by their means.

    Without a `tree`, only what is given. Until it is `finished`, no mean is written and no row is predicted.
    """
    y, numbers = fit.examples.y[plane.shown].astype(float), fit.examples.numbers[plane.shown]
    found = list(islice(leaf_boxes(plane, tree), MOST_BOXES)) if tree else []
    means = np.array([fit.tree.nodes[place].mean for place, _ in found])
    boxes = corners([box for _, box in found]) | {"text": list(map(text.short, means))}
    tips = [f"row {number}: {fit.examples.target} = {text.plain(at)}" for number, at in zip(numbers, y, strict=True)]
    points = {"x": plane.points[:, 0], "y": plane.points[:, 1], "row": numbers, "tip": tips}
    asked = fit.queries.rows.head(MOST_MARKED if finished else 0)
    at = plane.place(asked) if len(asked) else np.empty((0, 2))
    marks = {"x": at[:, 0], "y": at[:, 1], "text": ["?"] * len(at), "tip": ["A row to predict"] * len(at)}
    look: dict[str, Value] = {"area": float(np.clip(5000 / len(y), 22, 130))}
    look["written"] = float(finished)
    if plane.y.name:
        low, high = fit.examples.y.min(), fit.examples.y.max()
        boxes |= {"fill": [BLUE] * len(found), "strength": 0.04 + 0.6 * _scaled(means, low, high)}
        data = {"boxes": boxes, "points": points | {"strength": _scaled(y, low, high)}, "marks": marks}
        alt_text = "The rows over the tree's boxes, both shaded by their values."
        return Figure(_regions(True), alt_text, data, _axes(plane.x, plane.y) | look, height=HEIGHT)
    up = Axis.over(pd.Series(fit.examples.y, name=fit.examples.target))
    points |= {"y": y, "y2": tree.predict(fit.examples.X.iloc[plane.shown]) if tree else y}
    marks["y"] = tree.predict(asked) if tree and len(asked) else np.full(len(at), up.low)
    data = {"boxes": boxes | {"y": means}, "points": points, "marks": marks}
    alt_text = "The target against the feature, with the tree's prediction as level steps."
    return Figure(_steps(), alt_text, data, _axes(plane.x, up) | look, height=HEIGHT)


def _scaled(values: Floats, low: float, high: float) -> Floats:
    return (values - low) / ((high - low) or 1.0)


def _axes(x: Axis, y: Axis) -> dict[str, Value]:
    """Not `plane_values`, which would offer to draw points of a class."""
    names: Mapping[str, Value] = {"x_names": x.categories, "y_names": y.categories if y.name else (" ",)}
    return {**axis_values("x", x.name, x.low, x.high), **axis_values("y", y.name, y.low, y.high), **names}


def _place(y: str = "y") -> dict[str, Any]:
    def ticks(side: str) -> dict[str, Any]:
        named = f"length({side}_names)"
        label = f"{named} ? {side}_names[datum.value] || '' : datum.label"
        return {"grid": False, "tickCount": expr(f"{named} || 6"), "labelExpr": label}

    return {"x": x_axis(**ticks("x")), "y": y_axis(y, **ticks("y"))}


_HAS_A_LABEL = "written && scale('x', datum.x2) - scale('x', datum.x) > (8 * length(datum.text) + 8) * zoom"


def _mark_layers() -> list[Layer]:
    """The rows to predict, each a disc with its name in it."""
    marks = rows("marks").transform_filter("inrange(datum.x, [x_low, x_high]) && inrange(datum.y, [y_low, y_high])")
    tip = expr("datum.tip")
    return [
        marks.mark_point(size=zoomed_area(380), fill=PAPER, stroke=INK, opacity=1, tooltip=tip).encode(**_place()),
        marks.mark_text(text=expr("datum.text"), fontWeight="bold", dy=1, tooltip=tip).encode(**_place()),
    ]


@cached_spec
def _regions(with_points: bool) -> list[Layer]:
    boxes = rows("boxes").mark_rect(
        fill=expr("datum.fill"),
        fillOpacity=expr("datum.strength"),
        stroke=GREY,
        strokeWidth=zoomed(1.2),
        tooltip=expr("datum.text ? 'predicts ' + datum.text : 'no branch leads here'"),
    )
    roomy = rows("boxes").transform_filter(f"{_HAS_A_LABEL} && scale('y', datum.y) - scale('y', datum.y2) > 22 * zoom")
    names = roomy.mark_text(text=expr("datum.text"), align="left", baseline="top", dx=5, dy=5, fontWeight="bold")
    points = rows("points").mark_point(
        size=expr("area * zoom * zoom"),
        fill=BLUE,
        fillOpacity=expr("datum.strength"),
        stroke=INK,
        strokeWidth=0.8,
        opacity=1,
        tooltip=expr("datum.tip"),
    )
    return [
        boxes.encode(**_place(), x2=alt.X2("x2"), y2=alt.Y2("y2")),
        *([points.encode(**_place())] if with_points else []),
        names.encode(**_place("y2")),
        *_mark_layers(),
    ]


@cached_spec
def _steps() -> list[Layer]:
    points, levels = rows("points").encode(**_place()), rows("boxes").encode(**_place())
    level = levels.mark_rule(color=ORANGE, strokeWidth=zoomed(3.5), tooltip=expr("'predicts ' + datum.text"))
    return [
        points.mark_rule(color=GREY, strokeWidth=zoomed(1.2)).encode(y2=alt.Y2("y2")),
        level.encode(x2=alt.X2("x2")),
        levels.transform_filter(_HAS_A_LABEL).mark_text(
            text=expr("datum.text"), align="left", dx=2, dy=zoomed(-13), fontWeight="bold"
        ),
        points.mark_circle(size=expr("area * zoom * zoom"), color=BLUE, opacity=1, tooltip=expr("datum.tip")),
        *_mark_layers(),
    ]
