"""The numbers behind a figure's curves, as a table with a row for each point.

Many curves are worked out or picked by the spec, so that they can follow a slider. So Vega itself is asked: beside each
line goes a layer whose marks are described by its points, and the descriptions are read back.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from workedml.charts import saving
from workedml.charts.figure import SEPARATOR, Figure, Spec, as_arrow
from workedml.charts.ordering import LINEUP, SPLITTING

NAME_COLUMN = "curve"


def has_curves(figure: Figure) -> bool:
    if figure.numbers is not None:
        return True
    datasets = [line["data"]["name"] for line in _lines(figure.spec)]
    has_axes = any(layer["encoding"].get("x", {}).get("axis", {}) is not None for layer in _lines(figure.spec))
    return has_axes and any(name not in figure.data or as_arrow(figure.data[name]).num_rows for name in datasets)


def numbers_of(figures: Sequence[Figure]) -> list[pd.DataFrame]:
    """A table for each of these figures, which have curves."""
    scenes = iter(saving.convert([_writing(figure).standalone() for figure in figures if not figure.numbers], "scene"))
    return [figure.numbers() if figure.numbers else _read(figure, json.loads(next(scenes))) for figure in figures]


def table_of(points: Sequence[Sequence[object]], titles: Sequence[str]) -> pd.DataFrame:
    """Each point is its curve's name, then a number for each of `titles`, as far as it has them."""
    names = _distinct([NAME_COLUMN, *titles])
    padded = [(*point, *[None] * (len(names) - len(point))) for point in points]
    table = pd.DataFrame(padded, columns=names).astype({names[0]: "str"})
    for name in names[1:]:  # a spreadsheet holds 15 digits
        table[name] = [float(f"{value:.15g}") for value in pd.to_numeric(table[name], errors="coerce")]
    return table


def _distinct(names: Sequence[str]) -> list[str]:
    found: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in range(2, len(names) + 2))
        found.append(next(option for option in (name, *numbered) if option not in found))
    return found


def _leaves(layer: Spec, above: Spec | None = None) -> Iterator[Spec]:
    """Each layer that has a mark, with what it inherits."""
    above = above or {"transform": [], "encoding": {}}
    whole = {
        **above,
        **layer,
        "transform": [*above["transform"], *layer.get("transform", ())],
        "encoding": above["encoding"] | layer.get("encoding", {}),
    }
    inner = whole.pop("layer", None)
    if inner is None:
        yield whole | {"mark": {"type": layer["mark"]} if isinstance(layer["mark"], str) else layer["mark"]}
    for part in inner or ():
        yield from _leaves(part, whole)


def _lines(spec: Spec) -> list[Spec]:
    """A line without width only outlines a shaded region."""
    return [
        layer
        for layer in _leaves(spec)
        if layer["mark"]["type"] in ("line", "trail")
        and layer["mark"].get("strokeWidth") != 0
        and "name" in layer.get("data", {})
        and all("field" in layer["encoding"].get(side, {}) for side in "xy")
    ]


def _writing(figure: Figure) -> Figure:
    writers = [_writer(line, number) for number, line in enumerate(_lines(figure.spec))]
    return replace(figure, spec=figure.spec | {"layer": [*figure.spec["layer"], *writers]})


def _writer(line: Spec, number: int) -> Spec:
    """Each description is a separator, the line's number, x, y, and the fields that tell its curves apart."""
    encoding = line["encoding"]
    entries = (encoding.get(channel, []) for channel in SPLITTING)
    channels = [channel for entry in entries for channel in (entry if isinstance(entry, list) else [entry])]
    naming = dict.fromkeys(channel["field"] for channel in channels if channel.get("field", LINEUP) != LINEUP)
    parts = ", ".join(f"datum[{field!r}]" for field in (encoding["x"]["field"], encoding["y"]["field"], *naming))
    mark = {"type": "point", "aria": True, "description": {"expr": f"join(['', {number}, {parts}], '\\u001f')"}}
    return {"data": line["data"], "transform": line["transform"], "mark": mark}


def _read(figure: Figure, scene: Any) -> pd.DataFrame:
    lines = _lines(figure.spec)
    written = [text.split(SEPARATOR)[1:] for text in _texts(scene["scenegraph"]) if text.startswith(SEPARATOR)]
    curves: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for number, x, y, *labels in written:
        curves.setdefault((number, *labels), []).append((x, y))
    names = _distinct([_name(lines[int(number)], labels) for number, *labels in curves])
    points = [(name, *point) for name, curve in zip(names, curves.values(), strict=True) for point in curve]
    table = table_of(points, [_title(figure, side) for side in "xy"])
    # An empty row stands for a break in a line, so none need come last.
    is_last = table.iloc[:, 0] != table.iloc[:, 0].shift(-1)
    return table[~(is_last & table.iloc[:, 1:].isna().all(axis=1))].reset_index(drop=True)


def _texts(item: Spec) -> Iterator[str]:
    if isinstance(item.get("description"), str):
        yield item["description"]
    for inner in item.get("items", ()):
        yield from _texts(inner)


def _name(line: Spec, labels: Sequence[str]) -> str:
    """Its label in the legend; failing that, what the spec calls it."""
    if any(letter.isalpha() for label in labels for letter in label) or "color" in line["encoding"]:
        return ", ".join(labels) or str(line["data"]["name"])
    tip = line["mark"].get("tooltip")
    name = " ".join([tip if isinstance(tip, str) else line["data"]["name"], *labels])
    return f"{name}, dashed" if "strokeDash" in line["mark"] else name


def _title(figure: Figure, side: str) -> str:
    """That of the axis."""
    for layer in _leaves(figure.spec):
        channel = layer["encoding"].get(side, {})
        title = (channel.get("axis") or {}).get("title") or channel.get("title")
        if isinstance(title, dict):
            title = figure.values.get(title.get("signal") or title.get("expr", ""))
        if isinstance(title, str) and title:
            return title
    return str(_lines(figure.spec)[0]["encoding"][side]["field"])
