"""A table as the user gave it: its cells, and what each column is for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from workedml.caching import cached_property
from workedml.data.cells import MISSING, NUMBER, arrow, as_numbers, is_missing, matches

FEW = 12  # different values
OPEN_BAND = r"[0-9]+[kK%]? ?(\+|(or )?more|plus)|[<>≤≥]=? ?[0-9]+[kK%]?|more"  # 5more, 3+, >10

__all__ = ["FEW", "Doubt", "Table", "as_numbers", "as_text", "holds_numbers", "spelt", "typical"]


@dataclass(frozen=True)
class Doubt:
    """What the reader had to guess, and only the user can settle. `note` is among the table's notes until then."""

    about: Literal["header", "target", "column"]
    question: str
    guess: str
    options: tuple[str, ...] = ()  # the likely targets, or the roles that `column` may have
    column: str = ""

    @property
    def note(self) -> str:
        return f"{self.question} {self.guess}"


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
    doubts: tuple[Doubt, ...] = ()
    left_out: Mapping[int, str] = field(default_factory=dict)  # lines of the file, by number
    has_header: bool = True  # if not, the names are made up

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

    @cached_property
    def default_target(self) -> str:
        usable = [name for name in self.cells.columns.tolist() if name != self.counts and name not in self.ignored]
        return self.target if self.target in usable else usable[-1] if usable else ""

    def role(self, name: str) -> str:
        """One of target, count, ignored, number and category."""
        if name == self.default_target:
            return "target"
        if name == self.counts:
            return "count"
        if name in self.ignored:
            return "ignored"
        return "number" if name not in self.categorical and holds_numbers(self.frame[name]) else "category"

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


def holds_numbers(column: pd.Series) -> bool:
    """True also with a slip among them, which the user should hear about."""
    if pd.api.types.is_numeric_dtype(column):
        return True
    present = column[column.notna().to_numpy() & ~is_missing(column)]
    # The pattern adds 1,234, which is a number even while it is not known which.
    numeric = np.isfinite(as_numbers(present)) | matches(present, "[-+]?[0-9]{1,3},[0-9]{3}")
    if not numeric.any() or numeric.mean() < 0.5:
        return False
    if numeric.all() or present.nunique() > FEW:
        return True
    words = present[~numeric]
    sizes = matches(words, "[^0-9]*").all() and not matches(present, NUMBER).any()  # 1/4, 1/2, full
    return not (sizes or matches(words, OPEN_BAND).all())


def typical(column: pd.Series) -> object:
    """The median of numbers, or the commonest text."""
    return column.median() if pd.api.types.is_numeric_dtype(column) else next(iter(column.mode()), "")


def _typed(column: pd.Series, categorical: bool) -> pd.Series | NDArray[np.float64] | ExtensionArray:
    if pd.api.types.is_numeric_dtype(column) and not categorical:
        return column
    text = pc.utf8_trim_whitespace(arrow(spelt(column)))
    if categorical:
        text = pc.replace_substring_regex(text, r"^(-?[0-9]+)\.0+$", r"\1")  # the codes 2 and 2.0 are one category
    elif len(text) and (
        re.search(r"[\d¼-¾⅐-⅞]", first := text[0].as_py()) or first.lower() in MISSING
    ):  # else surely text
        numbers = as_numbers(text)
        gaps = np.isnan(numbers)
        if not gaps.all() and (not gaps.any() or is_missing(text.filter(gaps)).all()):
            return numbers
    return pd.array(pc.if_else(pc.equal(text, ""), None, text), dtype="str")
