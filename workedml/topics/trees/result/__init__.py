"""The result of whichever problem is on show."""

from collections.abc import Callable

import pandas as pd

from workedml.core.inputs import Inputs
from workedml.core.result import Result
from workedml.data.examples import MAX_CLASSES, labels
from workedml.data.table import Table
from workedml.topics.trees.result.counts import counted
from workedml.topics.trees.result.given import applied
from workedml.topics.trees.result.regression import regressed
from workedml.topics.trees.result.study import studied
from workedml.topics.trees.settings import PROBLEM, SPLITS

RESULTS: dict[str, Callable[[Inputs], Result]] = {
    "classification": studied,
    "regression": regressed,
    "counts": counted,
    "given": applied,
}


def result(inputs: Inputs) -> Result:
    return RESULTS[inputs[PROBLEM]](inputs)


def for_a_table(table: Table) -> dict[str, str]:
    """A target of measurements calls for a regression tree, and a small one: grown to the end it fits every row."""
    target = labels(table, table.default_target).dropna() if table.default_target else pd.Series(dtype=str)
    if pd.api.types.is_numeric_dtype(target) and target.nunique() > (2 if (target % 1).any() else MAX_CLASSES):
        return {PROBLEM.name: "regression", SPLITS.name: "3"}
    return {PROBLEM.name: "classification"}
