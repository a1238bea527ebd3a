"""From prior to posterior: against the prior, and test after test."""

from collections.abc import Mapping, Sequence

import altair as alt
import numpy as np

from workedml.charts.figure import Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.legends import line_look
from workedml.charts.style import BLUE, INK, ORANGE, expr, zoomed, zoomed_area

LOWEST_PRIOR = 1e-5


def percent(share: str) -> str:
    """An expression for `share` as a percentage that never rounds a doubt up to certainty."""
    digits = f"format(100 * {share}, {share} > 0.999 ? '.4~f' : {share} < 1e-7 && {share} > 0 ? '.2~e' : '.3~r')"
    return f"({share} > 0.999999 && {share} < 1 ? 'over 99.9999%' : {digits} + '%')"


def _with_posterior(layer: Layer, prior: str) -> Layer:
    """Adds `y`, the chance of illness after `datum.positives` and `datum.negatives`. Impossible rows go."""
    ill = f"{prior} * pow(sensitivity, datum.positives) * pow(1 - sensitivity, datum.negatives)"
    healthy = f"(1 - {prior}) * pow(1 - specificity, datum.positives) * pow(specificity, datum.negatives)"
    joint = layer.transform_calculate(ill=ill, evidence=f"datum.ill + {healthy}")
    return joint.transform_filter("datum.evidence > 0").transform_calculate(y="datum.ill / datum.evidence")


def posterior_against_prior(rates: Mapping[str, float], hidden: bool, height: int = 380) -> Figure:
    """`rates` are the prevalence, sensitivity and specificity; the picture follows their sliders."""
    priors = np.r_[np.geomspace(LOWEST_PRIOR, 0.5, 70), 1 - np.geomspace(0.45, 1e-4, 30)]
    names = ("after a positive test", "after a negative test")
    results = {"name": np.array(names), "positives": np.array([1, 0]), "negatives": np.array([0, 1])}
    lines = {name: np.repeat(column, len(priors)) for name, column in results.items()} | {"x": np.tile(priors, 2)}
    values = {
        **rates,
        **axis_values("x", "prior: the prevalence (log scale)", LOWEST_PRIOR, 1),
        **axis_values("y", "posterior: chance of being ill", 0, 1),
        "series": names,
        "secret": float(hidden),
    }
    alt_text = "The chance of illness after a positive and after a negative test, against the prevalence."
    return Figure(_against_prior(), alt_text, {"lines": lines, "results": results}, values, tuple(rates), height)


@cached_spec
def _against_prior() -> list[Layer]:
    x, y = x_axis(log=True, values=[10.0**power for power in range(-5, 1)], format="~%"), y_axis(format=".0%")
    here = rows("results").transform_filter(f"!secret && datum.positives && prevalence >= {LOWEST_PRIOR}")
    here = _with_posterior(here.transform_calculate(x="prevalence"), "prevalence")
    label = expr(percent("datum.y"))
    right = "datum.x > 0.0002"
    return [
        _with_posterior(rows("lines"), "datum.x")
        .mark_line(tooltip=expr("datum.name"))
        .encode(x, y, **line_look((ORANGE, BLUE))),
        here.mark_point(filled=True, opacity=1, color=INK, size=zoomed_area(130), tooltip=label).encode(x, y),
        here.mark_text(
            text=label,
            fontWeight=600,
            fontSize=zoomed(16),
            align=expr(f"{right} ? 'right' : 'center'"),
            dx=expr(f"{right} ? -9 * zoom : 0"),
            dy=expr("(datum.y > 0.95 ? 16 : -16) * zoom"),
        ).encode(x, y),
    ]


def belief_by_test(rates: Mapping[str, float], results: Sequence[bool], known: int) -> Figure:
    """The chance of illness before any test and after each, following the sliders of `rates`. Only `known` are told."""
    positives, tests = np.cumsum([0, *results]), np.arange(len(results) + 1)
    data = {
        "test": ["before", *(f"{n}: {'+' if positive else '−'}" for n, positive in enumerate(results, 1))],
        "positives": positives,
        "negatives": tests - positives,
        "part": [f"after {n}" for n in tests],
    }
    values = {**rates, **axis_values("y", "chance of being ill", 0, 1.1), "known": known, "bars": len(tests)}
    return Figure(_by_test(), "The chance of illness after each test.", {"tests": data}, values, tuple(rates), 420)


@cached_spec
def _by_test() -> list[Layer]:
    x = alt.X("test:N", sort=None, title="test and its result", axis=alt.Axis(labelAngle=0))
    y = y_axis(format=".0%", values=[0, 0.25, 0.5, 0.75, 1])
    base = _with_posterior(rows("tests"), "prevalence").transform_calculate(
        secret="datum.positives + datum.negatives > known",
        label=f"datum.secret ? '?' : {percent('datum.y')}",
        y="datum.secret ? 0 : datum.y",
        whole="1",
    )
    tip = expr("datum.test + ', ' + datum.label")
    size = expr("min(19 * zoom, width / bars / 5)")
    return [
        base.mark_bar(color=BLUE, opacity=0.14, tooltip=tip).encode(x, y_axis("whole", format=".0%")),
        base.mark_bar(color=ORANGE, tooltip=tip).encode(x, y),
        base.mark_text(text=expr("datum.label"), baseline="bottom", dy=-5, fontWeight=600, fontSize=size).encode(x, y),
    ]
