"""The user's tables in their own tab's storage, so that they outlive the session."""

import base64
import json
import zlib
from typing import Any
from weakref import WeakKeyDictionary

import pandas as pd
import streamlit as st

from workedml.core import common
from workedml.core.sources import OWN
from workedml.data.limits import check_shape
from workedml.data.table import Table, spelt
from workedml.ui.internals.storage import Slot, storage
from workedml.ui.shelf import MOST_MARKS, Held, Shelf
from workedml.ui.state import session

PRESENT, PREVIOUS = Slot("table", version=1), Slot("previous-table", version=1)
MOST_CELLS = 500_000  # each edit packs the table again
MOST_UNPACKED = 20_000_000  # bytes
MOST_PACKED = 2_000_000  # characters; a tab has room for about five million
TOO_LARGE = (
    "This table is too large for the browser to keep. After a reload, or about two minutes offline, "
    "you will have to bring it again, so download it if you edit it."
)

_packed: WeakKeyDictionary[Table, str | None] = WeakKeyDictionary()


def restore() -> None:
    """Before a topic reads its link. If the link needs a table that it does not hold, this waits for the browser."""
    user = session()
    if st.query_params.get(common.DATA.name) == OWN and "table" not in st.query_params and user.own is None:
        storage().wait("Fetching your table from this tab …")
    if storage().is_read and not user.restored:
        user.shelf.put_over(Shelf(held_of(storage().found(PRESENT)), held_of(storage().found(PREVIOUS))))
        user.restored = True


def save() -> None:
    """Last in a run."""
    user = session()
    if user.restored or not storage().is_read:
        storage().put(PRESENT, record_of(user.shelf.present))
        storage().put(PREVIOUS, record_of(user.shelf.previous))
    storage().send()


def warn_if_too_large(table: Table) -> None:
    if not fits(table):
        st.warning(TOO_LARGE, icon=":material/info:")


def fits(table: Table) -> bool:
    return packed(table) is not None


def record_of(held: Held | None) -> dict[str, Any] | None:
    if held is None or not fits(held.table):
        return None
    return {"table": packed(held.table), "marks": list(held.marks)}


def held_of(record: Any) -> Held | None:
    """None if the record is missing or damaged."""
    try:
        return Held(_unpacked(record["table"]), _texts(record["marks"])[-MOST_MARKS:])
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError, RecursionError, zlib.error):
        return None


def packed(table: Table) -> str | None:
    """None if it is too large."""
    if table not in _packed:
        _packed[table] = _pack(table) if table.cells.size <= MOST_CELLS else None
    return _packed[table]


def _pack(table: Table) -> str | None:
    fields = {name: getattr(table, name) for name in ("target", "counts", "ignored", "categorical", "notes")}
    fields |= {"uploaded": table.uploaded, "ranges": dict(table.ranges)}
    fields["cells"] = {name: spelt(column).to_numpy().tolist() for name, column in table.cells.items()}
    content = json.dumps(fields, separators=(",", ":")).encode()
    if len(content) > MOST_UNPACKED:
        return None
    text = base64.b64encode(zlib.compress(content, level=1)).decode()
    return text if len(text) <= MOST_PACKED else None


def _unpacked(text: str) -> Table:
    fields = json.loads(zlib.decompressobj().decompress(base64.b64decode(text), MOST_UNPACKED))
    columns = {name: _texts(column) for name, column in fields["cells"].items()}
    check_shape(max(map(len, columns.values())), len(columns))
    table = Table(
        pd.DataFrame(columns, dtype="str"),
        target=fields["target"],
        counts=fields["counts"],
        ignored=_texts(fields["ignored"]),
        categorical=_texts(fields["categorical"]),
        notes=_texts(fields["notes"]),
        uploaded=bool(fields["uploaded"]),
        ranges={name: (float(low), float(high)) for name, (low, high) in fields["ranges"].items()},
    )
    if not {table.target, table.counts, *table.ignored, *table.categorical} <= {"", *columns}:
        raise ValueError("A role names a column that is not there.")
    _packed[table] = text
    return table


def _texts(values: Any) -> tuple[str, ...]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise TypeError("A list of texts was expected.")
    return tuple(values)
