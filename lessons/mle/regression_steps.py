"""A regression under each kind of noise, as steps."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

from lessons import common, text
from lessons.inputs import Inputs
from lessons.mle import regression
from lessons.mle.column_steps import gaussian_maximum, log_slips, sum_of
from lessons.mle.settings import ERRORS, SPREAD
from lessons.steps import MOST_ROWS, Grid, Slip, Solution, Step
from lessons.text import cell, decimal, factor, name, number
from models.arrays import Floats
from models.mle_regression import Regression, fit_regression, ratios

BY_HAND = 2  # up to this many coefficients, every sum of the normal equations is a step
LISTED = 6


def solve(inputs: Inputs) -> Solution:
    data, model = regression.data(inputs), regression.fitted(inputs)
    frame = data.examples.X.head(MOST_ROWS).copy()
    if model.variances is not None:
        spread = regression.spread_column(inputs)
        frame.insert(len(frame.columns), spread, regression.observed(inputs).rows[spread], allow_duplicates=True)
    frame.insert(len(frame.columns), data.examples.target, model.y[:MOST_ROWS], allow_duplicates=True)
    steps = [*(_laplace(inputs, model) if model.noise == "laplace" else _gaussian(inputs, model))]
    if note := regression.note(model):
        steps.append(Step(note))
    if model.columns and len(queries := data.examples.queries):
        steps.append(_predictions(model, queries))
    return Solution(_statement(inputs, data, model), tuple(steps), (Grid.of_frame(frame, len(model.y)),))


def symbols(model: Regression) -> list[str]:
    return [*(f"c_{{{j}}}" for j in range(1, len(model.columns) + 1)), *["b"] * model.intercept]


def _statement(inputs: Inputs, data: regression.Data, model: Regression) -> str:
    terms = [*(f"c_{{{j}}} x_{{{j}}}" for j in range(1, len(model.columns) + 1)), *["b"] * model.intercept]
    roles = [
        f"$y$ is {name(data.examples.target)}",
        *(f"$x_{{{j}}}$ is {name(c)}" for j, c in enumerate(model.columns[:LISTED], 1)),
    ]
    plain = (data.examples.target, *model.columns) == ("y", *(f"x{j + 1}" for j in range(len(model.columns))))
    where = "" if plain else f", where {text.listing(roles)}"
    held = r"standard deviation $\sigma_i$" if inputs[SPREAD] == "sd" else r"variance $\sigma_i^2$"
    noise = {
        "gaussian": r"Gaussian with mean 0 and unknown variance $\sigma^2$",
        "known": f"Gaussian with mean 0; column {name(regression.spread_column(inputs))} holds its {held} in row $i$",
        "laplace": r"Laplace, with density $e^{-\lvert \varepsilon \rvert / s} / (2s)$ and unknown scale $s$",
    }[inputs[ERRORS]]
    return (
        rf"The $n = {len(model.y)}$ rows follow $y = {text.total(terms)} + \varepsilon${where}. "
        + ("Write $x_{ij}$ for $x_j$ in row $i$. " if model.columns and model.noise == "gaussian" else "")
        + rf"The noise $\varepsilon$ is independent from row to row and {noise}. Find the maximum-likelihood "
        r"coefficients, and the log-likelihood $\ell$ at its maximum (natural logs)."
        + (f" Row {data.row + 1} has been moved by {text.short(data.shift)}." if data.shift else "")
    )


def _gaussian(inputs: Inputs, model: Regression) -> Iterator[Step]:
    weighted, n = model.variances is not None, len(model.y)
    yield Step(
        "Write $r_i$ for the residual of row $i$: $y_i$ minus its fitted value. The log-likelihood is highest where "
        + (r"$Q$ is least, with weights $w_i = 1/\sigma_i^2$." if weighted else "$Q$ is least."),
        rf"Q = \sum_i {'w_i ' * weighted}r_i^2",
    )
    by_hand = len(model.coefficients) <= BY_HAND
    if by_hand:
        yield from _sums(inputs, model)
    if len(model.coefficients) <= LISTED:
        yield _normal_equations(model)
    yield from _coefficients(inputs, model, by_hand)
    yield _loss(
        model, "Q", rf"\sum_i {'w_i ' * weighted}r_i^2", "squared residuals" + ", each times its weight" * weighted
    )
    if model.variances is not None:
        constant = float(np.log(2 * math.pi * model.variances).sum())
        yield Step(
            "The variances are known, so nothing else is estimated.",
            r"\ell = -\tfrac12 \sum_i \ln(2\pi\sigma_i^2) - \tfrac12 Q",
            rf"-\tfrac12 \cdot {factor(constant)} - \tfrac12 \cdot {number(model.loss)}",
            model.log_likelihood,
            ask=r"The log-likelihood $\ell$ at its maximum",
            key="log_likelihood",
            hint="Add the log of each row's own Gaussian density.",
            slips=log_slips(model.log_likelihood),
            follow=lambda answers: -(constant + answers["squares"]) / 2,
        )
        return
    left = n - model.rank
    unbiased = (
        f" The unbiased estimate divides by {left:,}, the rows less the coefficients, and is {cell(model.loss / left)}."
        if left and inputs[common.DIVISOR] != "n"
        else ""
    )
    yield Step(
        "The most likely variance is the mean squared residual." + unbiased,
        r"\hat\sigma^2 = \frac{Q}{n}",
        rf"\frac{{{number(model.loss)}}}{{{n}}}",
        model.scale,
        ask=r"The maximum-likelihood variance $\hat\sigma^2$",
        key="variance",
        hint="Maximum likelihood divides by the number of rows.",
        slips=(
            Slip("n − 1 for n", model.loss / max(n - 1, 1), "Maximum likelihood divides by $n$."),
            Slip("unbiased divisor", model.loss / max(left, 1), "Maximum likelihood divides by $n$."),
            Slip("standard deviation for variance", math.sqrt(model.scale), "Do not take the root."),
        ),
        follow=lambda answers: answers["squares"] / n,
    )
    if model.scale:
        yield gaussian_maximum(n, model.loss, model.log_likelihood)


def _misweighted(model: Regression, held: str) -> dict[str, tuple[Regression, str]]:
    """The fits that each mistake about the noise leads to, with advice."""
    plain = "weights ignored" if model.noise == "gaussian" else "squares for absolute values"
    wrong: dict[str, tuple[Floats | None, str]] = {}
    if model.variances is not None:
        wrong[plain] = (None, "Each row weighs 1 over its variance.")
        wrong["standard deviation for variance"] = (np.sqrt(model.variances), r"The weight is $1/\sigma_i^2$.")
        wrong["weights upside down"] = (1 / model.variances, "A noisier row weighs less.")
        if held == "variance":
            wrong["variance for standard deviation"] = (model.variances**2, "The column is already squared.")
    elif model.noise == "laplace":
        wrong[plain] = (None, "That is the least-squares fit.")
    fits = {}
    X = model.design[:, : len(model.columns)]
    for slip, (variances, advice) in wrong.items():
        with suppress(ValueError):  # the mistaken variances may be out of range
            fits[slip] = (fit_regression(X, model.y, "gaussian", variances, model.intercept), advice)
    return fits


def _sums(inputs: Inputs, model: Regression) -> Iterator[Step]:
    p, weighted = len(model.coefficients), model.variances is not None
    factors = [*(f"x_{{i{j}}}" for j in range(1, len(model.columns) + 1)), *[""] * model.intercept, "y_i"]
    values = np.column_stack([model.design, model.y])
    sums, wrong = np.column_stack(model.normal_equations), inputs.remember(_misweighted, model, inputs[SPREAD])
    for j, k in [*combinations_with_replacement(range(p), 2), *((first, p) for first in range(p))]:
        product = f"{factors[j]}^2" if j == k and factors[j] else f"{factors[j]} {factors[k]}".strip()
        term = f"{'w_i ' * weighted}{product}".strip()
        formula = rf"\sum_i {term or 1}"
        yield Step(
            "The derivatives of $Q$ need a few sums. "
            "" * (j == k == 0) + (f"Add ${term}$ over the rows." if term else "Count the rows."),
            formula,
            sum_of(model.row_weights * values[:, j] * values[:, k]),
            float(sums[j, k]),
            ask=f"The sum ${formula}$" + r", with $w_i = 1/\sigma_i^2$" * weighted if term else "",
            key=f"sum{j}{k}",
            hint="Multiply within each row, then add over the rows.",
            slips=tuple(
                Slip(slip, float(np.column_stack(fit.normal_equations)[j, k]), advice)
                for slip, (fit, advice) in wrong.items()
            ),
        )


def _normal_equations(model: Regression) -> Step:
    def matrix(rows: list[list[str]]) -> str:
        return r"\begin{pmatrix}" + r" \\[3pt] ".join(" & ".join(row) for row in rows) + r"\end{pmatrix}"

    gram, moments = model.normal_equations
    return Step(
        "Setting each derivative of $Q$ to 0 gives one linear equation: these are the normal equations.",
        matrix([[number(entry) for entry in row] for row in gram]) + matrix([[symbol] for symbol in symbols(model)]),
        matrix([[number(entry)] for entry in moments]),
    )


def _solved(model: Regression, j: int, answers: Mapping[str, float]) -> float:
    p, sums = len(model.coefficients), np.column_stack(model.normal_equations)
    said = np.array([[answers.get(f"sum{min(a, b)}{max(a, b)}", sums[a, b]) for b in range(p + 1)] for a in range(p)])
    return float(np.linalg.lstsq(said[:, :p], said[:, p])[0][j])


def _coefficients(inputs: Inputs, model: Regression, from_sums: bool = False) -> Iterator[Step]:
    wrong = inputs.remember(_misweighted, model, inputs[SPREAD])
    laplace, names = model.noise == "laplace", regression.coefficient_names(model)
    if len(model.coefficients) > LISTED:
        rows = [[name(what), cell(value)] for what, value in zip(names, model.coefficients, strict=True)]
        yield Step("Solve for the coefficients.", grid=Grid.of(["coefficient", "estimate"], rows))
        return
    for j, symbol in enumerate(symbols(model)):
        yield Step(
            ("" if j else "Take the minimum. " if laplace else "Solve them. ") + f"The {text.name(names[j])} is",
            rf"\hat {symbol}",
            value=float(model.coefficients[j]),
            ask=rf"The estimate $\hat {symbol}$" if model.unique else "",
            key=f"coefficient{j}",
            hint="A best fit passes through as many rows as it has coefficients. Try them."
            if laplace
            else "Set the derivative of the sum of squares in each coefficient to 0, and solve.",
            slips=tuple(Slip(slip, float(fit.coefficients[j]), advice) for slip, (fit, advice) in wrong.items()),
            follow=partial(_solved, model, j) if from_sums else None,
        )


def _loss(model: Regression, symbol: str, formula: str, what: str) -> Step:
    power = 1 if model.noise == "laplace" else 2

    def term(i: int) -> str:
        if power == 1:
            return number(abs(model.residuals[i]))
        weight = "" if model.variances is None else number(model.row_weights[i])
        return rf"{weight}\left({number(model.residuals[i])}\right)^2"

    def from_answers(answers: Mapping[str, float]) -> float:
        said = np.array([answers.get(f"coefficient{j}", c) for j, c in enumerate(model.coefficients)])
        return model.loss + float(model.extra_loss((said - model.coefficients)[None])[0])

    rows = (
        [str(i), cell(y), cell(y - r), cell(r)]
        for i, (y, r) in enumerate(zip(model.y, model.residuals, strict=True), 1)
    )
    return Step(
        f"Add the {what}.",
        f"{symbol} = {formula}",
        text.total(map(term, [*range(min(len(model.y) - 1, 6)), -1])),
        model.loss,
        grid=Grid.of(["row", "$y_i$", "fitted", "$r_i$"], rows, len(model.y)),
        ask=f"The sum ${symbol}$ of the {what}, at the best fit",
        key="absolute" if power == 1 else "squares",
        hint="A residual is the row's $y$ minus its fitted value.",
        slips=(Slip("squares for absolute values", float(model.residuals @ model.residuals), "Do not square."),)
        if power == 1
        else (),
        follow=from_answers,
    )


def _laplace(inputs: Inputs, model: Regression) -> Iterator[Step]:
    n = len(model.y)
    yield Step(
        "Write $r_i$ for the residual of row $i$: $y_i$ minus its fitted value. Whatever $s$ is, the "
        "log-likelihood is highest where the sum $A$ of absolute residuals is least.",
        r"\ell = -n \ln(2s) - \frac{1}{s} \sum_i \lvert r_i \rvert",
    )
    if len(model.coefficients) == 1 and model.rank:
        slopes, sizes = ratios(model)
        rows = (list(map(cell, row)) for row in zip(slopes, sizes, np.cumsum(sizes), strict=True))
        yield Step(
            r"With one coefficient $c$, row $i$ adds $\lvert x_i \rvert$ times the distance from $c$ to $y_i / x_i$"
            + (", where every $x_i$ is 1" if model.intercept else "")
            + f". Sort these ratios. $A$ falls until the running weight reaches half of {cell(sizes.sum())}: a "
            f"weighted median.",
            grid=Grid.of(["$y_i / x_i$", r"weight $\lvert x_i \rvert$", "running weight"], rows, len(slopes)),
        )
    else:
        through = [str(i + 1) for i in np.flatnonzero(model.residuals == 0)]
        yield Step(
            r"$A$ has corners, so there is no formula. It is a linear programme: minimise $\sum_i t_i$ where "
            r"$-t_i \le r_i \le t_i$."
            + (
                f" Its solution passes exactly through row{'s' * (len(through) > 1)} {text.listing(through)}."
                if 0 < len(through) <= 12
                else ""
            )
        )
    yield from _coefficients(inputs, model)
    yield _loss(model, "A", r"\sum_i \lvert r_i \rvert", "absolute residuals")
    yield Step(
        r"The derivative of $\ell$ in $s$ is $-n/s + A/s^2$, so the best scale is the mean absolute residual.",
        r"\hat s = \frac{A}{n}",
        rf"\frac{{{number(model.loss)}}}{{{n}}}",
        model.scale,
        ask=r"The scale $\hat s$",
        key="scale",
        hint="Set the derivative of the log-likelihood in $s$ to 0.",
        slips=(Slip("n − 1 for n", model.loss / max(n - 1, 1), "Maximum likelihood divides by $n$."),),
        follow=lambda answers: answers["absolute"] / n,
    )
    if model.scale:
        yield Step(
            r"Put $\hat s$ in.",
            r"\ell = -n \ln(2\hat s) - n",
            rf"-{n} \ln {decimal(2 * model.scale)} - {n}",
            model.log_likelihood,
            ask=r"The log-likelihood $\ell$ at its maximum",
            key="log_likelihood",
            hint="Add the log of the Laplace density of each residual.",
            slips=(
                Slip("factor 2 left out", model.log_likelihood + n * math.log(2), "The density divides by $2s$."),
                *log_slips(model.log_likelihood),
            ),
            follow=lambda answers: -n * math.log(2 * answers["scale"]) - n,
        )


def _predictions(model: Regression, queries: pd.DataFrame) -> Step:
    shown = queries.head(MOST_ROWS)
    rows = ([text.row(query), cell(value)] for query, value in zip(shown.to_numpy(), model.predict(shown), strict=True))
    return Step("Apply the fit to the rows without a target.", grid=Grid.of(["$x$", "prediction"], rows, len(queries)))
