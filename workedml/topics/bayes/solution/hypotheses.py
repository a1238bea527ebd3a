"""Bayes rule over any number of hypotheses, as steps."""

import math
from collections.abc import Iterator

from workedml.core import text
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, name, number
from workedml.models.bayes import Update
from workedml.topics.bayes.result.hypotheses import IMPOSSIBLE, Hypotheses
from workedml.topics.bayes.result.sheets import Typed
from workedml.topics.bayes.solution.diagnosis import posterior_slips


def _cell(p: float) -> str:
    """A decimal that ends stays a decimal, so that 0.2 does not stand as 1/5 beside 0.3."""
    return text.short(p, 6) if _ends(p) else cell(p)


def _number(p: float) -> str:
    return text.decimal(p) if _ends(p) else number(p)


def _ends(p: float) -> bool:
    return p < 1 and math.isclose(p, round(p, 4))


def solve_hypotheses(weighed: Hypotheses) -> Solution:
    sheet, found = weighed.sheet, weighed.found
    seen = sheet.columns[1:]
    statement = (
        f"Exactly one of these {len(sheet.rows)} hypotheses $h$ is true. The table gives the prior $P(h)$ of each, "
        f"and the probability that it gives to {text.listing(map(name, seen))}. The evidence $e$ is that "
        + ("this was observed. " if len(seen) == 1 else "all these were observed; given $h$, they are independent. ")
        + f"Find each posterior $P(h \\mid e)$.{weighed.note}"
    )
    rows = [[name(row), *map(_cell, values)] for row, values in zip(sheet.rows, sheet.numbers.tolist(), strict=True)]
    given = Grid.of(["$h$", "prior", *map(name, seen)], rows)
    return Solution(statement, (*_joints(sheet, found), *_posteriors(sheet, found, weighed.favourites)), (given,))


def _joints(sheet: Typed, found: Update) -> Iterator[Step]:
    for i, row in enumerate(sheet.rows):
        h = text.tex(row)
        yield Step(
            f"The same for {name(row)}." if i else "Multiply each prior by the likelihood of the evidence.",
            rf"P({h}, e) = P({h})\, P(e \mid {h})",
            r" \cdot ".join(map(_number, [found.priors[i], *sheet.numbers[i, 1:].tolist()])),
            found.joints[i],
            key=f"joint{i}",
            question=Question(
                f"The joint probability $P({h}, e)$",
                hint="Multiply along this hypothesis' row.",
                slips=(_unweighted(found.likelihoods[i]),),
            ),
        )
    yield Step(
        "Exactly one hypothesis is true, so these add up to the probability of the evidence.",
        r"P(e) = \sum_h P(h, e)",
        text.total(map(_number, found.joints)),
        found.evidence,
        key="evidence",
        question=Question(
            "The probability of the evidence, $P(e)$",
            hint="Add the joint probabilities.",
            slips=(_unweighted(sum(found.likelihoods)),),
            follow=lambda answers: sum(answers[f"joint{i}"] for i in range(len(sheet.rows))),
        ),
    )


def _posteriors(sheet: Typed, found: Update, best: list[str]) -> Iterator[Step]:
    if found.posteriors is None:
        yield Step(IMPOSSIBLE)
        return
    first = text.tex(sheet.rows[0])
    yield Step(
        "Divide each joint probability by that total.",
        rf"P({first} \mid e) = \frac{{P({first}, e)}}{{P(e)}}",
        _share(found, 0),
        found.posteriors[0],
        key="posterior",
        question=Question(
            rf"The posterior $P({first} \mid e)$",
            hint="Take this hypothesis' share of the total.",
            slips=posterior_slips(found, 0),
            follow=lambda answers: answers["joint0"] / answers["evidence"],
        ),
    )
    if top := found.posteriors.index(max(found.posteriors)):
        yield Step(
            f"The same for {name(sheet.rows[top])}, whose joint probability no other exceeds.",
            rf"P({text.tex(sheet.rows[top])} \mid e)",
            _share(found, top),
            found.posteriors[top],
        )
    columns = (found.priors, found.likelihoods, found.joints, found.posteriors)
    likeliest = sheet.rows[found.likelihoods.index(max(found.likelihoods))]
    yield Step(
        "The most probable hypothesis has the largest posterior." + text.tie(best),
        value=best[0],
        grid=Grid.of(
            ["$h$", "prior", "likelihood", "joint", "posterior"],
            [[name(row), *map(_cell, values)] for row, *values in zip(sheet.rows, *columns, strict=True)],
        ),
        key="best",
        question=Question(
            "The most probable hypothesis after the evidence",
            hint="All posteriors share one denominator, so compare the joint probabilities.",
            options=sheet.rows,
            slips=() if likeliest in best else (_unweighted(likeliest),),
        )
        if len(best) == 1
        else None,
    )


def _share(found: Update, h: int) -> str:
    return rf"\frac{{{text.decimal(found.joints[h])}}}{{{text.decimal(found.evidence)}}}"


def _unweighted(value: float | str) -> Slip:
    return Slip("base rate ignored", value, "Multiply each likelihood by its prior.")
