"""Hand work on a given line: its margins, its hinge losses and its objective."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workedml.core import text
from workedml.core.steps import Answers, Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, factor, number
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.losses import HINGE, ZERO_ONE
from workedml.models.svm.lines import Line, is_margin_mistake
from workedml.topics.shared.linear.notation import ROWS_ON_A_BOARD, paged
from workedml.topics.svm.result.line import Optimum, OwnLine
from workedml.topics.svm.result.street import row_names
from workedml.topics.svm.solution.wording import about_the_data, on_rows, plus_bias, products

ROWS_IN_FULL = 5


def losses(own: OwnLine) -> Solution:
    line, examples = own.line, own.best.street.examples
    steps = [
        *margin_steps(line, examples),
        *margins_table(line, examples, "hinge loss"),
        _margin_mistakes(line, examples),
        _error_rate(line, examples),
        _mean_hinge(line, examples),
        _objective(line, examples),
    ]
    return about_a_line(own.best, line, "Find the margins and the losses.", steps)


def about_a_line(best: Optimum, line: Line, task: str, steps: list[Step]) -> Solution:
    examples, intercept = best.street.examples, best.street.model.intercept
    bias = f" and $b = {number(line.bias)}$" if intercept else ""
    sentences = [
        rf"A line scores $f(x) = w \cdot x{plus_bias(intercept)}$, with $w = {text.vector(line.weights)}${bias}.",
        best.about,
        *about_the_data(examples, best.street.options["standardise"]),
        rf"Row $i$ of the $n = {len(line.y)}$ rows has the functional margin $z_i = y_i f(x_i)$",
        r"and the hinge loss $\max(0, 1 - z_i)$.",
        f"The objective is the {'mean' if line.mean else 'sum'} of the losses plus a regularisation penalty,",
        rf"${_objective_formula(line)}$, with $\lambda = {number(line.strength)}$.",
        task,
    ]
    return Solution(" ".join(filter(None, sentences)), tuple(steps), (Grid.of_examples(examples, coded=True),))


def _objective_formula(line: Line) -> str:
    over_the_rows = r"\frac1n \sum_i" if line.mean else r"\sum_i"
    return rf"J = {over_the_rows} \max(0, 1 - z_i) + \lambda \lVert w \rVert^2"


def margin_steps(line: Line, examples: Examples, heading: str = "") -> Iterator[Step]:
    for i in range(min(len(line.y), ROWS_IN_FULL)):
        yield replace(margin_step(line, examples, i), heading="" if i else heading)


def margin_step(line: Line, examples: Examples, i: int) -> Step:
    row, label, z = row_names(examples)[i], float(line.y[i]), float(line.margins[i])
    terms, slips = [products(line.weights, line.X[i])], []
    if label < 0:
        slips.append(Slip("label left out", -z, "The margin is the score times the label."))
    if line.bias:
        terms.append(number(line.bias))
        slips.append(Slip("bias left out", z - label * line.bias, "Add $b$ before you multiply by the label."))
    return Step(
        f"The functional margin of row {row} is its label times its score.",
        f"z_{{{row}}}",
        rf"{factor(label)} \cdot \left({text.total(terms)}\right)",
        key=f"z{i + 1}",
        rule=lambda _: z,
        question=Question(
            f"The functional margin $z_{{{row}}}$",
            hint="Work out the score, then multiply it by the label.",
            slips=tuple(slips),
        ),
        focus=on_rows(examples, [i]),
    )


def their_margins(line: Line, answers: Answers) -> Floats:
    """Every row's, with the answers in place of those that were asked."""
    asked = [answers[f"z{i + 1}"] for i in range(min(len(line.y), ROWS_IN_FULL))]
    return np.concatenate([asked, line.margins[len(asked) :]])


def _verdict(z: float) -> str:
    if z <= 0:
        return "**wrong**"
    if z == 1:
        return "on the edge"
    return "inside the margin" if z < 1 else "beyond the margin"


