"""The table behind a page: which one, which of its columns and classes, and its cells."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from workedml.charts.scatter import is_plane
from workedml.core import common, text
from workedml.core.sources import OWN
from workedml.errors import InputError
from workedml.ui import drawing, importer, stored_tables, table_drawer
from workedml.ui.page import Page

PREVIOUS = "previous table"


def picker(page: Page) -> None:
    inputs = page.inputs
    titles = {OWN: "Your table"} if inputs.own is not None else {}
    if page.session.shelf.previous is not None:
        titles[PREVIOUS] = "Your previous table"
    titles |= {source.name: source.title for source in inputs.topic.sources}
    page.pick(common.DATA, titles, inputs.source.name if inputs.source else OWN, then=partial(_pick, page))
    page.data_tools = st.container(key="data_tools", gap="xsmall")


def _pick(page: Page, name: str) -> None:
    if name == PREVIOUS and (held := page.session.shelf.previous) is not None:
        page.session.bring(page.inputs.topic, held)
    else:
        page.session.use_data(page.inputs.topic, name)


def _tools(page: Page) -> None:
    """Under the picker, but drawn after the view, whose figures decide whether there is anything to draw on."""
    with page.data_tools:
        with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap=None):
            st.button(
                "Use your data",
                icon=":material/upload:",
                type="tertiary",
                on_click=partial(importer.open_dialog, page),
            )
            drawing_on = drawing.switch(page)
        if drawing_on:
            drawing.tools(page)


def details(page: Page) -> None:
    """The controls that this table calls for, below the model's own."""
    inputs, source = page.inputs, page.inputs.source
    _tools(page)
    if len(inputs.columns) > 2 and inputs.topic.has_plane(inputs) and not inputs.topic.examples:
        drawn = page[common.VIEW] == "explore" or any(map(is_plane, page.figures))
        if page.choice(common.FEATURES, width="stretch") == "two" or drawn:
            across, up = inputs.axes
            page.pick(common.X_AXIS, inputs.columns, across)
            page.pick(common.Y_AXIS, [name for name in inputs.columns if name != across], up)
    if inputs.topic.needs.two_classes:
        with suppress(InputError):  # the view says what is wrong
            classes = inputs.examples(replace(inputs.topic.needs, two_classes=False)).class_names
            if len(classes) > 2:
                page.pick_several(common.CLASSES, classes, classes[:2], most=2)
    if source and source.sampled and (fold := page.fold(f"Points, {'noise, ' * source.noisy}seed", "sample")):
        with fold:
            page.slider(common.SIZE)
            if source.noisy:
                page.slider(common.NOISE)
            page.box(common.SEED)


def panel(page: Page) -> None:
    """What was done to the table, and the table itself."""
    inputs, source = page.inputs, page.inputs.source
    credit = [f"Data: {source.credit}."] if source and source.credit else []
    notes = list(inputs.table.notes)
    if source is None and not stored_tables.fits(inputs.table):
        notes.append(stored_tables.TOO_LARGE)
    with suppress(InputError):  # the view says what is wrong
        notes += inputs.examples().notes
    if credit or notes:
        st.caption(" ".join([*credit, *map(text.message, notes)]))
    else:
        st.empty()  # holds their place, or the editor would be rebuilt under the cursor
    drawer = st.expander("See, edit or download the table", icon=":material/table:", key="table", on_change="rerun")
    if drawer.open:
        with drawer:
            table_drawer.contents(page)
    importer.dialog(page)
