"""Read what was typed: a run of test results, a sheet of hypotheses, a sheet of counts."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workedml.data.number import read_number
from workedml.data.reader import parse_csv
from workedml.errors import InputError
from workedml.models.arrays import Floats

MOST_RESULTS = 12
MOST_ROWS = 20
MOST_COLUMNS = 12
Cells = NDArray[np.bool_]


def read_results(typed: str) -> tuple[bool, ...]:
    signs = "".join(typed.replace("−", "-").replace(",", " ").split())
    if not 0 < len(signs) <= MOST_RESULTS or signs.strip("+-"):
        raise InputError(f"Type from 1 to {MOST_RESULTS} results, each + or -, such as “+ + -”.")
    return tuple(sign == "+" for sign in signs)


@dataclass(frozen=True, eq=False)
class Typed:
    """Columns of names, then columns of numbers."""

    variables: tuple[str, ...]
    names: tuple[tuple[str, ...], ...]  # (rows, variables)
    columns: tuple[str, ...]
    numbers: Floats  # (rows, columns)

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(", ".join(names) for names in self.names)


def read_sheet(csv: str, several_variables: bool = False) -> Typed:
    """The first column holds names. With `several_variables`, so do the columns of words that follow it."""
    cells = parse_csv(csv).cells.fillna("")
    header = [str(name).strip() for name in cells.columns]
    lines = [[cell.strip() for cell in line] for line in cells.to_numpy().tolist() if "".join(line).strip()]
    if not lines or len(header) < 2:
        raise InputError("The table needs a column of names, a column of numbers and a row. Add what is missing.")
    if len(lines) > MOST_ROWS or len(header) > MOST_COLUMNS:
        raise InputError(f"The table may have {MOST_ROWS} rows and {MOST_COLUMNS} columns. Merge or remove some.")
    split = 1
    while several_variables and split < len(header) - 1 and all(_is_word(line[split]) for line in lines):
        split += 1
    for place, line in enumerate(lines, 1):
        if not line[0]:
            raise InputError(f"Row {place} has no name. Type one in its first cell.")
        for column, cell in zip(header[split:], line[split:], strict=True):
            if _number(cell) is None:
                found = f"“{cell}”" if cell else "nothing"
                raise InputError(f"Row “{line[0]}” has {found} under “{column}”. Type a number of 0 or more there.")
    numbers = np.array([[_number(cell) for cell in line[split:]] for line in lines], dtype=float)
    sheet = Typed(tuple(header[:split]), tuple(tuple(line[:split]) for line in lines), tuple(header[split:]), numbers)
    for kind, names in (("rows", sheet.rows), ("columns", header)):
        if repeated := [name for name, times in Counter(names).items() if times > 1]:
            raise InputError(f"Two {kind} are named “{repeated[0]}”. Rename one.")
    return sheet


def _is_word(cell: str) -> bool:
    """A mistyped number, such as -3 or 0,5, is not one."""
    return bool(cell) and not re.match(r"[-−+]?[\d.]", cell)


def _number(cell: str) -> float | None:
    """A decimal, a percentage or a fraction, if it is finite and not negative."""
    try:
        value = read_number(cell)
    except InputError:
        return None
    return value if value >= 0 else None


@dataclass(frozen=True, eq=False)
class Counts:
    """A table of counts, and the values that a query can name."""

    sheet: Typed
    values: dict[str, tuple[int, Cells]]  # name -> its variable, and the cells that have it

    def cells(self, names: Sequence[str]) -> Cells:
        """Values of one variable are joined by "or", and variables by "and". No names: every cell."""
        chosen = np.ones(self.sheet.numbers.shape, dtype=bool)
        for group in self.grouped(names):
            chosen &= np.any([self.values[name][1] for name in group], axis=0)
        return chosen

    def grouped(self, names: Sequence[str]) -> list[list[str]]:
        groups: dict[int, list[str]] = {}
        for name in names:
            groups.setdefault(self.values[name][0], []).append(name)
        return list(groups.values())


def read_counts(csv: str) -> Counts:
    sheet = read_sheet(csv, several_variables=True)
    # What each cell is called by each variable: (rows, 1) for a column of names, (1, columns) for the header.
    labels = [*np.array(sheet.names, dtype=object).T[:, :, None], np.array([sheet.columns], dtype=object)]
    found = [(variable, value) for variable, each in enumerate(labels) for value in dict.fromkeys(each.flat)]
    uses, titles = Counter(value for _, value in found), (*sheet.variables, "column")
    values: dict[str, tuple[int, Cells]] = {}
    for variable, value in found:
        name = value if uses[value] == 1 else f"{titles[variable]} = {value}"
        if name in values:
            raise InputError(f"A row and a column are both called “{name}”. Rename one.")
        values[name] = variable, np.broadcast_to(labels[variable] == value, sheet.numbers.shape)
    return Counts(sheet, values)
