"""Weights from given counts of mistakes, and the mistake bound for a given separator."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Predictor, Result
from workedml.data.examples import Examples
from workedml.models.perceptron import given
from workedml.topics.perceptron.result.training import whole_part
from workedml.topics.perceptron.settings import MISTAKES, RATE, SEPARATOR, ZERO
from workedml.topics.shared import linear
from workedml.topics.shared.linear.named import read_weights
from workedml.topics.shared.linear.notation import Notation


@dataclass(frozen=True, eq=False)
class FromCounts(Result):
    examples: Examples
    options: dict[str, Any]  # of `given.from_counts`
    model: given.Counted
    notation: Notation

    @property
    def headline(self) -> Headline:
        model, notation = self.model, self.notation
        sentence = (
            f"With {text.plural(model.counts.sum(), 'mistake')} in all, "
            f"${notation.symbols} = {notation.vector(model.path[-1])}$. "
            f"These weights misclassify {model.wrong.sum():,} of the {len(model.wrong):,} rows."
        )
        first = float(model.weights[0])
        return Headline(f"Weight of {text.name(model.training.columns[0])}", first, text.short(first), sentence)

    @property
    def predictor(self) -> Predictor:
        return Predictor(self.model.predict, self.examples, float(self.model.wrong.mean()))


@dataclass(frozen=True, eq=False)
class GivenSeparator(Result):
    examples: Examples
    options: dict[str, Any]  # of `given.separator`
    separator: given.Separator

    @property
    def nearest(self) -> int:
        """The place of a row with the least margin."""
        return int(self.separator.functional_margins.argmin())

    @property
    def conclusion(self) -> str:
        if not self.separator.separates:
            row = self.examples.numbers[self.nearest]
            return f"Row {row} is not strictly on its own side of this separator, so it gives no mistake bound."
        most = whole_part(self.separator.bound)
        return f"From zero weights, in any row order, the perceptron's mistakes number at most {most}."

    @property
    def headline(self) -> Headline:
        found = self.separator
        if not found.separates:
            return Headline("Mistake bound", found.bound, "none", self.conclusion)
        sizes = f"The radius is R = {text.short(found.radius)} and the margin is γ = {text.short(found.margin)}."
        return Headline("Mistake bound", found.bound, text.short(found.bound), f"{sizes} {self.conclusion}")


def row_names(examples: Examples) -> list[str]:
    return [f"row {number}" for number in pd.unique(examples.numbers)]


@derived
def from_counts(inputs: Inputs) -> FromCounts:
    examples = inputs.examples()
    counts = np.zeros(len(examples.y))
    first_copies = ~pd.Index(examples.numbers).duplicated()  # a table's count column repeats its rows
    counts[first_copies] = read_weights(inputs, MISTAKES, row_names(examples)) or 0
    intercept = inputs[common.BIAS] == "free"
    options: dict[str, Any] = {
        "counts": counts.tolist(),
        "rate": inputs[RATE],
        "intercept": intercept,
        "start": linear.start(inputs),
        "zero": inputs[ZERO],
    }
    model = given.from_counts(examples.X, examples.y, **options)
    return FromCounts(examples, options, model, Notation.of(inputs, examples.X.shape[1], intercept))


@derived
def given_separator(inputs: Inputs) -> GivenSeparator:
    examples = inputs.examples()
    names = linear.start_names(inputs)
    weights = read_weights(inputs, SEPARATOR, names) or (0.0,) * len(names)
    options: dict[str, Any] = {"weights": weights, "intercept": inputs[common.BIAS] == "free"}
    return GivenSeparator(examples, options, given.separator(examples.X, examples.y, **options))
