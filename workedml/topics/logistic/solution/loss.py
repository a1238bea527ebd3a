"""The loss at one set of weights: the first row in full, and then all of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workedml.core import text
from workedml.core.steps import Grid, Question, Slip, Step
from workedml.core.text import cell, decimal, name, number
from workedml.models.arrays import Floats
from workedml.models.linear import sigmoid
from workedml.models.logistic import Logistic
from workedml.models.logistic.objective import softmax
from workedml.topics.logistic.result import Fit
from workedml.topics.shared import linear

SCORE_HINT = "Multiply each feature by its weight and add up, with the bias if there is one."
CHANCE_HINT = "A higher score gives a higher probability."


@dataclass(frozen=True)
class Evaluation:
    """At point `t` of a model's path. With more than two classes it follows the last; the others go the same way."""

    fit: Fit
    model: Logistic
    t: int
    title: str
    when: str = ""  # ends the question on the loss

    @cached_property
    def at(self) -> Logistic:
        return self.model.after(self.t)

    @cached_property
    def residuals(self) -> Floats:
        return np.asarray(self.model.objective.residuals(self.at.scores)[-1])

    @property
    def of_class(self) -> str:
        names = self.fit.examples.class_names
        return f" for class {name(names[-1])}" if len(names) > 2 else ""

    def steps(self) -> Iterator[Step]:
        yield self._score()
        yield self._probability()
        yield self._summed_loss()
        if self.model.mean:
            yield self._mean_loss()

    @property
    def _first_row(self) -> str:
        return f"row {self.fit.examples.numbers[0]}{self.of_class}"

    def _score(self) -> Step:
        weights = self.at.theta[-1]
        score = float(self.at.scores[-1, 0])
        return Step(
            f"Score {self._first_row}.{linear.about_bias(self.model.intercept)}",
            linear.score_formula(self.model.intercept),
            text.dot(weights, self.model.objective.design[0]),
            score,
            heading=self.title,
            key=f"score{self.t + 1}",
            question=Question(
                f"{self.title}: the score $s$ of {self._first_row}",
                hint=SCORE_HINT,
                slips=linear.bias_slips(score, weights, self.model.intercept),
            ),
        )

    def _probability(self) -> Step:
        n = self.t + 1
        scores = self.at.scores[:, 0]
        score = float(scores[-1])
        prompt = f"{self.title}: the probability $p$ of {self._first_row}"
        if len(scores) == 1:
            return sigmoid_step("Turn the score into a probability.", score, f"score{n}", f"p{n}", prompt)

        def chance(last_score: float) -> float:
            return float(softmax(np.append(scores[:-1], last_score)[:, None])[-1, 0])

        powers = text.total(f"e^{{{decimal(s)}}}" for s in scores)
        return Step(
            "Score the other classes too, and take the softmax.",
            r"p = \frac{e^{s}}{\sum_c e^{s_c}}",
            rf"\frac{{e^{{{decimal(score)}}}}}{{{powers}}}",
            chance(score),
            key=f"p{n}",
            question=Question(
                prompt,
                hint=CHANCE_HINT,
                slips=(Slip("sigmoid for softmax", float(sigmoid(score)), "Divide by the sum over classes."),),
                follow=lambda answers: chance(answers[f"score{n}"]),
            ),
        )

    def _summed_loss(self) -> Step:
        losses = self.model.objective.losses(self.at.scores)
        total = self.model.objective.value(self.at.theta)
        symbol = "S" if self.model.mean else "J"
        sentence = "Do the same for every row, and add up their losses."
        if self.of_class:
            sentence += f" In the table $s$ and $p$ are{self.of_class}, and $y$ is 1 in that class."
        formula = rf"{symbol} = \sum_i -\ln P(y_i \mid x_i)"
        numbers = text.sum_of(decimal, losses)
        if l2 := self.fit.options["l2"]:
            formula += r" + \frac{\lambda}{2} \sum w^2"
            numbers += rf" + {number(l2 / 2)} \cdot {number(float((self.at.weights**2).sum()))}"
        asked = f"the loss $J${self.when}"
        if self.model.mean:
            asked = f"the summed loss $S${self.when}, not divided by $n$"
        return Step(
            sentence,
            formula,
            numbers,
            total,
            grid=self._rows(losses),
            key=f"summed_loss{self.t + 1}" if self.model.mean else f"loss{self.t + 1}",
            question=Question(
                f"{self.title}: {asked}",
                hint="Each row costs minus the natural log of the probability given to its own class.",
                slips=(
                    Slip(
                        "base 2 for natural log", total + losses.sum() * (1 / math.log(2) - 1), "Use the natural log."
                    ),
                    Slip("mean for sum", total / len(losses), f"${symbol}$ is a sum over the rows."),
                    Slip("penalty left out", float(losses.sum()), "Add the penalty on the weights."),
                ),
            ),
        )

    def _mean_loss(self) -> Step:
        rows = self.model.divisor
        total = self.model.objective.value(self.at.theta)
        return Step(
            "Divide by the number of rows.",
            r"J = \frac{S}{n}",
            rf"\frac{{{decimal(total)}}}{{{rows}}}",
            self.at.loss,
            key=f"loss{self.t + 1}",
            question=Question(
                f"{self.title}: the mean loss $J${self.when}",
                hint="Divide all of the summed loss by the number of rows.",
                slips=(Slip("sum for mean", total, "Divide by $n$."),),
                follow=lambda answers: answers[f"summed_loss{self.t + 1}"] / rows,
            ),
        )

    def _rows(self, losses: Floats) -> Grid:
        scores = self.at.scores
        table = np.column_stack([self.model.objective.own[-1], scores[-1], softmax(scores)[-1], self.residuals, losses])
        rows = ([str(row), *map(cell, values)] for row, values in zip(self.fit.examples.numbers, table, strict=True))
        return Grid.of(["row", "$y$", "$s$", "$p$", "$p - y$", r"$-\ln P(y \mid x)$"], rows, len(losses))


def sigmoid_step(sentence: str, score: float, score_key: str, key: str, prompt: str) -> Step:
    return Step(
        sentence,
        r"p = \frac{1}{1 + e^{-s}}",
        rf"\frac{{1}}{{1 + e^{{{decimal(-score)}}}}}",
        float(sigmoid(score)),
        key=key,
        question=Question(
            prompt,
            hint=CHANCE_HINT,
            slips=(Slip("sign of the score reversed", float(sigmoid(-score)), "The exponent is $-s$."),),
            follow=lambda answers: float(sigmoid(answers[score_key])),
        ),
    )
