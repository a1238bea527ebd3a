"""A classification tree's pictures: its boxes in the plane, the gains at the node under study, and the tree itself."""

from dataclasses import replace

from workedml.charts.bars import bars
from workedml.charts.figure import Figure
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import plane
from workedml.topics.trees.charts.cards import tree_figure
from workedml.topics.trees.charts.partition import gain_figure, partition_figure, studied_partition, with_cut
from workedml.topics.trees.result.growth import grown
from workedml.topics.trees.result.query import queries
from workedml.topics.trees.result.study import studied
from workedml.topics.trees.result.trial import focus
from workedml.topics.trees.settings import FRAMED, MADE, TRIED

PARTITION_HEIGHT, GAIN_HEIGHT = 315, 135
STAGE_HEIGHT = 290
MOST_BARS = 6


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    """The tree comes last."""
    study = studied(inputs)
    here, tried = study.here, study.tried
    if tried is None:
        return on_trial(inputs), _diagram(inputs)
    if not tried.split.groups:
        return on_trial(inputs), gain_figure(here, tried, GAIN_HEIGHT), _diagram(inputs)
    best = here.best_columns(MOST_BARS)
    title = "best gain" + (
        f" (top {len(best)} of {len(here.leaders):,} features)" if len(here.leaders) > len(best) else ""
    )
    column = here.tree.features.names[tried.split.column]
    gains = bars(list(best), list(best.values()), title, "The best gain by feature.", [column])
    boxes = replace(on_trial(inputs), height=PARTITION_HEIGHT - 8 * len(best))
    return boxes, replace(gains, height=60 + 20 * len(best)), _diagram(inputs)


def on_trial(inputs: Inputs) -> Figure:
    """The boxes, with the node under study framed and its threshold drawn."""
    study = studied(inputs)
    tried, query = study.tried, study.queries.rows.head(1)
    if tried is None or tried.split.groups:
        return with_cut(_boxes(inputs), plane(inputs), "", 0.0, query)
    column = study.here.tree.features.names[tried.split.column]
    return with_cut(_boxes(inputs), plane(inputs), column, float(tried.stops[tried.at]), query)


@derived
def _boxes(inputs: Inputs) -> Figure:
    return studied_partition(plane(inputs), focus(inputs), PARTITION_HEIGHT)


@derived
def _diagram(inputs: Inputs) -> Figure:
    growth, ends = grown(inputs), queries(inputs).ends
    end = int(ends[0]) if len(ends) else None
    height = PARTITION_HEIGHT + GAIN_HEIGHT + 12
    return tree_figure(growth.tree, growth.examples.class_names, focus(inputs).place, end, height, numbered=True)


def as_it_stands(inputs: Inputs) -> Figure:
    growth = grown(inputs)
    tree = growth.tree if inputs[MADE] < 0 else growth.whole.after(inputs[MADE])
    if inputs[TRIED]:
        training = tree.training
        candidates = training.candidates(training.rows)
        leader = next(i for i in candidates.leaders() if candidates.columns[i] == inputs[TRIED] - 1)
        tree = tree.stump(training.split(candidates, leader, training.rows))
    framed = inputs[FRAMED] - 1 if inputs[FRAMED] else None
    return tree_figure(tree, growth.examples.class_names, framed, height=STAGE_HEIGHT)


def path(inputs: Inputs) -> Figure:
    growth, end = grown(inputs), inputs[FRAMED] - 1
    return tree_figure(growth.tree, growth.examples.class_names, end, end, STAGE_HEIGHT)


def partition(inputs: Inputs) -> Figure:
    return partition_figure(plane(inputs), grown(inputs).tree)
