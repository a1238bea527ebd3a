"""Points by class in the plane, over a model's surface and boundary. Other pictures reuse these layers."""

from typing import Any

import altair as alt
import numpy as np

from workedml.charts.figure import Columns, Figure, Layer, Value, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.legends import point_look
from workedml.charts.style import INK, PAPER, QUESTION_MARK, expr, zoomed, zoomed_area
from workedml.charts.surface import surface_layers
from workedml.core.plane import Plane


def decision_plane(plane: Plane, surface: Columns, boundary: Columns, alt_text: str, height: int = 400) -> Figure:
    """`surface` and `boundary` come from `ui.charts.surface`."""
    data = {"surface": surface, "boundary": boundary, **plane_data(plane)}
    return Figure(_spec(), alt_text, data, plane_values(plane), height=height)


def bare_plane(plane: Plane) -> Figure:
    """The rows alone."""
    return Figure(_bare_spec(), "The table's rows, by class.", plane_data(plane), plane_values(plane))


@cached_spec
def _bare_spec() -> list[Layer]:
    return [point_layer(), query_layer()]


@cached_spec
def _spec() -> list[Layer]:
    return [*surface_layers(), *boundary_layers(), point_layer(), query_layer()]


def plane_values(plane: Plane) -> dict[str, Value]:
    return {
        **axis_values("x", plane.x.name, plane.x.low, plane.x.high),
        **axis_values("y", plane.y.name, plane.y.low, plane.y.high),
        "x_categories": plane.x.categories,
        "y_categories": plane.y.categories if plane.y.name else (" ",),
        "classes": plane.examples.class_names,
        "point_area": float(np.clip(9000 / len(plane.shown), 26, 190)),
    }


def is_plane(figure: Figure) -> bool:
    """Whether its axes come from `plane_values`."""
    return "x_categories" in figure.values


def plane_data(plane: Plane) -> dict[str, Columns]:
    """The `points` and `queries` datasets. Add fields of your own to `points`, in the order of `plane.shown`."""
    return {"points": plane.marks, "queries": plane.query_marks}


def position(x: str = "x", y: str = "y") -> dict[str, Any]:
    """The x and y channels of any layer in the plane."""
    return {"x": x_axis(x, **_ticks("x")), "y": y_axis(y, **_ticks("y"))}


def _ticks(side: str) -> dict[str, Any]:
    named = f"length({side}_categories)"
    return {
        "grid": False,
        "tickCount": expr(f"{named} || 6"),
        "labelExpr": f"{named} ? {side}_categories[datum.value] || '' : datum.label",
    }


def point_layer(area: str = "point_area", more: str = "''", dataset: str = "points") -> Layer:
    """`area` and `more`, the end of the tooltip, are Vega expressions."""
    # With a key the browser moves the old marks, in place of making new ones.
    marks = rows(dataset).mark_point(
        filled=True,
        opacity=1,
        size=expr(f"({area}) * zoom * zoom"),
        stroke=PAPER,
        strokeWidth=0.8,
        tooltip=expr(f"datum.description + {more}"),
    )
    return marks.encode(**position(), **point_look("classes", "label"), key="place:Q")


def ring_layer(where: str, area: str = "point_area", dataset: str = "points") -> Layer:
    """An outline round the points that meet the Vega expression `where`."""
    size = expr(f"pow(sqrt({area}) * 1.35 + 4, 2) * zoom * zoom")
    rings = rows(dataset).transform_filter(where).mark_point(size=size, stroke=INK, strokeWidth=zoomed(1.1))
    return rings.encode(**position(), opacity=alt.value(1), key="place:Q")


def query_layer() -> Layer:
    """The rows to predict, each a ? centred on its place and outlined to stand out from what lies under it."""
    marks = rows("queries").mark_point(
        shape=QUESTION_MARK,
        size=zoomed_area(400),
        fill=INK,
        stroke=PAPER,
        strokeWidth=zoomed(1),
        opacity=1,
        tooltip="A row to predict",
    )
    return marks.encode(**position())


def boundary_layers(dataset: str = "boundary") -> list[Layer]:
    def path(where: str, **look: Any) -> Layer:
        line = rows(dataset).transform_filter(where)
        drawn = line.mark_line(stroke=INK, clip=True, order=False, invalid="break-paths-filter-domains", **look)
        return drawn.encode(**position())

    return [
        path("!datum.dashed", strokeWidth=zoomed(2), tooltip="The boundary"),
        path("datum.dashed", strokeWidth=zoomed(1.2), strokeDash=[5, 4]),
    ]
