"""The pictures beside the derivations, and the experiments."""

from dataclasses import replace

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.charts.scatter import decision_plane
from workedml.charts.surface import contours, shade_scores
from workedml.core import text
from workedml.core.plane import plane
from workedml.topics.trees import experiments
from workedml.topics.trees.charts.cards import tree_figure
from workedml.topics.trees.charts.impurities import chord_figure
from workedml.topics.trees.charts.partition import partition_figure
from workedml.topics.trees.derivations import point_sets
from workedml.topics.trees.derivations.gain import first_split
from workedml.topics.trees.result.growth import entropy
from workedml.topics.trees.settings import DEPTH, PRICE
from workedml.ui.page import Page


def chords(page: Page) -> None:
    split = first_split(page.inputs)
    k = int(split.branches.sum(axis=1).argmax())
    for measure in ("entropy", "misclassification"):
        page.draw(chord_figure(replace(entropy(page.inputs), name=measure), split.branches, k, split.classes[k]))
    lumped = " The picture counts all other classes as one." if len(split.classes) > 2 else ""
    st.caption("The dot is the node, and the squares are its branches." + lumped)


def point_set(name: str, page: Page) -> None:
    points = point_sets.point_set(page.inputs, name)
    size = f"{text.plural(len(points.tree.inner), 'split')}, depth {points.tree.depth}"
    page.draw(partition_figure(points.plane, points.tree, 290), f"**The tree** on these made-up points: {size}.")
    if name == "diagonal":
        scores = point_sets.line(page.inputs, name).decision_function(points.plane.grid)
        surface, boundary = shade_scores(0.9 * np.sign(scores)), contours(points.plane, scores)
        alt_text = "The same points, either side of the line of a linear SVM."
        page.draw(decision_plane(points.plane, surface, boundary, alt_text, 290), "**A linear SVM:** one line.")
    else:
        page.draw(tree_figure(points.tree, points.plane.examples.class_names, height=340))


def errors_along(page: Page, sweep: experiments.Sweep, cursor: str) -> None:
    held, subtrees = experiments.held_out(page.inputs), sweep.subtrees
    page.headline("Test error", text.percent(subtrees.test[sweep.at]), sweep.sentence)
    left, right = st.columns(2)
    with left:
        lines = [Curve("training error", subtrees.x, subtrees.training), Curve("test error", subtrees.x, subtrees.test)]
        alt_text = f"Training and test error against {subtrees.axis}."
        at = (cursor, float(subtrees.x[sweep.at]))
        page.draw(curves(lines, subtrees.axis, "error", alt_text, cursor=at, height=380), experiments.caption(held))
    with right:
        picture = plane(page.inputs, held.train)
        page.draw(partition_figure(picture, sweep.tree, 380), f"The training rows. {picture.caption}")


def by_depth(page: Page) -> None:
    sweep = experiments.by_depth(page.inputs)
    with page.side:
        page.slider(DEPTH, high=int(sweep.subtrees.x[-1]))
    errors_along(page, sweep, DEPTH.name)


def by_price(page: Page) -> None:
    with page.side:
        page.slider(PRICE)
    errors_along(page, experiments.by_price(page.inputs), "leaves")
