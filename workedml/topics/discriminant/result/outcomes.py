"""The key number: a fitted model's training error, or a given model's posterior for one row."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Predictor, Result
from workedml.data.examples import Examples
from workedml.errors import InputError
from workedml.models.discriminant import Discriminant
from workedml.topics.discriminant.result.fit import Case, averaged, case, examples, fitted
from workedml.topics.discriminant.settings import AVERAGE, COVARIANCE, GIVEN, ORIGIN, TITLES
from workedml.topics.shared.generative.query import preferred

AVERAGED = "The given covariances differ, so LDA takes their average, weighted by the priors."


@dataclass(frozen=True, eq=False)
class Trained(Result):
    kind: str
    model: Discriminant
    examples: Examples
    preferred: int  # the class that wins its ties
    mistakes: int

    @property
    def error(self) -> float:
        return self.mistakes / len(self.examples.y)

    @property
    def headline(self) -> Headline:
        label = f"Training error, {TITLES[self.kind]}"
        return Headline(label, self.error, text.percent(self.error), _reading(self.kind, self.model))

    @property
    def predictor(self) -> Predictor:
        return Predictor(partial(self.model.predict, preferred=self.preferred), self.examples, self.error)


@dataclass(frozen=True, eq=False)
class Classified(Result):
    kind: str
    model: Discriminant
    case: Case
    averaged: bool

    @property
    def headline(self) -> Headline:
        verdict = self.case.verdict
        posterior = float(verdict.posterior[verdict.focus])
        label = f"P({text.name(verdict.names[verdict.focus])} | row), {TITLES[self.kind]}"
        sentences = [f"The row is {text.row(self.case.x[0], 10)}.", _reading(self.kind, self.model)]
        if self.averaged:
            sentences.insert(1, AVERAGED)
        return Headline(label, posterior, text.short(posterior), " ".join(sentences))


def result(inputs: Inputs) -> Trained | Classified:
    kind = inputs[COVARIANCE]
    # A covariance that the user meant for all classes must not be mixed with one that was already in the sheet.
    if kind == "shared" and averaged(inputs) and inputs[GIVEN] != GIVEN.default and not inputs[AVERAGE]:
        raise InputError(
            "LDA has one covariance, but the given ones differ. Keep the shared one and empty the other classes' "
            f"cells, or pick QDA, or turn on “{AVERAGE.label}”."
        )
    return under_assumption(inputs, kind)


@derived
def under_assumption(inputs: Inputs, kind: str) -> Trained | Classified:
    model = fitted(inputs, kind)
    if inputs[ORIGIN] == "given":
        return Classified(kind, model, case(inputs, kind), kind == "shared" and averaged(inputs))
    rows = examples(inputs)
    at_a_tie = preferred(inputs, rows)
    return Trained(kind, model, rows, at_a_tie, int((model.predict(rows.X, at_a_tie) != rows.y).sum()))


def _reading(kind: str, model: Discriminant) -> str:
    if kind == "identity":
        return "Every class has the identity covariance, so the nearest mean wins, give or take the priors."
    first = model.shapes[0].matrix
    if model.shared or all(np.allclose(shape.matrix, first, rtol=1e-9, atol=0) for shape in model.shapes[1:]):
        return "All classes have one covariance, so any boundary is straight."
    if kind == "diagonal":
        return "Each class has its own variances but no correlations, so its ellipse cannot tilt."
    return "Each class has its own covariance, so the boundaries can bend."
