"""A guess against the maximum. The browser works out each term, so both pictures follow the slider."""

import math
from collections.abc import Sequence
from itertools import compress
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from workedml.charts.figure import Columns, Figure, Layer, Value, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.legends import point_look
from workedml.charts.style import BLUE, GREY, INK, ORANGE, PAPER, expr, zoomed, zoomed_area
from workedml.models.mle.distributions import Exponential, Fit, Gaussian, Uniform
from workedml.models.mle.trials import Binomial, Geometric
from workedml.topics.mle.charts.observations import POINTS, Shape, parts
from workedml.topics.mle.result.column import Column
from workedml.topics.mle.result.dials import Slider
from workedml.topics.mle.result.guessing import Guessing

HEIGHT = 370
SERIES = ("observed", "your guess", "maximum")
IMPOSSIBLE = -1e10  # stands for ln 0, which the browser cannot add up or draw
# The sum of the terms of `count` observations, with the first parameter at {at}.
TERMS = {
    "exponential": "datum.count * (log({at}) - {at} * datum.statistic)",
    "poisson": "datum.count * (datum.statistic * log({at}) - {at}) + datum.constant",
    **dict.fromkeys(
        ("bernoulli", "categorical"), "datum.count * log(datum.statistic ? {at} : 1 - {at}) + datum.constant"
    ),
    "gaussian": f"-datum.count * (log(sd) + {math.log(2 * math.pi) / 2} + pow((datum.statistic - {{at}}) / sd, 2) / 2)"
    " - datum.squares / (2 * sd * sd)",
    "binomial": "datum.count * (datum.statistic * log({at}) + (trials - datum.statistic) * log(1 - {at}))"
    " + datum.constant",
    "geometric": "datum.count * (log({at}) + (datum.statistic - least) * log(1 - {at}))",
    **dict.fromkeys(
        ("uniform", "interval"),
        f"(datum.statistic > {{at}} || {{at}} <= lower ? {IMPOSSIBLE} : -datum.count * log({{at}} - lower))",
    ),
}


def _guess(fit: Fit, guess: Sequence[Slider]) -> tuple[dict[str, Value], tuple[str, ...]]:
    values: dict[str, Value] = {slider.setting.name: slider.value for slider in guess}
    if isinstance(fit, Binomial):
        values["trials"] = fit.trials
    elif isinstance(fit, Geometric):
        values["least"] = fit.least
    elif isinstance(fit, Uniform):
        values["lower"] = fit.low
    return values, tuple(slider.setting.name for slider in guess if slider.exact)


def fit_figure(column: Column, shape: Shape, guess: Sequence[Slider], reveal: bool) -> Figure:
    """The observations, under the guessed distribution, if there is a guess, and the fitted one."""
    values, live = _guess(column.fit, guess)
    gap = 0.12 * shape.discrete
    guessed = shape.support if guess else shape.support[:0]
    ones = np.ones(len(guessed))
    shown = len(shape.best) * reveal
    seen = np.unique(column.observations) if not shape.discrete and column.n <= 30 else np.empty(0)
    as_counts = bool(column.categories) and not guess and not reveal  # their shares are the answer
    heights = shape.heights * column.n if as_counts else shape.heights
    named = {"part": column.categories} if len(column.categories) == len(shape.heights) else {}
    data: dict[str, Columns] = {
        "bars": {"x": shape.lefts + gap, "x2": shape.rights - gap, "y": heights, **named},
        "guess": {"x": guessed, "count": ones, "squares": 0 * ones, **parts(column.fit, guessed)},
        "best": {"x": shape.support[:shown], "y": shape.best[:shown]},
        "seen": {"x": seen, "count": np.ones(len(seen)), "squares": 0 * seen, **parts(column.fit, seen)},
    }
    top = 1.0 if column.categories else 1.45 * max(shape.heights.max(), shape.best.max(initial=0))
    if isinstance(column.fit, Exponential) and guess:
        top = max(top, 2.3 * column.fit.rate)  # the opening guess starts at twice the rate
    title = "density" if column.continuous else "probability"
    if as_counts:
        title, top = "count", 1.1 * heights.max()
    values |= {
        **axis_values("x", column.name, shape.lefts[0], shape.rights[-1]),
        **axis_values("y", title, 0, min(top, 1.0) * 1.04 if title == "probability" else top),
        "categories": column.categories,
        "series": tuple(compress(SERIES, (True, guess, reveal))),
    }
    over = [words for words, shown in (("the guessed", guess), ("the most likely", reveal)) if shown]
    alt_text = "The observations as bars" + (f", under {' and '.join(over)} distribution." if over else ".")
    spec = _fit_spec(column.family, guess[0].setting.name if guess else "", bool(shape.discrete))
    return Figure(spec, alt_text, data, values, live, HEIGHT)


