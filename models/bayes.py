"""Bayes rule for any number of hypotheses, and probabilities read from a table of counts.

The rule is worked in exact fractions, so that 1 - 0.9999 is 0.0001 and no product underflows to "impossible".
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.streams import stream
from workedml.models.summary import summary

Probability = float | Fraction
MOST_COUNTED = 1e13


@dataclass(frozen=True)
class Update:
    """One use of Bayes rule. Each tuple has one entry per hypothesis."""

    priors: tuple[float, ...]
    likelihoods: tuple[float, ...]
    joints: tuple[float, ...]
    evidence: float
    posteriors: tuple[float, ...] | None  # None if the evidence cannot occur

    def __repr__(self) -> str:
        return summary("Bayes rule", priors=self.priors, evidence=self.evidence, posteriors=self.posteriors)


def update(priors: Sequence[Probability], *observations: Sequence[Probability]) -> Update:
    """Each observation lists its likelihood under each hypothesis. They are independent given the hypothesis.

    The priors are scaled to add up to 1, so any weights will do.
    """
    prior = _scaled(priors)
    likelihood = _multiplied(observations, len(prior))
    joint = [p * chance for p, chance in zip(prior, likelihood, strict=True)]
    evidence = sum(joint)
    posterior = _floats(part / evidence for part in joint) if evidence else None
    return Update(_floats(prior), _floats(likelihood), _floats(joint), float(evidence), posterior)


@dataclass(frozen=True)
class DiagnosticTest:
    """The hypotheses are (ill, healthy)."""

    posterior: float  # P(ill | positive)
    positive: Update
    negative: Update

    def __repr__(self) -> str:
        return summary("Diagnostic test", posterior=self.posterior)


def diagnostic_test(prevalence: float, sensitivity: float, specificity: float) -> DiagnosticTest:
    positive, negative = (after_results(prevalence, sensitivity, specificity, [result])[0] for result in (True, False))
    if positive.posteriors is None:
        raise InputError("Nobody tests positive, so P(ill | positive) is undefined. Lower the specificity.")
    return DiagnosticTest(positive.posteriors[0], positive, negative)


def after_results(
    prevalence: float, sensitivity: float, specificity: float, results: Iterable[bool]
) -> tuple[Update, ...]:
    """One update per result (True is positive), each starting from the last. It ends at an impossible result."""
    ill = _exact(prevalence, "prevalence")
    hit = _exact(sensitivity, "sensitivity")
    false_alarm = 1 - _exact(specificity, "specificity")
    weights = [ill, 1 - ill]
    history = []
    for positive in results:
        likelihoods = [hit, false_alarm] if positive else [1 - hit, 1 - false_alarm]
        history.append(update(weights, likelihoods))
        if history[-1].posteriors is None:
            break
        weights = [weight * likelihood for weight, likelihood in zip(weights, likelihoods, strict=True)]
    return tuple(history)


def _scaled(priors: Sequence[Probability]) -> list[Fraction]:
    weights = [_exact(prior, "prior", most=math.inf) for prior in priors]
    if (total := sum(weights)) == 0:
        raise InputError("No hypothesis has a prior above 0. Raise one.")
    return [weight / total for weight in weights]


def _multiplied(observations: Sequence[Sequence[Probability]], hypotheses: int) -> list[Probability]:
    if any(len(observation) != hypotheses for observation in observations):
        raise InputError(f"There are {hypotheses} priors. Give as many likelihoods for each observation.")
    return [math.prod(_exact(seen[h], "likelihood") for seen in observations) for h in range(hypotheses)]


def _exact(value: Probability, what: str, most: float = 1) -> Fraction:
    if not (0 <= value <= most and value < math.inf):
        allowed = "from 0 to 1" if most == 1 else "of 0 or more"
        raise InputError(f"A {what} of {float(value):g} is not possible. Give a number {allowed}.")
    return value if isinstance(value, Fraction) else Fraction(repr(float(value)))


def _floats(values: Iterable[Probability]) -> tuple[float, ...]:
    return tuple(map(float, values))


@dataclass(frozen=True)
class Estimate:
    """P(A | B) from counts. Where B holds every cell, that is a joint or marginal probability."""

    both: float  # the count of A and B
    event: float  # of A
    given: float  # of B
    total: float

    def __repr__(self) -> str:
        return summary("Estimate from counts", both=self.both, given=self.given, probability=self.probability)

    @property
    def probability(self) -> float | None:
        """None if nobody is in B."""
        return self.both / self.given if self.given else None

    def standard_error(self, size: float) -> float:
        """About how far the estimate strays in a table of `size` people."""
        p = self.defined()
        return math.sqrt(p * (1 - p) / size) * math.sqrt(self.total) / math.sqrt(self.given)

    def defined(self) -> float:
        if self.probability is None:
            raise InputError("The condition has a count of 0, so this probability is undefined. Pick another.")
        return self.probability


def estimate(counts: ArrayLike, event: ArrayLike, given: ArrayLike = True) -> Estimate:
    """`event` and `given` are True on the cells of `counts` that they hold."""
    table = np.asarray(counts, dtype=float)
    if not ((table >= 0).all() and table.max(initial=0) <= MOST_COUNTED):
        raise InputError(f"Every count must be a number from 0 to {MOST_COUNTED:,.0f}. Correct the table.")
    a, b = (np.broadcast_to(np.asarray(cells, dtype=bool), table.shape) for cells in (event, given))
    return Estimate(math.fsum(table[a & b]), math.fsum(table[a]), math.fsum(table[b]), math.fsum(table.flat))


def resample(found: Estimate, size: int, repeats: int, seed: int = 0) -> Floats:
    """The estimate in `repeats` new tables of `size` people each, drawn in the proportions of the first.

    A new table with nobody in B has no estimate, so fewer than `repeats` may come back.
    """
    p = found.defined()
    rng = stream(seed, size)
    in_given = rng.binomial(size, found.given / found.total, repeats)
    in_given = in_given[in_given > 0]
    return np.asarray(rng.binomial(in_given, p) / in_given, dtype=float)
