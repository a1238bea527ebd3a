"""The regions of a given score, and the points among them. One feature gets the curve of its probability too."""

from dataclasses import replace

import numpy as np
import pandas as pd

from workedml.charts.figure import Columns, Figure, Layer, Value, axis_values, cached_spec, rows
from workedml.charts.scatter import boundary_layers, one_scale, point_layer, position, query_layer
from workedml.charts.style import RED, zoomed
from workedml.charts.surface import contours, shade_scores, surface_layers
from workedml.core import text
from workedml.core.plane import Axis, Plane
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.linear import sigmoid
from workedml.topics.logistic.result import FromScore

HEIGHT = 420
CURVE_POINTS = 400
CLASSES = ("0", "1")
PROBABILITY = Axis("probability of class 1", -0.08, 1.08)


def panel(found: FromScore) -> tuple[Figure, str]:
    across, up = _axes(found)
    x, y = (mesh.ravel() for mesh in np.meshgrid(across.ticks(), up.ticks()))
    scores = found.scores_at(*(x, y)[: len(found.axes)])
    line = across.ticks(CURVE_POINTS if len(found.axes) == 1 else 0)
    nowhere = Examples(pd.DataFrame(), np.empty(0), None, pd.DataFrame(), "", {}, ())
    data: dict[str, Columns] = {
        "surface": shade_scores(np.sign(scores) * (0.35 + 0.65 * np.abs(2 * sigmoid(scores) - 1))),
        "boundary": contours(Plane(nowhere, across, up, 2), np.clip(scores, -1e150, 1e150)),
        "curve": {"x": line, "y": sigmoid(found.scores_at(*[line] * len(found.axes)))},
        **_points(found, found.model.probabilities),
    }
    alt_text = "The regions of the two classes under the given score, with the points."
    figure = Figure(_spec(), alt_text, data, _values(found), height=HEIGHT)
    return figure if len(found.axes) == 1 else one_scale(figure), _caption(found, bool(np.isnan(scores).any()))


def bare_points(found: FromScore) -> Figure:
    data = _points(found, np.full(len(found.points), 0.5))
    figure = Figure(_bare_spec(), "The given points, by label.", data, _values(found))
    return replace(figure, values={**figure.values, "y_title": "label"}) if len(found.axes) == 1 else one_scale(figure)


def _axes(found: FromScore) -> tuple[Axis, Axis]:
    return found.axes[0], (*found.axes, PROBABILITY)[1]


def _caption(found: FromScore, undefined: bool) -> str:
    parts = ["**The regions of the score**, each in its class's colour."]
    if len(found.axes) == 1:
        parts.append("Red: the probability of class 1.")
    if undefined:
        parts.append("Grey: where the score is undefined.")
    if found.held:
        held = text.listing(f"{text.name(name)} at {text.short(value)}" for name, value in found.held.items())
        parts.append(f"This is a slice with {held}. A point may lie off that slice.")
    return " ".join(parts)


def _points(found: FromScore, unlabelled_heights: Floats) -> dict[str, Columns]:
    """With one feature, a point's height is its label. Those outside a narrowed picture are left out."""
    labels = found.model.labels
    across, up = _axes(found)
    asked = np.isnan(labels)
    x = found.points[across.name].to_numpy()
    y = found.points[up.name].to_numpy() if len(found.axes) == 2 else np.where(asked, unlabelled_heights, labels)
    numbers = found.points.index.to_numpy(dtype=int)
    seen = (across.low <= x) & (x <= across.high) & (up.low <= y) & (y <= up.high)
    points, queries = seen & ~asked, seen & asked
    return {
        "points": {
            "x": x[points],
            "y": y[points],
            "label": np.array(CLASSES)[labels[points].astype(int)],
            "row": numbers[points],
            "place": np.arange(points.sum()),
            "description": np.array([f"row {number}" for number in numbers[points]], dtype=str),
        },
        "queries": {"x": x[queries], "y": y[queries], "row": numbers[queries]},
    }


def _values(found: FromScore) -> dict[str, Value]:
    across, up = _axes(found)
    return {
        **axis_values("x", across.name, across.low, across.high),
        **axis_values("y", up.name, up.low, up.high),
        "x_categories": (),
        "y_categories": (),
        "classes": CLASSES,
        "point_area": 190.0,
    }


@cached_spec
def _spec() -> list[Layer]:
    curve = rows("curve").mark_line(color=RED, strokeWidth=zoomed(3), invalid="break-paths-filter-domains")
    return [*surface_layers(), *boundary_layers(), curve.encode(**position()), point_layer(), query_layer()]


@cached_spec
def _bare_spec() -> list[Layer]:
    return [point_layer(), query_layer()]
