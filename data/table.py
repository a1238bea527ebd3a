"""A table as the user gave it: its cells, and what each column is for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

MISSING = ("", "?", "NA", "N/A", "NaN", "None")


@dataclass(frozen=True, eq=False)
class Table:
    """`cells` may hold text where numbers belong, so that a bad edit is kept; `frame` is the typed reading."""

    cells: pd.DataFrame
    target: str = ""  # empty: the last column
    counts: str = ""  # the column that says how often each row occurs
    ignored: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    uploaded: bool = False  # a file's contents never go into a link

    @cached_property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({name: _typed(column, name in self.categorical) for name, column in self.cells.items()})

    @property
    def default_target(self) -> str:
        usable = [name for name in self.cells.columns if name != self.counts and name not in self.ignored]
        return self.target if self.target in usable else usable[-1] if usable else ""

    def to_csv(self) -> str:
        return as_text(self.cells).to_csv(index=False, lineterminator="\n").rstrip("\n")


def as_text(cells: pd.DataFrame) -> pd.DataFrame:
    """Every cell as a user would type it."""

    def spell(column: pd.Series) -> pd.Series:
        text = column.astype("str").fillna("")
        return text.str.removesuffix(".0") if pd.api.types.is_float_dtype(column) else text

    return pd.DataFrame({name: spell(column) for name, column in cells.items()})


def as_numbers(text: pd.Series) -> pd.Series:
    """The finite number in each cell, or NaN."""
    numbers = pd.to_numeric(text.str.replace("−", "-"), errors="coerce").astype(float)
    return numbers.where(np.isfinite(numbers))


def _typed(column: pd.Series, categorical: bool) -> pd.Series:
    if pd.api.types.is_numeric_dtype(column) and not categorical:
        return column
    text = as_text(column.to_frame()).iloc[:, 0].str.strip()
    if not categorical:
        numbers = as_numbers(text)
        if numbers.notna().any() and (numbers.notna() | text.isin(MISSING)).all():
            return numbers
    return text.where(text != "")
