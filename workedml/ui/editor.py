"""An editable grid of text cells. Text, so that a slip of the keyboard is kept and can be corrected."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from workedml.data.table import as_text
from workedml.ui.state import session


@dataclass
class _Editing:
    """Streamlit keeps edits as changes to the first table shown, and loses the cursor if that is replaced."""

    base: pd.DataFrame = field(default_factory=pd.DataFrame)
    stands_for: object = None
    generation: int = 0


def edit_cells(
    name: str,
    source: object,
    cells: Callable[[], pd.DataFrame],
    write: Callable[[pd.DataFrame], object],
    alt: str,
    grow: bool = True,
    first_row: int | None = None,
) -> None:
    """Edit the `cells` of `source`. `write` stores each edit before the rerun, and returns the new source.

    Given `first_row`, rows are numbered from there, as messages and tooltips number them.
    """
    editing = session().kept(_Editing, name)
    if editing.stands_for != source or f"{name}_{editing.generation}" not in st.session_state:
        editing.base, editing.stands_for = as_text(cells()).reset_index(drop=True), source
        editing.generation = st.session_state["editors"] = st.session_state.get("editors", 0) + 1
    key = f"{name}_{editing.generation}"

    def store() -> None:
        editing.stands_for = write(_edited(editing.base, st.session_state[key]))

    # Columns go by position, since Streamlit gives some names (such as "_index") a meaning of its own.
    labels = {
        f"c{j}": st.column_config.TextColumn(str(label), width=_width(str(label), column))
        for j, (label, column) in enumerate(editing.base.items())
    }
    grid = editing.base.set_axis(list(labels), axis=1)
    if first_row is not None:
        grid.insert(0, "row", range(first_row, first_row + len(grid)))
        labels["row"] = st.column_config.NumberColumn("row", width=56, disabled=True, pinned=True)
    st.data_editor(
        grid,
        column_config=labels,
        num_rows="dynamic" if grow else "fixed",
        hide_index=True,
        row_height=30,
        placeholder="",
        key=key,
        on_change=store,
        alt=alt,
    )


def _width(label: str, column: pd.Series) -> int | None:
    """Columns of marks or digits get only what they need, so that a small sheet fits beside the picture."""
    return 52 if len(label) <= 3 and len(column) <= 20 and all(len(cell) <= 3 for cell in column) else None


def _edited(base: pd.DataFrame, changes: dict[str, Any]) -> pd.DataFrame:
    added = changes["added_rows"]
    cells = base.reindex(range(len(base) + len(added)), fill_value="")
    for row, entries in (*changes["edited_rows"].items(), *enumerate(added, len(base))):
        for column, text in entries.items():
            if column.startswith("c"):
                cells.iat[int(row), int(column[1:])] = "" if text is None else str(text)
    return cells.drop(index=changes["deleted_rows"]).reset_index(drop=True)
