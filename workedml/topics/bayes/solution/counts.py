"""Joint, marginal and conditional probabilities from a table of counts, as steps."""

from collections.abc import Iterator

import numpy as np

from workedml.core import text
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, name
from workedml.topics.bayes.result.counts import EMPTY, NOBODY, Cells, Query


def solve_counts(asked: Query) -> Solution:
    sheet = asked.table.sheet
    lines = zip(sheet.names, sheet.numbers.tolist(), strict=True)
    given = Grid.of(
        [*map(name, sheet.variables), *map(name, sheet.columns)],
        [[*map(name, names), *map(cell, counts)] for names, counts in lines],
    )
    statement = (
        f"Estimate ${asked.symbol}$ from this table of counts. The hat marks an estimate, a comma means *and*, "
        r"and $\#(A)$ is the count of $A$."
    )
    return Solution(statement + sheet.note, tuple(_steps(asked)), (given,))


def _count(asked: Query, sentence: str, symbol: str, cells: Cells, value: float, ask: str, key: str) -> Step:
    terms = asked.table.sheet.numbers[cells].tolist()
    return Step(
        sentence,
        symbol,
        text.total(map(decimal, terms)),
        value,
        key=key,
        question=Question(ask, hint="Find every cell that fits, and add their counts.", whole=asked.whole),
    )


def _share(top: float, bottom: float) -> str:
    """The fraction as counted, unless the step's value is about to repeat it."""
    counted = rf"\frac{{{decimal(top)}}}{{{decimal(bottom)}}}"
    return "" if counted == text.number(top / bottom) else counted


def _steps(asked: Query) -> Iterator[Step]:
    found = asked.found
    a, b = asked.tex(asked.event), asked.tex(asked.given)
    bracket = any(len(group) > 1 for group in asked.table.grouped(asked.event + asked.given))
    both = (rf"({a}),\ ({b})" if bracket else rf"{a},\ {b}") if asked.given else a
    everyone = np.ones_like(asked.in_event)
    yield _count(asked, "Add up the whole table.", "n", everyone, found.total, "The total count $n$", "total")
    if not found.total:
        yield Step(NOBODY)
        return
    cells = asked.in_event & asked.in_given
    ask = rf"The count $\#({both})$"
    yield _count(asked, "Count the cells that meet every requirement.", rf"\#({both})", cells, found.both, ask, "both")
    conditional = [found.both / count for count in (found.given, found.event) if count not in (0, found.total)]
    yield Step(
        "A joint or marginal probability is a share of everyone.",
        rf"\hat P({both}) = \frac{{\#({both})}}{{n}}",
        _share(found.both, found.total),
        found.both / found.total,
        key="joint",
        question=Question(
            rf"$\hat P({both})$",
            hint="Nothing is given, so divide by the count of everyone.",
            slips=tuple(
                Slip("conditional for joint", value, "Divide by the whole table, not by a part of it.")
                for value in conditional
                if found.both not in (0, found.event)
            ),
            follow=lambda answers: answers["both"] / answers["total"],
        ),
    )
    if asked.given:
        sentence = "The condition keeps only these cells."
        ask = rf"The count $\#({b})$"
        yield _count(asked, sentence, rf"\#({b})", asked.in_given, found.given, ask, "given")
        yield _conditional(asked, both)


def _conditional(asked: Query, both: str) -> Step:
    found = asked.found
    if found.probability is None:
        return Step(EMPTY)
    return Step(
        "A conditional probability is a share of those who meet the condition.",
        rf"{asked.symbol} = \frac{{\#({both})}}{{\#({asked.tex(asked.given)})}}",
        _share(found.both, found.given),
        found.probability,
        key="conditional",
        question=Question(
            f"${asked.symbol}$",
            hint="What stands after the bar says who is counted in the denominator.",
            slips=(
                Slip("condition reversed", found.both / (found.event or 1), "Divide by the count of what is given."),
                Slip(
                    "joint for conditional",
                    found.both / found.total,
                    "Divide by the count of what is given, not by $n$.",
                ),
                Slip("condition ignored", found.event / found.total, "Keep only the cells that meet the condition."),
            ),
            follow=lambda answers: answers["both"] / answers["given"],
        ),
    )
