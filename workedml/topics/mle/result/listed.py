"""A prior over a few listed values of the column's parameter."""

import math
from dataclasses import dataclass

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.data.number import read_named
from workedml.data.reader import parse_csv
from workedml.errors import InputError
from workedml.models.arrays import LARGEST
from workedml.models.mle import listed
from workedml.models.mle.distributions import Gaussian
from workedml.topics.mle.result.column import Column, fitted
from workedml.topics.mle.result.updating import known_sd
from workedml.topics.mle.settings import CANDIDATES

MOST_VALUES = 11


@dataclass(frozen=True, eq=False)
class Weighing(Result):
    column: Column
    found: listed.Listed
    names: tuple[str, ...]  # of the values, such as "p = 1/3"
    total: float  # of the priors as they were typed
    sd: float | None  # of a Gaussian's observations

    @property
    def favourites(self) -> list[str]:
        return [self.names[place] for place in listed.largest(self.found.joints)]

    @property
    def note(self) -> str:
        if math.isclose(self.total, 1):
            return ""
        return f" The priors add up to {text.short(self.total, 10)}, so they are scaled to 1."

    @property
    def headline(self) -> Headline:
        found = self.found
        sentence = (
            f"After {text.plural(self.column.n, 'observation')} its posterior probability is "
            f"{text.short(found.posteriors.max())}, and the posterior mean is {text.short(found.mean)}."
        )
        sentence = f"{sentence}{text.tie(self.favourites)}{self.note} {self.column.remark}".rstrip()
        return Headline(f"MAP {self.column.what}", found.map, text.short(found.map), sentence)


@derived
def weighing(inputs: Inputs) -> Weighing:
    column = fitted(inputs, 0)
    if column.family == "interval":
        raise InputError("A listed prior is on one parameter, and this has two. Pick the uniform from 0 to θ.")
    if column.family == "categorical":
        raise InputError("A listed prior is on one probability. Pick Bernoulli: one outcome against the rest.")
    typed, values, priors = _read(inputs[CANDIDATES])
    sd = known_sd(inputs, column.fit).value if isinstance(column.fit, Gaussian) else None
    names = tuple(f"{column.symbol} = {value}" for value in typed)
    return Weighing(column, listed.weigh(column.fit, values, priors, sd), names, math.fsum(priors), sd)


def _read(csv: str) -> tuple[list[str], list[float], list[float]]:
    """Each value as it was typed and as a number, and its prior."""
    lines = [[cell.strip() for cell in line] for line in parse_csv(csv).cells.fillna("").to_numpy().tolist()]
    lines = [line for line in lines if any(line)]
    if not 2 <= len(lines) <= MOST_VALUES or len(lines[0]) != 2:
        raise InputError(f"List from 2 to {MOST_VALUES} values, in two columns: the value, and its prior.")
    values = [read_named(value, "A listed value") for value, _ in lines]
    priors = [read_named(prior, f"The prior of “{value}”") for value, prior in lines]
    if max(map(abs, values)) > LARGEST:
        raise InputError(f"A listed value is beyond {LARGEST:g}. Give the values in another unit.")
    if len(set(values)) < len(values):
        raise InputError("A value is listed twice. Remove one of the two.")
    return [value for value, _ in lines], values, priors
