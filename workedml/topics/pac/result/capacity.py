"""Infinite classes: the labellings that one makes of the user's points, and what its VC dimension promises."""

from dataclasses import dataclass

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.data.number import read_named
from workedml.data.reader import parse_csv
from workedml.errors import InputError
from workedml.models import shattering
from workedml.models.shattering import HypothesisClass, Labelling, Shattering
from workedml.topics.pac.settings import DELTA, DIMENSION, EPSILON, POINTS, REGIONS


@dataclass(frozen=True, eq=False)
class Labellings(Result):
    regions: str
    points: list[list[float]]  # as typed
    numbers: tuple[int, ...]  # their rows in the sheet
    found: Shattering

    @property
    def hypotheses(self) -> HypothesisClass:
        return shattering.CLASSES[self.regions]

    @property
    def missed(self) -> list[Labelling]:
        return [labelling for labelling in self.found.labellings if labelling not in self.found.made]

    @property
    def verdict(self) -> str:
        n = len(self.points)
        if self.found.shattered:
            return (
                f"The class makes every labelling, so it shatters these points, and its VC dimension is at least {n}."
            )
        example = f"No hypothesis makes {text.name(signs(self.missed[0]))}, so these points are not shattered."
        if n <= self.hypotheses.vc_dimension:
            return f"{example} Some other set of {n} is."
        return f"{example} Nor is any other set of {n}."

    @property
    def headline(self) -> Headline:
        made = len(self.found.made)
        return Headline("Labellings made", made, f"{made} of {2 ** len(self.points)}", self.verdict)


@dataclass(frozen=True)
class VcBound(Result):
    dimension: int
    epsilon: float
    delta: float

    @property
    def examples(self) -> int:
        return shattering.vc_sample_size(self.dimension, self.epsilon, self.delta)

    @property
    def headline(self) -> Headline:
        promise = (
            f"Except with probability {text.short(self.delta, 10)}, every hypothesis in $H$ that is consistent with "
            f"{self.examples:,} random examples has a true error of at most {text.short(self.epsilon, 10)}."
        )
        return Headline("Examples that are enough", self.examples, f"{self.examples:,}", promise)


def signs(labelling: Labelling) -> str:
    return " ".join("+" if positive else "−" for positive in labelling)


@derived
def labellings(inputs: Inputs) -> Labellings:
    cells = parse_csv(inputs[POINTS]).cells
    if cells.shape[1] > 2:
        raise InputError("The points have more than two coordinates. Keep one or two columns.")
    used = shattering.CLASSES[inputs[REGIONS]].features
    rows = {number: row[:used] for number, row in enumerate(cells.to_numpy().tolist(), 1) if "".join(row).strip()}
    points = [[read_named(cell, f"A coordinate of point {number}") for cell in row] for number, row in rows.items()]
    return Labellings(inputs[REGIONS], points, tuple(rows), shattering.shatter(points, inputs[REGIONS]))


def vc_bound(inputs: Inputs) -> VcBound:
    return VcBound(inputs[DIMENSION], inputs[EPSILON], inputs[DELTA])
