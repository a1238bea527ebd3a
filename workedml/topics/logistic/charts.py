"""Gradient descent in pictures. Every step is sent at once, so the step slider needs no server."""

from typing import Any

import contourpy
import numpy as np

from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Columns, Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.scatter import boundary_layers, plane_data, plane_values, point_layer, position, query_layer
from workedml.charts.style import GREY, INK, PAPER, RED, expr, zoomed, zoomed_area
from workedml.charts.surface import class_boundaries, shade, surface_layers
from workedml.core.plane import Plane
from workedml.models.arrays import Floats
from workedml.models.linear import boundary_segments
from workedml.models.logistic import Logistic
from workedml.models.logistic.objective import class_scores, softmax
from workedml.topics.shared import linear

HEIGHT = 365
LIVE = ("iteration",)
NOW = "datum.step == iteration"
CONTOUR_CELLS = 28
CURVE_POINTS = 60


def fit_figure(plane: Plane, best: Logistic, descent: Logistic) -> Figure:
    """The converged fit, and over it the fit at each step of descent."""
    if not plane.y.name and linear.has_lines(plane) and len(best.classes) == 2:
        return _sigmoid_figure(plane, best, descent)
    step, ends = np.empty(0, dtype=np.intp), np.empty((0, 2, 2))
    if linear.has_lines(plane):
        affine = linear.over_square(descent.path, descent.design(linear.corners(plane)))
        step, ends = boundary_segments(class_scores(affine.swapaxes(0, 1)).swapaxes(0, 1))
        ends = linear.in_plane(plane, ends)
    scores = class_scores(best.theta @ best.design(plane.grid).T)
    data = {
        **plane_data(plane),
        "surface": shade(softmax(scores).T),
        "boundary": {**(edge := class_boundaries(plane, scores.T)), "dashed": np.ones(len(edge["x"]), dtype=bool)},
        "lines": {"step": step, **dict(zip(("x", "y", "x2", "y2"), ends.reshape(-1, 4).T, strict=True))},
    }
    alt_text = "The rows over the best fit's probabilities, with the boundary at this step of descent."
    return Figure(_plane_spec(), alt_text, data, plane_values(plane), LIVE, HEIGHT)


@cached_spec
def _plane_spec() -> list[Layer]:
    line = rows("lines").transform_filter(NOW).mark_rule(color=RED, strokeWidth=zoomed(3), clip=True)
    return [
        *surface_layers(),
        *boundary_layers(),
        point_layer(),
        line.encode(**position(), x2="x2:Q", y2="y2:Q"),
        query_layer(),
    ]


def _sigmoid_figure(plane: Plane, best: Logistic, descent: Logistic) -> Figure:
    x = np.linspace(plane.x.low, plane.x.high, CURVE_POINTS)
    design = best.design(plane.examples.encode(plane.rows_at(x, x)))
    path = descent.path[:, 0] if best.separated else np.vstack([descent.path[:, 0], best.theta])
    step = np.r_[np.arange(len(descent.path)), -1][: len(path)]
    chances = softmax((path @ design.T).reshape(1, -1))[1]
    data: dict[str, Columns] = {
        "points": {**plane_data(plane)["points"], "y": plane.examples.codes[plane.shown]},
        "curves": {"step": step.repeat(len(x)), "x": np.tile(x, len(path)), "y": chances},
    }
    title = f"probability of class {plane.examples.class_names[1]}"
    values = plane_values(plane) | axis_values("y", title, -0.08, 1.08) | {"y_categories": ()}
    alt_text = "The rows at height 0 or 1, with the best sigmoid and the sigmoid at this step of descent."
    return Figure(_sigmoid_spec(), alt_text, data, values, LIVE, HEIGHT)


@cached_spec
def _sigmoid_spec() -> list[Layer]:
    curve = rows("curves").encode(**position())
    return [
        curve.transform_filter("datum.step < 0").mark_line(color=INK, strokeWidth=zoomed(1.2), strokeDash=[5, 4]),
        curve.transform_filter(NOW).mark_line(color=RED, strokeWidth=zoomed(3)),
        point_layer(),
    ]


def loss_figure(best: Logistic, descent: Logistic) -> Figure:
    losses = descent.losses
    return curves(
        [Curve("loss", np.arange(len(losses)), losses)],
        "step",
        "loss",
        "The loss after each step of descent.",
        levels={} if best.separated else {"": best.losses[-1]},
        cursor=(LIVE[0], 0),
        y_log=bool(losses.max() > 100 * losses[0] > 0),
        height=HEIGHT,
    )


