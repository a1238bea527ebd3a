"""Discriminant analysis on the current inputs."""

from typing import Any

import numpy as np

from workedml.core import common, snippets, text
from workedml.core.inputs import Inputs
from workedml.core.plane import Plane, plane
from workedml.data.examples import Examples
from workedml.data.number import read_named
from workedml.errors import InputError
from workedml.models import discriminant
from workedml.models.discriminant import Discriminant
from workedml.topics.discriminant.settings import COVARIANCE, GIVEN, ORIGIN, SHRINKAGE
from workedml.topics.shared.generative.given import by_class, illustration, plane_over
from workedml.topics.shared.generative.query import TIE, query
from workedml.topics.shared.generative.verdict import Verdict

MOST_COLUMNS = 200  # after text is coded as 0/1 columns
MOST_CELLS = 5_000_000
MOST_GIVEN_FEATURES = 10


def given_parameters(sheet: str) -> dict[str, Any]:
    """The arguments of `discriminant.from_parameters`."""
    classes = by_class(sheet, ("class", "prior", "mean", "covariance"))
    priors, means, covariances = [], [], []
    for label, ((prior, mean, covariance), *again) in classes.items():
        if again:
            raise InputError(f"Class “{label}” has two rows. Remove one.")
        priors.append(read_named(prior, f"The prior of class “{label}”"))
        means.append(_numbers(mean, f"Each entry of the mean of class “{label}”"))
        entries, d = _numbers(covariance, f"Each entry of the covariance of class “{label}”"), len(means[0])
        if not 1 <= len(means[-1]) == d <= MOST_GIVEN_FEATURES:
            raise InputError(
                f"Every mean needs equally many numbers, from 1 to {MOST_GIVEN_FEATURES}. Correct “{label}”."
            )
        if len(entries) != d * d:
            raise InputError(
                f"The covariance of class “{label}” needs {d} by {d} numbers. Two by two is like 2 1; 1 2."
            )
        covariances.append(np.reshape(entries, (d, d)).tolist())
    columns = [f"x{j + 1}" for j in range(len(means[0]))]
    return {"classes": list(classes), "columns": columns, "priors": priors, "means": means, "covariances": covariances}


def _numbers(typed: str, what: str) -> list[float]:
    return [read_named(entry, what) for entry in typed.translate(str.maketrans(";,()[]", " " * 6)).split()]


def _given(sheet: str, covariance: str) -> Discriminant:
    return discriminant.from_parameters(**given_parameters(sheet), covariance=covariance)


def _illustration(sheet: str, seed: int) -> Examples:
    return illustration(_given(sheet, "full"), seed)


def options(inputs: Inputs, covariance: str = "") -> dict[str, Any]:
    return {"covariance": covariance or inputs[COVARIANCE], "ddof": inputs.ddof, "shrinkage": inputs[SHRINKAGE]}


def examples(inputs: Inputs) -> Examples:
    """The rows that the model is fitted to or, if it is given, rows drawn from it."""
    if inputs[ORIGIN] == "given":
        return inputs.remember(_illustration, inputs[GIVEN], inputs[common.SEED])
    rows = inputs.examples()
    width = len(rows.rows.columns) + sum(len(values) - 1 for values in rows.one_hot.values())
    if width > MOST_COLUMNS or width * len(rows.y) > MOST_CELLS:
        raise InputError(
            f"The table comes to {len(rows.y):,} rows of {width:,} numbers. This page takes {MOST_COLUMNS} columns and "
            f"{MOST_CELLS:,} numbers in all. Ignore some columns, or let the model use two features."
        )
    return rows


def fitted(inputs: Inputs, covariance: str = "") -> Discriminant:
    """Under the page's covariance, or under this one."""
    if inputs[ORIGIN] == "given":
        return inputs.remember(_given, inputs[GIVEN], covariance or inputs[COVARIANCE])
    rows = examples(inputs)
    return inputs.remember(discriminant.fit, rows.X, rows.y, **options(inputs, covariance))


def picture(inputs: Inputs) -> Plane:
    rows = examples(inputs)
    if inputs[ORIGIN] == "given":
        return inputs.remember(plane_over, rows, tuple(rows.rows.columns[:2]), True)
    return plane(inputs, rows)


def training_error(model: Discriminant, rows: Examples) -> float:
    return float((model.predict(rows.X) != rows.y).mean())


def row_to_classify(inputs: Inputs) -> np.ndarray:
    """Coded for the model, (1, d)."""
    rows = examples(inputs)
    row = query(inputs, rows)
    if unknown := [name for name, typed in row.typed.items() if not typed]:
        raise InputError(f"The row to classify has no value for “{unknown[0]}”. Type one.")
    return rows.encode(row.frame).to_numpy(dtype=float)


def verdict(inputs: Inputs, model: Discriminant) -> Verdict:
    return Verdict(examples(inputs).class_names, model.predict_proba(row_to_classify(inputs))[0], inputs[TIE])


def singularity(model: Discriminant, names: tuple[str, ...]) -> str:
    """Markdown on what is done about a singular covariance; empty if there is none."""
    d = len(model.columns)
    k, shape = min(enumerate(model.shapes), key=lambda pair: pair[1].rank)
    if shape.rank == d:
        return ""
    whose = "The covariance" if model.shared else f"The covariance of class {text.name(names[k])}"
    opening = f"**{whose} is singular**: its rank is {shape.rank}, not {d}, so it has no inverse. "
    if any(each.floored for each in model.shapes):
        return opening + (
            "Where the rows vary but a class's do not, its variance is raised to a billionth of theirs. That makes "
            "the model very sure of itself; shrinkage or more rows usually help."
        )
    return opening + (
        "The pseudo-inverse stands in: it leaves out each direction in which no row varies, with every column "
        "measured in units of its own spread."
    )


def code(inputs: Inputs) -> str:
    if inputs[ORIGIN] == "given":
        given = snippets.arguments(**given_parameters(inputs[GIVEN]), covariance=inputs[COVARIANCE])
        body = f"\nmodel = discriminant.from_parameters({given})\n"
    else:
        body = (
            f"{snippets.load_examples(inputs)}\n"
            f"model = discriminant.fit(X, y, {snippets.arguments(**options(inputs))})\n"
            'print("training error", (model.predict(X) != y).mean())\n'
        )
    return (
        f"from workedml.models import discriminant\n{body}print(model.priors, model.means, model.covariances)\n"
        f"print(model.predict_proba({row_to_classify(inputs).tolist()!r}))\n"
    )
