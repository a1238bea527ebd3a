"""Each class's density along one feature, with upright lines and shaded areas. Each class is a `part`."""

from collections.abc import Mapping

import altair as alt
import numpy as np

from workedml.charts.figure import Columns, Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.legends import line_look
from workedml.charts.style import expr, readable, zoomed
from workedml.models.arrays import Floats


def densities_figure(
    titles: tuple[str, str],
    x: Floats,
    heights: Mapping[str, Floats],
    marks: Mapping[str, float],
    shaded: Mapping[str, Floats] | None = None,
    height: int = 340,
) -> Figure:
    """`heights` and `shaded` are by class, at each `x`. `marks` are the places of the upright lines, by name."""
    top = max(float(y.max()) for y in heights.values()) or 1.0
    values = {
        **axis_values("x", titles[0], x[0], x[-1]),
        **axis_values("y", titles[1], 0, 1.12 * top),
        "series": tuple(heights),
    }
    data = {
        "curves": _by_class(x, heights),
        "areas": _by_class(x, shaded or {}),
        "marks": {"name": list(marks), "x": np.array(list(marks.values()), dtype=float)},
    }
    return Figure(_spec(), "Each class's density along the feature.", data, values, height=height)


def _by_class(x: Floats, heights: Mapping[str, Floats]) -> Columns:
    names = [label for label in heights for _ in x]
    return {"name": names, "part": names, "x": np.tile(x, len(heights)), "y": np.ravel(list(heights.values()))}


@cached_spec
def _spec() -> list[Layer]:
    x = x_axis(grid=False)
    area = rows("areas").mark_area(opacity=0.4, clip=True, order=False, fill=expr("scale('color', datum.name)"))
    line = rows("curves").mark_line(clip=True, order=False, tooltip=expr("'class ' + datum.name"))
    tip = expr(f"datum.name + ' = ' + {readable('datum.x')}")
    marks = rows("marks")
    return [
        area.encode(x, y_axis(), alt.Y2(datum=0), alt.Detail("name:N")),
        line.encode(x, y_axis(), **line_look()),
        marks.mark_rule(strokeWidth=zoomed(2), clip=True, tooltip=tip).encode(x),
        marks.mark_text(align="left", baseline="top", y=2, dx=5, clip=True, text=tip).encode(x),
    ]
