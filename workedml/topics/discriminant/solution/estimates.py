"""The steps that estimate the priors, the means and the covariances."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations_with_replacement

import numpy as np

from workedml.core import text
from workedml.core.steps import Focus, Grid, Question, Rule, Slip, Step
from workedml.core.text import cell, factor, name, number, squared, tex
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.covariance import Covariance
from workedml.models.discriminant import Discriminant
from workedml.topics.discriminant.result.sheet import Fixed
from workedml.topics.discriminant.solution.rules import FEATURES_IN_FULL, Rules
from workedml.topics.shared.generative.verdict import MOST_TERMS, numbers_of

MATRIX_SIZE = 4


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


def inverse_of(symbol: str, shape: Covariance) -> str:
    """LaTeX for the inverse of the matrix called `symbol`. A singular one has none, and a stand-in takes its place."""
    if shape.rank == len(shape.scales):
        return symbol + "^{-1}"
    return rf"\tilde{symbol}^{{-1}}" if shape.floored else symbol + r"^\dagger"


def focus_on_class(rules: Rules, k: int) -> Focus:
    """Its Gaussian in the picture, and its row in a table of given parameters."""
    label = rules.case.verdict.names[k]
    return Focus(rows=(label,) if rules.model.sizes is None else (), parts=(label,), figure="ellipses")


def priors_and_means(rows: Examples, rules: Rules, held: Fixed) -> Iterator[Step]:
    model = rules.model
    names = rows.class_names
    X = rows.X.to_numpy(dtype=float)
    yield replace(_prior(rows, model, rules.pair[1], held), heading="Priors and means")
    for k in rules.pair:
        if model.classes[k] in held.means:
            sentence = f"The mean of class {name(names[k])} is fixed."
            focus = Focus(parts=(names[k],), figure="means")
            yield Step(sentence, rf"\mu_{{{tex(names[k])}}}", text.vector(model.means[k]), focus=focus)
            continue
        own = X[rows.codes == k]
        for j, column in enumerate(model.columns[:FEATURES_IN_FULL]):
            added = (
                text.total(map(number, own[:, j]), MOST_TERMS) if len(own) <= MOST_TERMS else number(own[:, j].sum())
            )
            yield Step(
                f"Average {name(column)} over the rows of class {name(names[k])}.",
                rf"\mu_{{{tex(names[k])},{j + 1}}}",
                rf"\frac{{{added}}}{{{len(own)}}}",
                key=f"mean{k}_{j}",
                rule=_constant(model.means[k, j]),
                focus=Focus(rows=numbers_of(rows, k), columns=(column,), figure="rows"),
                question=Question(
                    f"The mean of {name(column)} in class {name(names[k])}",
                    hint="Use only the rows of this class.",
                    slips=(
                        Slip("divided by all rows", float(own[:, j].sum() / len(X)), "Divide by the class's rows."),
                    ),
                ),
            )
    yield Step("Together, the priors and means are", grid=parameter_grid(model, names), focus=Focus(figure="means"))


def _prior(rows: Examples, model: Discriminant, k: int, held: Fixed) -> Step:
    label = rows.class_names[k]
    symbol = rf"\pi_{{{tex(label)}}}"
    if model.classes[k] in held.priors:
        return Step(f"The prior of class {name(label)} is fixed.", symbol, value=float(model.priors[k]))
    free = sum(each not in held.priors for each in rows.y.tolist()) if held.priors else len(rows.y)
    sentence = "A class's prior is its share of the rows."
    numbers = rf"\frac{{{(rows.codes == k).sum()}}}{{{free}}}"
    if held.priors:
        sentence = "The other classes share what the fixed priors leave, in proportion to their rows."
        numbers = rf"\left(1 - {number(sum(held.priors.values()))}\right) \cdot {numbers}"
    return Step(
        sentence,
        symbol,
        numbers,
        key="prior",
        rule=_constant(model.priors[k]),
        focus=Focus(rows=numbers_of(rows, k), columns=(rows.target,)),
        question=Question(f"The prior of class {name(label)}", hint="Count the rows of the class."),
    )


def _constant(value: float) -> Rule:
    """For a value that is read off the table, and so depends on no earlier answer."""
    return lambda answers: float(value)


@dataclass(frozen=True, eq=False)
class Estimator:
    """How the covariances are estimated."""

    rows: Examples
    rules: Rules
    fitted_means: Floats  # (K,) 1 where the mean is estimated too, and 0 where it is fixed
    ddof: int
    shrinkage: float

    def divisor(self, k: int | None, ddof: int) -> int:
        """Of class `k`'s covariance, or of the pooled one if `k` is None."""
        free = self._sizes - ddof * self.fitted_means
        return max(int(free.sum() if k is None else free[k]), 1)

    def shares(self, k: int | None, on_diagonal: bool) -> Floats:
        """(K,) how much an average product over each class counts in an entry."""
        pooled = self._sizes / self.divisor(None, self.ddof)
        own = pooled if k is None else np.eye(len(pooled))[k] * self._sizes / self.divisor(k, self.ddof)
        return np.asarray((1 - self.shrinkage) * own + (self.shrinkage * pooled if on_diagonal else 0))

    @property
    def _sizes(self) -> Floats:
        assert self.rules.model.sizes is not None
        return self.rules.model.sizes


def covariance_entries(estimator: Estimator, k: int | None, diagonal: bool) -> Iterator[Step]:
    """The first entries of class `k`'s covariance, or of the pooled one if `k` is None."""
    places = combinations_with_replacement(range(min(len(estimator.rules.model.columns), FEATURES_IN_FULL)), 2)
    for i, j in places:
        if i == j or not diagonal:
            yield _entry(estimator, k, (i, j))


def _entry(estimator: Estimator, k: int | None, at: tuple[int, int]) -> Step:
    rows = estimator.rows
    model = estimator.rules.model
    ddof = estimator.ddof
    shrinkage = estimator.shrinkage
    i, j = at
    own = np.ones(len(rows.y), dtype=bool) if k is None else rows.codes == k
    x = rows.X.iloc[:, list(at)].to_numpy(dtype=float)[own]
    divisor = estimator.divisor(k, ddof)
    other = estimator.divisor(k, 1 - ddof)
    value = float(model.shapes[k or 0].matrix[at])
    residuals = x - model.means[:, at][rows.codes[own]]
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
        key=f"covariance{'' if k is None else k}_{i}{j}",
        rule=partial(estimator.rules.covariance, k, i, j, estimator.shares(k, i == j)),
        focus=Focus(
            rows=() if k is None else numbers_of(rows, k), columns=(model.columns[i], model.columns[j]), figure="means"
        ),
        question=Question(
            f"The {what}",
            hint="Subtract from each row the mean of its own class, then "
            + ("square." if i == j else "multiply the two."),
            slips=() if shrinkage else tuple(slips),
        ),
    )
