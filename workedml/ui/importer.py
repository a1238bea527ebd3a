"""The dialog that takes in a file or pasted text. The page's table changes only once the preview is accepted."""

from dataclasses import dataclass
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser

from workedml.core import text
from workedml.data import edits, limits, reader, records
from workedml.data.examples import prepare
from workedml.data.notation import DECIMALS
from workedml.data.table import Table, as_text
from workedml.errors import InputError
from workedml.ui import own_table
from workedml.ui.column_roles import pick_roles, role
from workedml.ui.frame import explained
from workedml.ui.page import Page

PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 40

# Streamlit's server would pass an upload of over 1 MB through a temporary file. It bounds the size itself.
MultiPartParser.spool_max_size = 2**40


@dataclass
class _Draft:
    """The last reading, so that a correction does not read the file again."""

    of: object
    outcome: Table | InputError


@dataclass
class _Importing:
    open: bool = False
    of: object = None  # the file or text that the options were picked for
    draft: _Draft | None = None


def open_dialog(page: Page) -> None:
    page.session.kept(_Importing).open = True


def dialog(page: Page) -> None:
    if page.session.kept(_Importing).open:
        st.dialog("Use your own data", width="large", on_dismiss=lambda: _close(page))(_contents)(page)


def _close(page: Page) -> None:
    importing = page.session.kept(_Importing)
    importing.open, importing.draft = False, None


def _contents(page: Page) -> None:
    left, right = st.columns(2)
    file = left.file_uploader(
        "Upload a CSV, TSV or xlsx file",
        key="import_file",
        max_upload_size=limits.MAX_MEGABYTES,
        help=f"Up to {limits.MAX_ROWS:,} rows and {limits.MAX_COLUMNS} columns. It stays in memory, for you only.",
    )
    pasted = right.text_area(
        "Or paste a table, then click outside the box",
        key="import_text",
        height=96,
        placeholder="x1  x2  y\n1   2   +\n3   1   ?",
        help="Tabs, commas or spaces between cells. A row whose label is ? is a row to predict.",
        disabled=file is not None,
        persist_state="session",
    )
    table = None
    if content := file.getvalue() if file else (pasted or "").strip("\r\n"):
        with explained():
            table = _understood(page, content, file.file_id if file else content)
    elif file:
        st.warning("This file is empty. Pick another.", icon=":material/info:")
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Use this table", type="primary", disabled=table is None) and table is not None:
            _accept(page, table)
        if st.button("Start an empty table", type="tertiary", icon=":material/table:"):
            st.session_state["table"] = True  # opens the editor
            _accept(page, edits.blank())


def _accept(page: Page, table: Table) -> None:
    own_table.bring(page, table)
    _close(page)
    st.rerun()


def _understood(page: Page, content: bytes | str, identity: object) -> Table:
    options = _options(page, content, identity)
    draft = page.session.kept(_Importing).draft
    if draft is None or draft.of != (identity, options):
        try:
            with st.spinner("Reading the table"):
                draft = _Draft((identity, options), reader.read(content, **options))
        except InputError as error:
            draft = _Draft((identity, options), error)
        page.session.kept(_Importing).draft = draft
    if isinstance(table := draft.outcome, InputError):
        raise table
    pick_roles("import", table, lambda corrected: setattr(draft, "outcome", corrected))
    _preview(table)
    rows, columns = table.cells.shape
    summary = [f"{text.plural(rows, 'row')}, {text.plural(columns, 'column')}.", *table.notes]
    slot = st.empty()
    with explained():  # a table that this page cannot use may still be edited, or suit another page
        if page.inputs.topic.examples is None:
            summary += page.inputs.remember(prepare, table, page.inputs.topic.needs).notes
    slot.caption(" ".join(map(text.message, summary)))
    return table


def _options(page: Page, content: bytes | str, identity: object) -> dict[str, Any]:
    def worked_out(option: str | None) -> str:
        return option[0].upper() + option[1:] if option else "Work it out"

    if page.session.kept(_Importing).of != identity:  # what suited the last file may not suit this one
        page.session.kept(_Importing).of = identity
        for option in ("header", "separator", "decimal"):
            st.session_state[f"import_{option}"] = ""
    one, two, three = st.columns(3, gap="xsmall")
    first_row = one.selectbox("The first row holds", ["", "names", "data"], format_func=worked_out, key="import_header")
    options: dict[str, Any] = {"header": {"names": True, "data": False}.get(first_row)}
    if isinstance(content, bytes) and records.is_workbook(content):
        sheets = ["", *page.inputs.remember(records.sheet_names, content)]
        options["sheet"] = two.selectbox("Sheet", sheets, format_func=lambda name: name or worked_out(name)) or None
    else:
        separators = ["", *records.SEPARATORS]
        options["separator"] = (
            two.selectbox("Between cells", separators, format_func=worked_out, key="import_separator") or None
        )
    marks = ["", *DECIMALS]
    options["decimal"] = three.selectbox("Decimal mark", marks, format_func=worked_out, key="import_decimal") or None
    return options


def _preview(table: Table) -> None:
    cells = as_text(table.cells.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS])
    labels = {f"c{j}": f"{name} · {role(table, name)}" for j, name in enumerate(cells.columns)}
    st.dataframe(
        cells.set_axis(list(labels), axis=1),
        column_config=labels,
        hide_index=True,
        row_height=26,
        height=min(len(cells), 5) * 26 + 38,
        alt="The first rows, as they were understood",
    )
