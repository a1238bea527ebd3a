"""A file's cells before it is known which of them make the table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, compress, islice, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from workedml.caching import cached_property
from workedml.data.limits import HEADING_LINES, MAX_CELL_LENGTH, MAX_COLUMNS, check_shape
from workedml.data.notation import looks_numeric
from workedml.data.records import Record
from workedml.errors import InputError

BATCH = 2_000  # lines held as Python strings at a time


@dataclass(frozen=True, eq=False)
class Grid:
    """Plain Arrow columns, since on a small file pandas takes longer to start a step than to do it."""

    lines: NDArray[np.intp]  # (n,) each row's line number
    columns: tuple[pa.ChunkedArray, ...]  # stripped text; null is a cell that its line lacks

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """(n, d)"""
        return np.array([(pc.binary_length(column).to_numpy() > 0) for column in self.columns]).T

    @property
    def widths(self) -> NDArray[np.intp]:
        """How many cells each line has, filled or not."""
        return np.asarray(sum(column.is_valid().to_numpy() for column in self.columns))

    def row(self, position: int) -> list[str]:
        """Without the cells that its line lacks."""
        return [cell for column in self.columns if (cell := column[position].as_py()) is not None]

    def rows(self, used: NDArray[np.bool_]) -> "Grid":
        return Grid(self.lines[used], tuple(column.filter(used) for column in self.columns))

    def without_empty_columns(self) -> "Grid":
        used = np.asarray(self.filled.any(axis=0))
        return self if used.all() else Grid(self.lines, tuple(compress(self.columns, used)))


def collect(records: Iterable[Record], notes: list[str]) -> Grid:
    """Without empty rows or columns."""
    filled = (record for record in records if any(map(str.strip, record[1])))
    lines: list[int] = []
    batches: list[pa.Table] = []
    width = 0
    for batch in _batches(_single_line_as_column(filled, notes)):
        numbers, rows = zip(*batch, strict=True)
        lines += numbers
        width = max(width, *map(len, rows))
        check_shape(len(lines) - HEADING_LINES, width)
        stripped = (pc.utf8_trim_whitespace(pa.array(column, pa.large_string())) for column in zip_longest(*rows))
        batches.append(pa.table({str(j): column for j, column in enumerate(stripped)}))
    if not batches:
        raise InputError("There is no table here: every line is empty.")
    grid = Grid(np.array(lines), tuple(pa.concat_tables(batches, promote_options="default").combine_chunks().columns))
    for column in grid.columns:
        if (long := pc.utf8_length(column).to_numpy() > MAX_CELL_LENGTH).any():
            line = lines[long.argmax()]
            raise InputError(f"A cell on line {line} has over {MAX_CELL_LENGTH:,} characters. Shorten it.")
    return grid.without_empty_columns()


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
        if len(values) > 1 and (len(set(values)) < len(values) or all(map(looks_numeric, values))):
            notes.append(f"The single line is read as one column of {len(values):,} values.")
            return enumerate(([value] for value in values), 1)
    return chain(first, records)
