"""From a regression's rows to its coefficients and their loss, as steps."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import combinations_with_replacement

import numpy as np

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Slip, Step
from workedml.core.text import cell, factor, name, number
from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints
from workedml.models.mle import fit_regression
from workedml.models.mle.fitted_line import Regression
from workedml.topics.mle.result.regression import coefficient_names
from workedml.topics.mle.settings import SPREAD
from workedml.topics.mle.solution.shared import MOST_TERMS

LISTED = 6  # coefficients; more go in a table


def symbols(model: Regression) -> list[str]:
    weights = [f"c_{{{j}}}" for j in range(1, len(model.columns) + 1)]
    return [*weights, "b"] if model.intercept else weights


def row_weight(model: Regression) -> str:
    """The factor of each term in a sum over the rows."""
    return "" if model.variances is None else "w_i "


@derived
def _misweighted(inputs: Inputs, model: Regression) -> dict[str, tuple[Regression, str]]:
    """The fits that each mistake about the noise leads to, with advice."""
    plain = "weights ignored" if model.noise == "gaussian" else "squares for absolute values"
    wrong: dict[str, tuple[Floats | None, str]] = {}
    if model.variances is not None:
        wrong[plain] = (None, "Each row weighs 1 over its variance.")
        wrong["standard deviation for variance"] = (np.sqrt(model.variances), r"The weight is $1/\sigma_i^2$.")
        wrong["weights upside down"] = (1 / model.variances, "A noisier row weighs less.")
        if inputs[SPREAD] == "variance":
            wrong["variance for standard deviation"] = (model.variances**2, "The column is already squared.")
    elif model.noise == "laplace":
        wrong[plain] = (None, "That is the least-squares fit.")
    fits = {}
    X = model.design[:, : len(model.columns)]
    for slip, (variances, advice) in wrong.items():
        with suppress(InputError):  # the mistaken variances may be out of range
            fits[slip] = (fit_regression(X, model.y, "gaussian", variances, model.intercept), advice)
    return fits


def sum_steps(inputs: Inputs, model: Regression) -> Iterator[Step]:
    p = len(model.coefficients)
    factors = [*(f"x_{{i{j + 1}}}" if j < len(model.columns) else "" for j in range(p)), "y_i"]
    values = np.column_stack([model.design, model.y])
    sums = np.column_stack(model.normal_equations)
    wrong = _misweighted(inputs, model)
    for j, k in [*combinations_with_replacement(range(p), 2), *((first, p) for first in range(p))]:
        product = f"{factors[j]}^2" if j == k and factors[j] else f"{factors[j]} {factors[k]}".strip()
        term = f"{row_weight(model)}{product}".strip()
        formula = rf"\sum_i {term or 1}"
        yield Step(
            ("The derivatives of $Q$ need a few sums. " if j == k == 0 else "")
            + (f"Add ${term}$ over the rows." if term else "Count the rows."),
            formula,
            text.sum_of(number, model.row_weights * values[:, j] * values[:, k], most=MOST_TERMS),
            float(sums[j, k]),
            key=f"sum{j}{k}",
            question=Question(
                f"The sum ${formula}$" + (r", with $w_i = 1/\sigma_i^2$" if row_weight(model) else ""),
                hint="Multiply within each row, then add over the rows.",
                slips=tuple(
                    Slip(slip, float(np.column_stack(fit.normal_equations)[j, k]), advice)
                    for slip, (fit, advice) in wrong.items()
                ),
            )
            if term
            else None,
        )


def normal_equations_step(model: Regression) -> Step:
    gram, moments = model.normal_equations
    return Step(
        "Set the derivative of $Q$ in each coefficient to 0. That gives the normal equations, one per coefficient.",
        text.matrix([[number(entry) for entry in row] for row in gram])
        + text.matrix([[symbol] for symbol in symbols(model)]),
        text.matrix([[number(entry)] for entry in moments]),
    )


def _solved(model: Regression, j: int, answers: Mapping[str, float]) -> float:
    p, sums = len(model.coefficients), np.column_stack(model.normal_equations)
    said = np.array([[answers.get(f"sum{min(a, b)}{max(a, b)}", sums[a, b]) for b in range(p + 1)] for a in range(p)])
    return float(np.linalg.lstsq(said[:, :p], said[:, p])[0][j])


def _quotient(model: Regression, j: int) -> str:
    """The solution of one normal equation, or of two by Cramer's rule, with the numbers in."""
    gram, moments = model.normal_equations
    if len(moments) == 1:
        return rf"\frac{{{number(moments[0])}}}{{{number(gram[0, 0])}}}"
    other, across = 1 - j, gram[0, 1]
    top = rf"{factor(moments[j])} \cdot {factor(gram[other, other])} - {factor(across)} \cdot {factor(moments[other])}"
    return rf"\frac{{{top}}}{{{number(gram[0, 0])} \cdot {number(gram[1, 1])} - {text.squared(across)}}}"


