"""The solution from given coefficients: forwards to a probability, and backwards from one."""

import math
from collections.abc import Iterator

from workedml.core.steps import Focus, Grid, Question, Slip, Solution, Step, other_bases
from workedml.core.text import cell, decimal, factor, name, number
from workedml.models.logistic.given import logit, solve_for
from workedml.topics.logistic.result import FromCoefficients
from workedml.topics.logistic.solution.loss import SCORE_HINT, sigmoid_step
from workedml.topics.shared import linear
from workedml.topics.shared.linear.notation import Notation, products


def coefficients_solution(found: FromCoefficients, notation: Notation) -> Solution:
    model = found.model
    held = ", with the other features held" if len(found.features) > 1 else ""
    statement = (
        rf"A logistic regression gives a row $x$ the score ${notation.score()}$ and the probability "
        r"$p = P(y = 1 \mid x) = 1/(1 + e^{-s})$. The table has its coefficients, and one row. Find $p$ at that row. "
        f"Then find the value of {name(found.features[found.varied])} that gives $p = {number(found.wanted)}${held}."
    )
    titles = [*map(name, found.features), "bias"]
    rows = [[titles[j], cell(model.theta[j]), cell(model.x[j])] for j in notation.order]
    grid = Grid(("feature", "coefficient", "value in the row"), tuple(map(tuple, rows)))
    return Solution(statement, (*_forwards(found, notation), *_backwards(found, notation)), (grid,))


def _forwards(found: FromCoefficients, notation: Notation) -> Iterator[Step]:
    model = found.model
    yield Step(
        f"The score is the log-odds of class 1.{linear.about_bias(True)}",
        notation.score(),
        notation.dot(model.theta, model.x),
        heading="The probability at the row",
        key="score",
        rule=lambda answers: model.score,
        question=Question(
            "The score $s$ of the row", SCORE_HINT, slips=linear.bias_slips(model.score, model.theta, True)
        ),
        focus=Focus(columns=("coefficient", "value in the row"), parts=("row",), figure="row"),
    )
    sentence = "The sigmoid turns the score into a probability."
    on_row = Focus(parts=("row",), figure="p")
    yield sigmoid_step(sentence, model.score, "score", "p", "The probability $p$ of the row", on_row)


def _backwards(found: FromCoefficients, notation: Notation) -> Iterator[Step]:
    model, j, wanted = found.model, found.varied, found.wanted
    heading = "The value for the wanted probability"
    if math.isnan(found.needed):
        yield Step(found.conclusion, heading=heading)
        return
    feature = name(found.features[j])
    others = [place for place in notation.order if place != j]
    weight, rest, target = float(model.theta[j]), model.score_without(j), logit(wanted)
    yield Step(
        "Invert the sigmoid. The score $s^*$ that gives a probability $p$ is its log-odds, or **logit**.",
        r"s^* = \ln \frac{p}{1 - p}",
        rf"\ln \frac{{{decimal(wanted)}}}{{{decimal(1 - wanted)}}}",
        heading=heading,
        key="log_odds",
        rule=lambda answers: target,
        question=Question(
            "The score $s^*$ that gives the wanted probability",
            hint="Take the natural log of the odds.",
            slips=(
                Slip("odds for log-odds", wanted / (1 - wanted), "Take the natural log of the odds."),
                Slip("odds upside down", -target, "The odds are $p/(1 - p)$."),
                *other_bases(target),
            ),
        ),
        focus=Focus(parts=("level",), figure="level"),
    )
    yield Step(
        f"Let $r$ be the rest of the score: all but the term of {feature}.",
        "r",
        products(model.theta[others], model.x[others]),
        key="rest",
        rule=lambda answers: rest,
        question=Question(
            f"The rest $r$ of the row's score, without the term of {feature}",
            hint="Add up the bias and the terms of the other features.",
            slips=linear.bias_slips(rest, model.theta, True),
        ),
        focus=Focus(rows=(*(other for other in found.features if other != found.features[j]), "bias")),
    )
    yield Step(
        f"Solve $r + w_{{{j + 1}}} x_{{{j + 1}}} = s^*$ for $x_{{{j + 1}}}$, the value of {feature}.",
        rf"x_{{{j + 1}}} = \frac{{s^* - r}}{{w_{{{j + 1}}}}}",
        rf"\frac{{{decimal(target)} - {factor(rest)}}}{{{decimal(weight)}}}",
        key="value",
        rule=lambda answers: solve_for(answers["log_odds"], answers["rest"], weight),
        question=Question(
            f"The value of {feature} that gives the wanted probability",
            hint="Take the rest from the wanted score, and divide by the feature's weight.",
            slips=(
                Slip("probability for log-odds", solve_for(wanted, rest, weight), "Set the score to the log-odds."),
                Slip("change for value", found.needed - float(model.x[j]), "Give the new value, not the change."),
            ),
        ),
        focus=Focus(rows=(found.features[j],), parts=("level", "solved"), figure="fit"),
    )
    yield Step(
        f"{found.conclusion} Each extra unit of {feature} adds $w_{{{j + 1}}} = {number(weight)}$ to the log-odds, "
        f"so it multiplies the odds by the **odds ratio** $e^{{w_{{{j + 1}}}}}$."
    )