@cached_spec
def _fit_spec(family: str, parameter: str, discrete: bool) -> list[Layer]:
    label = "length(categories) ? categories[datum.value] || '' : datum.value % 1 ? '' : datum.label"
    ticks = (
        {"labelExpr": label, "tickCount": expr("length(categories) || min(x_high - x_low, 10)"), "ticks": False}
        if discrete
        else {}
    )
    place: dict[str, Any] = {"x": x_axis(grid=False, **ticks), "y": y_axis()}
    looks = [(GREY, "square"), *([(ORANGE, "circle")] if parameter else []), (BLUE, "diamond")]
    look = point_look("series", "series", [colour for colour, _ in looks], [symbol for _, symbol in looks])
    height = f"exp({TERMS[family].format(at=parameter)})" if parameter else "0"
    tip = expr("datum.series + ': ' + y_title + ' ' + format(datum.y, '.3~g')")

    def layer(dataset: str, series: int, **fields: str) -> Layer:
        return (
            rows(dataset)
            .transform_calculate(series=repr(SERIES[series]), **fields)
            .encode(**place, color=look["color"])
        )

    guess, best, seen = layer("guess", 1, y=height), layer("best", 2), layer("seen", 1 if parameter else 0, y=height)
    dots = {"filled": True, "opacity": 1, "clip": True, "tooltip": tip, "stroke": PAPER, "strokeWidth": 0.8}
    layers = [layer("bars", 0).mark_rect(opacity=0.35, x2Offset=-1, tooltip=tip).encode(alt.X2("x2"), alt.Y2(datum=0))]
    if family not in ("bernoulli", "categorical"):
        width = zoomed(1.2 if discrete else 2.5)
        layers += [
            best.mark_line(clip=True, strokeWidth=width, strokeDash=[6, 3], tooltip=tip),
            guess.mark_line(clip=True, strokeWidth=width, tooltip=tip),
        ]
    if discrete:
        marked = [best.mark_point(size=zoomed_area(190), **dots), guess.mark_point(size=zoomed_area(90), **dots)]
    else:
        layers.append(seen.mark_rule(clip=True, strokeWidth=zoomed(1)).encode(alt.Y2(datum=0)))
        marked = [seen.mark_point(size=zoomed_area(70), **dots)]
    return [*layers, *(points.encode(look["shape"]) for points in marked)]