def coefficient_steps(inputs: Inputs, model: Regression, from_sums: bool = False) -> Iterator[Step]:
    wrong = _misweighted(inputs, model)
    laplace = model.noise == "laplace"
    names = coefficient_names(model)
    if len(model.coefficients) > LISTED:
        rows = [[name(what), cell(value)] for what, value in zip(names, model.coefficients, strict=True)]
        yield Step("Solve for the coefficients.", grid=Grid.of(["coefficient", "estimate"], rows))
        yield Step(f"The coefficient of {name(model.columns[0])} is", r"\hat c_{1}", value=float(model.coefficients[0]))
        return
    by_formula = from_sums and model.unique
    opening = "Take the minimum. " if laplace else "Solve. "
    if by_formula and len(model.coefficients) == 2:
        opening = "Solve by Cramer's rule. "
    for j, symbol in enumerate(symbols(model)):
        what = f"coefficient of {name(model.columns[j])}" if j < len(model.columns) else "bias"
        yield Step(
            f"The {what} is" if j else f"{opening}The {what} is",
            rf"\hat {symbol}",
            _quotient(model, j) if by_formula else "",
            float(model.coefficients[j]),
            key=f"coefficient{j}",
            question=Question(
                rf"The estimate $\hat {symbol}$",
                hint="A best fit passes through as many rows as it has coefficients. Try them."
                if laplace
                else "Set the derivative of the sum of squares in each coefficient to 0, and solve.",
                slips=tuple(Slip(slip, float(fit.coefficients[j]), advice) for slip, (fit, advice) in wrong.items()),
                follow=partial(_solved, model, j) if from_sums else None,
            )
            if model.unique
            else None,
        )


def loss_step(model: Regression, numbers: Ints, symbol: str, formula: str, what: str) -> Step:
    power = 1 if model.noise == "laplace" else 2

    def term(i: int) -> str:
        if power == 1:
            return number(abs(model.residuals[i]))
        weight = "" if model.variances is None else rf"{number(model.row_weights[i])} \cdot "
        return weight + text.squared(model.residuals[i])

    def from_answers(answers: Mapping[str, float]) -> float:
        said = np.array([answers.get(f"coefficient{j}", c) for j, c in enumerate(model.coefficients)])
        return model.loss + float(model.extra_loss((said - model.coefficients)[None])[0])

    rows = (
        [str(i), cell(y), cell(0 if math.isclose(y, r, rel_tol=1e-12) else y - r), cell(r)]
        for i, y, r in zip(numbers, model.y, model.residuals, strict=True)
    )
    return Step(
        f"Add the {what}.",
        f"{symbol} = {formula}",
        text.sum_of(term, range(len(model.y))),
        model.loss,
        grid=Grid.of(["row", "$y_i$", "fitted", "$r_i$"], rows, len(model.y)),
        key="absolute" if power == 1 else "squares",
        question=Question(
            f"The sum ${symbol}$ of the {what}, at the best fit",
            hint="A residual is the row's $y$ minus its fitted value.",
            slips=(Slip("squares for absolute values", float(model.residuals @ model.residuals), "Do not square."),)
            if power == 1
            else (),
            follow=from_answers,
        ),
    )
