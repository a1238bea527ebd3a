"""Runs of elimination in a made-up world, held against the page's own bound."""

from dataclasses import dataclass

import numpy as np

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.models import pac, pac_trials
from workedml.models.pac_trials import World
from workedml.topics.pac.result.bound import Bound, Monomials, solved_bound, with_negations
from workedml.topics.pac.settings import NEEDED, ONES

TRIALS = 1_000
CURVE_TRIALS = 4_000


@dataclass(frozen=True)
class Slack:
    """The chance of failure at each sample size."""

    sizes: list[int]
    promised: list[float]
    seen: list[float]
    enough: int | None  # the first size at which no more than the share δ failed


def learnable(inputs: Inputs) -> Monomials:
    """The page's class. For one that is only a size, the largest class of monomials that its bound covers."""
    found = solved_bound(inputs)
    if found.monomials:
        return found.monomials
    negations = with_negations(inputs)
    classes = (Monomials(attributes, negations) for attributes in range(pac.MOST_ATTRIBUTES, -1, -1))
    return next(monomials for monomials in classes if monomials.size <= found.hypotheses)


def stand_in(inputs: Inputs) -> str:
    """Empty unless `learnable` is not the page's own class."""
    if solved_bound(inputs).monomials:
        return ""
    return (
        "Your class is given only by its size, so the monomials on "
        f"{text.plural(learnable(inputs).attributes, 'attribute')} stand in for it. There are no more of those, "
        "so the same bound covers them."
    )


@derived
def world(inputs: Inputs) -> World:
    monomials = learnable(inputs)
    return World(monomials.attributes, min(inputs[NEEDED], monomials.attributes), inputs[ONES], monomials.negations)


def about_the_world(inputs: Inputs) -> str:
    made_up = world(inputs)
    return (
        f"The examples are made up: the target needs {made_up.needed} of {text.plural(made_up.attributes, 'bit')}, "
        f"and each bit is 1 with probability {made_up.ones:g}. {stand_in(inputs)}"
    )


@derived
def failed_runs(inputs: Inputs) -> dict[str, tuple[int, int]]:
    """For half the bound's sample size, for that size and for twice it: the size, and the failures in TRIALS runs."""
    m = solved_bound(inputs).examples
    sizes = {"m/2": max(m // 2, 1), "m": m, "2m": 2 * m}
    return {name: (size, _failures(inputs, size, TRIALS)) for name, size in sizes.items()}


def against_the_promise(found: Bound, failed: int) -> str:
    if found.vacuous:
        return found.promise
    if failed > found.delta * TRIALS:
        return f"{found.promise} These runs were unlucky: in the long run no more than the share δ fail."
    return f"{found.promise} That holds for every distribution. Here the share of failed runs is indeed at most δ."


@derived
def slack(inputs: Inputs) -> Slack:
    found = solved_bound(inputs)
    sizes = sample_sizes(found, 50)
    promised = [min(pac.failure_bound(found.hypotheses, m, min(found.epsilon, 1), found.inequality), 1) for m in sizes]
    seen = [_failures(inputs, m, CURVE_TRIALS) / CURVE_TRIALS for m in sizes]
    enough = next((m for m, rate in zip(sizes, seen, strict=True) if rate <= found.delta), None)
    return Slack(sizes, promised, seen, enough)


def about_enough(found: Bound, tried: Slack) -> tuple[str, str]:
    """How many examples were enough, and a sentence on it."""
    if found.vacuous:
        return "any", found.promise
    asks = f"The bound asks for {found.examples:,}, since it must hold for every distribution."
    if tried.enough is None:
        return f"over {tried.sizes[-1]:,}", f"At every size tried, the share of failed runs is above δ. {asks}"
    first = "That is the first size tried at which the share of failed runs is at most δ."
    return f"about {tried.enough:,}", f"{first} {asks}"


def sample_sizes(found: Bound, count: int) -> list[int]:
    """Up to `count` sizes from 1 to 2m."""
    return sorted(set(np.linspace(1, 2 * found.examples, count).round().astype(int).tolist()))


def _failures(inputs: Inputs, examples: int, trials: int) -> int:
    errors = pac_trials.simulate(world(inputs), examples, trials, inputs[common.SEED])
    return pac_trials.failures(errors, solved_bound(inputs).epsilon)
