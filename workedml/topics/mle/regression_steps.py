"""A regression under each kind of noise, as steps."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import MOST_ROWS, Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, factor, name, number
from workedml.models.mle.regression import Regression, ratios
from workedml.topics.mle import regression
from workedml.topics.mle.coefficient_steps import LISTED, coefficient_steps, loss_step, normal_equations_step, sum_steps
from workedml.topics.mle.settings import ERRORS, SPREAD
from workedml.topics.mle.shared_steps import gaussian_maximum, log_slips

BY_HAND = 2  # up to this many coefficients, every sum of the normal equations is a step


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


def _statement(inputs: Inputs, data: regression.Data, model: Regression) -> str:
    terms = [*(f"c_{{{j}}} x_{{{j}}}" for j in range(1, len(model.columns) + 1)), *["b"] * model.intercept]
    roles = [
        *[f"$y$ is {name(data.examples.target)}"] * (data.examples.target != "y"),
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
        rf"Each row follows $y = {text.total(terms)} + \varepsilon${where}. "
        f"The number of rows is $n = {len(model.y)}$. "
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
        yield from sum_steps(inputs, model)
    if len(model.coefficients) <= LISTED:
        yield normal_equations_step(model)
    yield from coefficient_steps(inputs, model, by_hand)
    yield loss_step(
        model, "Q", rf"\sum_i {'w_i ' * weighted}r_i^2", "squared residuals" + ", each times its weight" * weighted
    )
    if model.variances is not None:
        constant = float(np.log(2 * math.pi * model.variances).sum())
        yield Step(
            "The variances are known, so nothing else is estimated. They give $\\ell$ a constant part.",
            r"C = \sum_i \ln(2\pi\sigma_i^2)",
            text.sum_of(lambda variance: rf"\ln\left(2\pi \cdot {number(variance)}\right)", model.variances),
            constant,
        )
        yield Step(
            "Put both parts in.",
            r"\ell = -\tfrac12 C - \tfrac12 Q",
            rf"-\tfrac12 \cdot {factor(constant)} - \tfrac12 \cdot {number(model.loss)}",
            model.log_likelihood,
            key="log_likelihood",
            question=Question(
                r"The log-likelihood $\ell$ at its maximum",
                hint="Add the log of each row's own Gaussian density.",
                slips=log_slips(model.log_likelihood),
                follow=lambda answers: -(constant + answers["squares"]) / 2,
            ),
        )
        return
    left = n - model.rank
    unbiased = (
        f" The unbiased estimate divides by {left:,}, the rows less the coefficients, and is {cell(model.loss / left)}."
        if left and inputs.ddof
        else ""
    )
    yield Step(
        "The most likely variance is the mean squared residual." + unbiased,
        r"\hat\sigma^2 = \frac{Q}{n}",
        rf"\frac{{{number(model.loss)}}}{{{n}}}",
        model.scale,
        key="variance",
        question=Question(
            r"The maximum-likelihood variance $\hat\sigma^2$",
            hint="Maximum likelihood divides by the number of rows.",
            slips=(
                Slip("n − 1 for n", model.loss / max(n - 1, 1), "Maximum likelihood divides by $n$."),
                Slip("unbiased divisor", model.loss / max(left, 1), "Maximum likelihood divides by $n$."),
                Slip("standard deviation for variance", math.sqrt(model.scale), "Do not take the root."),
            ),
            follow=lambda answers: answers["squares"] / n,
        ),
    )
    if model.scale:
        yield gaussian_maximum(n, model.loss, model.log_likelihood)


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
        through = np.flatnonzero(model.residuals == 0)
        yield Step(
            r"$A$ has corners, so there is no formula. It is a linear programme: minimise $\sum_i t_i$ where "
            r"$-t_i \le r_i \le t_i$."
            + (f" Its solution passes exactly through {text.row_numbers(through)}." if 0 < len(through) <= 12 else "")
        )
    yield from coefficient_steps(inputs, model)
    yield loss_step(model, "A", r"\sum_i \lvert r_i \rvert", "absolute residuals")
    yield Step(
        r"The derivative of $\ell$ in $s$ is $-n/s + A/s^2$, so the best scale is the mean absolute residual.",
        r"\hat s = \frac{A}{n}",
        rf"\frac{{{number(model.loss)}}}{{{n}}}",
        model.scale,
        key="scale",
        question=Question(
            r"The scale $\hat s$",
            hint="Set the derivative of the log-likelihood in $s$ to 0.",
            slips=(Slip("n − 1 for n", model.loss / max(n - 1, 1), "Maximum likelihood divides by $n$."),),
            follow=lambda answers: answers["absolute"] / n,
        ),
    )
    if model.scale:
        yield Step(
            r"Put $\hat s$ in.",
            r"\ell = -n \ln(2\hat s) - n",
            rf"-{n} \ln {decimal(2 * model.scale)} - {n}",
            model.log_likelihood,
            key="log_likelihood",
            question=Question(
                r"The log-likelihood $\ell$ at its maximum",
                hint="Add the log of the Laplace density of each residual.",
                slips=(
                    Slip("factor 2 left out", model.log_likelihood + n * math.log(2), "The density divides by $2s$."),
                    *log_slips(model.log_likelihood),
                ),
                follow=lambda answers: -n * math.log(2 * answers["scale"]) - n,
            ),
        )


def _predictions(model: Regression, queries: pd.DataFrame) -> Step:
    shown = queries.head(MOST_ROWS)
    rows = ([text.row(query), cell(value)] for query, value in zip(shown.to_numpy(), model.predict(shown), strict=True))
    return Step("Apply the fit to the rows without a target.", grid=Grid.of(["$x$", "prediction"], rows, len(queries)))
