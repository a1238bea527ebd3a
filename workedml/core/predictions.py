"""A page's model applied to every row of its table."""

import numpy as np
import pandas as pd

from workedml.core.inputs import Inputs
from workedml.data.examples import feature_rows
from workedml.data.layout import unused_name
from workedml.data.table import as_text, spelt
from workedml.errors import InputError

BATCH = 2_000  # a kernel method holds a number for each pair of a row and a support vector


def predicted(inputs: Inputs, rows: pd.DataFrame) -> pd.Series:
    """The prediction for each of `rows`, which have the columns of `Examples.rows`, spelt as in the table."""
    if (predict := inputs.topic.predict) is None:
        raise InputError("This page makes no predictions. Open a page with a classifier.")
    examples = inputs.examples()
    parts = [predict(inputs, examples.encode(rows.iloc[i : i + BATCH])) for i in range(0, len(rows), BATCH)]
    labels = pd.Series(np.concatenate(parts), index=rows.index)
    if inputs.topic.needs.regression:
        return spelt(labels)
    typed = spelt(inputs.table.cells[examples.target]).str.strip().loc[examples.rows.index]
    return labels.map(typed.groupby(examples.y).first()).fillna("").astype("str")


def with_predictions(inputs: Inputs) -> pd.DataFrame:
    """The table and a last column of predictions, which is blank where a row lacks a feature."""
    table, examples = inputs.table, inputs.examples()
    rows = feature_rows(table, examples.rows.columns, inputs.topic.needs)
    usable = rows.notna().all(axis=1) & table.frame.notna().any(axis=1)
    cells = as_text(table.cells)
    name = unused_name(f"predicted {examples.target}", cells.columns)
    cells[name] = predicted(inputs, rows[usable]).reindex(cells.index, fill_value="")
    return cells
