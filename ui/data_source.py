"""The table behind a page: which one, which of its columns and classes, and its cells."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from data.table import Table
from lessons import common, text
from lessons.sources import OWN
from ui.editor import edit_cells
from ui.page import Page

MOST_EDITABLE_ROWS = 3_000


def picker(page: Page) -> None:
    inputs = page.inputs
    titles = {source.name: source.title for source in inputs.topic.sources}
    if inputs.own is not None:
        titles = {OWN: "Your table"} | titles
    current = inputs.source.name if inputs.source else OWN
    page.pick(common.DATA, titles, current, then=partial(page.session.use_data, inputs.topic))


def details(page: Page) -> None:
    """The controls that this table calls for, below the model's own."""
    inputs, source = page.inputs, page.inputs.source
    if len(inputs.columns) > 2:
        across, up = st.columns(2, gap="xsmall")
        with across:
            page.pick(common.X_AXIS, inputs.columns, inputs.axes[0])
        with up:
            page.pick(common.Y_AXIS, [c for c in inputs.columns if c != inputs.axes[0]], inputs.axes[1])
        page.choice(common.FEATURES, width="stretch")
    if inputs.topic.needs.two_classes:
        with suppress(ValueError):  # the view says what is wrong
            classes = inputs.examples(replace(inputs.topic.needs, two_classes=False)).class_names
            if len(classes) > 2:
                page.pick_several(common.CLASSES, classes, classes[:2], most=2)
    if source and source.sampled:
        page.slider(common.SIZE)
        if source.noisy:
            page.slider(common.NOISE)
        page.box(common.SEED)


def panel(page: Page) -> None:
    """What was done to the table, and the table itself."""
    inputs, source = page.inputs, page.inputs.source
    notes = [f"Data: {source.credit}."] if source and source.credit else []
    with suppress(ValueError):  # the view says what is wrong
        notes += [*inputs.table.notes, *inputs.examples().notes]
    if notes:
        st.caption(" ".join(map(text.message, notes)))
    drawer = st.expander("See and edit the table", icon=":material/table:", key="table", on_change="rerun")
    if not drawer.open:
        return
    table = inputs.table

    def write(cells: pd.DataFrame) -> Table:
        edited = replace(table, cells=cells, target=inputs.target)
        page.session.bring(inputs.topic, edited, edit=True)
        return edited

    with drawer:
        page.pick(common.TARGET, list(table.cells.columns), inputs.target)
        if len(table.cells) > MOST_EDITABLE_ROWS:
            st.dataframe(table.cells.head(MOST_EDITABLE_ROWS), alt="The first rows of the table")
        else:
            edit_cells(f"{page.name}__table", table, lambda: table.cells, write, "The table")
