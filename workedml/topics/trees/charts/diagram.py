"""A tree drawn as nodes and branches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np

from workedml.charts.figure import Columns, Figure, Layer, Value, cached_spec, rows
from workedml.charts.legends import class_colour
from workedml.charts.style import GREEN, GREY, INK, PAPER, expr, zoomed, zoomed_area
from workedml.core import text
from workedml.models.arrays import Floats
from workedml.models.trees.branching import Branching, Fork
from workedml.topics.trees.result import wording

MOST_LEAVES, MOST_LEVELS = 8, 6  # that fit, drawn legibly
BOX = 22  # the height of a node, in pixels like the next three
BADGE = 16  # the room beside a node for its number
MARGINS = 58  # above the first level and below the last
LEAST_PITCH = 54  # from level to level


@dataclass(frozen=True, eq=False)
class Card:
    """What is drawn of one node."""

    inside: str
    below: str
    tip: str
    shares: Floats  # (K,) of its width, in each class's colour
    numbered: bool = False


@dataclass(frozen=True)
class _Layout:
    across: dict[int, float]  # by node: its centre, from 0 to 1
    top: int
    slots: int


def _layout(tree: Branching[Fork], selected: int, lit: Sequence[int], levels: int) -> _Layout:
    """As much of the tree as fits: the way to the selected node first, then the lit path, then level by level."""
    lineage = tree.lineage(selected)[-(levels - 1 if tree.nodes[selected].split else levels) :]
    top = lineage[0]
    below: dict[int, list[int]] = {}
    slots = 1
    drawn = {top}
    for place in dict.fromkeys([*lineage, *lit, *tree.inner]):
        node, needed = tree.nodes[place], place in lineage
        fits = slots + len(node.children) - 1 <= MOST_LEAVES and node.depth - tree.nodes[top].depth < levels - 1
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


def diagram(
    tree: Branching[Fork],
    card: Callable[[int], Card],
    classes: tuple[str, ...],
    selected: int | None = None,
    query_end: int | None = None,
    height: int = 300,
) -> Figure:
    """The `selected` node is framed. The lit path ends at node `query_end`."""
    lit = [] if query_end is None else tree.lineage(query_end)
    levels = min(MOST_LEVELS, 1 + (height - MARGINS) // LEAST_PITCH)
    layout = _layout(tree, selected or 0, lit, levels)
    places, first = list(layout.across), tree.nodes[layout.top].depth
    nodes, cards = [tree.nodes[place] for place in places], list(map(card, places))
    across, level = np.array(list(layout.across.values())), np.array([node.depth - first for node in nodes])
    texts = [_texts(tree, place, layout, card) for place, card in zip(places, cards, strict=True)]
    parts = np.array(list(map(wording.part, places)), dtype=object)
    data: dict[str, Columns] = {
        "nodes": {
            "part": parts,
            "across": across,
            "level": level,
            "room": _room(across, level),
            "parent": [layout.across.get(node.parent, -1.0) for node in nodes],
            "lit": [place in lit for place in places],
            "selected": [place == selected for place in places],
            "inner": [node.split is not None for node in nodes],
            **{field: [words[field] for words in texts] for field in texts[0]},
        },
        "shares": stacked(np.array([card.shares for card in cards]), classes, across=across, level=level, part=parts),
    }
    left_out = len(tree.nodes) - len(places)
    values: dict[str, Value] = {
        "classes": classes,
        "slots": layout.slots,
        "levels": int(level.max()) + 1,
        "badge": BADGE if any(card.numbered for card in cards) else 0,
        "left_out": f"{text.plural(left_out, 'more node')} not drawn" if left_out else "",
    }
    return Figure(_spec(), "The tree, as nodes and branches.", data, values, height=height)


def _room(across: np.ndarray, level: np.ndarray) -> np.ndarray:
    """The width that a node's labels may take before they meet a neighbour's or the edge."""
    apart = np.abs(across[:, None] - across)
    nearest = np.where((level[:, None] == level) & (apart > 0), apart, 1).min(axis=1)
    return np.asarray(np.minimum(nearest, 2 * np.minimum(across, 1 - across)))


def _texts(tree: Branching[Fork], place: int, layout: _Layout, card: Card) -> dict[str, str]:
    node = tree.nodes[place]
    above = tree.nodes[node.parent].split if place else None
    says = card.below
    if node.split and node.children[0] not in layout.across:
        says += " …"
    answer = wording.answer(tree.features, above, tree.branch_to(place)) if above else ""
    return {
        "inside": card.inside.replace(" | ", "|") if layout.slots * len(card.shares) > 10 else card.inside,
        "answer": answer if place != layout.top or not place else f"… {answer}",
        "says": says,
        "number": str(place + 1) if card.numbered else "",
        "tip": f"node {place + 1} {answer}: {card.tip}",
    }


def stacked(shares: np.ndarray, classes: tuple[str, ...], **fields: np.ndarray) -> dict[str, Any]:
    """One row for each share above 0 of (bars, K), with the `fields` of its bar."""
    bar, k = np.nonzero(shares)
    ends = shares.cumsum(axis=1)[bar, k]
    stack = {"start": ends - shares[bar, k], "end": ends, "label": np.array(classes, dtype=object)[k]}
    return stack | {name: values[bar] for name, values in fields.items()}


_WIDTH = "min(width / slots - 4 - badge * zoom, 92 * zoom)"
_PITCH = f"min((height - {MARGINS} * zoom) / max(levels - 1, 1), 105 * zoom)"
_X = "(datum.across * width + badge * zoom / 2)"
_Y = f"(26 * zoom + datum.level * {_PITCH})"
_FONT = f"clamp({_WIDTH} / 4, 9 * zoom, 13 * zoom)"


def _pixels(**channels: str) -> dict[str, Any]:
    """Vega-Lite draws a rule only if its place is in the encoding."""
    return {channel: alt.value(expr(place)) for channel, place in channels.items()}


@cached_spec
def _spec() -> list[Layer]:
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
    ends = _pixels(
        x="datum.parent * width + badge * zoom / 2", y=f"{_Y} - {_PITCH} + {clear}", x2=_X, y2=f"{_Y} - {clear}"
    )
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
    badge = {"x": expr(f"{_X} - {_WIDTH} / 2 - {BADGE / 2 + 1} * zoom"), "y": expr(_Y)}
    return [
        edges.encode(**ends),
        *(words(field, rise, room, **look, **halo) for field, rise, look in labels),
        *(words(field, rise, room, **look) for field, rise, look in labels),
        shares.encode(color=class_colour()),
        words("inside", 0, f"{_WIDTH} + 4"),
        frames,
        numbered.mark_circle(color=INK, opacity=1, size=zoomed_area(230), tooltip=expr("datum.tip"), **badge),
        numbered.mark_text(text=expr("datum.number"), color=PAPER, fontSize=zoomed(10), fontWeight="bold", **badge),
        rows("values").mark_text(text=expr("left_out"), x=expr("width"), y=4, align="right", fontSize=zoomed(11)),
    ]
