"""Each claim, tried on the user's own numbers."""

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.core.text import number
from workedml.errors import InputError
from workedml.topics.svm.result.line import optimum, typed_line
from workedml.topics.svm.result.street import NO_DIRECTION, Street, fitted, unfinished
from workedml.topics.svm.settings import CHORD_FROM, CHORD_TO
from workedml.topics.svm.solution.boundary import bias_step
from workedml.topics.svm.solution.optimality import objectives
from workedml.topics.svm.solution.rules import Rules

NUDGE = 1e-6


def _solved(inputs: Inputs) -> Street:
    """A guess is no evidence for a claim about the optimum."""
    street = fitted(inputs)
    if not street.model.converged:
        raise InputError(unfinished(street.options))
    return street


def width(inputs: Inputs) -> tuple[Step, ...]:
    model = _solved(inputs).model
    if not model.squared_norm:
        return (Step(f"{NO_DIRECTION} There is no margin to measure."),)
    where = "" if model.weights is not None else ", in the kernel's space"
    return (
        Step("The fitted weights have", r"\lVert w \rVert^2", value=model.squared_norm),
        Step(
            f"so each edge of the margin is this far from the boundary{where}:",
            r"1 / \lVert w \rVert",
            value=model.margin,
        ),
    )


def dual(inputs: Inputs) -> tuple[Step, ...]:
    street = _solved(inputs)
    model = street.model
    if not model.intercept:
        return tuple(objectives(model))
    balance = Step("The two classes' multipliers balance.", r"\sum_i \alpha_i y_i", value=model.balance)
    return (balance, bias_step(Rules(street)), *objectives(model))


def convex(inputs: Inputs) -> tuple[Step, ...]:
    line = typed_line(inputs)
    ends = inputs[CHORD_FROM], inputs[CHORD_TO]
    first, second, middle = (line.with_first_weight(w).mean_hinge for w in (*ends, sum(ends) / 2))
    return (
        Step(
            "Halfway along, the chord's height is",
            "",
            rf"\tfrac12 ({number(first)} + {number(second)})",
            (first + second) / 2,
        ),
        Step(f"There, at $w_1 = {number(sum(ends) / 2)}$, the curve is no higher:", r"\text{mean loss}", value=middle),
    )


def range(inputs: Inputs) -> tuple[Step, ...]:
    line = typed_line(inputs)
    right, inside = line.hinges[line.margins > 0], len(line.margin_mistakes)
    if not len(right):
        return (Step("Your line gets no row right. Change its weights."),)
    return (
        Step(
            f"Your line is right on {text.plural(len(right), 'row')}, with {text.plural(inside, 'margin mistake')} "
            "among them. The largest loss of a right row is",
            r"\max \ell_i",
            value=float(right.max()),
        ),
    )


def bound(inputs: Inputs) -> tuple[Step, ...]:
    line = typed_line(inputs)
    return (
        Step("Your line's error rate is", "", rf"\frac{{{len(line.mistakes)}}}{{{len(line.y)}}}", line.error_rate),
        Step("Its mean hinge loss is at least that:", r"\frac1n \sum_i \ell_i", value=line.mean_hinge),
    )


def subgradient(inputs: Inputs) -> tuple[Step, ...]:
    line = typed_line(inputs)
    slopes = [text.short(slope, 5) for slope in line.measured_slopes(NUDGE)]
    pulling = text.plural(int(np.count_nonzero(line.hinges)), "row")
    return (
        Step(
            f"Your line has $z < 1$ on {pulling}. The entry of $g$ that belongs to $w_1$ is",
            r"\partial J / \partial w_1",
            value=float(line.subgradient[0]),
        ),
        Step(f"Nudging $w_1$ by a millionth measures a slope of {slopes[0]} on the left and {slopes[1]} on the right."),
    )


def losses(inputs: Inputs) -> tuple[Step, ...]:
    best = optimum(inputs)
    line, model = best.line, best.street.model
    return (
        Step("Your $C$ means", r"\lambda = \frac{1}{2C}", value=line.penalty),
        Step("At the soft-margin solution, hinge loss plus penalty is", "J", value=line.objective),
        Step(
            "The dual, which has no hinge in it, has the optimum $D$. Over $C$ it is the same:",
            "D / C",
            value=model.dual / model.C,
        ),
    )
