"""Any figure with some of its marks lit up and their peers faded.

A dataset takes part through its field `row`, the row's number in the table, or `part`, a name that a step can give.
"""

from collections.abc import Iterable
from dataclasses import replace

from workedml.charts.figure import SEPARATOR, Figure, Spec

FADED = 0.18
FIELDS = ("row", "part")


def lit(figure: Figure, rows: Iterable[int | str], parts: Iterable[str]) -> Figure:
    """The spec is the same whatever is lit, so going from step to step updates the chart in place."""
    wanted = {"row": set(map(str, rows)), "part": set(parts)}
    values = {f"lit_{field}": _listed(wanted[field] & names(figure, field)) for field in FIELDS}
    return replace(figure, spec=_fading(figure.spec, figure), values={**figure.values, **values})


def with_field(figure: Figure, dataset: str, field: str, values: Iterable[int | str]) -> Figure:
    """Give a ready-made figure's marks a `row` or a `part`."""
    return replace(figure, data={**figure.data, dataset: {**figure.data[dataset], field: list(values)}})


def names(figure: Figure, field: str) -> set[str]:
    """All that this field holds, in any dataset."""
    columns = (rows[field] for rows in figure.data.values() if field in rows)
    return {value if isinstance(value, str) else f"{value:.0f}" for column in columns for value in column}


def _listed(entries: set[str]) -> str:
    return SEPARATOR.join(["", *sorted(entries), ""]) if entries else ""


def _fading(layer: Spec, figure: Figure, dataset: str = "") -> Spec:
    dataset = layer.get("data", {}).get("name", dataset)  # layers that all share one name it only once, above them
    if "layer" in layer:
        return layer | {"layer": [_fading(inner, figure, dataset) for inner in layer["layer"]]}
    rows = figure.data.get(dataset, ())
    tests = [_is_lit(field) for field in FIELDS if field in rows]
    if not tests:
        return layer
    mark = {"type": layer["mark"]} if isinstance(layer["mark"], str) else dict(layer["mark"])
    for channel in ("fillOpacity", "strokeOpacity"):
        own = mark.get(channel, 1)
        usual = own["expr"] if isinstance(own, dict) else own
        mark[channel] = {"expr": f"({usual}) * ({' && '.join(tests)} ? 1 : {FADED})"}
    return layer | {"mark": mark}


def _is_lit(field: str) -> str:
    return f"(lit_{field} === '' || indexof(lit_{field}, '\\u001f' + datum.{field} + '\\u001f') >= 0)"
