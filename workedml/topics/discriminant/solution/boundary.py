"""The boundary between two classes, as steps."""

import math
from collections.abc import Iterator
from functools import partial

from workedml.core import text
from workedml.core.steps import Focus, Question, Slip, Step
from workedml.core.text import factor, name, number
from workedml.models.discriminant import Discriminant
from workedml.topics.discriminant.solution.estimates import inverse_of, matrix
from workedml.topics.discriminant.solution.rules import FEATURES_IN_FULL, Rules
from workedml.topics.shared.generative.verdict import boundary_equation


def boundary_steps(rules: Rules) -> Iterator[Step]:
    model = rules.model
    names = rules.case.verdict.names
    pair = rules.pair
    boundary, (negative, positive) = model.boundary(*pair), (name(names[k]) for k in pair)
    form = r"w \cdot x + b" if model.shared else r"x^\top A x + w \cdot x + b"
    why = " They are the two most probable for the row to classify." if len(names) > 2 else ""
    yield Step(
        f"Write $+$ for class {positive} and $-$ for class {negative}.{why} "
        f"The log-odds of $+$ against $-$ are ${form}$.",
        heading="The boundary",
        needed_by=("weight",),
        focus=Focus(figure="ellipses"),
    )
    if boundary.quadratic is None:
        yield from _line(rules)
    else:
        yield from _curve(model, pair)
    yield from boundary_equation(boundary)


def _curve(model: Discriminant, pair: list[int]) -> Iterator[Step]:
    boundary, (first, second) = model.boundary(*pair), (model.shapes[k] for k in pair)
    assert boundary.quadratic is not None
    low, high = model.means[pair]
    pull_low, pull_high = first.solve(low[None])[0], second.solve(high[None])[0]
    minus = inverse_of(r"\Sigma_-", first)
    plus = inverse_of(r"\Sigma_+", second)
    yield Step("The squared terms:", rf"A = \tfrac12 ({minus} - {plus})", matrix(boundary.quadratic))
    yield Step(
        "The linear terms:",
        rf"w = {plus} \mu_+ - {minus} \mu_-",
        f"{text.vector(pull_high)} - {text.vector(pull_low)} = {text.vector(boundary.weights)}",
    )
    yield Step(
        "The constant:",
        r"b = \ln\frac{\pi_+}{\pi_-} - \tfrac12 \ln\frac{\det\Sigma_+}{\det\Sigma_-} "
        rf"- \tfrac12 \mu_+^\top {plus} \mu_+ + \tfrac12 \mu_-^\top {minus} \mu_-",
        rf"\ln {number(model.priors[pair[1]] / model.priors[pair[0]])} "
        rf"- \tfrac12 \cdot {factor(round(second.log_determinant - first.log_determinant, 12))} "
        rf"- \tfrac12 \cdot {number(high @ pull_high)} + \tfrac12 \cdot {number(low @ pull_low)}",
        boundary.bias,
    )


def _line(rules: Rules) -> Iterator[Step]:
    model = rules.model
    names = rules.case.verdict.names
    pair = rules.pair
    boundary = model.boundary(*pair)
    shape = model.shapes[0]
    (low, high), odds = model.means[pair], model.priors[pair[1]] / model.priors[pair[0]]
    against = f"for the log-odds $w \\cdot x + b$ of class {name(names[pair[1]])} against class {name(names[pair[0]])}"

    inverse = inverse_of(r"\Sigma", shape)
    focus = Focus(figure="ellipses")
    yield Step(
        "The weights are the inverse covariance times the difference of the means.",
        rf"w = {inverse} (\mu_+ - \mu_-)",
        rf"{inverse} {text.vector(high - low)} = {text.vector(boundary.weights)}",
        needed_by=("weight",),
    )
    for j, w in enumerate(boundary.weights[:FEATURES_IN_FULL]):
        yield Step(
            f"Weight {j + 1} comes from row {j + 1} of ${inverse}$.",
            f"w_{j + 1}",
            text.dot(shape.inverse[j], high - low),
            key=f"weight{j}",
            rule=partial(rules.weight, j),
            focus=focus,
            question=Question(
                f"The weight $w_{j + 1}$, {against}",
                hint="Invert the covariance, and multiply by the difference of the means.",
                slips=(
                    Slip(
                        "classes swapped", float(-w), "Subtract the mean of the negative class from the positive one's."
                    ),
                    Slip("covariance not inverted", float(shape.matrix[j] @ (high - low)), "Multiply by the inverse."),
                    Slip("covariance ignored", float((high - low)[j]), "Multiply by the inverse covariance."),
                ),
            ),
        )
    yield Step(
        "Midway between the means the densities are equal, so only the priors are left there.",
        r"b = \ln\frac{\pi_+}{\pi_-} - w \cdot \frac{\mu_+ + \mu_-}{2}",
        rf"\ln {number(odds)} - {text.vector(boundary.weights)} \cdot {text.vector((low + high) / 2)}",
        key="bias",
        rule=rules.bias,
        focus=Focus(figure="posterior"),
        question=Question(
            "The bias $b$",
            hint="At the midpoint of the means, the log-odds are those of the priors.",
            slips=(
                Slip("base rate ignored", boundary.bias - math.log(odds), "Add the log-odds of the priors."),
                Slip(
                    "factor ½ left out",
                    2 * boundary.bias - math.log(odds),
                    "Use the midpoint of the means, not their sum.",
                ),
            ),
        ),
    )
