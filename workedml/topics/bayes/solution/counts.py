"""Joint, marginal and conditional probabilities from a table of counts or from raw rows, as steps."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Answers, Focus, Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, name
from workedml.topics.bayes.result.counts import EMPTY, NOBODY, Cells, Query, cell_name
from workedml.topics.bayes.result.rows import RowQuery


def solve_counts(asked: Query) -> Solution:
    sheet = asked.table.sheet
    if isinstance(asked, RowQuery):
        source, given = "these rows", _rows_grid(asked.table.frame)
    else:
        lines = zip(sheet.rows, sheet.numbers.tolist(), strict=True)
        header = [name(", ".join(sheet.variables)), *map(name, sheet.columns)]
        source, given = "this table of counts", Grid.of(header, [[name(row), *map(cell, n)] for row, n in lines])
    statement = (
        f"Estimate ${asked.symbol}$ from {source}. The hat marks an estimate, a comma means *and*, "
        r"and $\#(A)$ is the count of $A$."
    )
    return Solution(statement + sheet.note, tuple(_steps(asked)), (given,))


def _rows_grid(frame: pd.DataFrame) -> Grid:
    return replace(Grid.of_frame(frame), only=lambda numbers: Grid.of_frame(frame[(frame.index + 1).isin(numbers)]))


def _focus(asked: Query, cells: Cells, names: tuple[str, ...], figure: str = "given") -> Focus:
    """On the `cells` that have the values `names`."""
    if isinstance(asked, RowQuery):
        rows = tuple(asked.table.numbers[cells[:, 0]].tolist())
        return Focus(rows=rows, columns=asked.table.variables_of(names) if rows else (), figure=figure)
    sheet = asked.table.sheet
    lines, columns = (np.unique(places) for places in np.nonzero(cells))
    return Focus(
        rows=tuple(sheet.rows[i] for i in lines),
        columns=tuple(sheet.columns[j] for j in columns),
        parts=tuple(map(cell_name, *np.nonzero(cells & (sheet.numbers > 0)))),
        figure=figure,
    )


def _count(asked: Query, sentence: str, names: tuple[str, ...], cells: Cells, key: str, symbol: str) -> Step:
    terms = asked.table.sheet.numbers[cells].tolist()
    focus = _focus(asked, cells, names)
    if isinstance(asked, RowQuery) and names and 0 < len(terms) <= MOST_ROWS:
        sentence += f": {text.rows_named(asked.table.numbers[cells[:, 0]])}"
    return Step(
        f"{sentence}.",
        symbol,
        str(len(terms)) if set(terms) == {1} else text.total(map(decimal, terms)),
        key=key,
        rule=lambda answers: math.fsum(terms),
        focus=focus,
        question=Question(
            f"The count ${symbol}$" if names else "The total count $n$",
            hint=f"{_counting(asked)} that fit.",
            whole=asked.whole,
        ),
    )


def _counting(asked: Query) -> str:
    if not isinstance(asked, RowQuery):
        return "Add the cells"
    return "Count the rows" if (asked.table.sheet.numbers == 1).all() else "Add the counts of the rows"


def _share(top: float, bottom: float) -> str:
    return rf"\frac{{{decimal(top)}}}{{{decimal(bottom)}}}"


def _steps(asked: Query) -> Iterator[Step]:
    found = asked.found
    a, b = asked.tex(asked.event), asked.tex(asked.given)
    bracket = any(len(group) > 1 for group in asked.table.grouped(asked.event + asked.given))
    both = (rf"({a}),\ ({b})" if bracket else rf"{a},\ {b}") if asked.given else a
    everyone = np.ones_like(asked.in_event)
    yield _count(asked, "Count everyone in the table", (), everyone, "total", "n")
    if not found.total:
        yield Step(NOBODY)
        return
    cells = asked.in_event & asked.in_given
    names = asked.event + asked.given
    yield _count(asked, f"{_counting(asked)} that meet every requirement", names, cells, "both", rf"\#({both})")
    conditional = [found.both / count for count in (found.given, found.event) if count not in (0, found.total)]
    yield Step(
        "A joint or marginal probability is a share of everyone.",
        rf"\hat P({both}) = \frac{{\#({both})}}{{n}}",
        _share(found.both, found.total),
        key="joint",
        rule=lambda answers: answers["both"] / answers["total"],
        focus=_focus(asked, cells, names, "given" if asked.given else "found"),
        question=Question(
            rf"$\hat P({both})$",
            hint="Nothing is given, so divide by the count of everyone.",
            slips=tuple(
                Slip("conditional for joint", value, "Divide by the whole table, not by a part of it.")
                for value in conditional
                if found.both not in (0, found.event)
            ),
        ),
    )
    if asked.given:
        sentence = f"{_counting(asked)} that meet the condition"
        yield _count(asked, sentence, asked.given, asked.in_given, "given", rf"\#({b})")
        yield _conditional(asked, both)


def _conditional(asked: Query, both: str) -> Step:
    found = asked.found
    if found.probability is None:
        return Step(EMPTY)

    def conditional(answers: Answers) -> tuple[float, float]:
        """Counts over counts, or the joint probability over that of the condition."""
        return answers["both"] / answers["given"], answers["joint"] * answers["total"] / answers["given"]

    return Step(
        "A conditional probability is a share of those who meet the condition.",
        rf"{asked.symbol} = \frac{{\#({both})}}{{\#({asked.tex(asked.given)})}}",
        _share(found.both, found.given),
        key="conditional",
        rule=conditional,
        focus=_focus(asked, asked.in_given, asked.event + asked.given, "found"),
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
        ),
    )
