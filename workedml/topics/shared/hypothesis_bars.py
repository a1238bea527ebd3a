"""Bayes' theorem over a few hypotheses, as bars."""

from collections.abc import Sequence

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from workedml.charts.canvas import across, down
from workedml.charts.figure import Figure, Layer, cached_spec, rows
from workedml.charts.style import BLUE, GREY, ORANGE, expr

ROW_HEIGHT = 56


def hypothesis_bars(names: Sequence[str], panels: Sequence[ArrayLike]) -> Figure:
    """Prior, likelihood and posterior side by side, with one row for each hypothesis. Later panels may be left out."""
    lengths = np.array(panels)
    panel, place = np.indices(lengths.shape)
    # Prior and posterior share a scale. Only the ratios of the likelihoods matter, so they fill their panel.
    scale = np.where(panel == 1, lengths[1:2].max(initial=0) or 1, lengths[::2].max())
    data = {"panel": panel.ravel(), "place": place.ravel(), "p": lengths.ravel(), "length": (lengths / scale).ravel()}
    titles = {"panel": [0, 1, 2], "title": ["prior", "× likelihood", "∝ posterior"]}
    height = min(50 + ROW_HEIGHT * len(names) + 60, 440) if len(names) < 12 else 36 * len(names)
    return Figure(
        _hypotheses(),
        "Bars for the prior, the likelihood and the posterior of each hypothesis.",
        {"bars": data | {"row": list(names) * len(panels)}, "titles": titles},
        {"count": len(names), "head": 40 / height},
        height=height,
    )


@cached_spec
def _hypotheses() -> list[Layer]:
    left, pitch, longest = 0.16, 0.285, "(0.275 - 44 * zoom / max(width, 200))"
    base = rows("bars").transform_calculate(
        x=f"{left} + datum.panel * {pitch}",
        x2=f"datum.x + datum.length * {longest}",
        middle="head + (1 - head) * (datum.place + 0.5) / count",
        y="datum.middle - 0.36 * (1 - head) / count",
        y2="2 * datum.middle - datum.y",
    )
    label = "format(datum.p, '.3~g')"
    fill = expr(f"datum.panel == 0 ? '{BLUE}' : datum.panel == 1 ? '{GREY}' : '{ORANGE}'")
    tip = expr(f"datum.row + ': ' + {label}")
    titles = rows("titles").transform_calculate(x=f"{left} + datum.panel * {pitch}", y="head / 2")
    size = expr("min(17 * zoom, width / 28)")
    names = base.transform_filter("datum.panel == 0").mark_text(
        text=expr("datum.row"), align="right", dx=-8, limit=expr(f"width * {left} - 8"), fontSize=size, tooltip=tip
    )
    return [
        base.mark_rect(fill=fill, stroke=fill, tooltip=tip).encode(across(), alt.X2("x2"), down(), alt.Y2("y2")),
        base.mark_text(text=expr(label), align="left", dx=5).encode(across("x2"), down("middle")),
        names.encode(across(), down("middle")),
        titles.mark_text(text=expr("datum.title"), align="left", fontWeight=600, fontSize=size).encode(
            across(), down()
        ),
    ]
