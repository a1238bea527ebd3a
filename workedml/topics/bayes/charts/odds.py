"""Probability against odds. On a log scale, evidence moves every belief by the same distance."""

import altair as alt
import numpy as np

from workedml.charts.figure import Columns, Figure, Layer, axis_values, cached_spec, rows, x_axis, y_axis
from workedml.charts.style import BLUE, GREY, ORANGE, expr, zoomed, zoomed_area
from workedml.core import text
from workedml.topics.bayes.result.odds import Odds


def odds_curve(found: Odds, shown: int = 2) -> Figure:
    """With the first `shown` of the prior and the posterior marked."""
    beliefs = {"prior": found.before} | ({"posterior": found.after} if found.ratio != 1 else {})
    reach = max(100, *(10 * max(belief.odds, 1 / belief.odds) for belief in beliefs.values()))
    marked = dict(list(beliefs.items())[:shown])
    x = np.geomspace(1 / reach, reach, 161)
    data: dict[str, Columns] = {
        "curve": {"x": x, "y": x / (1 + x)},
        "beliefs": {
            "part": list(marked),
            "x": np.array([belief.odds for belief in marked.values()]),
            "y": np.array([belief.probability for belief in marked.values()]),
            "label": [
                (f"{name}: " if len(beliefs) > 1 else "") + f"{text.short(belief.odds, 3)} to 1"
                for name, belief in marked.items()
            ],
        },
    }
    values = axis_values("x", "odds in favour (log scale)", 1 / reach, reach) | axis_values("y", "probability", 0, 1)
    return Figure(_spec(), "The probability against the odds, which are on a log scale.", data, values)


@cached_spec
def _spec() -> list[Layer]:
    x, y = x_axis(log=True, grid=False, tickCount=4, format="~g"), y_axis()
    colour = expr(f"datum.part == 'prior' ? '{BLUE}' : '{ORANGE}'")
    beliefs = rows("beliefs").transform_calculate(left="x_low", floor="0").encode(x, y)
    tip = expr("datum.label + ', probability ' + format(datum.y, '.4~g')")
    return [
        rows("curve").mark_line(color=GREY).encode(x, y),
        beliefs.mark_rule(stroke=colour, strokeDash=[4, 4]).encode(alt.X2("left")),
        beliefs.mark_rule(stroke=colour, strokeDash=[4, 4]).encode(alt.Y2("floor")),
        beliefs.mark_point(filled=True, opacity=1, fill=colour, size=zoomed_area(170), tooltip=tip),
        beliefs.mark_text(
            text=expr("datum.label"),
            align=expr("datum.x > 1 ? 'right' : 'left'"),
            dx=expr("(datum.x > 1 ? -12 : 14) * zoom"),
            dy=expr("(datum.y > 0.93 ? 14 : datum.x > 1 || datum.y < 0.07 ? -12 : 4) * zoom"),
            fontSize=zoomed(16),
            fontWeight=600,
        ),
    ]
