"""A probability as odds, odds as a probability, and what evidence does to them."""

import re
from dataclasses import dataclass

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.data.number import read_named
from workedml.errors import InputError
from workedml.models import odds
from workedml.models.odds import Belief
from workedml.topics.bayes.result.diagnosis import chance
from workedml.topics.bayes.settings import ODDS, PROBABILITY, RATIO, STATED

EXTREME = 1e12


@dataclass(frozen=True, eq=False)
class Odds(Result):
    stated: str  # "probability", "for" or "against"
    sides: tuple[float, float]  # the weights for and against, as they were given
    ratio: float  # the likelihood ratio; 1 if there is no evidence
    before: Belief
    after: Belief

    @property
    def headline(self) -> Headline:
        before, after = self.before, self.after
        sentence = f"A probability of {_chance(before)} is odds of {text.short(before.odds)} to 1 in favour."
        if self.ratio != 1:
            sentence += f" The evidence multiplies the odds by {text.short(self.ratio)}, to {text.short(after.odds)}."
            return Headline("Posterior probability", after.probability, _chance(after), sentence)
        if self.stated == "probability":
            return Headline("Odds in favour", before.odds, text.short(before.odds), sentence)
        return Headline("Probability", before.probability, _chance(before), sentence)


def _chance(belief: Belief) -> str:
    """Finite odds are never a certainty, even where the float is 1."""
    return chance(min(belief.probability, 1 - 1 / EXTREME))


@derived
def converted(inputs: Inputs) -> Odds:
    stated = inputs[STATED]
    if stated == "probability":
        before = odds.from_probability(inputs[PROBABILITY])
        sides = (before.probability, before.complement)
    else:
        first, second = read_odds(inputs[ODDS])
        sides = (first, second) if stated == "for" else (second, first)
        before = odds.from_odds(*sides)
    return Odds(stated, sides, inputs[RATIO], before, before.updated(inputs[RATIO]))


def read_odds(typed: str) -> tuple[float, float]:
    """3 to 2, 3:2, or one number, which is to 1."""
    sides = [read_named(side.strip(), ODDS.label) for side in re.split(":|to", typed.lower(), maxsplit=1)]
    if not all(1 / EXTREME <= side <= EXTREME for side in sides):
        raise InputError("Each side of the odds must be from 10^-12 to 10^12. Type odds such as “3 to 2”.")
    return sides[0], sides[1] if len(sides) > 1 else 1.0