def stack_figure(found: Guessing, terms: pd.DataFrame, reveal: bool) -> Figure:
    """The log-likelihood curve, and at the guess its terms laid end to end."""
    column, guess = found.column, found.guess
    fit = column.fit
    first = guess[0]
    values, live = _guess(column.fit, guess)
    x = np.linspace(first.low, first.high, POINTS)
    if isinstance(fit, Uniform):
        x = np.linspace(fit.high, max(first.high, fit.high), POINTS)
    peaked = math.isfinite(fit.log_likelihood)
    best = fit.log_likelihood_at(x) if peaked else np.empty(0)
    heights = np.r_[best[POINTS // 12 : -POINTS // 12], found.height, 0, [fit.log_likelihood] * peaked]
    if isinstance(fit, Gaussian):
        climb = np.maximum(fit.log_density(fit.x, guess[0].value, guess[1].value), 0).sum()
        heights = np.r_[heights, climb, [max(fit.log_likelihood + column.n / 2, 0)] * peaked]
    elif isinstance(fit, Exponential):
        heights = np.r_[heights, np.maximum(math.log(first.value) - first.value * fit.x, 0).sum()]
    heights = heights[np.isfinite(heights)]
    room = 0.09 * (np.ptp(heights) or 1)
    margin = 0.07 * (first.high - first.low)
    shown = int(reveal and peaked)
    data: dict[str, Columns] = {
        "terms": terms,
        "best": {"x": x[: len(best) * shown], "y": best[: len(best) * shown]},
        "peak": {"x": np.full(shown, fit.estimate), "y": np.full(shown, fit.log_likelihood)},
    }
    if isinstance(fit, Gaussian):
        whole = {"count": column.n, "statistic": fit.mean, "squares": fit.squares}
        data["slice"] = {"x": x[: POINTS * reveal], **{k: np.full(POINTS * reveal, v) for k, v in whole.items()}}
    values |= {
        "top": fit.estimate if reveal else (first.low + first.high) / 2,
        "longest": max(map(len, terms["name"])),
        **axis_values("x", column.parameter, first.low - margin, first.high + margin),
        **axis_values("y", "log-likelihood", heights.min() - room, heights.max() + room * (heights.max() > 0)),
    }
    alt_text = "The log-likelihood against the parameter. At the guess, a stack of one term per observation reaches it."
    return Figure(_stack_spec(column.family, first.setting.name), alt_text, data, values, live, HEIGHT)


@cached_spec
def _stack_spec(family: str, parameter: str) -> list[Layer]:
    place: dict[str, Any] = {"x": x_axis(grid=False), "y": y_axis()}

    def written(value: str, digits: str) -> str:
        plain = f"format({value}, '{digits}')"
        return f"({value} < {IMPOSSIBLE / 10} ? '−∞' : {plain})" if parameter == "upper" else plain

    terms = rows("terms").transform_calculate(term=TERMS[family].format(at=parameter))
    # A density above 1 gives a positive term. Those climb on the left, and the others come down from there.
    stack = (
        terms.transform_calculate(rank="datum.place + (datum.term > 0 ? 0 : 1000)")
        .transform_window(y="sum(term)", sort=[alt.SortField("rank")], frame=[None, 0])
        .transform_calculate(x=parameter, start="datum.y - datum.term", middle="datum.y - datum.term / 2")
        .transform_calculate(**{edge: f"max(datum.{edge}, 2 * y_low - y_high)" for edge in ("y", "start", "middle")})
    )
    aside = expr("datum.term > 0 ? -24 * zoom : 0")
    segments = stack.mark_rule(
        clip=True,
        stroke=ORANGE,
        strokeOpacity=expr("datum.place % 2 ? 0.55 : 0.9"),
        strokeWidth=zoomed(22),
        xOffset=aside,
        x2Offset=aside,
        tooltip=expr(f"datum.name + ' adds ' + {written('datum.term', '.4~g')}"),
    )
    # The curve is clear of the stack on its downhill side, and of the sum's label on its uphill side.
    uphill = f"({parameter} < top ? 1 : -1)"
    room = f"({uphill} > 0 ? {parameter} - x_low : x_high - {parameter}) * width / (x_high - x_low)"
    left = f"(({room} > (20 + 6 * longest) * zoom) == ({uphill} > 0))"
    names = stack.mark_text(
        clip=True,
        text=expr("abs(datum.term) * height / (y_high - y_low) > 12 * zoom ? datum.name : ''"),
        fontSize=zoomed(12),
        align=expr(f"datum.term > 0 || {left} && y_high <= 0 ? 'right' : 'left'"),
        dx=expr(f"(datum.term > 0 ? -40 : {left} && y_high <= 0 ? -16 : 16) * zoom"),
    )
    total = (
        terms.transform_aggregate(sum="sum(term)")
        .transform_calculate(x=parameter, y="max(datum.sum, y_low)")
        .encode(**place)
    )
    peak = rows("peak").encode(**place)
    tip = expr("'log-likelihood ' + format(datum.y, '.6~g') + ' at ' + format(datum.x, '.5~g')")
    layers = [
        segments.encode(**place, y2="start"),
        rows("best").mark_line(color=BLUE, clip=True, tooltip=tip).encode(**place),
    ]
    if parameter == "mean":
        at_guess = rows("slice").transform_calculate(y=TERMS[family].format(at="datum.x"))
        layers.append(at_guess.mark_line(color=ORANGE, clip=True, strokeDash=[6, 3], tooltip=tip).encode(**place))
    return [
        *layers,
        names.encode(x=place["x"], y=y_axis("middle")),
        peak.mark_point(shape="diamond", filled=True, opacity=1, color=BLUE, size=zoomed_area(190), tooltip=tip),
        total.mark_point(filled=True, opacity=1, color=INK, size=zoomed_area(70), tooltip=tip),
        total.mark_text(
            text=expr(f"'sum ' + {written('datum.sum', ',.2f')}"),
            fontWeight="bold",
            align=expr(f"{uphill} > 0 ? 'left' : 'right'"),
            dx=expr(f"4 * {uphill}"),
            dy=expr("(datum.sum < y_low + 0.06 * (y_high - y_low) ? -12 : 16) * zoom"),
        ),
    ]
