"""The SVM's pictures: the street with its support vectors, slack under the hinge, and rival lines."""

import math
from collections.abc import Mapping
from dataclasses import replace

import altair as alt
import numpy as np

from workedml.charts.figure import Columns, Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.legends import DASHES, by, line_legend
from workedml.charts.scatter import (
    boundary_layers,
    plane_data,
    plane_values,
    point_layer,
    position,
    query_layer,
    ring_layer,
)
from workedml.charts.style import COLOURS, INK, PINK, RED, expr, zoomed
from workedml.charts.surface import contours, shade_scores, surface_layers
from workedml.core.plane import RESOLUTION, Plane
from workedml.models.arrays import Floats

SHORT = 1 - 1e-6  # a margin below this needs slack
OUTSIDE, UNWEIGHTED = 0.6, 0.75  # relative widths of a row with α = 0, and of one in a picture without α
SLACK_COLOUR = expr(f"datum.z <= 0 ? '{RED}' : '{PINK}'")


def street_figure(
    plane: Plane,
    scores: Floats,
    margins: Floats,
    alphas: Floats | None = None,
    straight: bool = False,
    height: int = 400,
) -> Figure:
    """`scores` are on the plane's grid; `margins` and `alphas` have an entry for every row.

    Slack is drawn only if the model is `straight` and uses no feature outside the picture.
    """
    z, sloped = margins[plane.shown], bool(np.ptp(scores) > 1e-9)
    data = plane_data(plane)
    alpha = np.zeros(len(z)) if alphas is None else alphas[plane.shown]
    radius = np.where(alpha > 0, 0.8 + 0.6 * alpha / (alpha.max() or 1), UNWEIGHTED if alphas is None else OUTSIDE)
    fields = {**data["points"], "z": z, "alpha": alpha, "area": radius**2}
    data["surface"] = shade_scores(np.clip(scores / 1.5, -1, 1))
    data["boundary"] = contours(plane, scores if sloped else np.full_like(scores, 2), (-1, 0, 1))
    values = plane_values(plane) | {"point_area": _area(len(z))}
    straight = straight and len(plane.examples.rows.columns) <= 2 and not plane.examples.one_hot and sloped
    # How much the score rises over the picture's width and height, and how far each row is from its own edge.
    values["rise_x"], values["rise_y"] = (scores[[1, RESOLUTION]] - scores[0]) * RESOLUTION if straight else (0, 0)
    fields["lacking"] = np.maximum(1 - z, 0) * (2.0 * plane.examples.codes[plane.shown] - 1) * straight
    # The few rows on or inside the street are drawn over the rest, which then need no repainting.
    inside = (z < 1 + 1e-6) | (alpha > 0)
    data["inside"] = {name: np.asarray(column)[inside] for name, column in fields.items()}
    alt_text = "The rows over the score, with any boundary as a solid line and the edges of its street dashed."
    return Figure(_street(alphas is not None), alt_text, data, values, height=height)


def no_street_figure(plane: Plane) -> Figure:
    """The rows alone, in the chart that shows their street when they have one."""
    n = len(plane.examples.y)
    figure = street_figure(plane, np.zeros(len(plane.grid)), np.full(n, np.inf), np.zeros(n))
    return replace(figure, values={**figure.values, "point_area": _area(len(plane.shown)) / OUTSIDE**2})


def _area(points: int) -> float:
    return float(np.clip(5000 / points, 50 if points > 500 else 62, 190))


@cached_spec
def _street(fitted: bool) -> list[Layer]:
    area = "point_area * datum.area"
    more = "'; margin ' + format(datum.z, '.3~f')" + (" + ', α = ' + format(datum.alpha, '.3~g')" if fitted else "")
    ringed = "abs(datum.z - 1) < 1e-6" if fitted else f"datum.z > 0 && datum.z < {SHORT}"
    return [
        *surface_layers(),
        *boundary_layers(),
        _slack_layer(),
        point_layer(f"point_area * {(OUTSIDE if fitted else UNWEIGHTED) ** 2}"),
        point_layer(area, more, "inside"),
        ring_layer(ringed, area, "inside"),
        query_layer(),
    ]


def _slack_layer() -> Layer:
    """From each row to its own edge, at right angles on the screen whatever the axes' units."""
    steepness = "(pow(rise_x / max(width, 1), 2) + pow(rise_y / max(height, 1), 2))"
    ends = {
        f"{side}2": f"datum.{side} + datum.lacking * rise_{side} / pow(max({pixels}, 1), 2) / {steepness}"
        f" * ({side}_high - {side}_low)"
        for side, pixels in (("x", "width"), ("y", "height"))
    }
    lines = rows("inside").transform_filter("abs(datum.lacking) > 1e-6").transform_calculate(**ends)
    return lines.mark_rule(color=SLACK_COLOUR, strokeWidth=zoomed(2.2), clip=True).encode(
        **position(), x2="x2", y2="y2"
    )


