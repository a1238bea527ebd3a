"""The user's own table: taking it in, changing it, and getting back what a change replaced."""

from dataclasses import replace

import streamlit as st

from workedml.core import common
from workedml.data.table import Table
from workedml.ui.page import Page

SHELF, HISTORY = "previous table", "table history"
MOST_UNDOS, MOST_REMEMBERED_CELLS = 30, 2_000_000


def bring(page: Page, table: Table) -> None:
    """Start on a new table."""
    _shelve(page)
    page.session.bring(page.inputs.topic, table)


def change(page: Page, table: Table, undoable: bool = True) -> Table:
    """Use an edited copy of the table on show, and keep the picture's axes."""
    inputs, user = page.inputs, page.session
    before = replace(inputs.table, target=inputs.target)
    if inputs.source is not None and inputs.own is user.own:
        if _shelve(page):
            page.tell("You are now editing a copy. The Data menu still has your previous table.")
        if len(inputs.columns) > 2:
            page.change({common.X_AXIS.name: inputs.axes[0], common.Y_AXIS.name: inputs.axes[1]})
    if undoable:
        history = user.scratch.setdefault(HISTORY, [])
        history.append(before)
        del history[: -max(1, min(MOST_UNDOS, MOST_REMEMBERED_CELLS // max(before.cells.size, 1)))]
    _use(page, table)
    return table


def shown(page: Page) -> Table:
    """The table on show, with the page's target as its own."""
    table, target = page.inputs.table, page.inputs.target
    return table if table.target == target else page.inputs.remember(replace, table, target=target)


def undo_button(page: Page, key: str) -> None:
    history = page.session.scratch.get(HISTORY) if page.inputs.source is None else None
    st.button(
        "Undo",
        icon=":material/undo:",
        type="tertiary",
        key=key,
        disabled=not history,
        on_click=lambda: _use(page, history.pop()) if history else None,
    )


def previous() -> Table | None:
    """The user's table before the present one."""
    table: Table | None = st.session_state.get(SHELF)
    return table


def _use(page: Page, table: Table) -> None:
    page.session.bring(page.inputs.topic, table, edit=True)
    if page[common.TARGET]:
        page.change({common.TARGET.name: table.target})


def _shelve(page: Page) -> bool:
    page.session.scratch.pop(HISTORY, None)
    if page.session.own is not None:
        st.session_state[SHELF] = page.session.own
    return page.session.own is not None
