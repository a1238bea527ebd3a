"""From the multipliers to w, b, the margin and predictions."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Grid, Question, Slip, Step
from workedml.core.text import cell, factor, number
from workedml.data.examples import Examples
from workedml.models.svm import SVM
from workedml.topics.svm.result.street import NO_DIRECTION, Street
from workedml.topics.svm.solution.wording import plus_bias

MOST_ASKED = 4  # of the alphas, and of the weights
FAR_OUT = 1e3  # terms this many times larger than their sum lose its digits when they are rounded


def boundary(street: Street) -> Iterator[Step]:
    model = street.model
    if model.weights is None:
        yield Step(
            "With a kernel, $w$ is never written out. The score is a sum over the support vectors.",
            rf"f(x) = \sum_i \alpha_i y_i K(x_i, x){plus_bias(model.intercept)}",
            heading="The boundary",
        )
    else:
        yield from (_weight(model, j) for j in range(min(len(model.weights), MOST_ASKED)))
        yield Step("The weight vector is", rf"w = {text.vector(model.weights)}")
    if model.intercept:
        yield bias_step(street)
    if math.isinf(model.margin):
        why = NO_DIRECTION if model.converged else "The guess has $w = 0$."
        yield Step(why, r"\frac{1}{\lVert w \rVert}", value=model.margin)
        return
    known = _asked_weights(model)
    squares = number(model.squared_norm) if model.weights is None else text.sum_of(text.squared, model.weights)
    yield Step(
        "The margin is the distance from the boundary to either edge of the street"
        + (
            "."
            if model.weights is not None
            else r", in the kernel's space, where $\lVert w \rVert^2 = \sum_{i,j} \alpha_i \alpha_j Q_{ij}$."
        ),
        r"\frac{1}{\lVert w \rVert}",
        rf"\frac{{1}}{{\sqrt{{{squares}}}}}",
        model.margin,
        key="margin",
        question=Question(
            "The margin: the distance from the boundary to where $f(x) = 1$",
            hint="Walking one unit along $w$ changes $f$ by the length of $w$.",
            slips=(
                Slip("whole width for margin", 2 * model.margin, "That is the width of the whole street. Halve it."),
                Slip("square root left out", model.margin**2, "Divide by the length of $w$, not by its square."),
            ),
            follow=(lambda answers: 1 / (math.hypot(*(answers[key] for key in known)) or math.inf)) if known else None,
        ),
    )


def _asked_weights(model: SVM) -> list[str]:
    """The keys of w's entries, if all of them are asked."""
    entries = 0 if model.weights is None else len(model.weights)
    return [f"w{j + 1}" for j in range(entries)] if entries <= MOST_ASKED else []


def _weight(model: SVM, j: int) -> Step:
    assert model.weights is not None
    alphas, y, x = model.alphas[model.support], model.y[model.support], model.X[model.support, j]
    followed = len(alphas) <= MOST_ASKED and model.unique and model.converged
    sentence = f"For {text.name(model.columns[j])}:"
    if j == 0:
        sentence = rf"$w = \sum_i \alpha_i y_i x_i$, one feature at a time. {sentence}"
    feature, values = f"x_{{i{j + 1}}}", x
    if model.intercept and np.abs(x).min() > FAR_OUT * np.ptp(x) > 0:
        sentence += (
            r" taking the same number off every row keeps the digits, and changes nothing as $\sum_i \alpha_i y_i = 0$."
        )
        feature, values = rf"\left({feature} - {factor(x[0])}\right)", x - x[0]
    cancels = alphas @ np.abs(values) > FAR_OUT * abs(model.weights[j]) > 0
    return Step(
        sentence,
        rf"w_{j + 1} = \sum_i \alpha_i y_i {feature}",
        text.sum_of(_with_every_digit if cancels else text.product, alphas, y, values, most=MOST_ASKED),
        float(model.weights[j]),
        heading="The boundary" if j == 0 else "",
        key=f"w{j + 1}",
        question=Question(
            f"The weight $w_{j + 1}$",
            hint="Add up the support vectors, each times its multiplier and its label.",
            slips=(Slip("labels left out", float(alphas @ x), "Rows of the negative class are subtracted."),),
            follow=partial(_linear, {f"alpha{k}": c for k, c in enumerate(y * x)}, 0.0) if followed else None,
        ),
    )


