"""Regressions under different kinds of noise: their lines, and the likelihood round one of them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import altair as alt
import contourpy
import numpy as np

from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Columns, Figure, Layer, Value, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.legends import line_look, point_look
from workedml.charts.style import COLOURS, GREY, INK, PAPER, RED, expr, readable, zoomed, zoomed_area
from workedml.models.arrays import Floats, Ints
from workedml.models.mle.fitted_line import Regression
from workedml.topics.mle.result.regression import METHODS, Regressing, coefficient_names
from workedml.topics.mle.result.rows import Data

HEIGHT = 360
MOST_POINTS = 500
CELLS = 61
DROPS = (0.5, 2, 4.5, 8, 12.5, 18)  # for a Gaussian, 1 to 6 standard errors


def _padded(side: str, title: str, values: Floats) -> dict[str, Value]:
    room = 0.06 * (np.ptp(values) or abs(values[0]) or 1)
    return axis_values(side, title, values.min() - room, values.max() + room)


def _series(fits: Mapping[str, Regression]) -> dict[str, Value]:
    """A method keeps its place, and so its colour, whichever others are missing."""
    return {"series": tuple(METHODS.values())[: 1 + max(map(list(METHODS).index, fits))]}


def lines_figure(data: Data, fits: Mapping[str, Regression], chosen: str) -> Figure:
    """With one feature or none, each fit is a line. With more, the target against the chosen fit's values."""
    model = fits[chosen]
    n = len(model.y)
    moved = data.places[:1]
    fitted = model.y - model.residuals
    if len(model.columns) > 1:
        x, title, drawn = fitted, f"fitted {data.examples.target}", {chosen: model}
    else:
        x, title = (
            (model.design[:, 0], model.columns[0]) if model.columns else (data.examples.numbers.astype(float), "row")
        )
        drawn = dict(fits)
    ends = [x.argmin(), x.argmax()]
    heights = np.concatenate([(fit.y - fit.residuals)[ends] for fit in drawn.values()])
    shown = _shown(n, moved)
    spread = np.zeros(n) if data.variances is None else np.sqrt(data.variances)
    tables: dict[str, Columns] = {
        "points": {
            "x": x[shown],
            "y": model.y[shown],
            "row": data.examples.numbers[shown],
            "low": (model.y - spread)[shown],
            "high": (model.y + spread)[shown],
        },
        "lines": {
            "name": np.repeat([METHODS[errors] for errors in drawn], 2),
            "x": np.tile(x[ends], len(drawn)),
            "y": heights,
        },
        "moved": {"x": x[moved], "y": model.y[moved], "origin": model.y[moved] - data.shift},
    }
    values = {
        **_padded("x", title, x),
        **_padded("y", data.examples.target, np.r_[model.y, heights, model.y[moved] - data.shift]),
        **_series(fits),
        "chosen": METHODS[chosen],
        "point_area": float(np.clip(4000 / len(shown), 16, 70)),
    }
    return Figure(
        _lines_spec(len(drawn) > 1),
        "The rows and the fitted lines. A ring marks the row that can be moved.",
        tables,
        values,
        height=HEIGHT,
    )


def rows_figure(found: Regressing, fitted: bool) -> Figure:
    """For the steps: the rows against their first feature, or the chosen fit with a bar for each residual."""
    model = found.model
    figure = lines_figure(found.data, {found.errors: model}, found.errors)
    shown = _shown(len(model.y), found.data.places[:1])
    points, lines = (
        {str(field): column for field, column in figure.data[name].items()} for name in ("points", "lines")
    )
    nowhere = {name: np.empty(0) for name in ("x", "y", "origin")}
    if fitted:
        on_fit = (model.y - model.residuals)[shown]
        points |= {"low": np.minimum(points["y"], on_fit), "high": np.maximum(points["y"], on_fit)}
        data: dict[str, Columns] = {"points": points, "lines": lines, "moved": nowhere}
        return replace(figure, data=data, alt="The rows and the fit, with a bar for each residual.")
    values = dict(figure.values)
    if len(model.columns) > 1:
        points["x"] = model.design[shown, 0]
        values |= _padded("x", model.columns[0], model.design[:, 0])
    data = {"points": points, "lines": {name: column[:0] for name, column in lines.items()}, "moved": nowhere}
    return replace(figure, data=data, values=values, alt="The rows.")


def _shown(n: int, moved: Ints) -> Ints:
    return np.union1d(np.linspace(0, n - 1, min(n, MOST_POINTS)).round().astype(np.intp), moved)


