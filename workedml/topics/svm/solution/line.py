"""Hand work on a given line: its margins, its hinge losses and its objective."""

from collections.abc import Mapping

import numpy as np

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, factor, number
from workedml.models.losses import HINGE
from workedml.models.svm.lines import Line
from workedml.topics.svm.result.line import Optimum, OwnLine
from workedml.topics.svm.solution.wording import about_the_data, plus_bias

ROWS_IN_FULL = 5


def losses(own: OwnLine) -> Solution:
    line, names = own.line, own.best.street.names
    keys = [f"z{i + 1}" for i in range(min(len(names), ROWS_IN_FULL))]
    margins = [margin_step(line, i, names[i], f"The margin $z_{{{names[i]}}}$", key) for i, key in enumerate(keys)]
    steps = [*margins, _margin_mistakes(line, names), _error_rate(line), _mean_hinge(line, keys), _objective(line)]
    return about_a_line(own.best, line, "Find the margins and the losses.", steps)


def about_a_line(best: Optimum, line: Line, task: str, steps: list[Step]) -> Solution:
    examples, intercept = best.street.examples, best.street.model.intercept
    bias = f" and $b = {number(line.bias)}$" if intercept else ""
    sentences = [
        rf"A line scores $f(x) = w \cdot x{plus_bias(intercept)}$, with $w = {text.vector(line.weights)}${bias}.",
        best.about,
        *about_the_data(examples, best.street.options["standardise"]),
        rf"Row $i$ of the $n = {len(line.y)}$ rows has margin $z_i = y_i f(x_i)$ and hinge loss $\max(0, 1 - z_i)$.",
        r"The objective is $J = \sum_i \max(0, 1 - z_i) + \lambda \lVert w \rVert^2$",
        rf"with $\lambda = {number(line.penalty)}$.",
        task,
    ]
    return Solution(" ".join(filter(None, sentences)), tuple(steps), (Grid.of_examples(examples, coded=True),))


def margin_step(line: Line, i: int, row: str, ask: str, key: str, heading: str = "") -> Step:
    """For the row at place `i`, whose number in the table is `row`."""
    terms = [text.product(w, x) for w, x in zip(line.weights, line.X[i], strict=True)]
    if line.bias:
        terms.append(number(line.bias))
    label = float(line.y[i])
    z = float(line.margins[i])
    return Step(
        f"The margin of row {row} is",
        rf"z_{{{row}}} = y_{{{row}}} f(x_{{{row}}})",
        rf"{factor(label)} \cdot \left({text.total(terms)}\right)",
        z,
        heading=heading,
        key=key,
        question=Question(
            ask,
            hint="Work out the score, then multiply it by the label.",
            slips=(
                Slip("label left out", z * label, "The margin is the score times the label."),
                Slip("bias left out", z - label * line.bias, "Add $b$ before you multiply by the label."),
            ),
        ),
    )


def _verdict(z: float) -> str:
    if z <= 0:
        return "**wrong**"
    return "margin mistake" if z < 1 else "clear"


def _margin_mistakes(line: Line, names: list[str]) -> Step:
    sentence = "A margin mistake is a row on its own side, but inside the street: $0 < z < 1$."
    order = np.arange(len(names))
    if len(names) > MOST_ROWS:
        order = np.argsort(line.margins, kind="stable")
        sentence += " The smallest margins are listed first."
    rows = ([names[i], cell(line.margins[i]), cell(line.hinges[i]), _verdict(line.margins[i])] for i in order)
    return Step(
        sentence,
        r"\text{margin mistakes}",
        value=len(line.margin_mistakes),
        grid=Grid.of(["row", "$z$", "hinge loss", "the row is"], rows, len(order)),
        key="inside",
        question=Question(
            "How many rows are classified correctly, yet have a hinge loss above 0?",
            hint="Which margins are above 0 and below 1?",
            whole=True,
            slips=(Slip("wrong rows counted", int((line.hinges > 0).sum()), r"Rows with $z \le 0$ are not correct."),),
        ),
    )


def _error_rate(line: Line) -> Step:
    losing = float((line.hinges > 0).mean())
    return Step(
        r"A row with $z \le 0$ is a mistake.",
        r"\text{error rate}",
        rf"\frac{{{len(line.mistakes)}}}{{{len(line.y)}}}",
        line.error_rate,
        key="error",
        question=Question(
            r"The error rate (the share of rows with $z \le 0$)",
            hint="Only the sign of the margin matters here.",
            slips=(Slip("margin mistakes counted", losing, "A row inside the street can be right."),),
        ),
    )


def _mean_hinge(line: Line, margin_keys: list[str]) -> Step:
    def follow(given: Mapping[str, float]) -> float:
        return float(HINGE.value(np.array([given[key] for key in margin_keys])).mean())

    total = float(line.hinges.sum())
    in_full = len(margin_keys) == len(line.y)
    perceptron_loss = float(HINGE.value(line.margins + 1).mean())
    return Step(
        "The mean hinge loss is never below the error rate.",
        r"\frac1n \sum_i \max(0, 1 - z_i)",
        rf"\frac{{{text.total(map(number, line.hinges)) if in_full else number(total)}}}{{{len(line.y)}}}",
        line.mean_hinge,
        key="hinge",
        question=Question(
            "The mean hinge loss",
            hint="A row with a margin of 1 or more loses nothing. Any other loses what it lacks.",
            slips=(
                Slip("sum for mean", total, "Divide by the number of rows."),
                Slip("negative losses kept", float((1 - line.margins).mean()), "A loss is never below 0."),
                Slip("perceptron loss for hinge", perceptron_loss, "The hinge starts at 1, not 0."),
            ),
            follow=follow if in_full else None,
        ),
    )


def _objective(line: Line) -> Step:
    total = float(line.hinges.sum())
    penalty = line.objective - total
    return Step(
        "Add the penalty to the summed loss.",
        r"J = \sum_i \max(0, 1 - z_i) + \lambda \lVert w \rVert^2",
        rf"{number(total)} + {number(line.penalty)} \cdot \left({text.sum_of(text.squared, line.weights)}\right)",
        line.objective,
        key="objective",
        question=Question(
            "The objective $J$",
            hint="It has the sum of the losses, and $b$ is not penalised.",
            slips=(
                Slip("mean for sum", line.mean_hinge + penalty, "$J$ adds the losses up; it does not average them."),
                Slip("bias penalised", line.objective + line.penalty * line.bias**2, "Only $w$ is penalised."),
            ),
            follow=lambda given: len(line.y) * given["hinge"] + penalty,
        ),
    )
