"""Rounds of any weak learner, from its weighted error or from the rows that it gets wrong."""

from dataclasses import dataclass

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.data.number import read_named
from workedml.data.reader import parse_csv
from workedml.errors import InputError
from workedml.models import adaboost
from workedml.models.adaboost import Reweighting
from workedml.models.arrays import Floats
from workedml.models.stumps import TIE
from workedml.topics.adaboost.settings import ERROR, MISTAKES, ROWS, VOTE

WEIGHT = "weight"  # the sheet's column of start weights
WRONG, RIGHT = ("x", "×", "✗", "✕", "wrong"), ("", "✓", "ok", "right")
MOST_ROWS, MOST_ROUNDS = 20, 6


@dataclass(frozen=True, eq=False)
class Given(Result):
    """From an error alone, the rounds have two entries: all the wrong rows together, and all the right ones."""

    names: tuple[str, ...]  # of the entries
    learners: tuple[str, ...]
    start: Floats  # as typed
    rounds: tuple[Reweighting, ...]
    half: bool
    equal_rows: int | None = None  # how many rows the two entries stand for

    def row_weights(self, t: int) -> Floats:
        """Of one row of each entry, after `t` rounds."""
        weights = self.rounds[t - 1].next_weights if t else self.rounds[0].weights
        return weights if self.equal_rows is None else weights / self.rounds[0].weights / self.equal_rows

    @property
    def margins(self) -> Floats:
        """y F(x) of each entry, after the last round."""
        total = np.sum([step.margins for step in self.rounds], axis=0)
        return np.where(np.abs(total) < TIE, 0.0, total)

    @property
    def error(self) -> float:
        """The start weight of the rows that the vote gets wrong or leaves undecided."""
        return float(self.rounds[0].weights @ (self.margins <= 0))

    @property
    def headline(self) -> Headline:
        last = self.rounds[-1]
        up, down = (text.short(factor / last.normaliser) for factor in adaboost.factors(last.alpha, self.half))
        sentence = (
            f"With a weighted error of {text.percent(last.error)}, the weight of each wrong row is multiplied by "
            f"{up} and that of each right row by {down}, so the mistakes then hold half the weight."
        )
        if last.alpha < -TIE:
            sentence += " The weak learner is worse than chance, so its vote counts against what it says."
        return Headline(f"Vote α in round {len(self.rounds)}", last.alpha, text.short(last.alpha), sentence)


def from_error(inputs: Inputs) -> Given:
    start, half = np.array([inputs[ERROR], 1 - inputs[ERROR]]), inputs[VOTE] == "half"
    rounds = adaboost.from_mistakes([[True, False]], start, half)
    return Given(("wrong row", "right row"), ("h",), start, rounds, half, inputs[ROWS])


def from_marks(inputs: Inputs) -> Given:
    cells = parse_csv(inputs[MISTAKES]).cells.map(str.strip)
    cells = cells[(cells != "").any(axis=1)]
    first, *others = cells.columns
    weighed = [name for name in others if name.casefold() == WEIGHT]
    learners = [name for name in others if name not in weighed]
    if not (1 <= len(learners) <= MOST_ROUNDS and 2 <= len(cells) <= MOST_ROWS):
        raise InputError(f"The sheet needs 2 to {MOST_ROWS} rows, and a column for each of 1 to {MOST_ROUNDS} rounds.")
    names = tuple(cells[first])
    if "" in names or len(set(names)) < len(names):
        raise InputError(f"Give each row a name of its own under “{first}”.")
    start = np.ones(len(names))
    if weighed:
        typed = zip(names, cells[weighed[0]], strict=True)
        start = np.array([read_named(cell, f"The weight of row “{name}”") for name, cell in typed])
    marks, half = [_marks(learner, list(cells[learner])) for learner in learners], inputs[VOTE] == "half"
    return Given(names, tuple(learners), start, adaboost.from_mistakes(marks, start, half), half)


def _marks(learner: str, cells: list[str]) -> list[bool]:
    if odd := [cell for cell in cells if cell.casefold() not in (*WRONG, *RIGHT)]:
        raise InputError(f"Under “{learner}”, “{odd[0][:20]}” is not a mark. Type x for a mistake, or else nothing.")
    marks = [cell.casefold() in WRONG for cell in cells]
    if all(marks) or not any(marks):
        raise InputError(
            f"“{learner}” is wrong on {'every' if any(marks) else 'no'} row, so its vote would be infinite. "
            "Mark with x just the rows that it gets wrong."
        )
    return marks