@cached_spec
def _lines_spec(explained: bool) -> list[Layer]:
    place: dict[str, Any] = {"x": x_axis(grid=False), "y": y_axis()}
    tip = f"'row ' + datum.row + ': ' + {readable('datum.x')} + ', ' + {readable('datum.y')}"
    moved = rows("moved").encode(**place)
    return [
        rows("points")
        .transform_filter("datum.high > datum.low")
        .mark_rule(color=GREY, clip=True)
        .encode(place["x"], y_axis("low"), alt.Y2("high")),
        moved.mark_rule(color=RED, strokeDash=[2, 3]).encode(y2="origin"),
        rows("points")
        .mark_circle(color=INK, opacity=0.7, size=expr("point_area * zoom * zoom"), tooltip=expr(tip))
        .encode(**place),
        rows("lines")
        .mark_line(clip=True, strokeWidth=expr("(datum.name == chosen ? 3.5 : 2) * zoom"), tooltip=expr("datum.name"))
        .encode(**place, **line_look(explained=explained)),
        moved.mark_point(stroke=RED, size=zoomed_area(260), strokeWidth=zoomed(2), opacity=1),
    ]


def contour_figure(fits: Mapping[str, Regression], chosen: str) -> Figure:
    """The chosen fit's log-likelihood over its first two coefficients, or over its only one."""
    names = coefficient_names(fits[chosen])
    model = fits[chosen].pivoted() if len(fits[chosen].columns) > 1 else fits[chosen]
    ticks = _window(model, list(fits.values()))
    grids = np.meshgrid(*ticks)
    moves = np.column_stack([grid.ravel() for grid in grids]) - model.coefficients[: len(ticks)]
    below = model.log_likelihood_drop(moves).reshape(grids[0].shape)
    if len(ticks) == 1:
        line, alt_text = Curve(METHODS[chosen], ticks[0], -below), "The log-likelihood against the one coefficient."
        return curves([line], names[0], "log-likelihood minus its maximum", alt_text, height=HEIGHT)
    generator = contourpy.contour_generator(ticks[0], ticks[1], below, fill_type="OuterOffset")
    rings = [(level, np.asarray(ring)) for level in DROPS for ring in generator.filled(-1, level)[0]]
    points = np.vstack([np.empty((0, 2)), *(ring for _, ring in rings)])
    owners = np.repeat(np.arange(len(rings)), [len(ring) for _, ring in rings] or 0)
    best = np.array([fit.coefficients[:2] for fit in fits.values()])
    data: dict[str, Columns] = {
        "rings": {
            "x": points[:, 0],
            "y": points[:, 1],
            "ring": owners,
            "level": np.array([level for level, _ in rings], dtype=float)[owners],
        },
        "fits": {"name": [METHODS[errors] for errors in fits], "x": best[:, 0], "y": best[:, 1]},
    }
    values = {
        **axis_values("x", names[0], ticks[0][0], ticks[0][-1]),
        **axis_values("y", names[1], ticks[1][0], ticks[1][-1]),
        **_series(fits),
        "shade": COLOURS[list(METHODS).index(chosen)],
    }
    return Figure(
        _contour_spec(),
        "Contours of the log-likelihood over two coefficients, with each fit marked.",
        data,
        values,
        height=HEIGHT,
    )


def _window(model: Regression, others: list[Regression]) -> list[Floats]:
    """Ticks for the first one or two coefficients: a few standard errors round this fit, and the others too."""
    centres = model.coefficients[:2]
    errors = model.standard_errors(len(centres), model.scale or 1)
    apart = np.abs([other.coefficients[:2] - centres for other in others]).max(axis=0)
    reach = np.max([3.5 * errors, 1.2 * apart, 1e-9 * np.abs(centres)], axis=0)
    return [centre + (half or 1.0) * np.linspace(-1, 1, CELLS) for centre, half in zip(centres, reach, strict=True)]


@cached_spec
def _contour_spec() -> list[Layer]:
    place: dict[str, Any] = {"x": x_axis(grid=False), "y": y_axis(grid=False)}
    rings = rows("rings").mark_line(
        order=False,
        clip=True,
        fill=expr("shade"),
        fillOpacity=0.1,
        stroke=expr("shade"),
        strokeWidth=zoomed(1),
        tooltip=expr("'within ' + datum.level + ' of the highest log-likelihood'"),
    )
    tip = f"datum.name + ': ' + {readable('datum.x')} + ', ' + {readable('datum.y')}"
    fits = rows("fits").mark_point(
        filled=True, opacity=1, size=zoomed_area(130), stroke=PAPER, strokeWidth=1.5, tooltip=expr(tip)
    )
    return [
        rings.encode(**place, detail="ring:N"),
        fits.encode(**place, **point_look("series", "name")),
    ]
