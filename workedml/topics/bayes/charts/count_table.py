"""A table of counts as a mosaic, and the scatter of estimates from it."""

from collections.abc import Mapping

import altair as alt
import numpy as np

from workedml.charts.canvas import across, down
from workedml.charts.figure import Figure, Layer, axis_values, cached_spec, rows, x_axis
from workedml.charts.style import BLUE, GREY, INK, ORANGE, PAPER, expr, zoomed, zoomed_area
from workedml.models.arrays import Floats
from workedml.models.streams import stream
from workedml.topics.bayes.result.counts import Query

ROLES = ("counted", "the rest of the condition", "ruled out")
MOST_DOTS = 120


def mosaic(asked: Query) -> Figure:
    """Each cell's area is its count: columns are as wide as their totals, and split by row."""
    sheet = asked.table.sheet
    counts, totals = sheet.numbers, sheet.numbers.sum(axis=0)
    widths = totals / (totals.sum() or 1)
    heights = counts / np.where(totals > 0, totals, 1)
    right, bottom = widths.cumsum(), heights.cumsum(axis=0)
    row, column = np.nonzero(counts)
    role = np.where(asked.in_given, np.where(asked.in_event, 0, 1), 2)[row, column]
    cells = {
        "x": (right - widths)[column],
        "x2": right[column],
        "y": (bottom - heights)[row, column],
        "y2": bottom[row, column],
        "count": counts[row, column],
        "row": np.array(sheet.rows, dtype=str)[row],
        "column": np.array(sheet.columns, dtype=str)[column],
        "role": np.array(ROLES)[role],
    }
    columns = {"x": right - widths / 2, "room": widths, "name": sheet.columns, "total": totals}
    alt_text = "The table as a mosaic in which area shows count, coloured by the part each cell plays in the query."
    return Figure(_mosaic(), alt_text, {"cells": cells, "columns": columns}, {"series": ROLES}, height=300)


@cached_spec
def _mosaic() -> list[Layer]:
    count, counted = "format(datum.count, ',.10~r')", f"datum.role == '{ROLES[0]}'"
    tip = expr(f"datum.row + ', ' + datum.column + ': ' + {count}")
    scale = alt.Scale(domain=expr("series"), range=[ORANGE + "cc", BLUE + "80", GREY + "30"])
    fill = alt.Fill("role:N", scale=scale, legend=alt.Legend(title=None, orient="bottom", symbolStrokeWidth=0))
    tiles = rows("cells").mark_rect(
        cornerRadius=4,
        stroke=expr(f"{counted} ? {INK.expr} : {PAPER.expr}"),
        strokeWidth=zoomed(2),
        tooltip=tip,
        xOffset=2,
        x2Offset=-2,
        yOffset=1,
        y2Offset=-1,
    )
    roomy = rows("cells").transform_filter("(datum.y2 - datum.y) * height > 17 * zoom")
    labels = roomy.transform_calculate(across="(datum.x + datum.x2) / 2", down="(datum.y + datum.y2) / 2").mark_text(
        text=expr(f"(datum.y2 - datum.y) * height > 46 * zoom ? [datum.row, {count}] : {count} + ' ' + datum.row"),
        dy=expr("(datum.y2 - datum.y) * height > 46 * zoom ? -9 * zoom : 0"),
        limit=expr("max(1, (datum.x2 - datum.x) * width - 8)"),
        fontSize=zoomed(16),
        fontWeight=expr(f"{counted} ? 700 : 400"),
        tooltip=tip,
    )
    heads = rows("columns").mark_text(
        text=expr("datum.room > 0 ? datum.name + ' (' + format(datum.total, ',.10~r') + ')' : ''"),
        limit=expr("max(1, datum.room * width - 4)"),
        y=-6,
        baseline="bottom",
        fontSize=zoomed(16),
        fontWeight=600,
    )
    return [
        tiles.encode(across(), alt.X2("x2"), down(), alt.Y2("y2"), fill),
        labels.encode(across("across"), down("down")),
        heads.encode(across()),
    ]


def scatter_of_estimates(draws: Mapping[int, Floats], truth: float) -> Figure:
    """One strip of dots for each size of table."""
    shown = [estimates[:MOST_DOTS] for estimates in draws.values()]
    x = np.concatenate(shown)
    reach = 1.1 * (np.abs(x - truth).max() or 0.1)
    dots = {
        "x": x,
        "size": np.repeat([f"n = {size:,}" for size in draws], [len(strip) for strip in shown]),
        "jitter": stream(0).uniform(-1, 1, len(x)),
    }
    values = {
        **axis_values("x", "estimate from a new table", max(truth - reach, 0), min(truth + reach, 1)),
        "truth": truth,
    }
    return Figure(_estimates(), "Estimates from new tables, in one strip for each size.", {"dots": dots}, values)


@cached_spec
def _estimates() -> list[Layer]:
    dots = rows("dots").mark_point(
        filled=True,
        color=BLUE,
        opacity=0.5,
        size=zoomed_area(34),
        yOffset=expr("datum.jitter * height / 13"),
        tooltip=expr("datum.size + ': ' + format(datum.x, '.4~g')"),
    )
    line = rows("values").encode(x_axis("truth", grid=False))
    return [
        dots.encode(x_axis(grid=False), alt.Y("size:N", sort=None, title="people in the table")),
        line.mark_rule(strokeDash=[4, 4]),
        line.mark_text(text="your table", y=-4, baseline="bottom"),
    ]
