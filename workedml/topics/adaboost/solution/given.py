"""Rounds from a given error, or from marked mistakes, as steps."""

from collections.abc import Iterator
from dataclasses import replace

from workedml.core import text
from workedml.core.steps import Focus, Grid, Question, Solution, Step
from workedml.core.text import cell, decimal, name, number
from workedml.models import adaboost
from workedml.topics.adaboost.result.given import WEIGHT, Given
from workedml.topics.adaboost.settings import ROUND
from workedml.topics.adaboost.solution import rounds
from workedml.topics.adaboost.solution.rules import Rules


def solve(given: Given) -> Solution:
    return _from_marks(given) if given.equal_rows is None else _from_error(given, given.equal_rows)


def _from_error(given: Given, n: int) -> Solution:
    rules = Rules(1, given.rounds[0], given.half, None)
    error, (wrong, right) = rules.this.error, given.names
    statement = (
        f"AdaBoost starts on $n = {n}$ rows, each with the weight $D_1 = 1/n$. The weak learner $h_1$ has the weighted "
        rf"error $\varepsilon_1 = {number(error)}$. Find its vote $\alpha_1 = {rounds.vote_formula(given.half, 1)}$, "
        "and the new weight $D_2$ of a row that it gets wrong and of one that it gets right."
    )
    factors = adaboost.factors(rules.this.alpha, given.half)

    def new_weight(place: int, factor: str) -> Step:
        return Step(
            f"Divide by $Z_1$, so that the weights add up to 1 again. For a {given.names[place]}:",
            rf"D_2 = \frac{{1}}{{n}} \cdot \frac{{{factor}}}{{Z_1}}",
            rf"\frac{{{decimal(factors[place])}}}{{{n} \cdot {decimal(rules.this.normaliser)}}} "
            rf"= \frac{{{number(factors[place] / rules.this.normaliser)}}}{{{n}}}",
            key=("wrong", "right")[place],
            rule=lambda answers: rules.factors(answers)[place] / answers["Z1"] / n,
            focus=Focus(rows=(given.names[place],), figure="after"),
            question=Question(
                f"The new weight $D_2$ of a {given.names[place]}",
                hint="After this step the wrong rows together weigh ½, and so do the right ones.",
                slips=() if place else rounds.weight_slips(rules, 1 / n),
            ),
        )

    steps = (
        Step(
            "The error is given, so no row has to be looked at.",
            r"\varepsilon_1",
            value=error,
            key="error1",
            focus=Focus(figure="curve"),
        ),
        rounds.vote(rules, Focus(figure="curve")),
        rounds.normaliser(rules, Focus(rows=(wrong, right), figure="before")),
        new_weight(0, r"e^{\alpha_1}"),
        new_weight(1, rounds.right_factor(rules)),
    )
    return Solution(statement, steps)


def _from_marks(given: Given) -> Solution:
    equal = (given.start == given.start[0]).all()
    scaled = "" if abs(given.start.sum() - 1) < 1e-9 else ", divided by their sum"
    statement = (
        f"Run AdaBoost on {len(given.names)} rows. The column of round $t$ has a × "
        "where its weak learner $h_t$ is wrong. "
        f"$D_t(i)$ is the weight of row $i$ in round $t$; "
        f"the weights start {'equal' if equal else 'as given' + scaled}. "
        rf"A weak learner with the weighted error $\varepsilon_t$ gets the vote "
        rf"$\alpha_t = {rounds.vote_formula(given.half, 't')}$."
    )
    header = ["row", *([] if equal else [WEIGHT]), *map(name, given.learners)]
    rows = [
        [
            name(row),
            *([] if equal else [cell(given.start[i])]),
            *("×" if step.wrong[i] else " " for step in given.rounds),
        ]
        for i, row in enumerate(given.names)
    ]
    return Solution(statement, (*_rounds(given), _final_vote(given)), (Grid.of(header, rows),))


def _rounds(given: Given) -> Iterator[Step]:
    rules = None
    for n, (learner, this) in enumerate(zip(given.learners, given.rounds, strict=True), 1):
        rules = Rules(n, this, given.half, before=rules)
        first, *middle, last = rounds.round_steps(rules, given.names)
        turned = replace(first.focus, columns=(learner,), figure="before", settings={ROUND.name: str(n)})
        yield from (replace(first, heading=f"Round {n}", focus=turned), *middle)
        yield replace(last, focus=replace(last.focus, figure="after"))


def _final_vote(given: Given) -> Step:
    wrong = given.margins <= 0
    rows = [
        [name(row), cell(margin), "right" if margin > 0 else "**wrong**" if margin else "**a tie**"]
        for row, margin in zip(given.names, given.margins, strict=True)
    ]
    return Step(
        "For each row, add the votes of the weak learners that are right and subtract those that are wrong. "
        "The final vote is right where that margin is above 0. The other rows count with their start weights.",
        r"\text{training error}",
        text.sum_of(number, given.rounds[0].weights[wrong]),
        given.error,
        Grid.of(["row", "margin", "the vote is"], rows),
        heading="The final vote",
        focus=Focus(rows=tuple(row for row, lost in zip(given.names, wrong, strict=True) if lost)),
    )
