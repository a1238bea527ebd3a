"""A tree's pictures: its boxes in the plane, the gains at the node under study, and the tree itself."""

from workedml.charts.bars import bars
from workedml.charts.figure import Figure
from workedml.core import common
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import plane
from workedml.topics.trees.charts.diagram import tree_figure, with_attempt
from workedml.topics.trees.charts.partition import gain_figure, studied_partition, with_cut
from workedml.topics.trees.result import result
from workedml.topics.trees.result.growth import grown
from workedml.topics.trees.result.query import queries
from workedml.topics.trees.result.trial import focus

PARTITION_HEIGHT, GAIN_HEIGHT = 315, 135


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    """The tree comes last."""
    study, picture = result(inputs), plane(inputs)
    here, tried, query = study.here, study.tried, study.queries.rows.head(1)
    if tried is None:
        return with_cut(_boxes(inputs), picture, "", 0.0, query), _diagram(inputs)
    column = here.tree.features.names[tried.split.column]
    title = f"Node {here.place + 1} split on {column}"
    tree = with_attempt(_diagram(inputs), here.tree, study.growth.examples.class_names, tried, title)
    if not tried.split.groups:
        boxes = with_cut(_boxes(inputs), picture, column, float(tried.stops[tried.at]), query)
        return boxes, gain_figure(here, tried, inputs[common.HIDE], GAIN_HEIGHT), tree
    boxes = with_cut(_boxes(inputs), picture, "", 0.0, query)
    if inputs[common.HIDE]:
        return boxes, tree
    best = here.best_columns(3)
    return boxes, bars(list(best), list(best.values()), "best gain", "The best gain by feature.", [column]), tree


@derived
def _boxes(inputs: Inputs) -> Figure:
    return studied_partition(plane(inputs), focus(inputs), PARTITION_HEIGHT)


@derived
def _diagram(inputs: Inputs) -> Figure:
    growth, ends = grown(inputs), queries(inputs).ends
    end = int(ends[0]) if len(ends) else None
    height = PARTITION_HEIGHT + GAIN_HEIGHT + 12
    return tree_figure(growth.tree, growth.examples.class_names, focus(inputs).place, end, height)
