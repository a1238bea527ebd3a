"""What smoothing does to the estimates."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples, class_names
from workedml.models import naive_bayes
from workedml.models.naive_bayes import Categorical, NaiveBayes, Word
from workedml.topics.naive_bayes.result import examples, fitted, options, source
from workedml.topics.naive_bayes.settings import ORIGIN, SMOOTHING, WITHOUT_ROWS
from workedml.topics.shared.generative.given import examples_of

SMOOTHINGS = {"no smoothing": 0.0, "smoothing ½": 0.5, "smoothing 1": 1.0}
NOTHING_TO_SMOOTH = "Every feature is Gaussian and the priors are not smoothed, so smoothing changes nothing here."


@dataclass(frozen=True)
class Smoothings:
    estimates: dict[str, dict[str, float]]  # by smoothing, then by the name of a probability
    truth: dict[str, float]  # for a table, the plain frequencies
    sentence: str

    @property
    def names(self) -> list[str]:
        return list(self.estimates["no smoothing"])

    @property
    def largest_move(self) -> float:
        return max(abs(self.estimates["smoothing 1"][key] - self.estimates["no smoothing"][key]) for key in self.names)


@derived
def smoothings(inputs: Inputs) -> Smoothings:
    origin = inputs[ORIGIN]
    chosen = options(inputs.changed({SMOOTHING.name: "1"}))
    others = {name: value for name, value in chosen.items() if name != "smoothing"}
    rows = _drawn_from_given(inputs) if origin in WITHOUT_ROWS else examples(inputs)
    estimates = {
        title: _probabilities(naive_bayes.fit(rows.X, rows.y, a, **others), rows.class_names)
        for title, a in SMOOTHINGS.items()
    }
    sentence = NOTHING_TO_SMOOTH
    if "smoothing" in chosen:
        sentence = (
            "Smoothing pulls each estimate that it touches towards equal shares, most of all where the rows are few."
        )
    if origin == "fitted":
        return Smoothings(estimates, estimates["no smoothing"], sentence)
    if origin == "source":
        return Smoothings(estimates, _probabilities(source(inputs).naive_limit, source(inputs).classes), sentence)
    drawn = f"The estimates come from {text.plural(len(rows.y), 'row')} drawn from the given model. "
    return Smoothings(estimates, _probabilities(fitted(inputs).model, examples(inputs).class_names), drawn + sentence)


def _drawn_from_given(inputs: Inputs) -> Examples:
    model = fitted(inputs).model
    X, y = model.sample(inputs[common.SIZE], np.random.default_rng(inputs[common.SEED]))
    for feature in model.features:
        if isinstance(feature, Categorical):
            X[feature.name] = pd.Categorical(X[feature.name], pd.Index(feature.values))
    names = dict(zip(model.classes, class_names(model.classes), strict=True))
    return examples_of(X, np.array([names[label] for label in y], dtype=object))


def _probabilities(model: NaiveBayes, classes: tuple[str, ...]) -> dict[str, float]:
    found = {f"P(class {label})": prior for label, prior in zip(classes, model.priors, strict=True)}
    for feature in model.features:
        if isinstance(feature, Categorical):
            for label, row in zip(classes, feature.probabilities, strict=True):
                found |= {
                    f"P({feature.name} = {v} | class {label})": p for v, p in zip(feature.values, row, strict=True)
                }
        elif isinstance(feature, Word):
            found |= {f"P({feature.name} | class {c})": p for c, p in zip(classes, feature.probabilities, strict=True)}
    return found
