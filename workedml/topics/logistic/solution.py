"""Gradient descent on the logistic loss, as steps, and then the minimum that it is heading for."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, factor, name, number
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.logistic import Logistic
from workedml.models.logistic.objective import softmax
from workedml.topics.logistic import result as fits
from workedml.topics.logistic.outcome import later_steps, result_steps, weight_grid
from workedml.topics.logistic.settings import PENALTY, STANDARDISE, STEP_SIZE, STEPS
from workedml.topics.shared import linear

STEPS_IN_FULL = 2
WEIGHTS_IN_FULL = 2


def solve(inputs: Inputs) -> Solution:
    examples, descent = inputs.examples(), fits.descended(inputs)
    taken = len(descent.path) - 1
    steps = [step for t in range(min(taken, STEPS_IN_FULL)) for step in _Iteration(inputs, descent, t).steps()]
    if inputs[STEPS] == 0:
        steps += _Iteration(inputs, descent, 0).evaluation()
    if taken > STEPS_IN_FULL:
        steps.append(later_steps(descent, STEPS_IN_FULL))
    if warning := fits.step_warning(inputs):
        steps.append(Step(warning))
    steps += result_steps(examples, descent, fits.best(inputs))
    return Solution(_statement(inputs, examples, descent), tuple(steps), (Grid.of_examples(examples, coded=True),))


def _statement(inputs: Inputs, examples: Examples, model: Logistic) -> str:
    d, bias, first = len(model.coding.names), model.intercept, model.path[0]
    theta = linear.all_symbols(d, bias)
    if len(first) == 1:
        form = (
            rf"A row $x$ has the score $s = w \cdot x{' + b' * bias}$, and $p = P(y = 1 \mid x) = 1/(1 + e^{{-s}})$."
            + linear.labelled(examples, "0", "1")
        )
        begin = f"${theta} = {text.vector(first[0])}$"
    else:
        form = (
            rf"Each class $k$ has its own weights $w${' and bias $b$' * bias}. It gives a row $x$ the score "
            rf"$s_k = w \cdot x{' + b' * bias}$ "
            r"and the probability $p_k = e^{s_k} / \sum_c e^{s_c}$."
        )
        each = (f"${text.vector(row)}$ for {name(k)}" for row, k in zip(first, examples.class_names, strict=True))
        begin = f"${theta}$ = {text.listing(each)}" if first.any() else "all weights at 0"
    penalty = (
        rf" plus $\lambda/2$ times the sum of the squared weights, with $\lambda = {number(inputs[PENALTY])}$"
        + (" and no penalty on a bias" if bias else "")
        if inputs[PENALTY]
        else ", with no penalty"
    )
    descend = (
        f"Start from {begin} and take {text.plural(inputs[STEPS], 'step')} of gradient descent. Each update subtracts "
        rf"$\eta = {number(inputs[STEP_SIZE])}$ times $g$, the gradient of $J{'/n' * (fits.divisor(inputs) > 1)}$."
    )
    return (
        f"{'Fit' if inputs[STEPS] else 'Apply'} logistic regression to these $n = {len(examples.y)}$ rows. "
        + ("Every column is first standardised to mean 0 and variance 1 (divisor $n$). " * inputs[STANDARDISE])
        + rf"{form} The loss $J$ is the sum over the rows of $-\ln P(y \mid x)${penalty}. "
        + (descend if inputs[STEPS] else f"Find $J$ with {begin}.")
    )


@dataclass(frozen=True)
class _Iteration:
    """Step `t` from 0. With more than two classes it follows the last class; the others go the same way."""

    inputs: Inputs
    model: Logistic
    t: int

    @cached_property
    def theta(self) -> Floats:
        return np.asarray(self.model.path[self.t])

    @cached_property
    def scores(self) -> Floats:
        return self.model.objective.scores(self.theta)

    @cached_property
    def residuals(self) -> Floats:
        return np.asarray(self.model.objective.residuals(self.scores)[-1])

    @property
    def of_class(self) -> str:
        return f" for class {name(self.inputs.examples().class_names[-1])}" if len(self.theta) > 1 else ""

    @property
    def title(self) -> str:
        return f"Update {self.t + 1}" if self.inputs[STEPS] else "At the given weights"

    def evaluation(self) -> Iterator[Step]:
        yield from self._first_row()
        yield self._loss()

    def steps(self) -> Iterator[Step]:
        yield from self.evaluation()
        d = len(self.model.coding.names)
        for j in [*range(min(d, WEIGHTS_IN_FULL)), *[d] * self.model.intercept]:
            yield from self._parameter(j, linear.symbols(d, self.model.intercept)[j])
        if d > WEIGHTS_IN_FULL or len(self.theta) > 1:
            after = weight_grid(self.inputs.examples(), self.model, self.model.path[self.t + 1])
            yield Step("The other weights move the same way, all at once.", grid=after)

    def _first_row(self) -> Iterator[Step]:
        n, scores, binary = self.t + 1, self.scores[:, 0], len(self.theta) == 1
        score, chance = float(scores[-1]), float(softmax(self.scores[:, :1])[-1, 0])
        yield Step(
            f"Score the first row{self.of_class}." + " The bias multiplies a constant 1." * self.model.intercept,
            r"s = w \cdot x" + " + b" * self.model.intercept,
            text.dot(self.theta[-1], self.model.objective.design[0]),
            score,
            heading=self.title,
            key=f"score{n}",
            question=Question(
                f"{self.title}: the score $s$ of the first row{self.of_class}",
                hint="Multiply each feature by its weight and add up, with the bias if there is one.",
                slips=(Slip("bias left out", score - self.theta[-1, -1], "Add $b$."),) * self.model.intercept,
            ),
        )
        powers = text.total(f"e^{{{decimal(s)}}}" for s in scores)
        yield Step(
            "Turn the score into a probability." if binary else "Score the other classes too, and take the softmax.",
            r"p = \frac{1}{1 + e^{-s}}" if binary else r"p = \frac{e^{s}}{\sum_c e^{s_c}}",
            rf"\frac{{1}}{{1 + e^{{{decimal(-score)}}}}}"
            if binary
            else rf"\frac{{e^{{{decimal(score)}}}}}{{{powers}}}",
            chance,
            key=f"p{n}",
            question=Question(
                f"{self.title}: the probability $p$ of the first row{self.of_class}",
                hint="A higher score gives a higher probability.",
                slips=(
                    Slip("sign of the score reversed", 1 - chance, "The exponent is $-s$.")
                    if binary
                    else Slip(
                        "sigmoid for softmax", _last_chance(scores[-1:], score), "Divide by the sum over classes."
                    ),
                ),
                follow=lambda answers: _last_chance(scores, answers[f"score{n}"]),
            ),
        )

    def _loss(self) -> Step:
        objective, n = self.model.objective, self.t + 1
        losses, chances, total = objective.losses(self.scores), softmax(self.scores)[-1], self.model.losses[self.t]
        columns = np.column_stack([objective.own[-1], self.scores[-1], chances, self.residuals, losses])
        rows = ([str(i), *map(cell, row)] for i, row in enumerate(columns, 1))
        l2, squares = self.inputs[PENALTY], float((self.theta[:, : len(self.model.coding.names)] ** 2).sum())
        return Step(
            "Do the same for every row, and add up their losses."
            + (f" In the table $s$ and $p$ are{self.of_class}, and $y$ is 1 in that class." if self.of_class else ""),
            r"J = \sum_i -\ln P(y_i \mid x_i)" + r" + \frac{\lambda}{2} \sum w^2" * (l2 > 0),
            text.sum_of(decimal, losses) + rf" + {number(l2 / 2)} \cdot {number(squares)}" * (l2 > 0),
            float(total),
            grid=Grid.of(["row", "$y$", "$s$", "$p$", "$p - y$", r"$-\ln P(y \mid x)$"], rows, len(losses)),
            key=f"loss{n}",
            question=Question(
                f"{self.title}: the loss $J$" + " before the step" * (self.inputs[STEPS] > 0),
                hint="Each row costs minus the natural log of the probability given to its own class.",
                slips=(
                    Slip(
                        "base 2 for natural log", total + losses.sum() * (1 / math.log(2) - 1), "Use the natural log."
                    ),
                    Slip("mean for sum", total / len(losses), "$J$ is a sum over the rows."),
                    Slip("penalty left out", float(losses.sum()), "Add the penalty on the weights."),
                ),
            ),
        )

    def _parameter(self, j: int, symbol: str) -> Iterator[Step]:
        objective, n, rate, over = self.model.objective, self.t + 1, self.inputs[STEP_SIZE], fits.divisor(self.inputs)
        old, new, l2 = float(self.theta[-1, j]), float(self.model.path[self.t + 1, -1, j]), float(objective.penalty[j])
        summed, is_bias = float(objective.gradient(self.theta)[-1, j]), symbol == "b"
        slope, g, column = summed / over, f"g_{{{'b' if is_bias else j + 1}}}", objective.design[:, j]
        formula = r"\sum_i (p_i - y_i)" + rf"\, x_{{i{j + 1}}}" * (not is_bias) + rf" + \lambda {symbol}" * (l2 > 0)
        numbers = text.dot(self.residuals, column) + rf" + {number(l2)} \cdot {factor(old)}" * (l2 > 0)
        if over > 1:
            formula, numbers = rf"\frac1n \Big({formula}\Big)", rf"\frac{{1}}{{{over}}} \Big({numbers}\Big)"
        yield Step(
            f"The slope in the bias{self.of_class} adds up the errors $p - y$."
            if is_bias
            else f"The slope in ${symbol}${self.of_class} weighs each row's error by its "
            f"{name(self.model.coding.names[j])}, $x_{{i{j + 1}}}$.",
            f"{g} = {formula}",
            numbers,
            slope,
            key=f"g{n}_{j}",
            question=Question(
                f"{self.title}: the component ${g}$ of $g$ for ${symbol}${self.of_class}",
                hint="Multiply each row's error, probability minus label, by the input that this parameter weighs.",
                slips=(
                    Slip("sign reversed", -slope, "The loss has the errors $p - y$; the likelihood has $y - p$."),
                    Slip("sum for mean", summed, "Divide by $n$.")
                    if over > 1
                    else Slip("mean for sum", summed / len(column), "Do not divide by $n$."),
                    Slip("bias penalised", slope + self.inputs[PENALTY] * old / over, "The bias has no penalty.")
                    if is_bias
                    else Slip("penalty left out", slope - l2 * old / over, r"Add $\lambda$ times the weight."),
                ),
            ),
        )
        yield Step(
            "Move against the slope.",
            rf"{symbol}^{{\text{{new}}}} = {symbol} - \eta\, {g}",
            rf"{number(old)} - {number(rate)} \cdot {factor(slope)}",
            new,
            key=f"w{n}_{j}",
            question=Question(
                f"{self.title}: the new ${symbol}${self.of_class}",
                hint="Subtract the step size times the slope.",
                slips=(
                    Slip("stepped uphill", old + rate * slope, "Descent subtracts the gradient."),
                    Slip("step size left out", old - slope, r"Multiply the slope by $\eta$."),
                ),
                follow=partial(_stepped, n, j, old, rate),
            ),
        )


def _stepped(n: int, j: int, old: float, rate: float, answers: Mapping[str, float]) -> float:
    return answers.get(f"w{n - 1}_{j}", old) - rate * answers[f"g{n}_{j}"]


def _last_chance(scores: Floats, last: float) -> float:
    """The last class's probability, were its score `last`."""
    return float(softmax(np.append(scores[:-1], last)[:, None])[-1, 0])
