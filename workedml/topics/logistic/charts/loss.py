"""The loss: along the path of descent, by weights or by step; or row by row under the best fit."""

from typing import Any

import contourpy
import numpy as np

from workedml.charts.bars import histogram
from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Columns, Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.style import GREY, INK, PAPER, RED, expr, zoomed, zoomed_area
from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import plane
from workedml.models.arrays import Floats
from workedml.models.linear import sigmoid
from workedml.models.logistic import Logistic
from workedml.models.logistic.slices import values_over
from workedml.topics.logistic.charts.fit import HEIGHT, LIVE, NOW
from workedml.topics.logistic.result import Descent, fitted
from workedml.topics.logistic.settings import ITERATION, LOSS_PICTURE
from workedml.topics.shared import linear

CONTOUR_CELLS = 28


def panel(inputs: Inputs) -> tuple[Figure, str]:
    fit = fitted(inputs)
    if not isinstance(fit, Descent):
        caption = "**How sure it is.** Each row costs minus the log of this probability. Bars below ½ are orange."
        return _chances_figure(fit.best), caption
    row = int(np.abs(np.atleast_2d(fit.best.weights)).sum(axis=1).argmax())
    pair = linear.pictured_weights(plane(inputs), fit.best.theta[row])
    if inputs[LOSS_PICTURE] == "contours" and len(pair) == 2:
        figure = _contour_figure(inputs, fit.best, fit.run, row, (pair[0], pair[1]))
        caption = _contour_caption(fit, row)
    else:
        figure = _curve_figure(fit.best, fit.run, fit.loss_name)
        dashes = "" if fit.best.separated else " Dashed: the best fit's."
        caption = f"**The {fit.loss_name} by step.**{dashes}"
    return figure.at(ITERATION.name, fit.t), caption


def _chances_figure(model: Logistic) -> Figure:
    return histogram(
        sigmoid(model.margins),
        np.linspace(0, 1, 21),
        "probability given to the row's own class",
        "rows",
        "How many rows give their own class each probability.",
        ("over ½ →", 0.5),
        height=HEIGHT,
    )


def _held(best: Logistic, descent: Logistic) -> tuple[Floats, str]:
    """The parameters that a contour picture holds still, and where that is."""
    if not best.separated:
        return best.theta, "at their best"
    if descent.status == "diverged":
        return best.theta, "where the growing weights lead"
    return descent.theta, "where descent ends"


def _contour_caption(fit: Descent, row: int) -> str:
    """The contours show two weights in this `row` of the parameters."""
    names = fit.examples.class_names
    weights = "standardised weights" if fit.options["standardise"] else "weights"
    whose = f" of class {text.name(names[row])}" if len(names) > 2 else ""
    parts = [f"**The {weights}{whose}** on the contours of the loss."]
    if not fit.best.separated:
        parts.append("The cross is the best fit.")
    if fit.best.theta.size > 2:
        parts.append(f"The other parameters are held {_held(fit.best, fit.run)[1]}.")
    return " ".join(parts)


def _curve_figure(best: Logistic, descent: Logistic, title: str) -> Figure:
    losses = descent.losses
    return curves(
        [Curve("loss", np.arange(len(losses)), losses)],
        "step",
        title,
        "The loss after each step of descent.",
        levels={} if best.separated else {"": best.loss},
        cursor=(LIVE[0], 0),
        y_log=bool(losses.max() > 100 * losses[0] > 0),
        height=HEIGHT,
    )


@derived
def _contour_figure(inputs: Inputs, best: Logistic, descent: Logistic, row: int, pair: tuple[int, int]) -> Figure:
    """The path of theta[row, pair] over the loss."""
    held, _ = _held(best, descent)
    path = descent.path[:, row, pair]
    goal = held[row, pair]
    low, high = _window(path, goal)
    x, y = np.linspace(low, high, CONTOUR_CELLS).T
    points = np.column_stack([np.tile(x, len(y)), y.repeat(len(x))])
    heights = values_over(best.objective, held, row, pair, points).reshape(len(y), len(x))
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
    path = rows("path").encode(**place)
    goal = rows("goal").transform_filter("datum.exists").encode(**place)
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
        goal.mark_point(shape="cross", filled=True, color=INK, opacity=1, size=zoomed_area(90), tooltip="the best fit"),
    ]
