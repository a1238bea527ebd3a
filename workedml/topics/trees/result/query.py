"""The rows to predict: the one that the user typed, and those of the table without a label."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples
from workedml.data.number import read_named
from workedml.errors import InputError
from workedml.models.arrays import LARGEST, Ints
from workedml.models.trees.branching import Branching, Fork
from workedml.topics.trees.result.growth import as_in_table, grown
from workedml.topics.trees.settings import GROUP, QUERY

MOST_FOLLOWED = 25


@dataclass(frozen=True, eq=False)
class Queries:
    rows: pd.DataFrame  # the typed one first
    ends: Ints  # the node at which each of the first MOST_FOLLOWED ends
    refusal: str  # Markdown: why the typed row is not among them, if so


@derived
def queries(inputs: Inputs) -> Queries:
    growth = grown(inputs)
    return followed(growth.examples, growth.tree, inputs[QUERY].strip())


def followed(examples: Examples, tree: Branching[Fork], typed: str) -> Queries:
    rows, refusal = examples.unlabelled, ""
    try:
        if typed:
            row = _typed_row(examples, typed)
            rows = pd.concat([row, rows.drop(row.index, errors="ignore")]) if len(rows) else row
    except InputError as why_not:
        refusal = text.message(why_not)
    ends = tree.apply(rows.head(MOST_FOLLOWED)) if len(rows) else np.empty(0, dtype=np.intp)
    return Queries(rows, ends, refusal)


def _typed_row(examples: Examples, typed: str) -> pd.DataFrame:
    if number := re.fullmatch(r"(?i)row\s*(\d{1,9})", typed):
        return _numbered_row(examples, int(number[1]))
    columns = examples.rows.columns
    cells = typed.split(";") if typed.count(";") == len(columns) - 1 else GROUP.parse(typed)
    if len(cells) != len(columns):
        raise InputError(
            f"To follow a row, give {text.plural(len(columns), 'value')}, one per feature, with commas or "
            "semicolons between; or a row's number, as in: row 7."
        )
    row = {name: _value(examples.rows[name], cell.strip()) for name, cell in zip(columns, cells, strict=True)}
    return pd.DataFrame([row], index=[-1])


def _numbered_row(examples: Examples, number: int) -> pd.DataFrame:
    for rows in (examples.rows, examples.unlabelled):
        if number - 1 in rows.index:
            return rows.loc[[number - 1]]
    raise InputError(f"The tree's table has no usable row {number}. Follow another row.")


def _value(column: pd.Series, cell: str) -> float | str:
    if not pd.api.types.is_numeric_dtype(column):
        return as_in_table(cell, column)
    value = read_named(cell, f"The row to follow, in “{column.name}”")
    if abs(value) > LARGEST:
        raise InputError(f"The row to follow is beyond ±{LARGEST:g} in “{column.name}”. Give a smaller number.")
    return value
