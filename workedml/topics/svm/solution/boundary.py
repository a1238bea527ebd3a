"""From the multipliers to w, b, the margin and predictions."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Focus, Grid, Question, Slip, Step
from workedml.core.text import cell, factor, number
from workedml.topics.shared.linear.notation import paged
from workedml.topics.svm.result.given import GivenMultipliers
from workedml.topics.svm.result.street import NO_DIRECTION
from workedml.topics.svm.solution.rules import MOST_ASKED, Rules
from workedml.topics.svm.solution.wording import margin_question, on_rows, plus_bias, predicted, products

FAR_OUT = 1e3  # terms this many times larger than their sum lose its digits when they are rounded
TERMS = 3  # of a sum over the support vectors, on one line


def boundary(rules: Rules) -> Iterator[Step]:
    street, model = rules.street, rules.street.model
    lit = on_rows(street.examples, model.support)
    if model.weights is None:
        yield Step(
            "With a kernel, $w$ is never written out. The score is a sum over the support vectors.",
            rf"f(x) = \sum_i \alpha_i y_i K(x_i, x){plus_bias(model.intercept)}",
            heading="The boundary",
            focus=lit,
        )
    else:
        yield from (_weight(rules, j) for j in range(min(len(model.weights), MOST_ASKED)))
        yield Step("The weight vector is", rf"w = {text.vector(model.weights, MOST_ASKED)}", focus=lit)
    if model.intercept:
        yield bias_step(rules)
    yield _margin(rules)


def _margin(rules: Rules) -> Step:
    street, model = rules.street, rules.street.model
    focus = on_rows(street.examples, model.on_margin, "margin")
    if math.isinf(model.margin):
        why = NO_DIRECTION if model.converged else "These multipliers give $w = 0$."
        return Step(why, r"\frac{1}{\lVert w \rVert}", value=model.margin, focus=focus)
    sentence = r"The geometric margin is the distance from the boundary to either edge, where $f(x) = \pm 1$."
    if model.weights is None:
        sentence += (
            r" In the kernel's feature space, $\lVert w \rVert^2 = \sum_{i,j} \alpha_i \alpha_j y_i y_j K(x_i, x_j)$."
        )
        squares = number(model.squared_norm)
    else:
        squares = text.sum_of(text.squared, model.weights, most=TERMS)
    return Step(
        sentence,
        r"\frac{1}{\lVert w \rVert}",
        rf"\frac{{1}}{{\sqrt{{{squares}}}}}",
        key="margin",
        rule=rules.margin,
        question=margin_question(model.margin),
        focus=focus,
    )


def _weight(rules: Rules, j: int) -> Step:
    street, model = rules.street, rules.street.model
    assert model.weights is not None
    alphas, y, x = model.alphas[model.support], model.y[model.support], model.X[model.support, j]
    sentence = f"For {text.name(model.columns[j])}:"
    if j == 0:
        sentence = rf"$w = \sum_i \alpha_i y_i {street.point('i')}$, one feature at a time. {sentence}"
    values = x
    if model.intercept and not model.balance and np.abs(x).min() > FAR_OUT * np.ptp(x) > 0:
        sentence += (
            rf" taking ${number(x[0])}$ off every row keeps the digits, and changes nothing as "
            r"$\sum_i \alpha_i y_i = 0$."
        )
        values = x - x[0]
    cancels = alphas @ np.abs(values) > FAR_OUT * abs(model.weights[j]) > 0
    slip = Slip("labels left out", float(alphas @ x), "Rows of the negative class are subtracted.")
    return Step(
        sentence,
        f"w_{j + 1}",
        text.sum_of(_with_every_digit if cancels else text.product, alphas, y, values, most=TERMS),
        heading="The boundary" if j == 0 else "",
        key=f"w{j + 1}",
        rule=partial(rules.weight, j),
        question=Question(
            f"The weight $w_{j + 1}$",
            hint="Add up the support vectors, each times its multiplier and its label.",
            slips=(slip,),
        ),
        focus=on_rows(street.examples, model.support, columns=(model.columns[j],)),
    )


def _with_every_digit(alpha: float, label: float, value: float) -> str:
    digits = np.format_float_positional(alpha, precision=13, fractional=False, trim="-")
    return rf"{digits} \cdot {text.product(label, value)}"


def bias_step(rules: Rules) -> Step:
    street, model = rules.street, rules.street.model
    if isinstance(street, GivenMultipliers):
        if street.bias is not None:
            return Step("The bias is given.", "b", value=model.bias)
    elif not model.converged:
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
    i = int(model.free[0])
    label, row = float(model.y[i]), street.names[i]
    score = round(label * float(model.margins[i]) - model.bias, 14)
    inner = rf"\sum_j \alpha_j y_j K(x_j, x_{{{row}}})"
    working = ""
    if model.weights is not None:
        inner = rf"w \cdot {street.point(row)}"
        working = f" Here ${inner} = {products(model.weights, model.X[i])}$."
    return Step(
        f"Row {row} is on the margin, by complementary slackness, so its score equals its label. "
        f"Solve that for $b$.{working}",
        rf"b = y_{{{row}}} - {inner}",
        f"{number(label)} - {factor(score)}",
        key="b",
        rule=rules.bias,
        question=Question(
            "The bias $b$",
            hint="A support vector on the margin has a score of exactly $+1$ or $-1$.",
            slips=(
                Slip("sign reversed", -model.bias, "Here $b$ is added to the score, not subtracted."),
                Slip("row put on the boundary", -score, "A support vector's score is its label, not 0."),
            ),
        ),
        focus=on_rows(street.examples, [i], "margin"),
    )


def predictions(rules: Rules) -> Iterator[Step]:
    street, model, examples = rules.street, rules.street.model, rules.street.examples
    queries = examples.queries.head(MOST_ROWS)
    if not len(queries):
        return
    seen = street.seen(queries)
    scores, point = model.decision_function(seen), text.row(queries.to_numpy()[0])
    bias = [number(model.bias)] if model.intercept else []
    yield Step(
        f"The first row without a label is {point}. Its score is",
        "f(x)",
        "" if model.weights is None else text.total([products(model.weights, model.scaled(seen)[0]), *bias]),
        heading="Predictions",
        key="score",
        rule=rules.score,
        question=Question(
            f"The score $f(x)$ at {point}",
            hint="Put the row into the score that you found.",
            slips=(Slip("bias left out", float(scores[0]) - model.bias, "Add $b$."),) if model.intercept else (),
        ),
        focus=Focus(rows=(int(queries.index[0]) + 1,), figure="margin"),
    )
    rows = [
        [text.row(query), cell(score), predicted(examples.class_names, score)]
        for query, score in zip(queries.to_numpy(), scores, strict=True)
    ]
    grid = Grid.of(["$x$", "$f(x)$", "prediction"], rows, len(examples.queries))
    yield from paged(Step("The sign of the score is the prediction.", grid=grid))
