"""The branches of the split on trial, as bars of their class counts."""

import numpy as np

from workedml.charts.figure import Figure, Layer, Value, cached_spec, rows
from workedml.charts.legends import class_colour
from workedml.charts.style import expr, readable
from workedml.models.trees import Tree
from workedml.topics.trees.charts.diagram import stacked
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.trial import Attempt

MOST_BRANCHES = 8
LINE = 21  # pixels


def branches_figure(tree: Tree, classes: tuple[str, ...], tried: Attempt) -> Figure:
    """Every stop of the threshold slider is sent at once, so the bars follow the drag."""
    total, (_, stops, branches) = tried.counts[:, 0].sum(), tried.counts.shape
    shown = min(branches, MOST_BRANCHES)
    counts = tried.counts[:, :, :shown].reshape(len(classes), -1).T
    where = {"at": tried.stops.repeat(shown), "line": np.tile(np.arange(shown), stops)}
    names = [wording.answer(tree.features, tried.split, b) if tried.split.groups else "≤>"[b] for b in range(shown)]
    data = {
        "branches": where | {"name": names * stops, "impurity": tried.impurities[:, :shown].ravel()},
        "branch_shares": stacked(counts / total, classes, **where) | {"count": counts[counts > 0]},
    }
    which = f"The first {shown} of {branches:,} branches" if shown < branches else "The branches"
    values: dict[str, Value] = {
        "classes": classes,
        "threshold": float(tried.stops[tried.at]),
        "numeric": float(not tried.split.groups),
        "trial": f"{which} of the split on {tree.features.names[tried.split.column]}",
    }
    alt_text = "The class counts in each branch of the split on trial."
    return Figure(_spec(), alt_text, data, values, ("threshold",), LINE * (shown + 2))


@cached_spec
def _spec() -> list[Layer]:
    def line(number: str) -> str:
        return f"((6 + {LINE} * ({number})) * zoom)"

    def along(share: str) -> str:
        return f"((0.24 + 0.6 * {share}) * width)"

    here, y = "datum.at == threshold", line("datum.line + 1")
    branches, shares = rows("branches").transform_filter(here), rows("branch_shares").transform_filter(here)
    name = f"numeric ? datum.name + ' ' + {readable('threshold', 6)} : datum.name"
    heading, right = {"y": expr(line("0")), "fontWeight": "bold"}, {"x": expr("width"), "align": "right"}
    bars = shares.mark_rect(
        x=expr(along("datum.start")),
        x2=expr(along("datum.end")),
        y=expr(f"{y} - 9 * zoom"),
        y2=expr(f"{y} + 9 * zoom"),
        opacity=0.5,
        tooltip=expr("datum.count + ' of class ' + datum.label"),
    )
    return [
        rows("values").mark_text(text=expr("trial"), x=0, align="left", limit=expr("0.8 * width"), **heading),
        rows("values").mark_text(text="impurity", **right, **heading),
        branches.mark_text(text=expr(name), x=0, y=expr(y), align="left", limit=expr("0.23 * width")),
        branches.mark_text(text=expr("format(datum.impurity, '.3f')"), y=expr(y), **right),
        bars.encode(color=class_colour()),
        shares.transform_filter(
            "(datum.end - datum.start) * 0.6 * width > 7 * zoom * length('' + datum.count)"
        ).mark_text(text=expr("datum.count"), x=expr(along("(datum.start + datum.end) / 2")), y=expr(y)),
    ]
