"""The steps that estimate the priors, the means and the covariances."""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement

import numpy as np

from workedml.core import text
from workedml.core.steps import Grid, Question, Slip, Step
from workedml.core.text import cell, factor, name, number, squared, tex
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.discriminant import Discriminant

FEATURES_IN_FULL = 2
MATRIX_SIZE = 4
MOST_TERMS = 8


def matrix(entries: Floats) -> str:
    """LaTeX; of a large matrix, the top left corner."""
    rows = [[number(entry) for entry in row[:MATRIX_SIZE]] for row in entries[:MATRIX_SIZE]]
    if len(entries) > MATRIX_SIZE:
        rows = [*([*row, r"\cdots"] for row in rows), [*[r"\vdots"] * MATRIX_SIZE, r"\ddots"]]
    return text.matrix(rows)


def parameter_grid(model: Discriminant, names: tuple[str, ...], covariances: bool = False) -> Grid:
    rows = [
        [name(label), cell(prior), f"${text.vector(mean)}$", *([f"${matrix(shape.matrix)}$"] if covariances else [])]
        for label, prior, mean, shape in zip(names, model.priors, model.means, model.shapes, strict=True)
    ]
    return Grid.of(
        ["class $k$", r"prior $\pi_k$", r"mean $\mu_k$", *([r"covariance $\Sigma_k$"] if covariances else [])], rows
    )


def priors_and_means(rows: Examples, model: Discriminant, pair: list[int]) -> Iterator[Step]:
    names, X, k = rows.class_names, rows.X.to_numpy(dtype=float), pair[1]
    yield Step(
        "A class's prior is its share of the rows.",
        rf"\pi_{{{tex(names[k])}}}",
        rf"\frac{{{(rows.codes == k).sum()}}}{{{len(X)}}}",
        float(model.priors[k]),
        heading="Priors and means",
        key="prior",
        question=Question(f"The prior of class {name(names[k])}", hint="Count the rows of the class."),
    )
    for k in pair:
        own = X[rows.codes == k]
        for j, column in enumerate(model.columns[:FEATURES_IN_FULL]):
            added = (
                text.total(map(number, own[:, j]), MOST_TERMS) if len(own) <= MOST_TERMS else number(own[:, j].sum())
            )
            yield Step(
                f"Average {name(column)} over the rows of class {name(names[k])}.",
                rf"\mu_{{{tex(names[k])},{j + 1}}}",
                rf"\frac{{{added}}}{{{len(own)}}}",
                float(model.means[k, j]),
                key=f"mean{k}_{j}",
                question=Question(
                    f"The mean of {name(column)} in class {name(names[k])}",
                    hint="Use only the rows of this class.",
                    slips=(
                        Slip("divided by all rows", float(own[:, j].sum() / len(X)), "Divide by the class's rows."),
                    ),
                ),
            )
    yield Step("Together:", grid=parameter_grid(model, names))


def covariance_entries(
    rows: Examples, model: Discriminant, k: int | None, ddof: int, diagonal: bool, shrinkage: float
) -> Iterator[Step]:
    """The first entries of class `k`'s covariance, or of the pooled one if `k` is None."""
    places = combinations_with_replacement(range(min(len(model.columns), FEATURES_IN_FULL)), 2)
    for i, j in places:
        if i == j or not diagonal:
            yield _entry(rows, model, k, (i, j), ddof, shrinkage)


def _entry(
    rows: Examples, model: Discriminant, k: int | None, at: tuple[int, int], ddof: int, shrinkage: float
) -> Step:
    own = np.ones(len(rows.y), dtype=bool) if k is None else rows.codes == k
    x, codes, (i, j) = rows.X.iloc[:, list(at)].to_numpy(dtype=float)[own], rows.codes[own], at
    lost = len(model.classes) if k is None else 1
    divisor, other = (max(len(x) - lost * use, 1) for use in (ddof, 1 - ddof))
    value, residuals = float(model.shapes[k or 0].matrix[at]), x - model.means[:, at][codes]

    def follow(answers: Mapping[str, float]) -> float:
        means = np.array([[answers.get(f"mean{c}_{f}", mean[f]) for f in at] for c, mean in enumerate(model.means)])
        return float((x - means[codes]).prod(axis=1).sum() / divisor)

    terms = (squared(a) if i == j else rf"{factor(a)} \cdot {factor(b)}" for a, b in residuals[:MOST_TERMS])
    added = text.total(terms, MOST_TERMS) if len(x) <= MOST_TERMS else number(value * divisor)
    first, second = (name(model.columns[f]) for f in at)
    what = f"variance of {first}" if i == j else f"covariance of {first} and {second}"
    what = f"pooled {what}" if k is None else f"{what} in class {name(rows.class_names[k])}"
    slips = [
        Slip("n for n − 1" if ddof else "n − 1 for n", value * divisor / other, f"Divide by {divisor}."),
        Slip("not divided", value * divisor, f"That is the sum. Divide it by {divisor}."),
    ]
    if i == j:
        slips.append(Slip("standard deviation for variance", math.sqrt(max(value, 0)), "Take no square root."))
    if k is None:
        overall = float((x - x.mean(axis=0)).prod(axis=1).sum() / divisor)
        slips.append(Slip("overall mean used", overall, "Subtract from each row the mean of its own class."))
        slips.append(Slip("n − 1 for n", value * divisor / (len(x) - 1), f"Divide by {divisor}."))
    return Step(
        f"The {what}" + (", after shrinkage." if shrinkage else "."),
        rf"\Sigma_{{{i + 1}{j + 1}}}",
        "" if shrinkage else rf"\frac{{{added}}}{{{divisor}}}",
        value,
        key=f"covariance{'' if k is None else k}_{i}{j}",
        question=Question(
            f"The {what}",
            hint="Subtract from each row the mean of its own class, then "
            + ("square." if i == j else "multiply the two."),
            slips=() if shrinkage else tuple(slips),
            follow=None if shrinkage else follow,
        ),
    )
