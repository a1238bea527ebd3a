"""The probability against one feature under given coefficients, with the row and the wanted probability marked."""

import math
from typing import Any

import numpy as np

from workedml.charts.figure import Columns, Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.style import BLUE, GREY, INK, PAPER, RED, expr, zoomed, zoomed_area
from workedml.core import text
from workedml.models.linear import sigmoid
from workedml.topics.logistic.result import FromCoefficients

HEIGHT = 420
CURVE_POINTS = 200
SCORE_REACH = 4  # the sigmoid is nearly flat beyond


def panel(found: FromCoefficients) -> tuple[Figure, str]:
    held = ", with the other features as in the row" if len(found.features) > 1 else ""
    caption = f"**The probability against {text.name(found.features[found.varied])}**{held}."
    return figure(found, ("p", "level", "solved")), caption


def figure(found: FromCoefficients, parts: tuple[str, ...]) -> Figure:
    """`parts` are what has been worked out: "p" at the row, the wanted "level", and the value "solved" for."""
    model, feature = found.model, found.features[found.varied]
    weight, rest = float(model.theta[found.varied]), model.score_without(found.varied)
    given = float(model.x[found.varied])
    low, high = _window(found, weight, rest, given)
    x = np.linspace(low, high, CURVE_POINTS)
    label = f"the row: p = {text.short(model.probability)}" if "p" in parts else "the row"
    marks = {"row": (given, model.probability, label)}
    if "solved" in parts and not math.isnan(found.needed):
        marks["solved"] = (found.needed, found.wanted, f"{feature} = {text.short(found.needed)}")
    places, heights, labels = zip(*marks.values(), strict=True)
    # The labels go to opposite sides of the curve, each away from the other mark.
    row_is_left = not found.needed < given
    left = [row_is_left, not row_is_left][: len(marks)]
    data: dict[str, Columns] = {
        "curve": {"x": x, "y": sigmoid(rest + weight * x)},
        "level": {"part": ["level"], "y": [found.wanted], "shown": ["level" in parts]},
        "marks": {
            "part": list(marks),
            "x": places,
            "y": heights,
            "floor": np.zeros(len(marks)),
            "label": labels,
            "left": left,
            "above": [is_left == (weight >= 0) for is_left in left],
        },
    }
    values = axis_values("x", feature, low, high) | axis_values("y", "probability of class 1", -0.08, 1.08)
    return Figure(_spec(), "The sigmoid against one feature, with the given row marked.", data, values, height=HEIGHT)


def _window(found: FromCoefficients, weight: float, rest: float, given: float) -> tuple[float, float]:
    """Room for both marks, and for the sigmoid's whole rise."""
    places = [given]
    if weight:
        places += [found.needed, (SCORE_REACH - rest) / weight, (-SCORE_REACH - rest) / weight]
    room = 0.15 * ((max(places) - min(places)) or abs(given) or 10)
    return min(places) - room, max(places) + room


@cached_spec
def _spec() -> list[Layer]:
    place: dict[str, Any] = {"x": x_axis(grid=False), "y": y_axis(tickCount=5)}
    marks = rows("marks").encode(**place)
    colour = expr(f"datum.part == 'row' ? '{BLUE}' : '{RED}'")
    level = rows("level").transform_filter("datum.shown").encode(y=place["y"])
    return [
        rows("curve").mark_line(color=INK, strokeWidth=zoomed(2.5)).encode(**place),
        level.mark_rule(color=RED, strokeDash=[5, 4], strokeWidth=zoomed(1.5), tooltip="The wanted probability"),
        marks.mark_rule(color=GREY, strokeDash=[2, 3], strokeWidth=zoomed(1.5)).encode(y2="floor:Q"),
        marks.mark_point(filled=True, fill=colour, stroke=PAPER, opacity=1, size=zoomed_area(200)),
        marks.mark_text(
            fill=INK,
            fontSize=zoomed(15),
            text=expr("datum.label"),
            align=expr("datum.left ? 'right' : 'left'"),
            dx=expr("(datum.left ? -10 : 10) * zoom"),
            dy=expr("(datum.above ? -13 : 15) * zoom"),
            limit=zoomed(180),
        ),
    ]
