"""The user's own table: taking it in, changing it, and getting back what a change replaced."""

from dataclasses import dataclass, field, replace

import streamlit as st

from workedml.core import common, switching
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.data.table import Table
from workedml.ui.page import Page

SHELF = "previous table"
MOST_UNDOS, MOST_REMEMBERED_CELLS = 30, 2_000_000


@dataclass
class _History:
    """The table before each change, with the settings that the change rewrote."""

    before: list[tuple[Table, dict[str, str]]] = field(default_factory=list)


def bring(page: Page, table: Table) -> None:
    """Start on a new table."""
    _shelve(page)
    page.session.bring(page.inputs.topic, table)


def change(page: Page, table: Table, undoable: bool = True, renamed: tuple[str, str] | None = None) -> Table:
    """Use an edited copy of the table on show, and keep the picture's axes. `renamed`: a column's old and new name."""
    inputs, user = page.inputs, page.session
    before = replace(inputs.table, target=inputs.target)
    if inputs.source is not None and inputs.own is user.own:
        if _shelve(page):
            page.tell("You are now editing a copy. The Data menu still has your previous table.")
        if len(inputs.columns) > 2:
            page.change({common.X_AXIS.name: inputs.axes[0], common.Y_AXIS.name: inputs.axes[1]})
    renaming = dict(switching.to_renamed(inputs, *renamed).items() - inputs.params.items()) if renamed else {}
    if undoable:
        history = user.kept(_History).before
        history.append((before, {name: inputs.spelt(inputs.topic.parameters[name]) for name in renaming}))
        del history[: -max(1, min(MOST_UNDOS, MOST_REMEMBERED_CELLS // max(before.cells.size, 1)))]
    _use(page, table, renaming)
    return table


def shown(page: Page) -> Table:
    """The table on show, with the page's target as its own."""
    return _with_target(page.inputs)


@derived
def _with_target(inputs: Inputs) -> Table:
    return inputs.table if inputs.table.target == inputs.target else replace(inputs.table, target=inputs.target)


def undo_button(page: Page, key: str) -> None:
    history = page.session.kept(_History).before if page.inputs.source is None else None
    st.button(
        "Undo",
        icon=":material/undo:",
        type="tertiary",
        key=key,
        disabled=not history,
        on_click=lambda: _use(page, *history.pop()) if history else None,
    )


def previous() -> Table | None:
    """The user's table before the present one."""
    table: Table | None = st.session_state.get(SHELF)
    return table


def _use(page: Page, table: Table, params: dict[str, str]) -> None:
    page.change(params)
    page.session.bring(page.inputs.topic, table, edit=True)
    if page[common.TARGET]:
        page.change({common.TARGET.name: table.target})


def _shelve(page: Page) -> bool:
    page.session.kept(_History).before.clear()
    if page.session.own is not None:
        st.session_state[SHELF] = page.session.own
    return page.session.own is not None
