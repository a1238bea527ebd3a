"""Read a table from a file, from bytes or from pasted text."""

import csv
import io
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import pandas as pd

from workedml.data import layout, records
from workedml.data.grid import collect
from workedml.data.limits import check_bytes, check_shape
from workedml.data.notation import DECIMALS, looks_numeric, plain_numbers
from workedml.data.number import AmbiguousNumber
from workedml.data.roles import with_roles
from workedml.data.table import MINUS, Table, is_ascii, spelt
from workedml.errors import InputError


def read_table(
    source: str | PathLike[str] | bytes,
    *,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """A CSV, TSV or xlsx file, by its path or its bytes. An option left as None is worked out from the content.

    `separator` is a key of `records.SEPARATORS`, and `decimal` is "point" or "comma". The table's `notes` list
    what was guessed or left out.
    """
    if not isinstance(source, bytes):
        try:
            check_bytes(Path(source).stat().st_size)
            source = Path(source).read_bytes()
        except OSError as error:
            raise InputError(f"“{str(source)[:80]}” cannot be opened: {error.strerror}. Check the path.") from error
    return read(source, header, separator, decimal, sheet)


def read(
    content: bytes | str,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """A file's bytes, or pasted text."""
    for option, allowed in ((separator, records.SEPARATORS), (decimal, DECIMALS)):
        if option is not None and option not in allowed:
            raise InputError(f"“{option}” is not an option. Use one of: {', '.join(allowed)}.")
    check_bytes(len(content))
    notes: list[str] = []
    lines: Iterable[records.Record]
    if isinstance(content, bytes) and records.is_workbook(content):
        separator, lines = "", records.sheet_records(content, sheet, notes)
    else:
        text = records.cleaned(content if isinstance(content, str) else records.decode(content, notes))
        separator = separator or _separator(text, decimal)
        lines = records.text_records(text, separator)

    grid = layout.without_titles(collect(lines, notes), notes)
    header = layout.has_header(grid) if header is None else header
    cells = layout.named(grid, header, separator in ("spaces", "wide gaps", "brackets"), notes)
    check_shape(*cells.shape)
    cells = plain_numbers(cells, decimal, separator == "semicolon", notes)
    # One spelling for the minus sign, or it would be two categories.
    for name in [name for name, column in cells.items() if not is_ascii(column)]:
        cells[name] = cells[name].str.replace(f"^{MINUS}$", "-", regex=True)
    table = Table(cells.reset_index(drop=True), notes=tuple(notes), uploaded=isinstance(content, bytes))
    return with_roles(table, header)


def _separator(text: str, decimal: str | None) -> str:
    """A comma between digits may be part of a number: under a single name, or where the user says so."""
    likely = records.likely_separator(text)
    if likely != "comma":
        return likely
    first, *rest = text[:10_000].strip().splitlines()[:50]
    numbers = bool(rest) and all(looks_numeric(line.strip() or "0") for line in rest[:-1] or rest)
    if numbers and "," not in first and not looks_numeric(first) and decimal is None:
        raise AmbiguousNumber(
            f"“{next(line for line in rest if ',' in line)}” could be one number or two. "
            "Say what the decimal mark is, or that the separator is a comma."
        )
    return "none" if numbers and decimal and (decimal == "comma" or "," not in first) else likely


def from_frame(frame: pd.DataFrame) -> Table:
    """A DataFrame's columns as they are: nothing is guessed, and its index is dropped."""
    check_shape(*frame.shape)
    cells = frame.rename(columns=str).reset_index(drop=True)
    if not cells.columns.is_unique:
        raise InputError("Two columns of the table have the same name. Rename one.")
    categorical = tuple(str(name) for name, dtype in cells.dtypes.items() if isinstance(dtype, pd.CategoricalDtype))
    numeric = {name for name, column in cells.items() if column.dtype.kind in "iuf"}
    typed = {name: column.astype(float) if name in numeric else spelt(column) for name, column in cells.items()}
    return Table(pd.DataFrame(typed), categorical=categorical)


def parse_csv(text: str) -> Table:
    """Plain CSV with a header, as `Table.to_csv` writes it. Nothing is guessed."""
    try:
        header, *rows = [row for row in csv.reader(io.StringIO(text, newline=""), strict=True) if row] or [[]]
    except csv.Error as error:
        raise InputError("A quotation mark in the table is out of place. Close or remove it.") from error
    if not header or any(len(row) > len(header) for row in rows):
        raise InputError("The table is empty, or a row has more cells than the header.")
    if len(set(header)) < len(header):
        raise InputError("Two columns of the table have the same name. Rename one.")
    check_shape(len(rows), len(header))
    return Table(pd.DataFrame([row + [""] * (len(header) - len(row)) for row in rows], columns=header, dtype="str"))
