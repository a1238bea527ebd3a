"""Say in the spec which order everything takes, so that a chart updated in place equals a new one.

Vega updates by differences. Where a spec leaves an order open, whatever is on the chart already keeps its place and
newcomers go last: the names along an axis, the lines of a layer, and the rows that pass a filter or keep a key.
"""

from typing import Any

Spec = dict[str, Any]
ROW, RANK, LINEUP = "_row", "_rank", "_lineup"
DATASET_STRIDE = 10**9  # more than the rows of any dataset
PATHS = ("line", "trail", "area")
STACKED = ("bar", "area", "arc")  # on these an `order` channel would decide the stacking, not the drawing
SPLITTING = ("color", "fill", "stroke", "strokeDash", "opacity", "detail")  # channels that split a path into several


def in_row_order(spec: Spec) -> Spec:
    datasets = [layer.get("data") for layer in spec["layer"]]
    for layer in spec["layer"]:
        if "layer" in layer:
            in_row_order(layer)
        elif "encoding" in layer:
            if isinstance(layer["mark"], str):
                layer["mark"] = {"type": layer["mark"]}
            _order_names(layer, datasets.index(layer.get("data")))
            _order_marks(layer)
            _order_paths(layer)
    return spec


def _order_names(layer: Spec, dataset: int) -> None:
    """A scale with `sort=None` lists its names by first row; if datasets share it, by first dataset too."""
    unsorted = [channel for channel in _channels(layer) if "sort" in channel and channel["sort"] is None]
    if unsorted:
        _number_rows(layer)
        layer["transform"].append({"calculate": f"{dataset * DATASET_STRIDE} + datum.{ROW}", "as": RANK})
    for channel in unsorted:
        channel["sort"] = {"field": RANK, "op": "min"}


def _order_marks(layer: Spec) -> None:
    """Later rows, or greater keys, lie on top, and a line with `order=False` joins its rows in turn."""
    encoding = layer["encoding"]
    sorted_along_axis = layer["mark"]["type"] in PATHS and layer["mark"].get("order") is not False
    has_order = "order" in encoding or sorted_along_axis or layer["mark"]["type"] in STACKED
    aggregated = any("aggregate" in channel for channel in _channels(layer))  # one more field would split its groups
    if has_order or aggregated:
        return
    if "key" in encoding:  # it is an order already, and cheaper than numbering the rows at each repaint
        encoding["order"] = dict(encoding["key"])
    elif any("filter" in step for step in layer.get("transform", ())):
        _number_rows(layer)
        encoding["order"] = {"field": ROW, "type": "quantitative"}


def _order_paths(layer: Spec) -> None:
    """Vega-Lite cannot sort a layer's paths, so they are all made afresh when the legend's labels change."""
    encoding = layer["encoding"]
    if layer["mark"]["type"] in PATHS and any(channel in encoding for channel in SPLITTING):
        layer.setdefault("transform", []).append({"calculate": "legend_stamp", "as": LINEUP})
        encoding["detail"] = [*_listed(encoding.get("detail", [])), {"field": LINEUP, "type": "nominal"}]


def _number_rows(layer: Spec) -> None:
    """Before any filter, so that a row keeps its number while it is left out."""
    numbering = {"window": [{"op": "row_number", "as": ROW}]}
    if numbering not in layer.setdefault("transform", []):
        layer["transform"].insert(0, numbering)


def _channels(layer: Spec) -> list[Spec]:
    return [channel for entry in layer["encoding"].values() for channel in _listed(entry)]


def _listed(entry: Spec | list[Spec]) -> list[Spec]:
    return entry if isinstance(entry, list) else [entry]
