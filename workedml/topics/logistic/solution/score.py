"""The solution from a given score: its regions, each point's class, and the loss."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workedml.core import text
from workedml.core.steps import Answers, Focus, Grid, Question, Slip, Solution, Step, other_bases
from workedml.core.text import cell, decimal, name
from workedml.models.linear import sigmoid
from workedml.models.logistic.given import Scored
from workedml.topics.logistic.result import FromScore
from workedml.topics.logistic.solution.formula import latex
from workedml.topics.logistic.solution.loss import sigmoid_step
from workedml.topics.shared.linear.notation import TERMS_ON_A_BOARD, paged

POINTS_IN_FULL = 5
MOST_SIGN_CHANGES = 6


def score_solution(found: FromScore) -> Solution:
    model = found.model
    task = "Find the region of each class." if found.points.empty else "Classify the points."
    if model.labelled:
        loss = "mean" if found.mean else "sum"
        task += (
            r" Find the log-likelihood $\ell$ of the labels $y$, and the loss $J$: "
            rf"the {loss} of the cross-entropy $-\ln P(y \mid x)$ over the labelled points."
        )
    statement = (
        f"A classifier has the score $s = {latex(found.formula)}$, and gives class 1 the probability "
        rf"$p = 1/(1 + e^{{-s}})$. It predicts 1 if $s > 0$, and otherwise 0. {task}"
    )
    steps = [_regions(found)]
    if not found.points.empty:
        steps += _classes(found)
    if model.labelled:
        steps += _loss(found)
    table = found.points.set_axis(found.points.index - 1)
    table.insert(len(table.columns), "label y", [_label(label) for label in model.labels])
    return Solution(statement, tuple(steps), () if table.empty else (Grid.of_frame(table),))


def _label(label: float) -> str:
    return "?" if math.isnan(label) else f"{label:.0f}"


def _regions(found: FromScore) -> Step:
    sentence = "The decision boundary lies between the region of class 1, where $s > 0$, and that of class 0."
    if len(found.axes) == 1 and 0 < len(found.sign_changes) <= MOST_SIGN_CHANGES:
        places = text.listing(map(text.short, found.sign_changes))
        sentence += f" In the picture, the score changes sign where {name(found.axes[0].name)} is {places}."
    return Step(sentence, heading="The regions", focus=Focus(figure="fit"))


def _classes(found: FromScore) -> Iterator[Step]:
    model = found.model
    for place in range(len(found.points))[:POINTS_IN_FULL]:
        yield from _point(found, place)
    columns = zip(found.points.index, model.scores, model.probabilities, model.predictions, model.labels, strict=True)
    rows = [[str(row), cell(s), cell(p), _label(said), _label(y)] for row, s, p, said, y in columns]
    yield from paged(
        Step(
            "A point is put in class 1 if its score is above 0, so that its probability is above ½.",
            grid=Grid.of(["row", "$s$", "$p$", "prediction", "$y$"], rows),
            heading="The classes",
            needed_by=("positives",),
        )
    )
    yield Step(
        "Count the points that are put in class 1.",
        r"\text{in class 1}",
        text.sum_of(_label, model.predictions),
        key="positives",
        rule=lambda answers: float(_theirs(found, answers).predictions.sum()),
        question=Question("How many points are put in class 1", hint="Count the scores above 0.", whole=True),
        focus=Focus(tuple(found.points.index[model.predictions == 1]), figure="fit"),
    )


def _point(found: FromScore, place: int) -> Iterator[Step]:
    row = int(found.points.index[place])
    score = float(found.model.scores[place])
    yield Step(
        f"Put the features of row {row} into the score.",
        "s",
        latex(found.formula, dict(zip(found.formula.features, found.points.to_numpy()[place], strict=True))),
        heading=f"Row {row}",
        key=f"score{row}",
        rule=lambda answers: score,
        question=Question(
            f"The score $s$ of row {row}", hint="Work out powers before products, and those before sums."
        ),
        focus=Focus((row,)),
    )
    sentence = "The sigmoid turns the score into the probability of class 1."
    yield sigmoid_step(sentence, score, f"score{row}", f"p{row}", f"The probability $p$ of row {row}", Focus((row,)))


def _theirs(found: FromScore, answers: Answers) -> Scored:
    scores = [answers.get(f"score{row}", s) for row, s in zip(found.points.index, found.model.scores, strict=True)]
    return replace(found.model, scores=np.array(scores))


def _log_likelihood(found: FromScore, answers: Answers) -> float:
    """From the scores, which never underflow, except where an answered p is not the sigmoid of its score."""
    theirs = _theirs(found, answers)
    terms = theirs.log_probabilities
    for place, row in enumerate(found.points.index[:POINTS_IN_FULL]):
        p, y = answers[f"p{row}"], theirs.labels[place]
        if not math.isnan(y) and p != float(sigmoid(answers[f"score{row}"])):
            terms[place] = math.log(p if y else 1 - p)
    return float(terms.sum())


def _loss(found: FromScore) -> Iterator[Step]:
    model, n = found.model, found.model.labelled
    labelled = ~np.isnan(model.labels)
    total = model.log_likelihood
    all_as_ones = replace(model, labels=np.where(labelled, 1, model.labels)).log_likelihood
    focus = Focus(tuple(found.points.index[labelled]), ("label y",))
    yield Step(
        r"A point with $y = 1$ contributes $\ln p$, and one with $y = 0$ contributes $\ln(1 - p)$.",
        r"\ell = \sum_i \ln P(y_i \mid x_i)",
        text.sum_of(decimal, model.log_probabilities[labelled], most=TERMS_ON_A_BOARD + 1),
        heading="The loss",
        key="log_likelihood",
        rule=lambda answers: _log_likelihood(found, answers),
        question=Question(
            r"The log-likelihood $\ell$",
            hint="Add up the natural log of the probability that each point gives to its own label.",
            slips=(
                Slip("p used for label 0", all_as_ones, "A label of 0 has the probability $1 - p$."),
                *other_bases(total),
            ),
        ),
        focus=focus,
    )
    if found.mean:
        sentence = f"The loss is minus the log-likelihood, divided by the number of labelled points, $n = {n}$."
        formula, numbers = r"J = -\frac{\ell}{n}", rf"\frac{{{decimal(-total)}}}{{{n}}}"
        other = Slip("sum for mean", -total, "Divide by $n$.")
    else:
        sentence = "The loss is minus the log-likelihood."
        formula, numbers = r"J = -\ell", decimal(-total)
        other = Slip("mean for sum", -total / n, "Do not divide by the number of points.")
    yield Step(
        sentence,
        formula,
        numbers,
        key="loss",
        rule=lambda answers: -answers["log_likelihood"] / (n if found.mean else 1),
        question=Question(
            "The loss $J$", hint="Each point costs minus its term of the log-likelihood.", slips=(other,)
        ),
        focus=focus,
    )
