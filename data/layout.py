"""Find the table among a file's lines: leave out titles and totals, and settle the header."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

import pandas as pd

from .limits import HEADING_LINES, MAX_CELL_LENGTH, MAX_COLUMNS, check_shape
from .notation import looks_numeric
from .records import Record
from .table import is_missing

BATCH = 5_000
SAMPLED_ROWS = 1_000
TOTALS = r"(grand |sub)?(totals?|sum|summe|gesamt|mean|average)\b.{0,20}"


def grid(records: Iterable[Record], notes: list[str]) -> pd.DataFrame:
    """Stripped cells, indexed by line number, without empty rows or columns. NaN is a cell that its line lacks."""
    filled = (record for record in records if "".join(record[1]).strip())
    batches: list[pd.DataFrame] = []
    rows = width = 0
    for batch in _batches(_single_line_as_column(filled, notes)):
        rows, width = rows + len(batch), max(width, *(len(cells) for _, cells in batch))
        check_shape(rows - HEADING_LINES, width)
        columns = enumerate(zip_longest(*(cells for _, cells in batch)))
        lines = pd.Index([line for line, _ in batch])
        batches.append(pd.DataFrame({j: pd.array(column, dtype="str") for j, column in columns}, index=lines))
    if not batches:
        raise ValueError("There is no table here: every line is empty.")
    cells = pd.DataFrame({j: column.astype("str").str.strip() for j, column in pd.concat(batches).items()})
    for _, column in cells.items():
        if (long := column.str.len() > MAX_CELL_LENGTH).any():
            raise ValueError(f"A cell on line {long.idxmax()} has over {MAX_CELL_LENGTH:,} characters. Shorten it.")
    return _without_empty_columns(cells)


def _batches(records: Iterator[Record]) -> Iterator[list[Record]]:
    def trimmed(record: Record) -> Record:
        line, cells = record
        if len(cells) <= MAX_COLUMNS:
            return record
        last = max(j for j, cell in enumerate(cells) if cell.strip())  # spreadsheets may pad a line far to the right
        check_shape(0, last + 1)
        return line, cells[: last + 1]

    while batch := list(map(trimmed, islice(records, BATCH))):
        yield batch


def _single_line_as_column(records: Iterator[Record], notes: list[str]) -> Iterator[Record]:
    first = list(islice(records, 2))
    if len(first) == 1:
        values = [cell.strip() for cell in first[0][1] if cell.strip()]
        check_shape(len(values), 1)
        if len(values) > 1 and (len(set(values)) < len(values) or looks_numeric(pd.Series(values)).all()):
            notes.append(f"The single line is read as one column of {len(values):,} values.")
            return enumerate(([value] for value in values), 1)
    return chain(first, records)


def _filled(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.notna() & (cells != "")


def _without_empty_columns(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.loc[:, _filled(cells).any()]


def without_titles(cells: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drop the lines of prose above and below the table, and a last row of totals."""
    filled = _filled(cells)
    sizes = filled.sum(axis=1)
    width = int(sizes.mode().max())

    def is_prose(position: int) -> bool:
        first, *others = cells.iloc[position][filled.iloc[position]]
        if first.startswith(("# ", "//")) and len(others) + 1 < width:
            return True
        if looks_numeric(pd.Series([first, *others][: 1 if position < 0 else None])).all():
            return False
        starts_at_left = filled.iloc[position].argmax() <= filled.iloc[len(cells) // 2].argmax()
        if position < 0:  # a row with only its first cell filled in is a row, if other rows start that way too
            return not others and width > 1 and (cells.iloc[:, 0] == first).sum() < 2 and bool(re.search(r"\s", first))
        if width == 1:
            return bool(looks_numeric(cells.iloc[position + 1 : position + 3, 0]).tolist() == [False, True])
        below = sizes.iloc[position + 1 : position + 4]
        names_below = any(not looks_numeric(cells.loc[line].dropna()).any() for line in below.index[below >= width])
        short = 2 * (len(others) + 1) <= width or (len(others) + 1 < width and names_below)
        return bool(starts_at_left and short and (not others or names_below))

    top, bottom = 0, len(cells)
    while top < min(HEADING_LINES, len(cells) - 2) and is_prose(top):
        top += 1
    while bottom - top > 2 and len(cells) - bottom < HEADING_LINES and is_prose(bottom - len(cells) - 1):
        bottom -= 1
    first_column = cells.iloc[top:bottom, 0]
    if bottom - top > 3 and first_column.str.fullmatch(TOTALS, case=False).to_numpy().nonzero()[0].tolist() == [
        bottom - top - 1
    ]:
        bottom -= 1
    for where, dropped in (("above", cells.iloc[:top]), ("below", cells.iloc[bottom:])):
        if len(dropped):
            text = next(cell for cell in dropped.iloc[0].dropna() if cell)
            more = f" and {len(dropped) - 1} more" if len(dropped) > 1 else ""
            notes.append(f"Left out {where} the table: line {dropped.index[0]}, “{text[:40]}”{more}.")
    return _without_empty_columns(cells.iloc[top:bottom]) if bottom - top < len(cells) else cells


def has_header(cells: pd.DataFrame) -> bool:
    """Whether the first row is unlike the rows under it."""
    first, body = cells.iloc[0].fillna(""), cells.iloc[1:SAMPLED_ROWS].fillna("")
    first_is_number, first_is_gap = looks_numeric(first), is_missing(first)
    if body.empty:
        return not first_is_number.any()
    names = numbers = recurring = strangers = 0
    for j, (_, column) in enumerate(body.items()):
        present = column[~is_missing(column)]
        if len(present) and looks_numeric(present).mean() > 0.5:
            names += not (first_is_number.iloc[j] or first_is_gap.iloc[j] or (column == first.iloc[j]).any())
            numbers += int(first_is_number.iloc[j])
        elif (column == first.iloc[j]).any() or first.iloc[j] == "?":
            recurring += 1
        elif len(present) >= 6 and present.duplicated(keep=False).all():
            strangers += 1
    if 3 * names > numbers:  # one word among many numbers is more likely a slip
        return True
    if numbers:  # numbers can be names: years, or the 0, 1, 2, ... that pandas writes
        counted = len(first) > 2 and first.tolist() == [str(j) for j in range(len(first))]
        return counted or strangers > recurring
    return 2 * recurring <= len(first)


def named(cells: pd.DataFrame, header: bool, by_spaces: bool, notes: list[str]) -> pd.DataFrame:
    """The rows under unique column names, still indexed by line number."""
    _check_widths(cells, header, by_spaces, notes)
    cells = cells.fillna("")
    if not header:
        return cells.set_axis([f"x{j + 1}" for j in range(cells.shape[1])], axis=1)
    if len(cells) == 1:
        raise ValueError("There is one line of column names, but no rows under it. Add the rows.")
    first, body = cells.iloc[0], cells.iloc[1:]
    if first.nunique() > 1 and (again := (body == first).all(axis=1)).any() and not again.all():
        notes.append(f"Line {again.idxmax()} repeats the header. Such lines are left out.")
        body = body[~again]
    given = [" ".join(name.split()) for name in first]
    names: list[str] = []
    for j, name in enumerate(given):
        names.append(name if name and name not in names else unused_name(name or f"column {j + 1}", [*given, *names]))
        if name and name != names[-1]:
            notes.append(f"A second column named “{name}” is now “{names[-1]}”.")
    return body.set_axis(names, axis=1)


def unused_name(name: str, taken: Iterable[str]) -> str:
    used = set(taken)
    return next(new for new in (name, *(f"{name} ({k})" for k in range(2, len(used) + 3))) if new not in used)


def _check_widths(cells: pd.DataFrame, header: bool, by_spaces: bool, notes: list[str]) -> None:
    lengths = cells.notna().sum(axis=1)
    width = int(lengths.iloc[0] if header else lengths.mode().max())
    beyond = _filled(cells.iloc[:, width:]).any(axis=1)
    short = lengths < width
    # Between spaces a gap leaves no trace, so a short line may lack any of its cells.
    if (wrong := beyond | (short if by_spaces else False)).any():
        line = int(wrong.index[wrong][0])
        remedy = "Write ? for a missing value, and no spaces inside a value." if by_spaces else ""
        found = "1 cell" if lengths[line] == 1 else f"{lengths[line]} cells"
        raise ValueError(
            f"Line {line} has {found}, but {'the header has' if header else 'most lines have'} {width}. "
            + (remedy or "Name every column, and put quotation marks round a value that holds the separator.")
        )
    if short.any():
        more = f" and {short.sum() - 1:,} more" if short.sum() > 1 else ""
        notes.append(f"Line {short.idxmax()}{more}: fewer than {width} cells, so the last ones are taken as blank.")
