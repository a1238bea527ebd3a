"""Named curves on one pair of axes: loss curves, error against rounds, depth or n."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.charts.figure import Columns, Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.legends import line_look
from workedml.charts.numbers import table_of
from workedml.charts.style import expr, readable, zoomed
from workedml.core.settings import log_stops

OFF_THE_CHART = 20  # chart heights; a curve is cut there


@dataclass(frozen=True)
class Curve:
    name: str
    x: ArrayLike
    y: ArrayLike
    band: tuple[ArrayLike, ArrayLike] | None = None  # its lower and upper edge


def curves(
    lines: Sequence[Curve],
    x_title: str,
    y_title: str,
    alt_text: str,
    *,
    levels: Mapping[str, float] | None = None,
    cursor: tuple[str, float] | None = None,
    x_log: bool = False,
    y_log: bool = False,
    y_range: tuple[float, float] | None = None,
    height: int = 300,
) -> Figure:
    """`levels` are labelled horizontal lines. `cursor` is a slider's name and value, drawn as a live rule."""
    levels = levels or {}
    xs = [np.asarray(line.x, dtype=float) for line in lines]
    x = np.concatenate(xs)
    y = np.concatenate([np.asarray(line.y, dtype=float) for line in lines])
    low, high = (np.concatenate([(line.band or (line.y, line.y))[edge] for line in lines]) for edge in (0, 1))
    if y_range and not y_log:  # the browser works out every dash of a line, even far off the chart
        reach = OFF_THE_CHART * (y_range[1] - y_range[0])
        y = np.where(np.isfinite(y), y.clip(y_range[0] - reach, y_range[1] + reach), y)
    names = np.repeat(np.array([line.name for line in lines], dtype=object), [len(part) for part in xs])
    values = {
        **axis_values("x", x_title, *_span(x, x_log, room=0)),
        **axis_values("y", y_title, *(y_range or _span(np.r_[low, high, list(levels.values())], y_log))),
        "series": tuple(line.name for line in lines),
        "x_whole": float(np.array_equal(x, x.round())),
        **dict([cursor] if cursor else []),
    }
    data: dict[str, Columns] = {
        "curves": {"name": names, "x": x, "y": y, "low": low.astype(float), "high": high.astype(float)},
        "levels": {"name": list(levels), "y": np.array(list(levels.values()), dtype=float)},
    }
    banded = any(line.band is not None for line in lines)
    spec = _spec(x_log, y_log, banded, len(lines) > 1, cursor[0] if cursor else "")
    numbers = partial(_numbers, lines, levels, x_title, y_title)
    return Figure(spec, alt_text, data, values, live=cursor[:1] if cursor else (), height=height, numbers=numbers)


def _numbers(lines: Sequence[Curve], levels: Mapping[str, float], x_title: str, y_title: str) -> pd.DataFrame:
    """Every point, also those that lie off the chart. A level has no x."""
    points: list[tuple[object, ...]] = []
    for line in lines:
        columns = (np.asarray(column, dtype=float) for column in (line.x, line.y, *(line.band or ())))
        points += [(line.name, *point) for point in zip(*columns, strict=True)]
    points += [(name, np.nan, level) for name, level in levels.items()]
    edges = ("band's lower edge", "band's upper edge") if any(line.band for line in lines) else ()
    return table_of(points, (x_title, y_title, *edges))


def _span(values: np.ndarray, log: bool, room: float = 0.05) -> tuple[float, float]:
    scaled = np.log(values[values > 0]) if log else values
    scaled = scaled[np.isfinite(scaled)]
    low, high = (scaled.min(), scaled.max()) if len(scaled) else (0.0, 1.0)
    pad = room * (high - low) if high > low else 0.5
    low = max(low - pad, 0) if low >= 0 and not log else low - pad
    return (np.exp(low), np.exp(high + pad)) if log else (low, high + pad)


@cached_spec
def _spec(x_log: bool, y_log: bool, banded: bool, legend: bool, cursor: str) -> list[Layer]:
    def x(field: str = "x") -> alt.X:
        digits = 6 if x_log else 15  # ticks on a linear axis may differ only in their last digits
        plain = f"x_whole ? (datum.value % 1 ? '' : format(datum.value, ',.0f')) : format(datum.value, '.{digits}~g')"
        ticks = {"values": list(log_stops(-6, 9)), "tickCount": 12} if x_log else {}
        return x_axis(field, x_log, grid=False, labelExpr=plain, **ticks)

    base = rows("curves").transform_filter("datum.y > 0") if y_log else rows("curves")
    tip = f"datum.name + ': ' + {readable('datum.y')} + ' at ' + x_title + ' = ' + {readable('datum.x')}"
    line = base.mark_line(clip=True, tooltip=expr(tip))
    layers: list[Layer] = [line.encode(x(), y_axis("y", y_log), **line_look(explained=legend))]
    if banded:
        band = base.mark_area(opacity=0.18, clip=True, fill=expr("scale('color', datum.name)"))
        layers.insert(0, band.encode(x(), y_axis("low", y_log), alt.Y2("high"), alt.Detail("name:N")))
    level = rows("levels").encode(y_axis("y", y_log))
    layers += [
        level.mark_rule(strokeDash=[4, 4], strokeWidth=zoomed(1), clip=True),
        level.mark_text(align="left", baseline="bottom", x=4, dy=-2).encode(text="name:N"),
    ]
    if cursor:
        at = rows("values").transform_calculate(x=cursor)
        layers.append(at.mark_rule(opacity=0.6, clip=True).encode(x()))
    return layers
