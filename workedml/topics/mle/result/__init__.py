"""The rows and the result of whichever kind of fit is chosen."""

import pandas as pd

from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples, feature_names, labels
from workedml.data.table import Table
from workedml.topics.mle.result import column, rows
from workedml.topics.mle.result.guessing import Guessing, guessing
from workedml.topics.mle.result.listed import Weighing, weighing
from workedml.topics.mle.result.regression import Regressing, regressing
from workedml.topics.mle.result.updating import Updating, updated
from workedml.topics.mle.settings import ERRORS, FIT, SD_NAMES, SPREAD


@derived
def result(inputs: Inputs) -> Guessing | Updating | Weighing | Regressing:
    if inputs[FIT] == "listed":
        return weighing(inputs)
    if inputs[FIT] == "regression":
        return regressing(inputs)
    return updated(inputs) if inputs[FIT] == "prior" else guessing(inputs)


def examples(inputs: Inputs) -> Examples:
    return rows.observed(inputs) if inputs[FIT] == "regression" else column.observed(inputs)


def for_a_table(table: Table) -> dict[str, str]:
    """A regression where there are numbers to fit a number to, weighted if a column is named like their noise."""
    target = table.default_target
    numeric = tuple(name for name in feature_names(table, target) if pd.api.types.is_numeric_dtype(table.frame[name]))
    if not numeric or not pd.api.types.is_numeric_dtype(labels(table, target)):
        return {}
    suited = {FIT.name: "regression"}
    if noise := rows.named_like_noise(numeric):
        suited[ERRORS.name] = "known"
        if noise[0].lower() in SD_NAMES:
            suited[SPREAD.name] = "sd"
    return suited
