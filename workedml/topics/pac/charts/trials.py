"""A thousand runs as a thousand dots, the failures first.

Each line of dots is one dashed rule, so that a panel costs 20 marks.
"""

from collections.abc import Mapping
from typing import Any, Literal

import altair as alt
import numpy as np

from workedml.charts.canvas import down
from workedml.charts.figure import Figure, Layer, axis_values, cached_spec, rows, x_axis
from workedml.charts.style import BLUE, ORANGE, expr, zoomed

ACROSS, DOWN = 100, 10
TITLE = 0.3  # of a panel's height


def dot_panels(failed: Mapping[str, int], allowed: float, promised_from: int) -> Figure:
    """`failed` holds each panel's failures in 1,000 runs. The share `allowed` is marked from `promised_from` on."""
    panel, line = (index.ravel() for index in np.indices((len(failed), DOWN)))
    counts = np.array(list(failed.values()))
    lines = {
        "y": (panel + TITLE + (1 - TITLE) * (line + 0.5) / DOWN) / len(failed),
        "failed": -((line - counts[panel]) // DOWN),
        "count": counts[panel],
    }
    places = np.arange(len(failed))
    panels = {
        "name": list(failed),
        "count": counts,
        "y": (places + TITLE) / len(failed),
        "y2": (places + 1) / len(failed),
        "promised": (places >= promised_from) & (allowed < 1),
    }
    values = {**axis_values("x", "share of the runs", 0, 1), "allowed": min(allowed, 1.0), "panels": len(failed)}
    alt_text = "A thousand runs of the learner at each sample size, as dots. Runs that failed are orange squares."
    return Figure(_spec(), alt_text, {"lines": lines, "panels": panels}, values, height=420)


@cached_spec
def _spec() -> list[Layer]:
    def x(field: str = "x") -> alt.X:
        return x_axis(field, grid=False, format=".0%")

    size = f"min(width / {ACROSS}, height / panels * {(1 - TITLE) / DOWN})"
    tip = expr(f"datum.count + ' of {ACROSS * DOWN:,} runs failed'")

    def dots(
        first: str, end: str, colour: str, cap: Literal["round", "square"], thickness: float, opacity: float
    ) -> Layer:
        run = rows("lines").transform_filter(f"{end} > {first}")
        placed = run.transform_calculate(x=f"({first} + 0.5) / {ACROSS}", x2=f"({end} - 0.3) / {ACROSS}")
        return placed.mark_rule(
            color=colour,
            opacity=opacity,
            strokeCap=cap,
            strokeWidth=expr(f"{thickness} * {size}"),
            strokeDash=expr(f"[0.01, width / {ACROSS} - 0.01]"),
            tooltip=tip,
        ).encode(x(), alt.X2("x2"), down())

    font = expr("min(16 * zoom, width / 27)")
    words: dict[str, Any] = {"baseline": "bottom", "dy": zoomed(-5), "fontSize": font}
    titles = rows("panels").encode(down())
    failed = f"(datum.count ? format(datum.count, ',') : 'none') + ' of {ACROSS * DOWN:,} failed'"
    limit = rows("panels").transform_filter("datum.promised").transform_calculate(x="allowed")
    return [
        dots("datum.failed", str(ACROSS), BLUE, "round", 0.68, 0.55),
        dots("0", "datum.failed", ORANGE, "square", 0.86, 1),
        titles.mark_text(text=expr(f"datum.name + ': ' + {failed}"), x=0, align="left", fontWeight=600, **words),
        limit.mark_rule(strokeWidth=zoomed(2.5), tooltip="The bound allows failures up to this line").encode(
            x(), down(), alt.Y2("y2")
        ),
    ]
