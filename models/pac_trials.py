"""How often elimination really fails, in a made-up world where its true error is known exactly."""

import math
from dataclasses import dataclass

import numpy as np

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints

NEVER = 1e-15  # a chance that no run will meet


@dataclass(frozen=True)
class World:
    """Each bit is 1 with probability `ones`, independently. A row is positive if its first `needed` bits are 1."""

    attributes: int
    needed: int
    ones: float
    negations: bool = False

    def __post_init__(self) -> None:
        if not (0 <= self.needed <= self.attributes and 0 <= self.ones <= 1):
            raise InputError("The target can use no more attributes than there are, and `ones` is a probability.")


def simulate(world: World, examples: int, trials: int, seed: int = 0) -> Floats:
    """The exact true error of elimination in each of `trials` independent runs on fresh examples.

    A run depends only on how many examples are positive and on which spare attributes are constant over
    those. So these are drawn in place of the rows, and a million examples cost no more than a thousand.
    """
    rng = np.random.default_rng([seed, examples])
    p = world.ones
    positive = p**world.needed
    plenty = _plenty(p)
    positives = _binomial(rng.random(trials), examples, positive, most=plenty)

    unsettled = positives < plenty
    k = positives[unsettled]
    chances = rng.random((world.attributes - world.needed, len(k)))  # one for each spare attribute in each run
    always_one = (chances < p**k).sum(axis=0)
    accepted = p**always_one  # the share of the positive rows that the result accepts
    if world.negations:
        always_zero = (1 - chances <= (1 - p) ** k).sum(axis=0)
        accepted *= (1 - p) ** always_zero
        if world.attributes:
            accepted[k == 0] = 0  # each attribute is still both required and forbidden
    errors = np.zeros(trials)
    errors[unsettled] = positive * (1 - accepted)
    return errors


def failures(errors: Floats, epsilon: float) -> int:
    """How many errors are above epsilon by more than rounding."""
    return int((errors > epsilon * (1 + 1e-12)).sum())


def _plenty(ones: float) -> int:
    """After this many positive examples, every spare attribute that can vary has done so."""
    commoner = max(ones, 1 - ones)
    return math.ceil(math.log(NEVER) / math.log(commoner)) if commoner < 1 else 1


def _binomial(uniform: Floats, n: int, p: float, most: int) -> Ints:
    """Successes in `n` tries, counted up to `most`.

    By inverse transform, since what NumPy's own `binomial` draws from a seed may change with its version.
    """
    if p in (0, 1):
        return np.full(len(uniform), min(round(n * p), most))
    k = np.arange(1, min(n, most))
    log_ratios = np.log((n - k + 1) / k) + math.log(p) - math.log1p(-p)  # of P(k) to P(k - 1)
    log_chances = n * math.log1p(-p) + np.cumsum(np.append(0, log_ratios))
    return np.searchsorted(np.exp(log_chances).cumsum(), uniform, side="right")
