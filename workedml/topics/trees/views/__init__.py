"""Decision trees: which question comes first, how large a tree must be, and how large it should be."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.charts.scatter import decision_plane
from workedml.charts.surface import contours, shade_scores
from workedml.core import common, text
from workedml.core.plane import plane
from workedml.topics.trees import experiments, point_sets
from workedml.topics.trees.charts.diagram import tree_figure
from workedml.topics.trees.charts.partition import chord_figure, partition_figure
from workedml.topics.trees.derivations import first_branches
from workedml.topics.trees.result import greedy_nodes, grown
from workedml.topics.trees.settings import DEPTH, POINTS, PRICE, SPLITS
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


def chords(page: Page) -> None:
    examples, tree = grown(page.inputs)
    branches, k = first_branches(tree), tree.root.label
    for measure in ("entropy", "misclassification"):
        page.draw(chord_figure(replace(tree.training.impurity, name=measure), branches, k, examples.class_names[k]))
    lumped = " The picture counts all other classes as one." if len(tree.classes) > 2 else ""
    st.caption("The dot is the root, and the squares are its branches." + lumped)


def point_set(name: str, page: Page) -> None:
    points = point_sets.point_set(page.inputs, name)
    size = f"{text.plural(len(points.tree.inner), 'split')}, depth {points.tree.depth}"
    page.draw(partition_figure(points.plane, points.tree, 290), f"**The tree:** {size}.")
    if name == "diagonal":
        scores = page.inputs.remember(point_sets.PointSet.line, points).decision_function(points.plane.grid)
        surface, boundary = shade_scores(0.9 * np.sign(scores)), contours(points.plane, scores)
        alt_text = "The same points, either side of the line of a linear SVM."
        page.draw(decision_plane(points.plane, surface, boundary, alt_text, 290), "**A linear SVM:** one line.")
    else:
        page.draw(tree_figure(points.tree, points.plane.examples.class_names, height=340))


def errors_along(page: Page, sweep: experiments.Sweep, cursor: str) -> None:
    page.headline("Test error", text.percent(sweep.test[sweep.at]), sweep.sentence)
    left, right = st.columns(2)
    with left:
        lines = [Curve("training error", sweep.x, sweep.training), Curve("test error", sweep.x, sweep.test)]
        alt_text, at = f"Training and test error against {sweep.axis}.", (cursor, float(sweep.x[sweep.at]))
        page.draw(curves(lines, sweep.axis, "error", alt_text, cursor=at, height=380), sweep.caption)
    with right:
        picture = plane(page.inputs, sweep.train)
        page.draw(partition_figure(picture, sweep.tree, 380), f"The training rows. {picture.caption}")


def by_depth(page: Page) -> None:
    sweep = experiments.by_depth(page.inputs)
    with page.side:
        page.slider(DEPTH, high=int(sweep.x[-1]))
    errors_along(page, sweep, DEPTH.name)


def by_price(page: Page) -> None:
    with page.side:
        page.slider(PRICE)
    errors_along(page, experiments.by_price(page.inputs), "leaves")


VIEWS = Views(
    controls,
    explore,
    pictures={"gain": chords} | {name: partial(point_set, name) for name in point_sets.NAMES},
    experiments={
        "depth": Experiment("How deep should the tree grow?", by_depth),
        "pruning": Experiment("What does pruning do?", by_price),
    },
)
