"""A table as the user gave it: its cells, and what each column is for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

MISSING = ("", "?", "na", "n/a", "#n/a", "nan", "none", "null", "<na>")  # among numbers, in any case
MINUS = "[−–‐‑﹣－]"
NUMBER = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"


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
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # of the axes it was drawn on

    @cached_property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({name: _typed(column, name in self.categorical) for name, column in self.cells.items()})

    @cached_property
    def empty_columns(self) -> frozenset[str]:
        return frozenset(str(name) for name, column in self.frame.items() if pd.isna(column.array).all())

    @property
    def default_target(self) -> str:
        usable = [name for name in self.cells.columns if name != self.counts and name not in self.ignored]
        return self.target if self.target in usable else usable[-1] if usable else ""

    def to_csv(self) -> str:
        # With "\r\n" the writer quotes a cell that holds either character; with "\n" it would miss a lone "\r".
        cells = as_text(self.cells)
        text = cells.to_csv(index=False, lineterminator="\n")
        return (cells.to_csv(index=False, lineterminator="\r\n") if "\r" in text else text).rstrip("\r\n")


def as_text(cells: pd.DataFrame) -> pd.DataFrame:
    """Every cell as a user would type it."""
    return pd.DataFrame({name: spelt(column) for name, column in cells.items()})


def spelt(column: pd.Series) -> pd.Series:
    text = column if column.dtype == "str" else column.astype("str")
    text = text.fillna("") if text.hasnans else text
    return text.str.removesuffix(".0") if pd.api.types.is_float_dtype(column) else text


def as_numbers(text: pd.Series) -> pd.Series:
    """The finite number in each cell, or NaN."""
    # Arrow gives the nearest float, which pandas.to_numeric does not.
    plain = pc.replace_substring_regex(pa.array(text, pa.large_string()), MINUS, "-")
    numbers = pc.if_else(pc.match_substring_regex(plain, f"^{NUMBER}$"), plain, None).cast(pa.float64())
    values = numbers.to_numpy(zero_copy_only=False)
    return pd.Series(np.where(np.isfinite(values), values, np.nan), text.index, name=text.name, copy=False)


def is_missing(text: pd.Series) -> pd.Series:
    """The cells that, among numbers, stand for a gap."""
    return text.str.lower().isin(MISSING)


def typical(column: pd.Series) -> object:
    """The median of numbers, or the commonest text."""
    return column.median() if pd.api.types.is_numeric_dtype(column) else next(iter(column.mode()), "")


def _typed(column: pd.Series, categorical: bool) -> pd.Series:
    if pd.api.types.is_numeric_dtype(column) and not categorical:
        return column
    text = spelt(column).str.strip()
    if categorical:
        text = text.str.replace(r"^(-?[0-9]+)\.0+$", r"\1", regex=True)  # the codes 2 and 2.0 are one category
    elif len(text) and (re.search("[0-9]", first := text.iloc[0]) or first.lower() in MISSING):  # else surely text
        numbers = as_numbers(text)
        gaps = np.isnan(numbers.to_numpy())
        if not gaps.all() and (not gaps.any() or is_missing(text[gaps]).all()):
            return numbers
    return text.where(~empty) if (empty := text.eq("")).any() else text
