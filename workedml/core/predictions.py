"""A page's model applied to every row of its table."""

import numpy as np
import pandas as pd

from workedml import pacing
from workedml.core import text
from workedml.core.result import Predictor
from workedml.data.examples import feature_rows, labels
from workedml.data.layout import unused_name
from workedml.data.table import Table, as_text, spelt

BATCH = 2_000  # a kernel method holds a number for each pair of a row and a support vector


def score(predictor: Predictor) -> str:
    """How the predictions do, in words."""
    judged = predictor.judged
    total = len(judged.y) if judged.counts is None else judged.counts.sum()
    rows = text.plural(total, f"{predictor.rows} row")
    if judged.needs.regression:
        return f"Mean squared error {text.short(predictor.error)} on {rows}."
    return f"Wrong on {predictor.error * total:,.0f} of {rows}."


def with_predictions(table: Table, predictor: Predictor) -> pd.DataFrame:
    """The table and a last column of predictions, which is blank where a row lacks a feature.

    Where the error on the page is not over all labelled rows as they stand, further columns say what it is over.
    """
    judged = predictor.judged
    rows, given = feature_rows(table, judged.rows.columns, judged.needs), labels(table, judged.target)
    usable = rows.notna().all(axis=1) & table.frame.notna().any(axis=1)
    cells = as_text(table.cells)

    def add(name: str, column: pd.Series) -> None:
        cells[unused_name(name, cells.columns)] = column.reindex(cells.index, fill_value="")

    def as_in_table(values: pd.Series) -> pd.Series:
        spellings = cells[judged.target].str.strip().groupby(given).first()
        return spelt(values) if judged.needs.regression else values.map(spellings).fillna("").astype("str")

    times = judged.rows.index.value_counts().reindex(cells.index, fill_value=0)
    if (times[usable & given.notna()] == 0).any():
        add(f"{predictor.rows} row", pd.Series(np.where(times > 0, "yes", "no"), cells.index))
    held_to = pd.Series(judged.y, judged.rows.index).groupby(level=0).first()
    if (held_to != given[held_to.index]).any():
        add(f"{judged.target} as changed", as_in_table(held_to))
    add(f"predicted {judged.target}", as_in_table(_predicted(predictor, rows[usable])))
    return cells


def _predicted(predictor: Predictor, rows: pd.DataFrame) -> pd.Series:
    batches = []
    for first in range(0, len(rows), BATCH):
        pacing.give_way()
        batches.append(predictor.predict(predictor.judged.encode(rows.iloc[first : first + BATCH])))
    return pd.Series(np.concatenate(batches), rows.index)