def margins_table(line: Line, examples: Examples, loss: str) -> Iterator[Step]:
    names, sentence = row_names(examples), f"Each row's {loss} is what its functional margin lacks of 1."
    order = np.arange(len(names))
    if len(names) > ROWS_ON_A_BOARD:
        order = np.argsort(line.margins, kind="stable")
        sentence += " The smallest margins are listed first."
    rows = ([names[i], cell(line.margins[i]), cell(line.hinges[i]), _verdict(line.margins[i])] for i in order)
    grid = Grid.of(["row", "$z$", loss, "the row is"], rows, len(order))
    return paged(Step(sentence, grid=grid, focus=on_rows(examples, np.flatnonzero(line.hinges))))


def _margin_mistakes(line: Line, examples: Examples) -> Step:
    inside = is_margin_mistake(line.margins)
    return Step(
        "A margin mistake is a row on its own side, but inside the margin: $0 < z < 1$. Count 1 for each.",
        r"\text{margin mistakes}",
        text.total(map(number, inside.astype(float))) if len(inside) <= ROWS_IN_FULL else "",
        key="inside",
        rule=lambda answers: int(is_margin_mistake(their_margins(line, answers)).sum()),
        question=Question(
            "How many rows are classified correctly, yet have a hinge loss above 0?",
            hint="Which margins are above 0 and below 1?",
            whole=True,
            slips=(Slip("wrong rows counted", int((line.hinges > 0).sum()), r"Rows with $z \le 0$ are not correct."),),
        ),
        focus=on_rows(examples, line.margin_mistakes),
    )


def _error_rate(line: Line, examples: Examples) -> Step:
    losing = float((line.hinges > 0).mean())
    return Step(
        r"A row with $z \le 0$ is a mistake.",
        r"\text{error rate}",
        rf"\frac{{{len(line.mistakes)}}}{{{len(line.y)}}}",
        key="error",
        rule=lambda answers: ZERO_ONE.value(their_margins(line, answers)).mean(),
        question=Question(
            r"The error rate (the share of rows with $z \le 0$)",
            hint="Only the sign of the margin matters here.",
            slips=(Slip("margin mistakes counted", losing, "A row inside the margin can be right."),),
        ),
        focus=on_rows(examples, line.mistakes),
    )


def _mean_hinge(line: Line, examples: Examples) -> Step:
    total = float(line.hinges.sum())
    summed = text.total(map(number, line.hinges)) if len(line.y) <= ROWS_IN_FULL else number(total)
    perceptron_loss = float(HINGE.value(line.margins + 1).mean())
    return Step(
        "The mean hinge loss is never below the error rate.",
        r"\text{mean loss}",
        rf"\frac{{{summed}}}{{{len(line.y)}}}",
        key="hinge",
        rule=lambda answers: HINGE.value(their_margins(line, answers)).mean(),
        question=Question(
            "The mean hinge loss",
            hint="A row with a margin of 1 or more loses nothing. Any other loses what it lacks.",
            slips=(
                Slip("sum for mean", total, "Divide by the number of rows."),
                Slip("negative losses kept", float((1 - line.margins).mean()), "A loss is never below 0."),
                Slip("perceptron loss for hinge", perceptron_loss, "The hinge starts at 1, not 0."),
            ),
        ),
        focus=on_rows(examples, np.flatnonzero(line.hinges)),
    )


def _objective(line: Line, examples: Examples) -> Step:
    n, penalty = len(line.y), line.strength * float(line.weights @ line.weights)
    times, word = (1, "mean") if line.mean else (n, "sum")
    slips = [Slip("mean for sum", line.mean_hinge + penalty, "$J$ adds the losses up; it does not average them.")]
    if line.mean:
        slips = [Slip("sum for mean", n * line.mean_hinge + penalty, "$J$ averages the losses.")]
    slips.append(Slip("bias penalised", line.objective + line.strength * line.bias**2, "Only $w$ is penalised."))
    squares = text.sum_of(text.squared, line.weights)
    return Step(
        rf"Add the penalty $\lambda \lVert w \rVert^2$ to the {word} of the losses.",
        "J",
        rf"{number(times * line.mean_hinge)} + {number(line.strength)} \cdot \left({squares}\right)",
        key="objective",
        rule=lambda answers: times * answers["hinge"] + penalty,
        question=Question(
            f"The objective $J$, with the {word} of the losses",
            hint=f"It has the {word} of the losses, and $b$ is not penalised.",
            slips=tuple(slips),
        ),
        focus=on_rows(examples, np.flatnonzero(line.hinges), "margin"),
    )
