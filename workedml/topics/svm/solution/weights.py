"""From given weights: the margin, each row's slack, and each point's score, class and distance."""

from collections.abc import Iterator

import numpy as np

from workedml.core import text
from workedml.core.steps import Focus, Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, number
from workedml.data.examples import Examples
from workedml.models.losses import HINGE
from workedml.models.svm.lines import Line
from workedml.topics.shared.linear.notation import paged
from workedml.topics.svm.result.given import GivenWeights
from workedml.topics.svm.solution.kernel import points_grid
from workedml.topics.svm.solution.line import margin_steps, margins_table, their_margins
from workedml.topics.svm.solution.wording import about_the_data, margin_question, on_rows, predicted, products

POINTS_IN_FULL = 2


def from_weights(found: GivenWeights) -> Solution:
    notation, hyperplane = found.notation, found.hyperplane
    vector = notation.vector([*hyperplane.weights, hyperplane.bias])
    sentences = [
        f"An SVM scores ${notation.score('f(x)')}$, with ${notation.symbols} = {vector}$ for the features "
        f"{text.row(found.points.columns)}.",
        r"Its boundary is $f(x) = 0$, and the edges of its margin are $f(x) = \pm 1$. Find the geometric margin.",
    ]
    steps, given = list(_width(found)), []
    if found.examples and found.line:
        sentences += about_the_data(found.examples, standardise=False)
        sentences.append(r"Find each row's functional margin $z_i = y_i f(x_i)$ and slack $\xi_i = \max(0, 1 - z_i)$.")
        steps += _rows(found, found.examples, found.line)
        given.append(Grid.of_examples(found.examples, coded=True))
    elif len(found.points):
        given.append(points_grid(found.points.columns.tolist(), found.points.to_numpy()))
    if len(found.points):
        sentences.append("Classify each point without a label, and find its distance from the boundary.")
        steps += _points(found)
    return Solution(" ".join(sentences), tuple(steps), tuple(given))


def _width(found: GivenWeights) -> Iterator[Step]:
    hyperplane = found.hyperplane
    slips = [Slip("square root left out", hyperplane.norm**2, "That is the squared length.")]
    if hyperplane.bias:
        slips.append(Slip("bias included", float(np.hypot(hyperplane.norm, hyperplane.bias)), "Leave $b$ out."))
    yield Step(
        "The weight vector is at right angles to the boundary. Its length, without the bias, is",
        r"\lVert w \rVert",
        rf"\sqrt{{{text.sum_of(text.squared, hyperplane.weights, most=4)}}}",
        heading="The margin",
        key="norm",
        rule=lambda _: hyperplane.norm,
        question=Question(r"The length $\lVert w \rVert$", hint="Use Pythagoras on the weights.", slips=tuple(slips)),
        focus=Focus(figure="margin"),
    )
    yield Step(
        "The geometric margin is the distance from the boundary to either edge.",
        r"\frac{1}{\lVert w \rVert}",
        rf"\frac{{1}}{{{number(hyperplane.norm)}}}",
        key="margin",
        rule=lambda answers: 1 / answers["norm"],
        question=margin_question(hyperplane.margin),
        focus=Focus(figure="margin"),
    )
    yield Step("From edge to edge it is twice that.", r"\frac{2}{\lVert w \rVert}", value=2 * hyperplane.margin)


def _rows(found: GivenWeights, examples: Examples, line: Line) -> Iterator[Step]:
    yield from margin_steps(line, examples, heading="The rows")
    yield from margins_table(line, examples, "slack")
    nearest, losing = int(line.margins.argmin()), np.flatnonzero(line.hinges)
    yield Step(
        r"A row's geometric margin is its functional margin over $\lVert w \rVert$. The least of them is",
        r"\frac{\min_i z_i}{\lVert w \rVert}",
        rf"\frac{{{number(line.margins[nearest])}}}{{{number(found.hyperplane.norm)}}}",
        key="least",
        rule=lambda answers: their_margins(line, answers).min() / answers["norm"],
        question=Question("The least geometric margin of any row", hint="Start from the least functional margin."),
        focus=on_rows(examples, [nearest]),
    )
    yield Step(
        r"At an optimum, a row with $z < 1$ is a support vector, one with $z = 1$ may be, and one with $z > 1$ is not.",
        r"\text{rows with } z \le 1",
        key="touching",
        rule=lambda answers: int((their_margins(line, answers) <= 1).sum()),
        question=Question(r"How many rows have $z \le 1$?", hint="Count the rows on the wrong side too.", whole=True),
        focus=on_rows(examples, np.flatnonzero(line.margins <= 1)),
    )
    yield Step(
        "The total slack is the summed hinge loss. A hard margin needs it to be 0.",
        r"\sum_i \xi_i",
        text.total(map(number, line.hinges[losing]), most=4),
        key="slack",
        rule=lambda answers: HINGE.value(their_margins(line, answers)).sum(),
        question=Question("The total slack", hint="Add up what each functional margin lacks of 1."),
        focus=on_rows(examples, losing),
    )


def _points(found: GivenWeights) -> Iterator[Step]:
    for place in range(min(len(found.points), POINTS_IN_FULL)):
        yield from _point(found, place)
    if len(found.points) > POINTS_IN_FULL:
        rows = (
            [text.row(point), cell(score), predicted(found.classes, score), cell(abs(score) / found.hyperplane.norm)]
            for point, score in zip(found.points.to_numpy(), found.scores, strict=True)
        )
        grid = Grid.of(["$x$", "$f(x)$", "class", "distance"], rows, len(found.points))
        yield from paged(Step("The same for every point:", grid=grid))


def _point(found: GivenWeights, place: int) -> Iterator[Step]:
    hyperplane, score, key = found.hyperplane, float(found.scores[place]), f"score{place + 1}"
    x = found.points.to_numpy()[place]
    point, focus = text.row(x), Focus(rows=(int(found.points.index[place]) + 1,), figure="margin")
    bias = [number(hyperplane.bias)] if hyperplane.bias else []
    slips = (Slip("bias left out", score - hyperplane.bias, "Add $b$."),) if bias else ()
    yield Step(
        f"The score of {point} is",
        "f(x)",
        text.total([products(hyperplane.weights, x), *bias]),
        heading="" if place else "Predictions",
        key=key,
        rule=lambda _: score,
        question=Question(f"The score $f(x)$ at {point}", hint="Multiply each feature by its weight.", slips=slips),
        focus=focus,
    )
    yield Step(
        "The sign of the score gives the class." if score else "On the boundary, the first class wins.",
        key=f"class{place + 1}",
        rule=lambda answers: found.classes[int(answers[key] > 0)],
        question=Question(f"The class of {point}", hint="Look at the sign of its score.", options=found.classes),
        focus=focus,
    )
    yield Step(
        "Its distance from the boundary is",
        r"\frac{|f(x)|}{\lVert w \rVert}",
        rf"\frac{{{number(abs(score))}}}{{{number(hyperplane.norm)}}}",
        key=f"distance{place + 1}",
        rule=lambda answers: abs(answers[key]) / answers["norm"],
        question=Question(
            f"The distance of {point} from the boundary",
            hint="Walking one unit along $w$ changes $f$ by the length of $w$.",
            slips=(Slip("score for distance", abs(score), "Divide by the length of $w$."),),
        ),
        focus=focus,
    )
