"""Joint, marginal and conditional probabilities from a table of counts, as steps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, name
from workedml.errors import InputError
from workedml.models import bayes
from workedml.models.arrays import Floats
from workedml.topics.bayes.settings import COUNTS, EVENT, GIVEN
from workedml.topics.bayes.sheets import Cells, Counts, read_counts

REPEATS = 2_000
GROWTH = (1, 4, 16, 64)  # new tables are this many times the size of the first
NOMINAL_SIZE = 100  # for a table of probabilities, which has no size of its own
EMPTY = "The condition has a count of 0, and a share of nothing is **undefined**."


@dataclass(frozen=True, eq=False)
class Query:
    """P(event | given) on a table."""

    table: Counts
    event: tuple[str, ...]
    given: tuple[str, ...]

    @cached_property
    def in_event(self) -> Cells:
        return self.table.cells(self.event)

    @cached_property
    def in_given(self) -> Cells:
        return self.table.cells(self.given)

    @cached_property
    def found(self) -> bayes.Estimate:
        return bayes.estimate(self.table.sheet.numbers, self.in_event, self.in_given)

    @property
    def whole(self) -> bool:
        return not (self.table.sheet.numbers % 1).any()

    @property
    def size(self) -> int:
        return round(self.found.total) if self.whole else NOMINAL_SIZE

    def words(self, names: tuple[str, ...]) -> str:
        return self._joined(names, name, " or ", " and ")

    def tex(self, names: tuple[str, ...]) -> str:
        return self._joined(names, text.tex, r" \text{ or } ", r",\ ")

    @property
    def symbol(self) -> str:
        return rf"\hat P({self.tex(self.event)}" + (rf" \mid {self.tex(self.given)})" if self.given else ")")

    def _joined(self, names: tuple[str, ...], write: Callable[[str], str], either: str, both: str) -> str:
        groups = self.table.grouped(names)
        parts = [(either.join(map(write, group)), len(group) > 1 and len(groups) > 1) for group in groups]
        return both.join(f"({part})" if bracketed else part for part, bracketed in parts)


def counted(inputs: Inputs) -> Counts:
    return inputs.remember(read_counts, inputs[COUNTS])


def query(inputs: Inputs) -> Query:
    """Names that the table lacks are dropped."""
    table = counted(inputs)
    event, given = (tuple(v for v in dict.fromkeys(inputs[names]) if v in table.values) for names in (EVENT, GIVEN))
    if not event:
        raise InputError("Choose a row or a column under “Probability of”.")
    return Query(table, event, given)


def read_counts_aloud(inputs: Inputs) -> tuple[str, str, str]:
    asked = query(inputs)
    found, label = asked.found, f"${asked.symbol}$"
    if found.probability is None:
        return label, "undefined", EMPTY
    among = f"that {text.are(found.given)} {asked.words(asked.given)}" if asked.given else "in all"
    sentence = (
        f"Of the {text.short(found.given)} {among}, {text.short(found.both)} {text.are(found.both)} "
        f"{asked.words(asked.event)}: the orange share of the coloured area."
    )
    return label, text.short(found.probability, 3), sentence


def resampled(inputs: Inputs) -> tuple[Query, dict[int, Floats]]:
    """The estimates from new tables, by their size."""
    asked = query(inputs)
    sizes = [asked.size * times for times in GROWTH]
    draws = {size: bayes.resample(asked.found, size, REPEATS, inputs[common.SEED]) for size in sizes}
    if min(map(len, draws.values())) < 2:
        raise InputError("The condition is so rare that new tables hardly ever meet it. Pick a commoner one.")
    return asked, draws


def solve_counts(inputs: Inputs) -> Solution:
    asked = query(inputs)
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
    return Solution(statement, tuple(_steps(asked)), (given,))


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
    found, a, b = asked.found, asked.tex(asked.event), asked.tex(asked.given)
    bracket = any(len(group) > 1 for group in asked.table.grouped(asked.event + asked.given))
    both = (rf"({a}),\ ({b})" if bracket else rf"{a},\ {b}") if asked.given else a
    everyone = np.ones_like(asked.in_event)
    yield _count(asked, "Add up the whole table.", "n", everyone, found.total, "The total count $n$", "total")
    if not found.total:
        yield Step("The table counts nobody, so every probability is **undefined**.")
        return
    cells, ask = asked.in_event & asked.in_given, rf"The count $\#({both})$"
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
        sentence, ask = "The condition keeps only these cells.", rf"The count $\#({b})$"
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
