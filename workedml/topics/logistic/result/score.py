"""Any given score: its regions, the classes that it gives to some points, and its loss on those with a label."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.caching import cached_property
from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import Axis
from workedml.core.result import Headline, Result
from workedml.data.formula import Formula, read_formula
from workedml.data.number import read_named
from workedml.data.reader import parse_csv
from workedml.errors import InputError
from workedml.models.arrays import LARGEST, Floats
from workedml.models.logistic import given
from workedml.topics.logistic.settings import POINTS, SCORE, WIDEN

LABELS = {"1": 1.0, "+1": 1.0, "+": 1.0, "0": 0.0, "-1": 0.0, "-": 0.0, "": math.nan, "?": math.nan}
REACH = 5.0  # of a picture without points
SEARCH_POINTS = 2_000


@dataclass(frozen=True, eq=False)
class FromScore(Result):
    formula: Formula
    points: pd.DataFrame  # a column for each feature, indexed by each row's number in the sheet
    model: given.Scored
    mean: bool
    axes: tuple[Axis, ...]  # of the picture: one or two

    @property
    def loss(self) -> float:
        return -self.model.log_likelihood / (self.model.labelled if self.mean else 1)

    @property
    def held(self) -> dict[str, float]:
        """The features that are not drawn, each at the median of the points, or else 0."""
        hidden = self.formula.features[len(self.axes) :]
        return {name: float(self.points[name].median()) if len(self.points) else 0.0 for name in hidden}

    def scores_at(self, *places: Floats) -> Floats:
        """At these values of the picture's features."""
        return self.formula(self.held | {axis.name: at for axis, at in zip(self.axes, places, strict=True)})

    @cached_property
    def sign_changes(self) -> Floats:
        """Of a score of one feature, within the picture."""
        return given.sign_changes(self.scores_at, self.axes[0].ticks(SEARCH_POINTS))

    @property
    def headline(self) -> Headline:
        model = self.model
        if model.labelled:
            sentence = (
                f"The {'mean' if self.mean else 'summed'} cross-entropy loss is {text.short(self.loss)}. "
                f"The score misclassifies {model.wrong} of {text.plural(model.labelled, 'labelled point')}."
            )
            return Headline("Log-likelihood", model.log_likelihood, text.short(model.log_likelihood), sentence)
        rule = "Class 1 is predicted where the score is above 0."
        if self.points.empty:
            return Headline("Points in class 1", math.nan, "no points", f"{rule} Add points to classify them.")
        count = int(model.predictions.sum())
        sentence = f"{rule} Add labels for a loss, in a last column that the score does not use."
        return Headline("Points in class 1", count, f"{count} of {len(self.points)}", sentence)


@derived
def from_score(inputs: Inputs) -> FromScore:
    formula = read_formula(inputs[SCORE])
    features = formula.features
    if not features:
        raise InputError("The score names no feature. Write it in terms of one, such as “x”.")
    points, labels = _points(inputs[POINTS], features)
    scores = formula({name: points[name].to_numpy() for name in features})
    if (undefined := ~(np.abs(scores) <= LARGEST)).any():
        row = points.index[undefined][0]
        raise InputError(
            f"At row {row} of the points the score is undefined or too large. Change that row or the score."
        )
    axes = tuple(_axis(points[name], inputs[WIDEN]) for name in features[:2])
    return FromScore(formula, points, given.scored(scores, labels), inputs[common.LOSS] == "mean", axes)


def _points(sheet: str, features: tuple[str, ...]) -> tuple[pd.DataFrame, list[float]]:
    """The last column holds the labels, unless the score uses it."""
    cells = parse_csv(sheet).cells.fillna("") if sheet.strip() else pd.DataFrame()
    numbered = ((number, row.str.strip()) for number, (_, row) in enumerate(cells.iterrows(), 1))
    rows = {number: row for number, row in numbered if (row != "").any()}
    if rows and (missing := [name for name in features if name not in cells.columns]):
        raise InputError(
            f"The score uses “{missing[0]}”, but the points have no such column. Add it under Columns, press Clear the "
            "points, or correct the score. A product of two features needs a space or * between them."
        )
    values = [[_value(row[name], number, name) for name in features] for number, row in rows.items()]
    labels = [math.nan if row.index[-1] in features else _label(row.iloc[-1], number) for number, row in rows.items()]
    return pd.DataFrame(values, list(rows), list(features), dtype=float), labels


def _value(cell: str, number: int, name: str) -> float:
    where = f"Row {number} of the points, “{name}”"
    if not cell:
        raise InputError(f"{where}: the cell is empty. Type a number, or delete the row.")
    if abs(value := read_named(cell, where)) > LARGEST:
        raise InputError(f"{where}: it is beyond ±{LARGEST:g}. Use a larger unit.")
    return value


def _label(cell: str, number: int) -> float:
    spelt = cell.replace("−", "-").removesuffix(".0")
    if spelt not in LABELS:
        raise InputError(
            f"The last column of the points holds the labels, but row {number} has “{cell[:40]}”. "
            "Use 0 or 1, − or +, or leave it empty."
        )
    return LABELS[spelt]


def _axis(column: pd.Series, widen: float) -> Axis:
    usual = Axis.over(column) if column.nunique() > 1 else Axis.over(pd.Series([-REACH, REACH, *column]))
    middle, reach = (usual.low + usual.high) / 2, widen * (usual.high - usual.low) / 2
    return Axis(str(column.name), middle - reach, middle + reach)