def contour_figure(best: Logistic, descent: Logistic, row: int, pair: tuple[int, int]) -> Figure:
    """The path of theta[row, pair] over the loss, with all other parameters held at the minimum."""
    held = descent.theta if best.separated and descent.status != "diverged" else best.theta
    path, goal = descent.path[:, row, pair], held[row, pair]
    low, high = _window(path, goal)
    x, y = np.linspace(low, high, CONTOUR_CELLS).T
    points = np.column_stack([np.tile(x, len(y)), y.repeat(len(x))])
    heights = best.objective.slice(held, row, pair, points).reshape(len(y), len(x))
    generator = contourpy.contour_generator(x, y, heights, line_type="Separate")
    levels = np.unique(np.quantile(heights, np.linspace(0.12, 0.95, 8) ** 2))
    rings = [np.asarray(ring) for level in levels for ring in generator.lines(level)]
    lines = np.vstack([np.empty((0, 2)), *(np.vstack([ring, [np.nan, np.nan]]) for ring in rings)])
    # Far outside the window, only a point's direction matters; browsers cannot draw to 1e100.
    drawn = goal + (path - goal) / np.maximum(np.abs((path - goal) / (high - low)).max(axis=1) / 50, 1)[:, None]
    data: dict[str, Columns] = {
        "contours": {"x": lines[:, 0], "y": lines[:, 1]},
        "path": {"step": np.arange(len(path)), "x": drawn[:, 0], "y": drawn[:, 1], "loss": descent.losses},
        "goal": {"x": goal[:1], "y": goal[1:], "exists": [not best.separated]},
    }
    titles = linear.titles(best.coding.names, best.intercept)
    values = axis_values("x", titles[pair[0]], low[0], high[0]) | axis_values("y", titles[pair[1]], low[1], high[1])
    alt_text = "The path of gradient descent over the contours of the loss."
    return Figure(_contour_spec(), alt_text, data, values, LIVE, HEIGHT)


def _window(path: Floats, goal: Floats) -> tuple[Floats, Floats]:
    """Room for the start and the goal, and for as much of the path as does not dwarf them."""
    reach = float(np.abs(np.vstack([path[:2], goal]) - goal).max()) or 1.0
    kept = np.vstack([path[np.abs(path - goal).max(axis=1) <= 6 * reach], goal])
    low, high = kept.min(axis=0), kept.max(axis=0)
    span = np.maximum(high - low, 0.3 * max((high - low).max() or 10, 0.1 * reach, 1e-6 * np.abs(goal).max()))
    return np.minimum(low - 0.12 * span, goal - 0.45 * span), np.maximum(high + 0.12 * span, goal + 0.45 * span)


@cached_spec
def _contour_spec() -> list[Layer]:
    place: dict[str, Any] = {"x": x_axis(grid=False), "y": y_axis(grid=False, tickCount=6)}
    pen: dict[str, Any] = {"clip": True, "order": False, "invalid": "break-paths-filter-domains"}
    path, goal = rows("path").encode(**place), rows("goal").transform_filter("datum.exists").encode(**place)
    so_far = path.transform_filter("datum.step <= iteration")
    tip = expr("'step ' + datum.step + ': loss ' + format(datum.loss, '.5~g')")
    dot: dict[str, Any] = {"filled": True, "color": RED, "opacity": 1, "clip": True, "tooltip": tip}
    return [
        rows("contours")
        .mark_line(color=GREY, strokeWidth=zoomed(1), opacity=0.7, interpolate="catmull-rom", **pen)
        .encode(**place),
        path.mark_line(color=RED, strokeWidth=zoomed(1), opacity=0.3, **pen),
        so_far.mark_line(color=RED, strokeWidth=zoomed(1.8), **pen),
        so_far.transform_filter("datum.step < 30").mark_point(size=zoomed_area(22), **dot),
        path.transform_filter(NOW).mark_point(size=zoomed_area(130), stroke=PAPER, strokeWidth=1, **dot),
        goal.mark_point(shape="cross", filled=True, color=INK, opacity=1, size=zoomed_area(90), tooltip="the minimum"),
    ]


def log_odds_figure(generative: Floats, direct: Floats, plane: Plane) -> Figure:
    """Each row's log-odds under naive Bayes and under logistic regression."""
    x, y = generative[plane.shown], direct[plane.shown]
    values = plane_values(plane) | {"x_categories": (), "y_categories": ()}
    for side, title, scores in (("x", "log-odds, naive Bayes", x), ("y", "log-odds, logistic regression", y)):
        reach = 1.08 * np.abs(scores).max() or 1
        values |= axis_values(side, title, -reach, reach)
    data = {"points": {**plane_data(plane)["points"], "x": x, "y": y}}
    return Figure(_log_odds_spec(), "Each row's log-odds under the two models.", data, values)


@cached_spec
def _log_odds_spec() -> list[Layer]:
    zero = rows("values").transform_calculate(x="0", y="0").mark_rule(color=GREY, strokeWidth=zoomed(1))
    return [zero.encode(x=position()["x"]), zero.encode(y=position()["y"]), point_layer()]
