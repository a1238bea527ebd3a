"""A table's points with no model behind them, for a table that is empty or that no model fits yet."""

import numpy as np
import pandas as pd

from workedml.charts.figure import Figure, Layer, axis_values, cached_spec
from workedml.charts.scatter import point_layer
from workedml.core.inputs import Inputs
from workedml.core.plane import MOST_POINTS, Axis
from workedml.core.sketch import QUERY, takes_numbers
from workedml.data.examples import MAX_CLASSES, class_names, labels
from workedml.data.table import Table

ALT = "The table's points so far, on a plane to draw on"
FIRST_RANGE = (0.0, 10.0)


def suits(inputs: Inputs) -> bool:
    if inputs.source is not None or not inputs.target or inputs.topic.needs.regression or inputs.topic.examples:
        return False
    table = inputs.table
    return (
        len(inputs.axes) == 2
        and len(table.cells) <= MOST_POINTS
        and all(takes_numbers(table, name) for name in inputs.axes)
        and labels(table, inputs.target).nunique() <= MAX_CLASSES
        and inputs.topic.has_plane(inputs)
    )


def figure(inputs: Inputs) -> Figure:
    table = inputs.table
    placed = table.frame[list(inputs.axes)].dropna().astype(float)
    x, y = (_axis(table, placed[name]) for name in inputs.axes)
    codes, classes = pd.factorize(labels(table, inputs.target)[placed.index], sort=True)
    names = class_names(np.asarray(classes))
    if (codes < 0).any():  # rows to predict have the code -1, and so take the last name
        names = (*names, QUERY)
    numbers = placed.index.to_numpy() + 1
    points = {
        "x": placed[x.name].to_numpy(),
        "y": placed[y.name].to_numpy(),
        "label": [names[code] for code in codes],
        "row": numbers,
        "place": np.arange(len(placed)),
        "description": [f"row {number}" for number in numbers],
    }
    values = axis_values("x", x.name, x.low, x.high) | axis_values("y", y.name, y.low, y.high)
    values |= {"x_categories": (), "y_categories": (), "classes": names, "point_area": 190.0}
    return Figure(_spec(), ALT, {"points": points}, values, height=400)


def _axis(table: Table, column: pd.Series) -> Axis:
    name = str(column.name)
    drawn_on = table.ranges.get(name, FIRST_RANGE)
    return Axis.over(column, drawn_on) if len(column) else Axis(name, *drawn_on)


@cached_spec
def _spec() -> list[Layer]:
    return [point_layer()]
