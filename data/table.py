"""A table as the user gave it: its cells, and what each column is for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

Text: TypeAlias = pd.Series | pa.Array | pa.ChunkedArray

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
        typed = {name: _typed(column, name in self.categorical) for name, column in self.cells.items()}
        return pd.DataFrame(typed, self.cells.index)

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """(columns, rows)"""
        return self.frame.notna().to_numpy(dtype=bool).T

    @cached_property
    def empty_columns(self) -> frozenset[str]:
        return frozenset(self.frame.columns[np.flatnonzero(~self.filled.any(axis=1))])

    @property
    def default_target(self) -> str:
        usable = [name for name in self.cells.columns if name != self.counts and name not in self.ignored]
        return self.target if self.target in usable else usable[-1] if usable else ""

    def with_frame(self, frame: pd.DataFrame) -> "Table":
        """For a caller that already has the typed reading of these cells."""
        table = replace(self)
        vars(table)["frame"] = frame
        return table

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


def matches(text: Text, pattern: str) -> NDArray[np.bool_]:
    """`str.fullmatch`, without the milliseconds that pandas spends on parsing the pattern at every call."""
    return np.asarray(pc.match_substring_regex(_arrow(text), f"^(?:{pattern})$").fill_null(False))


def is_ascii(text: Text) -> bool:
    return bool(pc.all(pc.string_is_ascii(_arrow(text)), min_count=0).as_py())


def as_numbers(text: Text) -> NDArray[np.float64]:
    """The finite number in each cell, or NaN."""
    # Arrow gives the nearest float, which pandas.to_numeric does not.
    cells = _arrow(text)
    plain = cells if is_ascii(cells) else pc.replace_substring_regex(cells, MINUS, "-")
    numeric = matches(plain, NUMBER)
    values = np.asarray((plain if numeric.all() else pc.if_else(numeric, plain, None)).cast(pa.float64()))
    return np.where(np.isfinite(values), values, np.nan)


def is_missing(text: Text) -> NDArray[np.bool_]:
    """The cells that, among numbers, stand for a gap."""
    return np.asarray(pc.is_in(pc.utf8_lower(_arrow(text)), pa.array(MISSING, pa.large_string())))


def _arrow(text: Text) -> pa.Array | pa.ChunkedArray:
    return pa.array(text.array, pa.large_string()) if isinstance(text, pd.Series) else text


def typical(column: pd.Series) -> object:
    """The median of numbers, or the commonest text."""
    return column.median() if pd.api.types.is_numeric_dtype(column) else next(iter(column.mode()), "")


def _typed(column: pd.Series, categorical: bool) -> pd.Series | NDArray[np.float64] | ExtensionArray:
    if pd.api.types.is_numeric_dtype(column) and not categorical:
        return column
    text = pc.utf8_trim_whitespace(_arrow(spelt(column)))
    if categorical:
        text = pc.replace_substring_regex(text, r"^(-?[0-9]+)\.0+$", r"\1")  # the codes 2 and 2.0 are one category
    elif len(text) and (re.search("[0-9]", first := text[0].as_py()) or first.lower() in MISSING):  # else surely text
        numbers = as_numbers(text)
        gaps = np.isnan(numbers)
        if not gaps.all() and (not gaps.any() or is_missing(text.filter(gaps)).all()):
            return numbers
    return pd.array(pc.if_else(pc.equal(text, ""), None, text), dtype="str")
