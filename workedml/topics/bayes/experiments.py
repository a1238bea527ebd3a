"""New tables, drawn in the proportions of the user's."""

from dataclasses import dataclass

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline
from workedml.errors import InputError
from workedml.models import bayes
from workedml.models.arrays import Floats
from workedml.models.streams import LARGEST_DRAW
from workedml.topics.bayes.result.counts import Query, query

REPEATS = 2_000
GROWTH = (1, 4, 16, 64)  # new tables are this many times the size of the first
NOMINAL_SIZE = 100  # for a table of probabilities, which has no size of its own
LARGEST_SIZE = LARGEST_DRAW // GROWTH[-1]


@dataclass(frozen=True, eq=False)
class Resampled:
    asked: Query
    size: int  # of the smallest new tables
    estimates: dict[int, Floats]  # by the size of their tables

    @property
    def deviations(self) -> dict[int, float]:
        return {size: float(estimates.std()) for size, estimates in self.estimates.items()}

    @property
    def headline(self) -> Headline:
        first, second, *_ = self.deviations.values()
        if (p := self.asked.found.defined()) in (0, 1):
            sentence = f"Your table gives {p:.0f}, so every table that is drawn from it gives {p:.0f} too."
        else:
            sentence = (
                f"With four times the people it is {text.short(second, 2)}. "
                r"For large $n$ the scatter shrinks like $1/\sqrt{n}$."
            )
        return Headline(f"Standard deviation at n = {self.size:,}", first, text.short(first, 2), sentence)

    @property
    def note(self) -> str:
        notes = []
        if lost := sum(REPEATS - len(estimates) for estimates in self.estimates.values()):
            notes.append(f"In {text.plural(lost, 'table')} nobody met the condition, so there was no estimate.")
        if not self.asked.whole:
            notes.append(f"Your table holds fractions, so it is taken to be of {self.size} people.")
        elif self.size < self.asked.found.total:
            notes.append(f"Your table is too large to draw at its own size, so the new ones start at {self.size:,}.")
        return " ".join(notes)


@derived
def resampled(inputs: Inputs) -> Resampled:
    asked = query(inputs)
    size = min(round(asked.found.total), LARGEST_SIZE) if asked.whole else NOMINAL_SIZE
    seed = inputs[common.SEED]
    estimates = {size * times: bayes.resample(asked.found, size * times, REPEATS, seed) for times in GROWTH}
    if min(map(len, estimates.values())) < 2:
        raise InputError("The condition is so rare that new tables hardly ever meet it. Pick a commoner one.")
    return Resampled(asked, size, estimates)
