"""Odds and probability: two ways to state one belief. Exact fractions keep 1 - p right when p is near 1."""

import math
from dataclasses import dataclass
from fractions import Fraction

from workedml.errors import InputError
from workedml.models.summary import summary


@dataclass(frozen=True)
class Belief:
    exact_odds: Fraction  # in favour

    def __repr__(self) -> str:
        return summary("Belief", probability=self.probability, odds=self.odds, log_odds=self.log_odds)

    @property
    def odds(self) -> float:
        return float(self.exact_odds)

    @property
    def log_odds(self) -> float:
        return math.log(self.exact_odds)

    @property
    def probability(self) -> float:
        return float(self.exact_odds / (1 + self.exact_odds))

    @property
    def complement(self) -> float:
        return float(1 / (1 + self.exact_odds))

    def updated(self, likelihood_ratio: float) -> "Belief":
        """Bayes' theorem in odds form."""
        return Belief(self.exact_odds * _positive(likelihood_ratio))


def from_probability(probability: float) -> Belief:
    if not 0 < probability < 1:
        raise InputError("Odds need a probability above 0 and below 1. Give one in between.")
    p = _positive(probability)
    return Belief(p / (1 - p))


def from_odds(in_favour: float, against: float = 1) -> Belief:
    return Belief(_positive(in_favour) / _positive(against))


def _positive(value: float) -> Fraction:
    if not 0 < value < math.inf:
        raise InputError(f"Odds and likelihood ratios are above 0, and {value:g} is not. Correct it.")
    return Fraction(repr(float(value)))