def hinge_figure(margins: Floats, height: int = 400) -> Figure:
    """The hinge loss against the margin. Each row's slack stands under it as an upright line."""
    z = margins[margins < SHORT]
    low = min(-2, math.floor(z.min(initial=0)))
    high = max(2, -low / 3)
    values = axis_values("x", "margin y f(x)", low, high) | axis_values("y", "hinge loss = slack", 0, 1 - low)
    data: dict[str, Columns] = {
        "hinge": {"x": [low, 1.0, high], "y": [1.0 - low, 0.0, 0.0]},
        "slack": {"z": z, "y": 1 - z, "place": np.arange(len(z))},
    }
    return Figure(
        _hinge(), "The hinge loss against the margin, with each row's slack under it.", data, values, height=height
    )


@cached_spec
def _hinge() -> list[Layer]:
    tip = "'margin ' + format(datum.z, '.3~f') + ', slack ' + format(datum.y, '.3~f')"
    slack = rows("slack").mark_rule(color=SLACK_COLOUR, strokeWidth=zoomed(2), tooltip=expr(tip))
    return [
        slack.encode(x_axis("z", grid=False, tickCount=4), y_axis(tickCount=4), alt.Y2(datum=0), key="place:Q"),
        rows("hinge").mark_line(color=INK).encode(x_axis(grid=False, tickCount=4), y_axis(tickCount=4)),
    ]


def lines_figure(
    plane: Plane, corner_scores: Mapping[str, Floats], frame: tuple[str, int] | None = None, height: int = 360
) -> Figure:
    """Named straight boundaries, each given by its scores at the `corners` of the plane, (3,).

    With `frame`, a slider's name and value, the first has one row of scores per frame, and follows the slider.
    """
    scores = [np.atleast_2d(part) for part in corner_scores.values()]
    origin, right, top = np.vstack(scores).T
    rise = np.column_stack([right - origin, top - origin])
    steepness = np.hypot(*rise.T)[:, None]
    drawn = steepness[:, 0] > 1e-9 * np.abs(origin)
    normal = rise[drawn] / steepness[drawn]
    # In the unit square: the line's point nearest the centre, and from there far enough both ways.
    middle = 0.5 - normal * np.clip((origin + rise.sum(axis=1) / 2)[drawn, None] / steepness[drawn], -2, 2)
    low, size = np.array([plane.x.low, plane.y.low]), np.array([plane.x.high - plane.x.low, plane.y.high - plane.y.low])
    start, end = (low + size * (middle + normal[:, ::-1] * way) for way in ([1, -1], [-1, 1]))
    frames = np.full(len(origin), -1)
    if frame:
        frames[: len(scores[0])] = np.arange(len(scores[0]))
    names = np.repeat(np.array(list(corner_scores), dtype=object), [len(part) for part in scores])
    lines = {
        "name": names[drawn],
        "frame": frames[drawn],
        "x": start[:, 0],
        "y": start[:, 1],
        "x2": end[:, 0],
        "y2": end[:, 1],
    }
    values = plane_values(plane) | {"series": tuple(corner_scores)} | dict([frame] if frame else [])
    live, alt_text = frame[:1] if frame else (), "The rows, with several straight boundaries to compare."
    return Figure(_lines(*live), alt_text, {**plane_data(plane), "lines": lines}, values, live, height)


def corners(plane: Plane) -> tuple[Floats, Floats]:
    """x and y of the bottom left, bottom right and top left."""
    return np.array([plane.x.low, plane.x.high, plane.x.low]), np.array([plane.y.low, plane.y.low, plane.y.high])


@cached_spec
def _lines(slider: str = "-1") -> list[Layer]:
    key, colours = line_legend(), COLOURS[2:]  # the first two are the classes'
    lines = rows("lines").transform_filter(f"datum.frame < 0 || datum.frame == {slider}")
    drawn = lines.mark_rule(strokeWidth=zoomed(2.5), clip=True, tooltip=expr("datum.name")).encode(
        **position(),
        x2="x2",
        y2="y2",
        stroke=alt.Stroke("name:N", scale=by("series", colours), legend=key),
        strokeDash=alt.StrokeDash("name:N", scale=by("series", DASHES), legend=key),
    )
    return [drawn, point_layer("point_area * 0.7")]
