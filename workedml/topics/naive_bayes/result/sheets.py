"""Read the two sheets: a model's given parameters, and a source to draw rows from."""

import math
from collections.abc import Mapping

import numpy as np

from workedml.data.number import read_named
from workedml.errors import InputError
from workedml.models import naive_bayes
from workedml.models.finite_source import FiniteSource
from workedml.models.generative import SUM_TOLERANCE
from workedml.models.naive_bayes import ANYTHING_ELSE, Categorical, Gaussian, NaiveBayes
from workedml.topics.shared.generative.given import by_class, filled_rows

MOST_CELLS = 40
GAUSSIAN = {"mean", "variance", "sd"}
ByClass = Mapping[str, Mapping[str, float]]  # for each class, a feature's parameters by name


def read_given(sheet: str) -> tuple[NaiveBayes, list[float]]:
    """The model, and the priors as they were typed."""
    labels, classes = by_class(sheet, ("class", "feature", "what", "value"))
    priors: dict[str, float] = {}
    features: dict[str, dict[str, dict[str, float]]] = {}
    for label, rows in classes.items():
        for feature, word, typed in rows:
            what = word.lower() if word.lower() in GAUSSIAN else word
            value = read_named(typed, f"“{feature} {what}” in class “{label}”")
            if what.lower() == "prior" and label not in priors:
                priors[label] = value
                continue
            if not feature or not what:
                raise InputError(f"A row of class “{label}” lacks a feature or says not what its value is. Fill it in.")
            known = features.setdefault(feature, {each: {} for each in classes})[label]
            if what in known:
                raise InputError(f"Class “{label}” has “{feature} {what}” twice. Remove one.")
            known[what] = value
        if label not in priors:
            raise InputError(f"Class “{label}” has no prior. Add a row for it, with prior under what.")
    built = [_feature(name, given) for name, given in features.items()]
    return naive_bayes.from_parameters(labels, list(priors.values()), built), list(priors.values())


def _feature(name: str, given: ByClass) -> Categorical | Gaussian:
    values = list(dict.fromkeys(what for known in given.values() for what in known))
    if GAUSSIAN & set(values):
        return _gaussian(name, given)
    for label, known in given.items():
        # Only probabilities that add up to 1 show that one left out is 0.
        if (left_out := [value for value in values if value not in known]) and not math.isclose(sum(known.values()), 1):
            raise InputError(
                f"Class “{label}” has no probability for “{name} = {left_out[0]}”. "
                "Add a row for it, with 0 if it never occurs."
            )
    table = np.array([[known.get(value, 0.0) for value in values] for known in given.values()])
    rest = 1 - table.sum(axis=1)
    # Exercises often give only P(x = 1), or only the values that they ask about.
    if len(values) == 1:
        further = {"0": "1", "1": "0"}.get(values[0], ANYTHING_ELSE)
    elif (rest > SUM_TOLERANCE).any() and "other" not in values:
        further = "other"
    else:
        return Categorical(name, tuple(values), table)
    return Categorical(name, (further, *values), np.column_stack([np.maximum(rest, 0), table]))


def _gaussian(name: str, given: ByClass) -> Gaussian:
    deviations = []
    for label, known in given.items():
        if set(known) not in ({"mean", "variance"}, {"mean", "sd"}):
            raise InputError(f"In class “{label}”, “{name}” needs a mean, and either a variance or an sd. Give both.")
        deviations.append(known["sd"] if "sd" in known else math.sqrt(max(known["variance"], 0)))
    return Gaussian(name, np.array([known["mean"] for known in given.values()]), np.array(deviations))


def read_source(sheet: str) -> FiniteSource:
    header, rows = filled_rows(sheet)
    if not 4 <= len(header) <= 8 or not 3 <= len(rows) <= MOST_CELLS + 1 or rows[0][0].lower() != "prior":
        raise InputError(
            f"The source needs a first row called prior, then 2 to {MOST_CELLS} rows with two feature values "
            "and a probability for each of 2 to 6 classes. Correct it, or pick the example again."
        )
    cells = tuple(tuple(row[:2]) for row in rows[1:])
    if len(set(cells)) < len(cells) or not all(map(all, cells)):
        raise InputError("Each row of the source needs its own pair of feature values. Fill in or remove the row.")
    numbers = [[read_named(row[k] or "0", "A probability") for row in rows] for k in range(2, len(header))]
    classes, columns = zip(*sorted(zip(header[2:], numbers, strict=True)), strict=True)
    priors, conditionals = tuple(column[0] for column in columns), tuple(tuple(column[1:]) for column in columns)
    return FiniteSource(tuple(header[:2]), cells, classes, priors, conditionals)
