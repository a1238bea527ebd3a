"""The margin with its support vectors, and slack under the hinge."""

import math
from dataclasses import replace

import altair as alt
import numpy as np

from workedml.charts.figure import Columns, Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.scatter import (
    boundary_layers,
    one_scale,
    plane_data,
    plane_values,
    point_layer,
    position,
    query_layer,
    ring_layer,
    widened,
)
from workedml.charts.style import INK, PINK, RED, expr, zoomed
from workedml.charts.surface import contours, shade_scores, surface_layers
from workedml.core import plane as planes
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import MOST_QUERIES, RESOLUTION, Plane
from workedml.models.arrays import Floats

SHORT = 1 - 1e-6  # a margin below this needs slack
OUTSIDE, UNWEIGHTED = 0.6, 0.75  # relative widths of a row with α = 0, and of one in a picture without α
SLACK_COLOUR = expr(f"datum.z <= 0 ? '{RED}' : '{PINK}'")


@derived
def square_plane(inputs: Inputs) -> Plane:
    return widened(planes.plane(inputs))


def shaded(plane: Plane, scores: Floats) -> dict[str, Columns]:
    """The score's shading, its boundary and its edges."""
    levelled = scores if _is_sloped(scores) else np.full_like(scores, 2)
    return {"surface": shade_scores(np.clip(scores / 1.5, -1, 1)), "boundary": contours(plane, levelled, (-1, 0, 1))}


def _is_sloped(scores: Floats) -> bool:
    return bool(np.fmax.reduce(scores) - np.fmin.reduce(scores) > 1e-9)  # these pass over undefined scores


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
    z, sloped = margins[plane.shown], _is_sloped(scores)
    data = plane_data(plane) | shaded(plane, scores)
    if len(asked := plane.examples.unlabelled):  # a dataset that stays the same object is not encoded again
        data["queries"] = {**plane.query_marks, "row": asked.index.to_numpy()[:MOST_QUERIES] + 1}
    alpha = np.zeros(len(z)) if alphas is None else alphas[plane.shown]
    radius = np.where(alpha > 0, 0.8 + 0.6 * alpha / (alpha.max() or 1), UNWEIGHTED if alphas is None else OUTSIDE)
    fields = {**data["points"], "z": z, "alpha": alpha, "area": radius**2}
    values = plane_values(plane) | {"point_area": _area(len(z))}
    straight = straight and len(plane.examples.rows.columns) <= 2 and not plane.examples.one_hot and sloped
    # How much the score rises over the picture's width and height, and how far each row is from its own edge.
    values["rise_x"], values["rise_y"] = (scores[[1, RESOLUTION]] - scores[0]) * RESOLUTION if straight else (0, 0)
    fields["lacking"] = np.maximum(1 - z, 0) * (2.0 * plane.examples.codes[plane.shown] - 1) * straight
    # The few rows on or inside the margin are drawn over the rest, which then need no repainting.
    inside = (z < 1 + 1e-6) | (alpha > 0)
    data["inside"] = {name: np.asarray(column)[inside] for name, column in fields.items()}
    alt_text = "The rows over the score, with any boundary as a solid line and the edges of its margin dashed."
    return one_scale(Figure(_street(alphas is not None), alt_text, data, values, height=height))


def no_street_figure(plane: Plane) -> Figure:
    """The rows alone, in the chart that shows their margin when they have one."""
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
    values = axis_values("x", "functional margin y f(x)", low, high) | axis_values(
        "y", "hinge loss = slack", 0, 1 - low
    )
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
