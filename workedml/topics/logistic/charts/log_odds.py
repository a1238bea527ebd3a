"""Logistic regression against naive Bayes, row by row."""

import numpy as np

from workedml.charts.figure import Figure, Layer, axis_values, cached_spec, rows
from workedml.charts.scatter import plane_data, plane_values, point_layer, position
from workedml.charts.style import GREY, zoomed
from workedml.core.plane import Plane
from workedml.models.arrays import Floats


def log_odds_figure(generative: Floats, direct: Floats, plane: Plane) -> Figure:
    """Each row's log-odds under naive Bayes and under logistic regression."""
    x, y = generative[plane.shown], direct[plane.shown]
    values = plane_values(plane) | {"x_categories": (), "y_categories": ()}
    for side, title, scores in (("x", "log-odds, naive Bayes", x), ("y", "log-odds, logistic regression", y)):
        reach = 1.08 * np.abs(scores).max() or 1
        values |= axis_values(side, title, -reach, reach)
    data = {"points": {**plane_data(plane)["points"], "x": x, "y": y}}
    return Figure(_log_odds_spec(), "Each row's log-odds under the two models.", data, values)


@cached_spec
def _log_odds_spec() -> list[Layer]:
    zero = rows("values").transform_calculate(x="0", y="0").mark_rule(color=GREY, strokeWidth=zoomed(1))
    return [zero.encode(x=position()["x"]), zero.encode(y=position()["y"]), point_layer()]
