"""The steps that find each covariance and invert it."""

from collections.abc import Iterator

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.core.text import name, number, tex
from workedml.models.covariance import Covariance
from workedml.topics.discriminant.result import (
    averaged,
    examples,
    fitted,
    options,
    singularity,
)
from workedml.topics.discriminant.result.outcomes import AVERAGED
from workedml.topics.discriminant.solution.estimates import MATRIX_SIZE, covariance_entries, matrix

_USE_THE_INVERSE = ("weight", "distance")


def covariance_steps(inputs: Inputs, kind: str, pair: list[int]) -> Iterator[Step]:
    rows = examples(inputs)
    model = fitted(inputs, kind)
    estimated = model.sizes is not None and kind != "identity"
    if estimated:
        opening = "Subtract from each row the mean of its own class. Each entry is then an average product."
    elif kind == "shared" and averaged(inputs):
        opening = AVERAGED
    else:
        opening = {"diagonal": "Only the diagonal is kept."}.get(kind, "There is nothing to estimate.")
    yield Step(opening, heading="The covariance")
    for k in [None] if model.shared else pair:
        if estimated:
            chosen = options(inputs, kind)
            yield from covariance_entries(rows, model, k, chosen["ddof"], kind == "diagonal", chosen["shrinkage"])
        shape, symbol = model.shapes[k or 0], r"\Sigma" + ("" if k is None else f"_{{{tex(rows.class_names[k])}}}")
        yield Step(
            "The matrix is" if k is None else f"For class {name(rows.class_names[k])}:", symbol, matrix(shape.matrix)
        )
        singular = shape.rank < len(model.columns)
        if singular and (k is None or k == pair[1] or model.shapes[pair[1]].rank == len(model.columns)):
            yield Step(singularity(model, rows.class_names))
        if len(model.columns) <= MATRIX_SIZE and kind != "identity":
            yield from _inversion(shape, symbol)


def _inversion(shape: Covariance, symbol: str) -> Iterator[Step]:
    entries, inverse = shape.matrix, matrix(shape.inverse)
    if shape.rank < len(entries):
        sentence = "This takes the place of the inverse from here on."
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
    yield Step(sentence, symbol + "^{-1}", inverse, needed_by=_USE_THE_INVERSE)
