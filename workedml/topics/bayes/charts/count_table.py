"""A table of counts as a mosaic, raw rows as tiles, and the scatter of estimates from it."""

import math
from collections.abc import Mapping

import altair as alt
import numpy as np
from numpy.typing import NDArray

from workedml.charts.canvas import across, down
from workedml.charts.figure import Figure, Layer, axis_values, cached_spec, rows, x_axis
from workedml.charts.style import BLUE, GREY, INK, ORANGE, PAPER, expr, zoomed, zoomed_area
from workedml.models.arrays import Floats
from workedml.models.streams import stream
from workedml.topics.bayes.result.counts import Query, cell_name
from workedml.topics.bayes.result.rows import RowQuery

ROLES = ("counted", "the rest of the condition", "ruled out")
MOST_DOTS = 120


def _roles(asked: Query, hidden: bool) -> NDArray[np.str_]:
    """Of each cell. While the answer is hidden they all look alike."""
    places = np.where(asked.in_given, np.where(asked.in_event, 0, 1), 2)
    return np.array(ROLES)[np.ones_like(places) if hidden else places]


def _role_fill(explained: bool) -> alt.Fill:
    scale = alt.Scale(domain=expr("series"), range=[ORANGE + "cc", BLUE + "80", GREY + "30"])
    legend = alt.Legend(title=None, orient="bottom", symbolStrokeWidth=0) if explained else None
    return alt.Fill("role:N", scale=scale, legend=legend)


def mosaic(asked: Query, hidden: bool) -> Figure:
    """Each cell's area is its count: columns are as wide as their totals, and split by row."""
    sheet = asked.table.sheet
    counts, totals = sheet.numbers, sheet.numbers.sum(axis=0)
    widths = totals / (totals.sum() or 1)
    heights = counts / np.where(totals > 0, totals, 1)
    right, bottom = widths.cumsum(), heights.cumsum(axis=0)
    row, column = np.nonzero(counts)
    cells = {
        "x": (right - widths)[column],
        "x2": right[column],
        "y": (bottom - heights)[row, column],
        "y2": bottom[row, column],
        "count": counts[row, column],
        "part": list(map(cell_name, row.tolist(), column.tolist())),
        "name": np.array(sheet.rows, dtype=str)[row],
        "column": np.array(sheet.columns, dtype=str)[column],
        "role": _roles(asked, hidden)[row, column],
    }
    columns = {"x": right - widths / 2, "room": widths, "name": sheet.columns, "total": totals}
    alt_text = "The table as a mosaic in which area shows count, coloured by the part each cell plays in the query."
    return Figure(_mosaic(hidden), alt_text, {"cells": cells, "columns": columns}, {"series": ROLES}, height=300)


@cached_spec
def _mosaic(hidden: bool) -> list[Layer]:
    count, counted = "format(datum.count, ',.10~r')", f"datum.role == '{ROLES[0]}'"
    tip = expr(f"datum.name + ', ' + datum.column + ': ' + {count}")
    total = "''" if hidden else "' (' + format(datum.total, ',.10~r') + ')'"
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
        text=expr(f"(datum.y2 - datum.y) * height > 46 * zoom ? [datum.name, {count}] : {count} + ' ' + datum.name"),
        dy=expr("(datum.y2 - datum.y) * height > 46 * zoom ? -9 * zoom : 0"),
        limit=expr("max(1, (datum.x2 - datum.x) * width - 8)"),
        fontSize=zoomed(16),
        fontWeight=expr(f"{counted} ? 700 : 400"),
        tooltip=tip,
    )
    heads = rows("columns").mark_text(
        text=expr(f"datum.room > 0 ? datum.name + {total} : ''"),
        limit=expr("max(1, datum.room * width - 4)"),
        y=-6,
        baseline="bottom",
        fontSize=zoomed(16),
        fontWeight=600,
    )
    return [
        tiles.encode(across(), alt.X2("x2"), down(), alt.Y2("y2"), _role_fill(not hidden)),
        labels.encode(across("across"), down("down")),
        heads.encode(across()),
    ]


def row_tiles(asked: RowQuery, hidden: bool) -> Figure:
    """One numbered tile for each row, in the table's order."""
    table = asked.table
    n = len(table.numbers)
    wide = math.ceil(math.sqrt(2.5 * n))
    deep = math.ceil(n / wide)
    line, place = np.divmod(np.arange(n), wide)
    counts = table.sheet.numbers[:, 0]
    tiles = {
        "x": place / wide,
        "x2": (place + 1) / wide,
        "y": line / deep,
        "y2": (line + 1) / deep,
        "row": table.numbers,
        "label": [f"{row}" if k == 1 else f"{row} (×{k:g})" for row, k in zip(table.numbers, counts, strict=True)],
        "name": table.sheet.rows,
        "role": _roles(asked, hidden)[:, 0],
    }
    alt_text = "One tile for each row, coloured by the part that it plays in the query."
    return Figure(_tiles(hidden), alt_text, {"tiles": tiles}, {"series": ROLES}, height=260)


@cached_spec
def _tiles(hidden: bool) -> list[Layer]:
    tip = expr("'row ' + datum.label + ': ' + datum.name")
    stroke = expr(f"datum.role == '{ROLES[0]}' ? {INK.expr} : {PAPER.expr}")
    tiles = rows("tiles").mark_rect(
        cornerRadius=6,
        stroke=stroke,
        strokeWidth=zoomed(2),
        tooltip=tip,
        xOffset=2,
        x2Offset=-2,
        yOffset=2,
        y2Offset=-2,
    )
    middles = rows("tiles").transform_calculate(across="(datum.x + datum.x2) / 2", down="(datum.y + datum.y2) / 2")
    size = expr("min(18 * zoom, (datum.x2 - datum.x) * width * 1.3 / length(datum.label))")
    return [
        tiles.encode(across(), alt.X2("x2"), down(), alt.Y2("y2"), _role_fill(not hidden)),
        middles.mark_text(text=expr("datum.label"), fontSize=size, tooltip=tip).encode(across("across"), down("down")),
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
