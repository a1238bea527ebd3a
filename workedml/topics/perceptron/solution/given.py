"""The solutions that start from given counts of mistakes, or from a given separator."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workedml.core import text
from workedml.core.steps import Focus, Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, name, number
from workedml.models.perceptron.given import novikoff
from workedml.topics.perceptron.result import FromCounts, GivenSeparator
from workedml.topics.perceptron.solution.outcome import all_weights, norm, queries_steps, radius_step, rows_wrong
from workedml.topics.perceptron.solution.updates import WEIGHTS_IN_FULL
from workedml.topics.shared import linear
from workedml.topics.shared.linear.notation import TERMS_ON_A_BOARD, Notation, paged


def counts_solution(found: FromCounts, notation: Notation) -> Solution:
    examples, model, training = found.examples, found.model, found.model.training
    to_bias = r" and $\eta y_i$ to $b$" if training.intercept else ""
    statement = (
        f"A perceptron with the score ${notation.score()}$ was trained on these rows, from "
        rf"${notation.symbols} = {notation.vector(training.start)}$ with step size $\eta = {number(training.rate)}$."
        rf"{linear.labelled(examples, '−1', '+1')} Each mistake on row $i$ added $\eta y_i x_i$ to $w${to_bias}, "
        r"and row $i$ was a mistake $\alpha_i$ times. Find the final weights."
    )
    steps = (
        Step(
            "The order of the updates does not change their sum, so the counts are enough. This is the **dual form**.",
            r"w = w^{\text{start}} + \eta \sum_i \alpha_i\, y_i\, x_i",
            heading="The weights",
            needed_by=("final",),
            focus=Focus(_mistaken(found), figure="rows"),
        ),
        *(_counted_weight(found, j, symbol) for j, symbol in notation.parameters(WEIGHTS_IN_FULL)),
        *all_weights(model),
        rows_wrong(examples, model, "these weights"),
        *queries_steps(examples, model, "these weights"),
    )
    table = Grid.of_examples(examples, coded=True)
    rows = tuple((*row, f"{count:,.0f}") for row, count in zip(table.rows, model.counts, strict=False))
    return Solution(statement, steps, (Grid((*table.header, r"mistakes $\alpha$"), rows, table.left_out),))


def _mistaken(found: FromCounts) -> tuple[int, ...]:
    return tuple(found.examples.numbers[found.model.counts > 0].tolist())


def _counted_weight(found: FromCounts, j: int, symbol: str) -> Step:
    model, training = found.model, found.model.training
    used = model.counts > 0
    alpha, y, x = model.counts[used], training.y[used], training.x[used, j]
    start = float(training.start[j])
    if symbol == "b":
        sentence = "The input of the bias is always 1."
        formula = r"\sum_i \alpha_i y_i"
        numbers = text.sum_of(text.product, alpha, y, most=TERMS_ON_A_BOARD)
    else:
        sentence = f"Multiply each row's count by its label and its {name(training.columns[j])}, and add up."
        formula = rf"\sum_i \alpha_i y_i x_{{i{j + 1}}}"
        numbers = text.sum_of(text.product, alpha, y, x, most=TERMS_ON_A_BOARD)
    if training.rate != 1:
        formula = rf"\eta {formula}"
        numbers = rf"{number(training.rate)} \cdot \left({numbers}\right)"
    if start:
        formula = rf"{symbol}^{{\text{{start}}}} + {formula}"
        numbers = text.total([number(start), numbers])
    return Step(
        sentence,
        f"{symbol} = {formula}",
        numbers,
        key=f"final{j}",
        rule=lambda answers: float(model.path[-1, j]),
        question=Question(
            f"The final ${symbol}$",
            hint="Each mistake on a row adds the step size times its label times this weight's input.",
            slips=(
                Slip("labels left out", start + training.rate * float(alpha @ x), "A negative row is subtracted."),
                Slip("counts left out", start + training.rate * float(y @ x), r"Row $i$ is used $\alpha_i$ times."),
            ),
        ),
        focus=Focus(_mistaken(found), training.columns[j : j + 1], figure="weights"),
    )


def separator_solution(found: GivenSeparator, notation: Notation) -> Solution:
    constant = ""
    if notation.intercept:
        where = "first" if notation.bias_first else "last"
        constant = f" The bias is the weight of a constant 1, which each row $x$ has as its {where} entry."
    statement = (
        f"A separator of these rows is proposed: $u = {notation.symbols} = {notation.vector(found.separator.u)}$."
        f"{constant}{linear.labelled(found.examples, '−1', '+1')} Find the radius $R$ of the rows, the geometric "
        r"margin $\gamma$ of $u$, and the bound $(R/\gamma)^2$ on the mistakes of a perceptron that starts from 0."
    )
    steps = (_radius(found, notation), *_margin(found, notation), *_bound(found))
    return Solution(statement, steps, (Grid.of_examples(found.examples, coded=True),))


def _radius(found: GivenSeparator, notation: Notation) -> Step:
    separator = found.separator
    longest = int(separator.norms.argmax())
    step = radius_step(found.examples.numbers[longest], separator.x[longest, notation.order], notation.intercept)
    slips = [Slip("square root left out", separator.radius**2, "$R$ is a norm, not its square.")]
    if notation.intercept:
        bare = float(np.linalg.norm(separator.x[longest, :-1]))
        slips.append(Slip("constant 1 left out", bare, "The input of the bias counts in the norm."))
    return replace(
        step,
        heading="The radius",
        key="radius",
        rule=lambda answers: separator.radius,
        question=Question(
            "The radius $R$", hint="Find the norm of every row, and take the largest.", slips=tuple(slips)
        ),
        focus=replace(step.focus, figure="rows"),
    )


def _margin(found: GivenSeparator, notation: Notation) -> Iterator[Step]:
    separator, numbers, nearest = found.separator, found.examples.numbers, found.nearest
    margins = separator.functional_margins
    on_nearest = Focus((int(numbers[nearest]),), figure="line")
    rows = ([str(row), cell(y), cell(margin)] for row, y, margin in zip(numbers, separator.y, margins, strict=True))
    yield from paged(
        Step(
            r"A row's **functional margin** is $y\, u \cdot x$. It is positive if the row is on its own side.",
            grid=Grid.of(["row", "$y$", r"$y\, u \cdot x$"], rows, len(margins)),
            heading="The margin",
            needed_by=("functional",),
            focus=Focus(figure="line"),
        ),
        most_pages=1,
    )
    yield Step(
        f"The least functional margin $m$ is at row {numbers[nearest]}.",
        "m",
        rf"{number(separator.y[nearest])} \cdot \left({notation.dot(separator.u, separator.x[nearest])}\right)",
        key="functional",
        rule=lambda answers: float(margins[nearest]),
        question=Question(
            r"The least functional margin $m$: the least $y\, u \cdot x$ of any row",
            hint="Score every row with $u$, and multiply by its label.",
            slips=(Slip("largest for least", float(margins.max()), "The nearest row sets the margin."),),
        ),
        focus=on_nearest,
    )
    yield Step(
        "The norm of the separator is",
        r"\|u\|",
        norm(separator.u[notation.order]),
        key="length",
        rule=lambda answers: separator.length,
        question=Question(r"The norm $\|u\|$", hint="Take the square root of the sum of the squares."),
        focus=Focus(figure="line"),
    )
    yield Step(
        "Divide by it to get the **geometric margin**, which does not change if $u$ is scaled.",
        r"\gamma = \frac{m}{\|u\|}",
        rf"\frac{{{decimal(margins[nearest])}}}{{{decimal(separator.length)}}}",
        key="margin",
        rule=lambda answers: answers["functional"] / answers["length"],
        question=Question(
            r"The geometric margin $\gamma$",
            hint="It is the functional margin of the unit vector along $u$.",
            slips=(Slip("functional for geometric margin", float(margins[nearest]), r"Divide by $\|u\|$."),),
        ),
        focus=replace(on_nearest, figure="margin"),
    )


def _bound(found: GivenSeparator) -> Iterator[Step]:
    separator = found.separator
    if not separator.separates:
        yield Step(found.conclusion, heading="The bound")
        return
    yield Step(
        "By Novikoff's convergence theorem, the mistake bound is",
        r"(R / \gamma)^2",
        rf"\left({decimal(separator.radius)} / {decimal(separator.margin)}\right)^2",
        heading="The bound",
        key="bound",
        rule=lambda answers: novikoff(answers["radius"], answers["margin"]),
        question=Question(
            r"The mistake bound $(R/\gamma)^2$, not rounded to a whole number",
            hint="Divide the radius by the geometric margin, and square.",
            slips=(Slip("ratio not squared", separator.radius / separator.margin, "Square the ratio."),),
        ),
        focus=Focus(figure="margin"),
    )
    yield Step(f"{found.conclusion} A separator with a larger margin, if there is one, gives a smaller bound.")
