"""Decision trees: which question comes first, how large a tree must be, and how large it should be."""

from functools import partial

from workedml.core import common
from workedml.topics.trees.derivations import point_sets
from workedml.topics.trees.result.growth import greedy_nodes
from workedml.topics.trees.settings import DEPTH, POINTS, PRICE, SPLITS
from workedml.topics.trees.views.arguments import by_depth, by_price, chords, point_set
from workedml.topics.trees.views.explore import explore
from workedml.ui.page import Page
from workedml.ui.topic_page import Experiment, Views


def controls(page: Page) -> None:
    view, shown = page[common.VIEW], point_sets.on_show(page.inputs)
    if shown in point_sets.SIZED:
        page.slider(POINTS)
    if shown == "balanced":
        page.box(common.SEED)
    if shown or view == "experiments":
        return
    page.slider(SPLITS, high=len(greedy_nodes(page.inputs)))
    if view != "explore":
        page.slider(DEPTH)
        page.slider(PRICE)


VIEWS = Views(
    controls,
    explore,
    pictures={"gain": chords} | {name: partial(point_set, name) for name in point_sets.NAMES},
    experiments={
        "depth": Experiment("How deep should the tree grow?", by_depth),
        "pruning": Experiment("What does pruning do?", by_price),
    },
)