def _with_every_digit(alpha: float, label: float, value: float) -> str:
    digits = np.format_float_positional(alpha, precision=13, fractional=False, trim="-")
    return rf"{digits} \cdot {text.product(label, value)}"


def _linear(coefficients: Mapping[str, float], constant: float, answers: Mapping[str, float]) -> float:
    return constant + sum(float(c) * answers[key] for key, c in coefficients.items())


def bias_step(street: Street) -> Step:
    model = street.model
    if not model.converged:
        return Step("The solver's guess for the bias is", "b", value=model.bias)
    if not len(model.free):
        low, high = map(cell, model.bias_range)
        left = f"Any $b$ from {low} to {high} is optimal; take the middle."
        return Step(
            r"No $\alpha$ lies strictly between 0 and $C$, so no row pins $b$ down. Each row only bounds it. "
            + (f"The bounds meet at {low}." if low == high else left),
            "b",
            value=model.bias,
        )
    i, known = int(model.free[0]), _asked_weights(model)
    label = float(model.y[i])
    row = street.names[i]
    score = round(label * float(model.margins[i]) - model.bias, 14)
    inner = rf"w \cdot x_{{{row}}}" if model.weights is not None else rf"\sum_j \alpha_j y_j K(x_j, x_{{{row}}})"
    working = "" if model.weights is None else f" Here ${inner} = {text.dot(model.weights, model.X[i])}$."
    return Step(
        f"Row {row} is on the margin, so its score equals its label. Solve that for $b$.{working}",
        rf"b = y_{{{row}}} - {inner}",
        f"{number(label)} - {factor(score)}",
        model.bias,
        key="b",
        question=Question(
            "The bias $b$",
            hint="A support vector on the margin has a score of exactly $+1$ or $-1$.",
            slips=(
                Slip("sign reversed", -model.bias, "Here $b$ is added to the score, not subtracted."),
                Slip("row put on the boundary", -score, "A support vector's score is its label, not 0."),
            ),
            follow=partial(_linear, dict(zip(known, -model.X[i], strict=True)), label) if known else None,
        ),
    )


def predictions(examples: Examples, model: SVM) -> Iterator[Step]:
    queries, known = examples.queries.head(MOST_ROWS), _asked_weights(model)
    if not len(queries):
        return
    scores = model.decision_function(queries)
    rows = [
        [text.row(query), cell(score), _prediction(examples, score)]
        for query, score in zip(queries.to_numpy(), scores, strict=True)
    ]
    first = model.scaled(queries)[0]
    terms = dict(zip(known, first, strict=False))
    bias = [number(model.bias)] if model.intercept else []
    bias_asked = model.intercept and model.converged and len(model.free) > 0
    yield Step(
        "The sign of the score is the prediction. For the first row without a label:",
        "f(x)",
        "" if model.weights is None else text.total([text.dot(model.weights, first), *bias]),
        float(scores[0]),
        grid=Grid.of(["$x$", "$f(x)$", "prediction"], rows, len(examples.queries)),
        heading="Predictions",
        key="score",
        question=Question(
            f"The score $f(x)$ at {text.row(queries.to_numpy()[0])}",
            hint="Put the row into the score that you found.",
            slips=(Slip("bias left out", float(scores[0]) - model.bias, "Add $b$."),) if model.intercept else (),
            follow=partial(_linear, terms | {"b": 1.0} if bias_asked else terms, 0.0 if bias_asked else model.bias)
            if known
            else None,
        ),
    )


def _prediction(examples: Examples, score: float) -> str:
    label = text.name(examples.class_names[int(score > 0)])
    return label if score else f"{label} (on the boundary, the first class wins)"
