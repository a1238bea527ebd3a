"""A tree drawn as nodes and branches, and under it the branches of the split on trial."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np

from workedml.charts.figure import Columns, Figure, Layer, Value, cached_spec, rows
from workedml.charts.legends import class_colour
from workedml.charts.style import GREEN, GREY, INK, PAPER, expr, zoomed, zoomed_area
from workedml.models.trees import Tree
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.trial import Attempt

MOST_LEAVES, MOST_LEVELS, MOST_BRANCHES = 8, 6, 4  # that fit, drawn legibly
LINE, BOX = 21, 22  # pixels: a line of the branches, and the height of a node


@dataclass(frozen=True)
class _Layout:
    across: dict[int, float]  # by node: its centre, from 0 to 1
    top: int
    slots: int


def _layout(tree: Tree, selected: int, lit: Sequence[int]) -> _Layout:
    """As much of the tree as fits: the way to the selected node first, then the lit path, then level by level."""
    lineage = tree.lineage(selected)[-(MOST_LEVELS - 1) :]
    top = lineage[0]
    below: dict[int, list[int]] = {}
    slots = 1
    drawn = {top}
    for place in dict.fromkeys([*lineage, *lit, *tree.inner]):
        node, needed = tree.nodes[place], place in lineage
        fits = slots + len(node.children) - 1 <= MOST_LEAVES and node.depth - tree.nodes[top].depth < MOST_LEVELS - 1
        if node.split and place in drawn and (fits or needed):
            wanted = (child for child in (*lineage, *lit) if child in node.children)
            below[place] = sorted({*node.children[:MOST_LEAVES], *wanted})
            drawn.update(below[place])
            slots += len(below[place]) - 1

    across: dict[int, float] = {}
    waiting = [top]
    while waiting:
        if (place := waiting.pop()) in below:
            waiting += below[place][::-1]
        else:
            across[place] = (len(across) + 0.5) / slots
    for place in sorted(below, reverse=True):
        across[place] = (across[below[place][0]] + across[below[place][-1]]) / 2
    return _Layout(dict(sorted(across.items())), top, slots)


def tree_figure(
    tree: Tree, classes: tuple[str, ...], selected: int | None = None, query_end: int | None = None, height: int = 300
) -> Figure:
    """With a `selected` node, those that can be studied are numbered. The lit path ends at node `query_end`."""
    lit = [] if query_end is None else tree.lineage(query_end)
    layout = _layout(tree, selected or 0, lit)
    places, first = list(layout.across), tree.nodes[layout.top].depth
    nodes = [tree.nodes[place] for place in places]
    across, level = np.array(list(layout.across.values())), np.array([node.depth - first for node in nodes])
    texts = [_texts(tree, place, layout, classes) for place in places]
    counts = np.array([node.counts for node in nodes])
    data: dict[str, Columns] = {
        "nodes": {
            "across": across,
            "level": level,
            "room": _room(across, level),
            "parent": [layout.across.get(node.parent, -1.0) for node in nodes],
            "lit": [place in lit for place in places],
            "selected": [place == selected for place in places],
            "number": [str(place + 1) if selected is not None and tree.nodes[place].errors else "" for place in places],
            "inner": [node.split is not None for node in nodes],
            **{field: [words[field] for words in texts] for field in texts[0]},
        },
        "shares": _stacked(counts / counts.sum(axis=1, keepdims=True), classes, across=across, level=level),
    }
    left_out = len(tree.nodes) - len(places)
    values: dict[str, Value] = {
        "classes": classes,
        "slots": layout.slots,
        "levels": int(level.max()) + 1,
        "footer": 0,
        "left_out": f"{left_out:,} more nodes not drawn" if left_out else "",
    }
    return Figure(_spec(False), "The tree, with the count of each class in every node.", data, values, height=height)


def _room(across: np.ndarray, level: np.ndarray) -> np.ndarray:
    """The width that a node's labels may take before they meet a neighbour's or the edge."""
    apart = np.abs(across[:, None] - across)
    nearest = np.where((level[:, None] == level) & (apart > 0), apart, 1).min(axis=1)
    return np.asarray(np.minimum(nearest, 2 * np.minimum(across, 1 - across)))


def _texts(tree: Tree, place: int, layout: _Layout, classes: tuple[str, ...]) -> dict[str, str]:
    node = tree.nodes[place]
    above = tree.nodes[node.parent].split if place else None
    arrow = "→ " if max(map(len, classes)) * layout.slots <= 48 else ""  # where it leaves room for the names
    says, does = arrow + classes[node.label], f"predicts {classes[node.label]}"
    if node.split:
        column = tree.features.names[node.split.column]
        says, does = column + ("" if node.children[0] in layout.across else " …"), f"splits on {column}"
    held = ", ".join(f"{count:,.0f} {label}" for count, label in zip(node.counts, classes, strict=True) if count)
    answer = wording.answer(tree.features, above, tree.branch_to(place)) if above else ""
    return {
        "counts": wording.counted(node.counts, "|" if layout.slots * len(classes) > 10 else " | "),
        "answer": answer if place != layout.top or not place else f"… {answer}",
        "says": says,
        "tip": f"node {place + 1} {answer}: {held}; impurity {node.impurity:.4g}; {does}",
    }


def _stacked(shares: np.ndarray, classes: tuple[str, ...], **fields: np.ndarray) -> dict[str, Any]:
    """One row for each share above 0 of (bars, K), with the `fields` of its bar."""
    bar, k = np.nonzero(shares)
    ends = shares.cumsum(axis=1)[bar, k]
    stack = {"start": ends - shares[bar, k], "end": ends, "label": np.array(classes, dtype=object)[k]}
    return stack | {name: values[bar] for name, values in fields.items()}


def with_attempt(figure: Figure, tree: Tree, classes: tuple[str, ...], tried: Attempt, title: str) -> Figure:
    """Every stop of the threshold slider is sent at once, so the bars follow the drag."""
    total, (_, stops, branches) = tried.counts[:, 0].sum(), tried.counts.shape
    shown = min(branches, MOST_BRANCHES)
    counts = tried.counts[:, :, :shown].reshape(len(classes), -1).T
    where = {"at": tried.stops.repeat(shown), "line": np.tile(np.arange(shown), stops)}
    names = [wording.answer(tree.features, tried.split, b) if tried.split.groups else "≤>"[b] for b in range(shown)]
    data = {
        "branches": where | {"name": names * stops, "impurity": tried.impurities[:, :shown].ravel()},
        "branch_shares": _stacked(counts / total, classes, **where) | {"count": counts[counts > 0]},
    }
    values: dict[str, Value] = {
        "threshold": float(tried.stops[tried.at]),
        "numeric": float(not tried.split.groups),
        "footer": LINE * (shown + 1) + 8,
        "trial": title + (f" (first {shown} of {branches:,} branches)" if shown < branches else ""),
    }
    return Figure(
        _spec(True), figure.alt, {**figure.data, **data}, {**figure.values, **values}, ("threshold",), figure.height
    )


_WIDTH = "min(width / slots - 4, 92 * zoom)"
_PITCH = "min((height - (footer + 58) * zoom) / max(levels - 1, 1), 105 * zoom)"
_X, _Y = "datum.across * width", f"(26 * zoom + datum.level * {_PITCH})"
_FONT = f"clamp({_WIDTH} / 4, 9 * zoom, 13 * zoom)"


@cached_spec
def _spec(trial: bool) -> list[Layer]:
    return [*_tree_layers(), *(_trial_layers() if trial else ())]


def _pixels(**channels: str) -> dict[str, Any]:
    """Vega-Lite draws a rule only if its place is in the encoding."""
    return {channel: alt.value(expr(place)) for channel, place in channels.items()}


def _tree_layers() -> list[Layer]:
    nodes, half = rows("nodes"), f"{BOX / 2} * zoom"
    upright = {"y": expr(f"{_Y} - {half}"), "y2": expr(f"{_Y} + {half}")}

    def along(share: str) -> Any:
        return expr(f"{_X} + ({share} - 0.5) * {_WIDTH}")

    def words(field: str, rise: int, room: str, **look: Any) -> Layer:
        place = {"x": expr(_X), "y": expr(f"{_Y} - {rise} * zoom")}
        return nodes.mark_text(text=expr(f"datum.{field}"), limit=expr(room), fontSize=expr(_FONT), **place, **look)

    room = "datum.room * width - 2"
    labels = [("answer", 19, {}), ("says", -20, {"fontWeight": expr("datum.inner ? 'bold' : 'normal'")})]
    edges = nodes.transform_filter("datum.parent >= 0").mark_rule(
        color=expr(f"datum.lit ? '{GREEN}' : '{GREY}'"), strokeWidth=expr("(datum.lit ? 4.5 : 1.2) * zoom")
    )
    clear = f"({_PITCH} > 75 * zoom ? 28 * zoom : {half})"  # an edge keeps clear of the labels if there is room
    ends = _pixels(x="datum.parent * width", y=f"{_Y} - {_PITCH} + {clear}", x2=_X, y2=f"{_Y} - {clear}")
    halo = {"stroke": PAPER, "strokeWidth": zoomed(4), "strokeJoin": "round"}
    shares = rows("shares").mark_rect(x=along("datum.start"), x2=along("datum.end"), opacity=0.5, **upright)
    frames = nodes.mark_rect(
        x=along("0"),
        x2=along("1"),
        fill="transparent",
        stroke=expr(f"datum.selected ? ({INK.expr}) : datum.lit ? '{GREEN}' : '{GREY}'"),
        strokeWidth=expr("(datum.selected || datum.lit ? 2.5 : 0.6) * zoom"),
        tooltip=expr("datum.tip"),
        **upright,
    )
    numbered = nodes.transform_filter("datum.number")
    badge = {"x": expr(f"{_X} - {_WIDTH} / 2 - 3"), "y": expr(f"{_Y} - 5 * zoom")}  # between the counts and the label
    return [
        edges.encode(**ends),
        *(words(field, rise, room, **look, **halo) for field, rise, look in labels),
        *(words(field, rise, room, **look) for field, rise, look in labels),
        shares.encode(color=class_colour()),
        words("counts", 0, f"{_WIDTH} + 4"),
        frames,
        numbered.mark_circle(color=INK, opacity=1, size=zoomed_area(240), tooltip=expr("datum.tip"), **badge),
        numbered.mark_text(text=expr("datum.number"), color=PAPER, fontSize=zoomed(10), fontWeight="bold", **badge),
        rows("values").mark_text(text=expr("left_out"), x=expr("width"), y=4, align="right", fontSize=zoomed(11)),
    ]


def _trial_layers() -> list[Layer]:
    def line(number: str) -> str:
        return f"(height - (footer - 18 - {LINE} * ({number})) * zoom)"

    def along(share: str) -> str:
        return f"((0.24 + 0.6 * {share}) * width)"

    here, y = "datum.at == threshold", line("datum.line + 1")
    branches, shares = rows("branches").transform_filter(here), rows("branch_shares").transform_filter(here)
    name = "numeric ? datum.name + ' ' + format(threshold, '.6~g') : datum.name"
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
        rows("values").mark_rule(strokeWidth=0.5, opacity=0.4).encode(**_pixels(x="0", x2="width", y=line("-0.65"))),
        rows("values").mark_text(text=expr("trial"), x=0, align="left", limit=expr("0.8 * width"), **heading),
        rows("values").mark_text(text="impurity", **right, **heading),
        branches.mark_text(text=expr(name), x=0, y=expr(y), align="left", limit=expr("0.23 * width")),
        branches.mark_text(text=expr("format(datum.impurity, '.3f')"), y=expr(y), **right),
        bars.encode(color=class_colour()),
        shares.transform_filter(
            "(datum.end - datum.start) * 0.6 * width > 7 * zoom * length('' + datum.count)"
        ).mark_text(text=expr("datum.count"), x=expr(along("(datum.start + datum.end) / 2")), y=expr(y)),
    ]
