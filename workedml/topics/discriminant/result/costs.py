"""A decision with costs between two given densities. The key number is the Bayes risk."""

import re
from dataclasses import dataclass

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.data.number import read_named
from workedml.errors import InputError
from workedml.models.decision import Decision, decide
from workedml.models.densities import Density, Exponential, Normal, Triangular, Uniform
from workedml.topics.discriminant.settings import COSTS, DENSITIES
from workedml.topics.shared.generative.given import by_class

LARGEST = 1e12
FAMILIES = {
    "gaussian": "mean=0 variance=1",
    "normal": "mean=0 variance=1",
    "uniform": "low=0 high=2",
    "triangular": "low=0 peak=1 high=2",
    "exponential": "rate=2",
}
INDIFFERENT = "Where the weighted densities are equal, or both 0, either decision is as good."


@dataclass(frozen=True)
class Classes:
    names: tuple[str, ...]
    priors: list[float]  # as they were typed
    densities: list[Density]


@dataclass(frozen=True, eq=False)
class Decided(Result):
    classes: Classes
    rule: Decision

    @property
    def headline(self) -> Headline:
        return Headline("Bayes risk", self.rule.risk, text.short(self.rule.risk), self.reading)

    @property
    def reading(self) -> str:
        """The rule in words."""
        regions = self.rule.regions
        first, second = map(text.name, self.classes.names)
        if not regions.thresholds:
            sentence = f"Decide {(first, second)[regions.first]} for every $x$."
        else:
            where = text.listing((_interval(*interval) for interval in regions.of(1)), "or")
            sentence = f"Decide {second} where {where}, and {first} elsewhere."
        return f"{sentence} {INDIFFERENT}" if regions.indifferent else sentence


def _interval(low: float, high: float) -> str:
    if low == -float("inf"):
        return f"x < {text.short(high)}"
    return f"x > {text.short(low)}" if high == float("inf") else f"{text.short(low)} < x < {text.short(high)}"


@derived
def decided(inputs: Inputs) -> Decided:
    found = classes(inputs)
    return Decided(found, decide(found.densities, found.priors, [inputs[cost] for cost in COSTS]))


@derived
def classes(inputs: Inputs) -> Classes:
    _, rows = by_class(inputs[DENSITIES], ("class", "prior", "distribution", "parameters"))
    if len(rows) != 2 or any(len(own) > 1 for own in rows.values()):
        raise InputError("A decision with costs is between two classes. Keep one row for each of two.")
    priors = []
    densities = []
    for label, ((prior, family, parameters),) in rows.items():
        priors.append(read_named(prior, f"The prior of class “{label}”"))
        densities.append(_density(label, family.lower(), parameters))
    return Classes(tuple(rows), priors, densities)


def _density(label: str, family: str, typed: str) -> Density:
    if family not in FAMILIES:
        raise InputError(f"Class “{label}” needs a distribution. Write Gaussian, uniform, triangular or exponential.")
    values = _by_name(typed, label)
    match family, sorted(values):
        case "gaussian" | "normal", ["mean", "variance"]:
            return Normal(**values)
        case "gaussian" | "normal", ["mean", "sd"]:
            return Normal(values["mean"], values["sd"] * abs(values["sd"]))
        case "uniform", ["high", "low"]:
            return Uniform(**values)
        case "triangular", ["high", "low", "peak"]:
            return Triangular(**values)
        case "exponential", ["rate"]:
            return Exponential(**values)
        case "exponential", ["mean"]:
            return Exponential(1 / values["mean"] if values["mean"] else 0)
    raise InputError(f"Write the parameters of class “{label}” by name, as in “{FAMILIES[family]}”.")


def _by_name(typed: str, label: str) -> dict[str, float]:
    """From entries such as mean=0 variance=1. Empty if anything else is there."""
    before, *parts = re.split(r"([A-Za-z]+)\s*=", typed)
    names = [name.lower() for name in parts[::2]]
    if before.strip() or len(set(names)) < len(names):
        return {}
    values = {}
    for name, number in zip(names, parts[1::2], strict=True):
        values[name] = read_named(number.strip(" ,;"), f"“{name}” of class “{label}”")
        if values[name] and not 1 / LARGEST <= abs(values[name]) <= LARGEST:
            raise InputError(f"“{name}” of class “{label}” must be 0, or from 1e-12 to 1e12 in size. Rescale x.")
    return values
