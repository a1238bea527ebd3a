"""The boundary between two classes, as steps."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.steps import Question, Slip, Step
from workedml.core.text import factor, name, number
from workedml.models.arrays import Floats
from workedml.models.discriminant import Discriminant
from workedml.topics.discriminant.solution.estimates import FEATURES_IN_FULL, matrix
from workedml.topics.shared.generative.verdict import boundary_equation


def boundary_steps(model: Discriminant, names: tuple[str, ...], pair: list[int]) -> Iterator[Step]:
    boundary, (negative, positive) = model.boundary(*pair), (name(names[k]) for k in pair)
    form = r"w \cdot x + b" if model.shared else r"x^\top A x + w \cdot x + b"
    why = " They are the two most probable for the row to classify." if len(names) > 2 else ""
    yield Step(
        f"Write $+$ for class {positive} and $-$ for class {negative}.{why} "
        f"The log-odds of $+$ against $-$ are ${form}$.",
        heading="The boundary",
        needed_by=("weight",),
    )
    if boundary.quadratic is None:
        yield from _line(model, names, pair)
    else:
        yield from _curve(model, pair)
    yield from boundary_equation(boundary)


def _curve(model: Discriminant, pair: list[int]) -> Iterator[Step]:
    boundary, (first, second) = model.boundary(*pair), (model.shapes[k] for k in pair)
    assert boundary.quadratic is not None
    low, high = model.means[pair]
    pull_low, pull_high = first.solve(low[None])[0], second.solve(high[None])[0]
    yield Step("The squared terms:", r"A = \tfrac12 (\Sigma_-^{-1} - \Sigma_+^{-1})", matrix(boundary.quadratic))
    yield Step(
        "The linear terms:",
        r"w = \Sigma_+^{-1} \mu_+ - \Sigma_-^{-1} \mu_-",
        f"{text.vector(pull_high)} - {text.vector(pull_low)} = {text.vector(boundary.weights)}",
    )
    yield Step(
        "The constant:",
        r"b = \ln\frac{\pi_+}{\pi_-} - \tfrac12 \ln\frac{\det\Sigma_+}{\det\Sigma_-} "
        r"- \tfrac12 \mu_+^\top \Sigma_+^{-1} \mu_+ + \tfrac12 \mu_-^\top \Sigma_-^{-1} \mu_-",
        rf"\ln {number(model.priors[pair[1]] / model.priors[pair[0]])} "
        rf"- \tfrac12 \cdot {factor(round(second.log_determinant - first.log_determinant, 12))} "
        rf"- \tfrac12 \cdot {number(high @ pull_high)} + \tfrac12 \cdot {number(low @ pull_low)}",
        boundary.bias,
    )


def _line(model: Discriminant, names: tuple[str, ...], pair: list[int]) -> Iterator[Step]:
    boundary, shape, d = model.boundary(*pair), model.shapes[0], len(model.columns)
    (low, high), odds = model.means[pair], model.priors[pair[1]] / model.priors[pair[0]]
    against = f"for the log-odds $w \\cdot x + b$ of class {name(names[pair[1]])} against class {name(names[pair[0]])}"

    def means(answers: Mapping[str, float]) -> Floats:
        return np.array([[answers.get(f"mean{k}_{j}", model.means[k, j]) for j in range(d)] for k in pair])

    def weight(j: int, answers: Mapping[str, float]) -> float:
        own = shape.matrix
        for a, b in np.ndindex(min(d, FEATURES_IN_FULL), min(d, FEATURES_IN_FULL)):
            own[a, b] = answers.get(f"covariance_{min(a, b)}{max(a, b)}", own[a, b])
        units = np.outer(shape.scales, shape.scales)
        inverse = shape.inverse if np.array_equal(own, shape.matrix) else np.linalg.pinv(own / units) / units
        return float(inverse[j] @ np.diff(means(answers), axis=0)[0])

    def bias(answers: Mapping[str, float]) -> float:
        weights = [answers.get(f"weight{j}", w) for j, w in enumerate(boundary.weights)]
        prior = answers.get("prior", float(model.priors[pair[1]]))
        other = 1 - prior if len(names) == 2 else model.priors[pair[0]]
        return float(math.log(prior / other) - means(answers).mean(axis=0) @ weights)

    yield Step(
        "The weights are the inverse covariance times the difference of the means.",
        r"w = \Sigma^{-1} (\mu_+ - \mu_-)",
        rf"\Sigma^{{-1}} {text.vector(high - low)} = {text.vector(boundary.weights)}",
        needed_by=("weight",),
    )
    for j, w in enumerate(boundary.weights[:FEATURES_IN_FULL]):
        yield Step(
            rf"Weight {j + 1} comes from row {j + 1} of $\Sigma^{{-1}}$.",
            f"w_{j + 1}",
            text.dot(shape.inverse[j], high - low),
            float(w),
            key=f"weight{j}",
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
                follow=partial(weight, j),
            ),
        )
    yield Step(
        "Midway between the means the densities are equal, so only the priors are left there.",
        r"b = \ln\frac{\pi_+}{\pi_-} - w \cdot \frac{\mu_+ + \mu_-}{2}",
        rf"\ln {number(odds)} - {text.vector(boundary.weights)} \cdot {text.vector((low + high) / 2)}",
        boundary.bias,
        key="bias",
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
            follow=bias,
        ),
    )
