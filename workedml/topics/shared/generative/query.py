"""The row to classify: one of the table's, with any values that the user has typed over it."""

import math
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.settings import Names, Text
from workedml.data.examples import Examples
from workedml.data.number import read_named

START = Text("row", "Row to classify", "", help="Start from a row of the table, then change any of its values.")
QUERY = Names("query", "Values to classify", (), help="Each is feature=value.")
TIE = Text("tie", "Class taken at a tie", "")
QUERY_SETTINGS = (START, QUERY, TIE)
MOST_STARTS = 40


@dataclass(frozen=True, eq=False)
class Query:
    typed: dict[str, str]  # by feature; empty if the value is unknown
    numeric: frozenset[str]

    @cached_property
    def frame(self) -> pd.DataFrame:
        """One row, with the user's columns."""
        return pd.DataFrame({name: [self.value(name)] for name in self.typed})

    def value(self, name: str) -> float | str | None:
        typed = self.typed[name]
        if name not in self.numeric:
            return typed or None
        return read_named(typed, f"The value of “{name}”") if typed else math.nan

    def label(self, name: str) -> str:
        """Plain text."""
        return f"{name} = {self.typed[name] or '?'}"

    def sentence(self, most: int = 8) -> str:
        """Markdown."""
        shown = [text.name(self.label(name)) for name in list(self.typed)[:most]]
        return text.listing(shown + [text.plural(len(self.typed) - most, "more value")] * (len(self.typed) > most))


def starts(examples: Examples) -> dict[str, str]:
    """Row numbers and their titles: the rows without a label first."""
    asked = {str(i + 1): f"Row {i + 1}: ?" for i in examples.unlabelled.index[:MOST_STARTS]}
    known = zip(examples.rows.index[:MOST_STARTS], examples.codes, strict=False)
    return asked | {str(i + 1): f"Row {i + 1}: {examples.class_names[code]}" for i, code in known}


def query(inputs: Inputs, examples: Examples) -> Query:
    return inputs.remember(_query, examples, inputs[START], inputs[QUERY])


def retyped(inputs: Inputs, name: str, value: str) -> str:
    """The QUERY setting with one value changed."""
    others = (item for item in inputs[QUERY] if not item.startswith(f"{name}="))
    return QUERY.spell((*others, f"{name}={value.strip()}"))


def _query(examples: Examples, start: str, changes: tuple[str, ...]) -> Query:
    offered = starts(examples)
    index = int(start if start in offered else next(iter(offered))) - 1
    rows = examples.unlabelled if index in examples.unlabelled.index else examples.rows
    row = rows.iloc[int((rows.index == index).argmax())]
    typed = {str(name): f"{value:.15g}" if isinstance(value, float) else str(value) for name, value in row.items()}
    for item in changes:
        # A name may itself hold "=", so the longest that fits is meant.
        if name := max((name for name in typed if item.startswith(f"{name}=")), key=len, default=""):
            typed[name] = item[len(name) + 1 :]
    return Query(typed, frozenset(name for name, dtype in zip(typed, rows.dtypes, strict=True) if dtype.kind == "f"))
