"""From probability to odds and back, as steps."""

import math
from collections.abc import Iterator

from workedml.core.steps import Answers, Focus, Question, Slip, Solution, Step, other_bases
from workedml.core.text import decimal, number
from workedml.topics.bayes.result.odds import Odds

BEFORE = Focus(parts=("prior",), figure="pending")
AFTER = Focus(parts=("posterior",), figure="found")


def solve_odds(found: Odds) -> Solution:
    in_favour, against = map(decimal, found.sides)
    statement = {
        "probability": f"An event $A$ has probability $p = {in_favour}$. Find its odds $o$ in favour and its log-odds.",
        "for": f"The odds in favour of an event $A$ are ${in_favour}$ to ${against}$.",
        "against": f"The odds against an event $A$ are ${against}$ to ${in_favour}$.",
    }[found.stated]
    if found.stated != "probability":
        statement += " Find its odds $o$ in favour as one number, its probability $p$ and its log-odds."
    steps = [*_converting(found), _log_odds(found)]
    if found.ratio != 1:
        statement += (
            r" Then evidence $e$ is seen, with likelihood ratio $L = P(e \mid A) / P(e \mid \text{not } A) = "
            f"{decimal(found.ratio)}$. Find the posterior odds $o'$ and the posterior probability."
        )
        steps += _updating(found)
    return Solution(statement, tuple(steps))


def _converting(found: Odds) -> Iterator[Step]:
    before = found.before
    in_favour, against = map(decimal, found.sides)
    slips = [Slip("odds upside down", 1 / before.odds, "The side in favour goes on top.")]
    if found.stated != "probability":
        slips.append(Slip("probability for odds", before.probability, "Divide by the other side, not by the total."))
    yield Step(
        "The odds in favour are the chance that the event happens over the chance that it does not.",
        r"o = \frac{p}{1 - p}",
        rf"\frac{{{in_favour}}}{{{against}}}",
        key="odds",
        rule=lambda answers: before.odds,
        focus=BEFORE,
        question=Question("The odds $o$ in favour", "Divide the side for by the side against.", slips=tuple(slips)),
    )
    if found.stated != "probability":
        yield Step(
            "Solve that for $p$: the side in favour, as a share of both sides.",
            r"p = \frac{o}{1 + o}",
            _share(before.odds),
            key="probability",
            rule=lambda answers: answers["odds"] / (1 + answers["odds"]),
            focus=BEFORE,
            question=Question(
                "The probability $p$",
                hint="Odds of $o$ to 1 make $o + 1$ shares in all.",
                slips=(
                    Slip("odds for probability", before.odds, "Divide by the total of both sides."),
                    Slip("the other side", before.complement, "That is the chance that it does not happen."),
                ),
            ),
        )


def _log_odds(found: Odds) -> Step:
    return Step(
        "The log-odds, or logit, is the natural log of the odds. It is 0 at even odds.",
        r"\ln o",
        rf"\ln\left({number(found.before.odds)}\right)",
        key="log_odds",
        rule=lambda answers: math.log(answers["odds"]),
        focus=BEFORE,
        question=Question(
            "The log-odds (natural log)", "Take the log of $o$.", slips=other_bases(found.before.log_odds)
        ),
    )


def _updating(found: Odds) -> Iterator[Step]:
    before, after = found.before, found.after

    def probability(answers: Answers) -> float:
        return float(answers["posterior_odds"] / (1 + answers["posterior_odds"]))

    yield Step(
        "Bayes' theorem in odds form: the posterior odds are the prior odds times the likelihood ratio.",
        r"o' = o \cdot L",
        rf"{number(before.odds)} \cdot {number(found.ratio)}",
        heading="After the evidence",
        key="posterior_odds",
        rule=lambda answers: answers["odds"] * found.ratio,
        focus=Focus(parts=("prior", "posterior"), figure="found"),
        question=Question(
            "The posterior odds $o'$ in favour",
            hint="The likelihood ratio multiplies the odds.",
            slips=(Slip("probability for odds", before.probability * found.ratio, "Multiply the odds, not $p$."),),
        ),
    )
    yield Step(
        "Turn the odds into a probability.",
        r"P(A \mid e) = \frac{o'}{1 + o'}",
        _share(after.odds),
        key="posterior",
        rule=probability,
        focus=AFTER,
        question=Question(
            r"The posterior probability $P(A \mid e)$",
            hint="Odds of $o'$ to 1 make $o' + 1$ shares in all.",
            slips=(Slip("odds for probability", after.odds, "Divide by the total of both sides."),),
        ),
    )


def _share(odds: float) -> str:
    return rf"\frac{{{number(odds)}}}{{1 + {number(odds)}}}"
