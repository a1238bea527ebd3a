"""From prior to posterior: against the prior, test after test, and over several hypotheses."""

from collections.abc import Mapping, Sequence

import altair as alt
import numpy as np

from workedml.charts.canvas import across, down
from workedml.charts.figure import Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.legends import line_look
from workedml.charts.style import BLUE, GREY, INK, ORANGE, expr, zoomed, zoomed_area
from workedml.models.bayes import Update

LOWEST_PRIOR = 1e-5
ROW_HEIGHT = 56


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


def belief_by_test(rates: Mapping[str, float], results: Sequence[bool], hidden: bool) -> Figure:
    """The chance of illness before any test and after each, following the sliders of `rates`."""
    positives, tests = np.cumsum([0, *results]), np.arange(len(results) + 1)
    data = {
        "test": ["before", *(f"{n}: {'+' if positive else '−'}" for n, positive in enumerate(results, 1))],
        "positives": positives,
        "negatives": tests - positives,
    }
    values = {**rates, **axis_values("y", "chance of being ill", 0, 1.1), "secret": float(hidden), "bars": len(tests)}
    return Figure(_by_test(), "The chance of illness after each test.", {"tests": data}, values, tuple(rates), 420)


@cached_spec
def _by_test() -> list[Layer]:
    x = alt.X("test:N", sort=None, title="test and its result", axis=alt.Axis(labelAngle=0))
    y = y_axis(format=".0%", values=[0, 0.25, 0.5, 0.75, 1])
    base = _with_posterior(rows("tests"), "prevalence").transform_calculate(
        first="datum.positives + datum.negatives == 0",
        label=f"secret && !datum.first ? '?' : {percent('datum.y')}",
        y="secret && !datum.first ? 0 : datum.y",
        whole="1",
    )
    tip = expr("datum.test + ', ' + datum.label")
    size = expr("min(19 * zoom, width / bars / 5)")
    return [
        base.mark_bar(color=BLUE, opacity=0.14, tooltip=tip).encode(x, y_axis("whole", format=".0%")),
        base.mark_bar(color=ORANGE, tooltip=tip).encode(x, y),
        base.mark_text(text=expr("datum.label"), baseline="bottom", dy=-5, fontWeight=600, fontSize=size).encode(x, y),
    ]


def hypothesis_bars(names: Sequence[str], found: Update, hidden: bool) -> Figure:
    """Prior, likelihood and posterior side by side, with one row for each hypothesis."""
    panels = [found.priors, found.likelihoods, *([] if hidden or found.posteriors is None else [found.posteriors])]
    lengths = np.array(panels)
    panel, row = np.indices(lengths.shape)
    # Prior and posterior share a scale. Only the ratios of the likelihoods matter, so they fill their panel.
    scale = np.where(panel == 1, lengths[1].max() or 1, lengths[::2].max())
    data = {"panel": panel.ravel(), "row": row.ravel(), "p": lengths.ravel(), "length": (lengths / scale).ravel()}
    titles = {"panel": [0, 1, 2], "title": ["prior", "× likelihood", "∝ posterior"]}
    height = min(50 + ROW_HEIGHT * len(names) + 60, 440) if len(names) < 12 else 36 * len(names)
    return Figure(
        _hypotheses(),
        "Bars for the prior, the likelihood and the posterior of each hypothesis.",
        {"bars": data | {"name": list(names) * len(panels)}, "titles": titles},
        {"count": len(names), "head": 40 / height},
        height=height,
    )


@cached_spec
def _hypotheses() -> list[Layer]:
    left, pitch, longest = 0.16, 0.285, "(0.275 - 44 * zoom / max(width, 200))"
    base = rows("bars").transform_calculate(
        x=f"{left} + datum.panel * {pitch}",
        x2=f"datum.x + datum.length * {longest}",
        middle="head + (1 - head) * (datum.row + 0.5) / count",
        y="datum.middle - 0.36 * (1 - head) / count",
        y2="2 * datum.middle - datum.y",
    )
    label = "format(datum.p, '.3~g')"
    fill = expr(f"datum.panel == 0 ? '{BLUE}' : datum.panel == 1 ? '{GREY}' : '{ORANGE}'")
    tip = expr(f"datum.name + ': ' + {label}")
    titles = rows("titles").transform_calculate(x=f"{left} + datum.panel * {pitch}", y="head / 2")
    size = expr("min(17 * zoom, width / 28)")
    names = base.transform_filter("datum.panel == 0").mark_text(
        text=expr("datum.name"), align="right", dx=-8, limit=expr(f"width * {left} - 8"), fontSize=size, tooltip=tip
    )
    return [
        base.mark_rect(fill=fill, stroke=fill, tooltip=tip).encode(across(), alt.X2("x2"), down(), alt.Y2("y2")),
        base.mark_text(text=expr(label), align="left", dx=5).encode(across("x2"), down("middle")),
        names.encode(across(), down("middle")),
        titles.mark_text(text=expr("datum.title"), align="left", fontWeight=600, fontSize=size).encode(
            across(), down()
        ),
    ]
