"""The Bayes decision rule for two classes with known densities, when the two mistakes have their own costs.

Decide the second class where p_1(x) / p_0(x) exceeds c_0 pi_0 / (c_1 pi_1); c_k is the cost of missing class k.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from numpy.polynomial import Polynomial
from scipy.optimize import brentq

from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.densities import Density
from workedml.models.generative import as_distribution
from workedml.models.summary import summary

NARROWEST = 1e-10  # a class's width over its distance from 0; below that, floats cannot place a threshold in it
EQUAL = 1e-12  # logs closer than this differ only by rounding


@dataclass(frozen=True)
class Regions:
    """The line cut at `thresholds`. The decision starts as class `first`, and changes at each one."""

    thresholds: tuple[float, ...]
    first: int
    indifferent: bool = False  # on some interval between the classes' ends, both decisions are equally good

    def of(self, k: int) -> list[tuple[float, float]]:
        """The intervals on which class `k` is decided."""
        return list(pairwise([-math.inf, *self.thresholds, math.inf]))[int(k != self.first) :: 2]


@dataclass(frozen=True, eq=False, repr=False)
class Decision:
    densities: tuple[Density, Density]
    priors: Floats  # (2,)
    costs: tuple[float, float]  # of missing each class
    ratio: float  # that the likelihood ratio must exceed
    regions: Regions

    @property
    def thresholds(self) -> tuple[float, ...]:
        return self.regions.thresholds

    @property
    def misses(self) -> tuple[float, float]:
        return miss(self.densities[0], 0, self.regions), miss(self.densities[1], 1, self.regions)

    @property
    def risk(self) -> float:
        """The Bayes risk: the least expected cost of any rule."""
        return self.expected_cost(self.misses)

    def expected_cost(self, misses: Sequence[float]) -> float:
        return float(sum(c * prior * p for c, prior, p in zip(self.costs, self.priors, misses, strict=True)))

    def __repr__(self) -> str:
        return summary("Bayes decision rule", thresholds=self.thresholds, misses=self.misses, risk=self.risk)


def decide(densities: Sequence[Density], priors: Sequence[float], costs: Sequence[float] = (1, 1)) -> Decision:
    if not len(densities) == len(priors) == len(costs) == 2:
        raise InputError("A decision with costs is between two classes. Give exactly two.")
    shares = as_distribution(priors, "The priors")
    if not (shares.min() >= 1e-12 and min(costs) > 0 and max(costs) < math.inf):
        raise InputError("Both priors and both costs must be above 0 (a prior at least 1e-12). Correct them.")
    if any(right - left < NARROWEST * abs(left) for left, right in (density.bulk for density in densities)):
        raise InputError("A class is too narrow for its distance from 0. Subtract a constant from x.")
    ratio = float(costs[0] * shares[0] / (costs[1] * shares[1]))
    first, second = densities
    return Decision((first, second), shares, (costs[0], costs[1]), ratio, regions(first, second, ratio))


def miss(density: Density, k: int, rule: Regions) -> float:
    """The probability that a row of class `k` falls where the other class is decided."""
    return float(sum(density.mass(low, high) for low, high in rule.of(1 - k)))


def regions(first: Density, second: Density, ratio: float) -> Regions:
    """The decision can change only where the weighted densities cross, or where one's formula changes."""
    corners = sorted({*first.corners, *second.corners})
    pieces = pairwise([-math.inf, *corners, math.inf])
    cuts = sorted({*corners, *(x for piece in pieces for x in _crossings(first, second, ratio, *piece))})
    decided: list[tuple[float, int]] = []  # where each stretch starts, and its class
    indifferent = False
    for low, high in pairwise([-math.inf, *cuts, math.inf]):
        x = _inside(first, low, high)
        lead = _lead(x, first, second, ratio)
        if abs(lead) > EQUAL:
            decided.append((low, int(lead > 0)))
        elif not math.isnan(lead) or math.isfinite(high - low):
            indifferent = True
    changes = tuple(start for (_, before), (start, after) in pairwise(decided) if before != after)
    return Regions(changes, decided[0][1] if decided else 0, indifferent)


def _lead(x: float, first: Density, second: Density, ratio: float) -> float:
    """The log-likelihood ratio less the log of `ratio`. NaN where both densities are 0."""
    return float(second.log_pdf(x)) - float(first.log_pdf(x)) - math.log(ratio)


def _inside(density: Density, low: float, high: float) -> float:
    if math.isfinite(high - low):
        return (low + high) / 2
    left, right = density.bulk
    if math.isfinite(low):
        return low + max(right - left, abs(low - left))
    return high - max(right - left, abs(high - left)) if math.isfinite(high) else (left + right) / 2


def _crossings(first: Density, second: Density, ratio: float, low: float, high: float) -> list[float]:
    """The roots of L_1 exp(Q_1) = ratio L_0 exp(Q_0) strictly inside one piece."""
    at = _inside(first, low, high)
    if not math.isfinite(_lead(at, first, second, ratio)):
        return []
    left, right = min(first.bulk, second.bulk, key=lambda ends: ends[1] - ends[0])
    origin = (left + right) / 2  # in the narrower class, whose digits a large offset would cancel
    noise = EQUAL * (right - left)
    (line_0, exponent_0), (line_1, exponent_1) = first.piece(at, origin), second.piece(at, origin)
    exponent = (exponent_1 - exponent_0).trim()
    if line_0.degree() == line_1.degree() == 0:
        found = [origin + u for u in _roots(exponent + math.log(line_1.coef[0] / line_0.coef[0] / ratio))]
    elif not exponent.coef.any():
        found = [origin + u for u in _roots(line_1 - ratio * line_0)]
    else:
        # A line against an exponential has no closed form. Between its turning points the lead is monotone.
        slope = line_1.deriv() * line_0 - line_0.deriv() * line_1 + exponent.deriv() * line_0 * line_1
        # The ends are taken just inside: at a triangle's foot the lead turns within rounding of the end.
        start, end = low + max(noise, 4 * math.ulp(low)), high - max(noise, 4 * math.ulp(high))
        turns = [origin + u for u in _roots(slope) if start < origin + u < end]
        found = _sign_changes(first, second, ratio, [start, *turns, end], right - left) if start < end else []
    return [0.0 if abs(x) < noise else x for x in found if low + noise < x < high - noise]


def _roots(polynomial: Polynomial) -> list[float]:
    """Where a polynomial of degree at most 2 changes sign, by the quadratic formula in its stable form."""
    c, b, a = (float(value) for value in [*polynomial.coef, 0, 0][:3])
    if a == 0:
        return [-c / b] if b else []
    if (discriminant := b * b - 4 * a * c) <= 0:
        return []
    q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
    return sorted([q / a, c / q])


def _sign_changes(first: Density, second: Density, ratio: float, ends: list[float], width: float) -> list[float]:
    def bounded_lead(x: float) -> float:
        return math.atan(_lead(x, first, second, ratio))

    return [
        float(brentq(bounded_lead, low, high, xtol=1e-14 * width, maxiter=500))
        for low, high in pairwise(ends)
        if bounded_lead(low) * bounded_lead(high) < 0
    ]
