"""The Explore view of decision trees: the partition beside the tree, and a split on trial at one node."""

from functools import partial

import pandas as pd
import streamlit as st

from workedml.charts.bars import bars
from workedml.core import common, text
from workedml.core.plane import plane
from workedml.core.settings import Text
from workedml.errors import InputError
from workedml.models import trees
from workedml.topics.trees import result as growing
from workedml.topics.trees import wording
from workedml.topics.trees.charts.diagram import tree_figure, with_attempt
from workedml.topics.trees.charts.partition import gain_figure, studied_partition, with_cut
from workedml.topics.trees.focus import MOST_RANKED, Attempt, Focus, attempt, focus, open_nodes, verdict
from workedml.topics.trees.settings import COLUMN, DEPTH, GROUP, NODE, OWN, PRICE, QUERY, SPLITS, THRESHOLD
from workedml.ui.page import Page

MOST_LISTED_NODES = 300
PARTITION_HEIGHT, GAIN_HEIGHT = 315, 135
_NO_TRIAL: dict[str, str | None] = dict.fromkeys((COLUMN.name, THRESHOLD.name, GROUP.name))


def explore(page: Page) -> None:
    examples, tree = growing.fitted(page.inputs)
    here = focus(page.inputs, tree)
    tried = attempt(page.inputs, here)
    with page.side:
        _growth_buttons(page)
        _trial_controls(page, here, tried)
        _limits(page)
    label = f"Gain at node {here.place + 1}"
    if tried:
        page.headline(label, text.short(tried.gain, 3), verdict(here, tried))
    else:
        page.headline(label, "0", "No split is possible: the rows here are equal in every feature.")

    query, journey = _query(page, tree)
    picture, names = plane(page.inputs, examples), examples.class_names
    numeric = tried is not None and not tried.split.groups
    column = tree.features.names[tried.split.column] if tried else ""
    left, right = st.columns([1, 1.1])
    with left:
        figure = page.inputs.remember(studied_partition, picture, here, PARTITION_HEIGHT)
        page.draw(with_cut(figure, picture, column * numeric, float(tried.stops[tried.at]) if tried else 0.0, query))
        if tried and numeric:
            page.draw(gain_figure(here, tried, page[common.HIDE], GAIN_HEIGHT))
        elif tried and not page[common.HIDE]:
            best = here.best_columns(3)
            page.draw(bars(list(best), list(best.values()), "best gain", "The best gain by feature.", [column]))
    with right:
        end = int(page.inputs.remember(trees.Tree.apply, tree, query)[0]) if len(query) else None
        figure = page.inputs.remember(tree_figure, tree, names, here.place, end, PARTITION_HEIGHT + GAIN_HEIGHT + 12)
        title = f"Node {here.place + 1} split on {column}"
        page.draw(with_attempt(figure, tree, names, tried, title) if tried else figure)

    key = f"A node counts {' | '.join(map(text.name, names))}, then splits on a **feature** or predicts a class. "
    key += f"Node {here.place + 1} is framed."
    key += " The red threshold is on trial." * numeric * (column in (picture.x.name, picture.y.name))
    key += " A point's area shows its count." * (examples.counts is not None)
    st.caption(" ".join([key, picture.caption, *wording.notes(tree), growing.unused_note(page.inputs)]))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        page.line(QUERY, placeholder=", ".join(tree.features.names[:6]))
        st.markdown(journey, width="stretch")
    _ranking(page, here)


def _query(page: Page, tree: trees.Tree) -> tuple[pd.DataFrame, str]:
    """The row to follow, if any, and what becomes of it."""
    try:
        row = page.inputs.remember(pd.DataFrame.head, growing.queries(page.inputs), 1)
    except InputError as error:
        return pd.DataFrame(), text.message(error)
    if not len(row):
        return row, "Type a row to light its path."
    end = int(page.inputs.remember(trees.Tree.apply, tree, row)[0])
    label = page.inputs.examples().class_names[tree.nodes[end].label]
    return row, f"{wording.journey(tree, row, end)} The tree says {text.name(label)}."


def _growth_buttons(page: Page) -> None:
    """Each press makes or takes back one greedy split, and turns to its node."""
    order = growing.greedy_nodes(page.inputs)
    made = min(page[SPLITS], len(order))
    with st.container(horizontal=True, wrap=False):
        for title, shortcut, count, turn in (("Back", "Left", made - 1, made - 1), ("Next", "Right", made + 1, made)):
            possible = 0 <= turn < len(order)
            change = {SPLITS.name: str(count), NODE.name: str(order[turn] + 1)} if possible else {}
            press = partial(page.change, _NO_TRIAL | change)
            st.button(title, shortcut=shortcut, disabled=not possible, on_click=press, width="stretch")


def _limits(page: Page) -> None:
    if fold := page.fold("Depth limit, pruning", "limits"):
        with fold:
            page.slider(DEPTH)
            page.slider(PRICE)


def _trial_controls(page: Page, here: Focus, tried: Attempt | None) -> None:
    tree, inputs = here.tree, page.inputs
    listed = sorted({*open_nodes(tree)[:MOST_LISTED_NODES], here.place})

    def turn_to_node(number: str) -> None:
        page.change(_NO_TRIAL | {NODE.name: number})

    def turn_to_column(name: str) -> None:
        page.change(_NO_TRIAL | {COLUMN.name: name} | ({} if name in inputs.axes else {common.X_AXIS.name: name}))

    node, column = st.columns([1, 1.7], gap="xsmall")
    with node:
        numbers = [str(place + 1) for place in listed]
        page.pick(Text(NODE.name, NODE.label, ""), numbers, str(here.place + 1), then=turn_to_node)
    if tried is None:
        return
    split, features = tried.split, tree.features
    with column:
        page.pick(COLUMN, [features.names[j] for j in here.leaders], features.names[split.column], then=turn_to_column)
    question = trees.as_question(features, split)
    present = sorted(features.categories[split.column][code] for group in split.groups for code in group)
    if not split.groups:
        page.slider(tried.slider, float(tried.stops[0]), float(tried.stops[-1]))
    elif tree.training.binary and len(present) > 2 and isinstance(question[1], tuple):
        page.pick_several(GROUP, present, question[1], most=len(present) - 1)
    mine = growing.with_own_split(inputs, tree.path(here.place), question)
    new = split != tree.nodes[here.place].split
    if not (new or page[OWN]):
        return
    with st.container(horizontal=True, wrap=False):
        if new:
            use = partial(page.change, _NO_TRIAL | {OWN.name: mine})
            st.button("Use this split", type="primary", disabled=mine is None, on_click=use, width="stretch")
        if page[OWN]:
            undo = partial(page.change, _NO_TRIAL | {OWN.name: growing.without_last_split(inputs)})
            st.button("Undo", on_click=undo)


def _ranking(page: Page, here: Focus) -> None:
    drawer = st.expander("All candidate splits at this node, ranked", key="ranking", on_change="rerun")
    if drawer.open and not page[common.HIDE]:
        gain = st.column_config.NumberColumn(format="%.6f")
        table = page.inputs.remember(Focus.ranking, here)
        drawer.dataframe(table, hide_index=True, column_config={"gain": gain}, alt="The candidate splits by gain")
        if (count := len(here.candidates.gains)) > MOST_RANKED:
            drawer.caption(f"These are the best {MOST_RANKED} of {count:,}.")
