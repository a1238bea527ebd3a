"""Scales and legends for the labels that a figure lists in its value `classes` or `series`."""

from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import altair as alt

from workedml.charts.style import COLOURS, SHAPES, expr, zoomed, zoomed_area

SOLID = [0, 0]  # with [1, 0] the browser would draw it as a dash for every pixel
DASHES = (SOLID, [8, 4], [2, 3], [10, 3, 2, 3], [14, 4], [4, 6], [1, 6])
AXIS, NAMED_AXIS = 48, 230  # pixels that a y axis of numbers, or of names, may take from a legend's room


def width(label: str) -> float:
    """A rough guess in pixels; a Vega expression cannot measure text."""
    return sum(13 if east_asian_width(c) == "W" else 8 if c.isupper() else 5.7 for c in label)


def by(labels: str, looks: Sequence[Any]) -> alt.Scale:
    return alt.Scale(domain=expr(labels), range=list(looks))


def legend(labels: str, symbol_width: int = 19, axis: int = AXIS, **look: Any) -> alt.Legend:
    """In one line if it fits, and else in as many columns as do."""
    room, count = f"((containerSize()[0] || 640) / zoom - {axis})", f"length({labels})"
    fits = f"{labels}_width + {symbol_width} * {count} <= {room}"
    columns = f"{fits} ? {count} : floor({room} / ({labels}_widest + {symbol_width}))"
    return alt.Legend(title=None, columns=expr(f"max(1, {columns})"), **look)


def line_legend() -> alt.Legend:
    stroke = {"symbolType": "stroke", "symbolSize": zoomed_area(600), "symbolStrokeWidth": zoomed(2.5)}
    return legend("series", 42, symbolOpacity=1, **stroke)


def line_look(colours: Sequence[str] = COLOURS, explained: bool = True) -> dict[str, Any]:
    """The channels that tell lines apart by their field `name`."""
    key = line_legend() if explained else None
    return {
        "color": alt.Color("name:N", scale=by("series", colours), legend=key),
        "strokeDash": alt.StrokeDash("name:N", scale=by("series", DASHES), legend=key),
    }


def point_look(
    labels: str, field: str, colours: Sequence[str] = COLOURS, shapes: Sequence[str] = SHAPES, axis: int = AXIS
) -> dict[str, Any]:
    """The channels that tell points apart."""
    key = legend(labels, axis=axis, columnPadding=5, labelOffset=1, symbolOpacity=1)
    return {
        "color": alt.Color(f"{field}:N", scale=by(labels, colours), legend=key),
        "shape": alt.Shape(f"{field}:N", scale=by(labels, shapes), legend=key),
    }


def class_colour() -> alt.Color:
    """By the field `label`, without a legend."""
    return alt.Color("label:N", scale=by("classes", COLOURS), legend=None)
