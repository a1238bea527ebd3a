"""The steps that find each covariance and invert it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Focus, Step
from workedml.core.text import name, number, tex
from workedml.models.covariance import Covariance
from workedml.topics.discriminant.result import examples, fixed, options, pooling, singularity
from workedml.topics.discriminant.solution.estimates import (
    MATRIX_SIZE,
    Estimator,
    covariance_entries,
    focus_on_class,
    inverse_of,
    matrix,
)
from workedml.topics.discriminant.solution.rules import Rules

_USE_THE_INVERSE = ("weight", "distance")


def covariance_steps(inputs: Inputs, kind: str, rules: Rules) -> Iterator[Step]:
    rows = examples(inputs)
    model = rules.model
    pair = rules.pair
    held = fixed(inputs)
    whose: list[int | None] = [None] if model.shared else [*pair]
    estimated = [
        k
        for k in (whose if model.sizes is not None and kind != "identity" else [])
        if not (held.covariances if k is None else model.classes[k] in held.covariances)
    ]
    if estimated:
        opening = "Subtract from each row the mean of its own class. Each entry is then an average product."
    elif kind == "shared" and pooling(inputs):
        opening = pooling(inputs)
    else:
        opening = {"diagonal": "Only the diagonal is kept."}.get(kind, "There is nothing to estimate.")
    yield Step(opening, heading="The covariance", focus=Focus(figure="means"))
    for k in whose:
        if k in estimated:
            chosen = options(inputs, kind)
            fitted_means = np.array([float(label not in held.means) for label in model.classes])
            estimator = Estimator(rows, rules, fitted_means, chosen["ddof"], chosen["shrinkage"])
            yield from covariance_entries(estimator, k, kind == "diagonal")
        shape = model.shapes[k or 0]
        symbol = r"\Sigma" + ("" if k is None else f"_{{{tex(rows.class_names[k])}}}")
        sentence = "The matrix is" if k is None else f"For class {name(rows.class_names[k])}:"
        focus = Focus(figure="ellipses") if k is None else focus_on_class(rules, k)
        yield Step(sentence, symbol, matrix(shape.matrix), focus=focus)
        singular = shape.rank < len(model.columns)
        if singular and (k is None or k == pair[1] or model.shapes[pair[1]].rank == len(model.columns)):
            yield Step(singularity(model, rows.class_names))
        if len(model.columns) <= MATRIX_SIZE and kind != "identity":
            yield from (replace(step, focus=focus) for step in _inversion(shape, symbol))


def _inversion(shape: Covariance, symbol: str) -> Iterator[Step]:
    entries, inverse = shape.matrix, matrix(shape.inverse)
    if shape.rank < len(entries):
        sentence = r"With that variance raised, call the matrix $\tilde\Sigma$. Its inverse is used from here on."
        if not shape.floored:
            sentence = "This pseudo-inverse takes the place of the inverse from here on."
    elif len(entries) == 2 and 1e-100 < (determinant := float(np.linalg.det(entries))) < 1e100:
        (a, b), (_, d) = entries
        yield Step(
            f"The determinant of ${symbol}$ is the product of its diagonal, less that of the other two entries.",
            rf"\det {symbol}",
            rf"{number(a)} \cdot {number(d)} - {text.squared(b)}",
            determinant,
            needed_by=_USE_THE_INVERSE,
        )
        sentence = "To invert it, swap the diagonal entries, negate the others, and divide by the determinant."
        inverse = rf"\frac{{1}}{{{number(determinant)}}} {matrix(np.array([[d, -b], [-b, a]]))} = {inverse}"
    else:
        sentence = "Invert it."
    yield Step(sentence, inverse_of(symbol, shape), inverse, needed_by=_USE_THE_INVERSE)
