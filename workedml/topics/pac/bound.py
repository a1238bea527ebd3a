"""The bound on the current inputs, solved for whichever of m, epsilon and delta is unknown."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Question, Slip, Step, other_bases
from workedml.core.text import decimal
from workedml.models import pac
from workedml.models.arrays import Floats
from workedml.topics.pac.settings import (
    ATTRIBUTES,
    CLASS,
    DELTA,
    EPSILON,
    EXAMPLES,
    NEEDED,
    ONES,
    PROBLEM,
    SIZE,
    UNKNOWN,
)

TRIALS = 1_000
COST = r"\ln|H| + \ln\tfrac{1}{\delta}"


@dataclass(frozen=True)
class Bound:
    unknown: str
    attributes: int | None  # None where the size of the class is given outright
    negations: bool
    hypotheses: float
    examples: int
    epsilon: float
    delta: float

    @property
    def vacuous(self) -> bool:
        return self.epsilon >= 1 or self.delta >= 1

    @property
    def promise(self) -> str:
        if self.vacuous:
            what = "error" if self.epsilon >= 1 else "probability"
            return f"No {what} is ever above 1, so the bound promises nothing here."
        return (
            f"With probability at least {_confidence(self.delta)}, every hypothesis that fits "
            f"{text.plural(self.examples, 'random example')} has a true error of at most {text.short(self.epsilon, 3)}."
        )

    @property
    def headline(self) -> tuple[str, str]:
        if self.unknown == "examples":
            return "Examples that are enough", f"{self.examples:,}"
        if self.unknown == "error":
            return "Error bound", text.short(self.epsilon, 3)
        return "Confidence", _confidence(self.delta) if self.delta < 1 else "none"


def _confidence(delta: float) -> str:
    """Rounded down, since it is a promise."""
    places = min(max(1, math.ceil(-math.log10(delta or 1e-300))), 6)
    share = min(math.floor(round((1 - delta) * 10 ** (places + 2), 6)), 10 ** (places + 2) - 1)
    return f"{share / 10**places:.10g}%"


def bound(inputs: Inputs) -> Bound:
    problem, unknown, negations = inputs[PROBLEM], inputs[UNKNOWN], inputs[CLASS] == "negations"
    m, epsilon, delta = inputs[EXAMPLES], inputs[EPSILON], inputs[DELTA]
    n = inputs[ATTRIBUTES] if problem == "monomials" else None
    if problem == "table":
        m, n = inputs.examples().X.shape
    size = inputs[SIZE] if n is None else pac.count_monomials(n, negations)
    if unknown == "examples":
        m = pac.sample_size(size, epsilon, delta)
    elif unknown == "error":
        epsilon = pac.error_bound(size, m, delta)
    else:
        delta = pac.failure_bound(size, m, epsilon)
    return Bound(unknown, n, negations, size, m, epsilon, delta)


def of_monomials(inputs: Inputs) -> Bound:
    """The bound for a class that can be counted and learned, even if the page's is only a size."""
    return bound(inputs.changed({PROBLEM.name: "monomials"}) if inputs[PROBLEM] == "finite" else inputs)


def world(inputs: Inputs, found: Bound) -> pac.World:
    n = found.attributes or 0
    return pac.World(n, min(inputs[NEEDED], n), inputs[ONES], found.negations)


def failed_runs(inputs: Inputs, found: Bound, examples: int, trials: int = TRIALS) -> int:
    errors = pac.simulate(world(inputs, found), examples, trials, inputs[common.SEED])
    return pac.failures(errors, found.epsilon)


def around(found: Bound) -> dict[str, int]:
    """The sample sizes that are tried."""
    return {"m/2": max(found.examples // 2, 1), "m": found.examples, "2m": 2 * found.examples}


def sample_sizes(found: Bound, count: int) -> list[int]:
    """Up to `count` sizes from 1 to 2m."""
    return sorted(set(np.linspace(1, 2 * found.examples, count).round().astype(int).tolist()))


def curve(found: Bound) -> tuple[list[int], Floats]:
    """Against the number of examples: delta if that is the unknown, and otherwise epsilon."""
    sizes, size = sample_sizes(found, 200), found.hypotheses
    if found.unknown == "confidence":
        return sizes, np.array([pac.failure_bound(size, m, found.epsilon) for m in sizes])
    return sizes, np.array([pac.error_bound(size, m, found.delta) for m in sizes])


def question(found: Bound) -> str:
    m, epsilon, delta = (
        f"m = {found.examples}",
        rf"\varepsilon = {decimal(found.epsilon)}",
        rf"\delta = {decimal(found.delta)}",
    )
    asked = {
        "examples": f"Find the least $m$ that is enough for ${epsilon}$ and ${delta}$.",
        "error": rf"Find $\varepsilon$ for ${m}$ and ${delta}$.",
        "confidence": rf"Find the confidence $1 - \delta$ for ${m}$ and ${epsilon}$.",
    }
    return (
        r"With probability at least $1 - \delta$, every hypothesis in a class $H$ that is consistent with $m$ random "
        rf"examples has true error at most $\varepsilon$, provided that $m\,\varepsilon \ge {COST}$. "
        + asked[found.unknown]
    )


def counting(found: Bound) -> Step:
    n, base = found.attributes or 0, 3 if found.negations else 2
    choices = "required, forbidden or left out" if found.negations else "required or left out"
    other = pac.count_monomials(n, not found.negations)
    return Step(
        f"Each attribute is {choices}, whatever is done with the others.",
        f"|H| = {base}^n",
        f"{base}^{{{n}}}",
        float(found.hypotheses),
        key="size",
        question=Question(
            "The number of hypotheses, $|H|$",
            hint="How many choices does a monomial have for one attribute?",
            whole=True,
            slips=(
                Slip(
                    "negations left out" if found.negations else "negations counted",
                    other,
                    f"An attribute is {choices}.",
                ),
                Slip("choices added", base * n, "Independent choices multiply."),
            ),
        )
        if found.hypotheses < 1e12
        else None,
    )


def steps(found: Bound) -> tuple[Step, ...]:
    counted = [] if found.attributes is None else [counting(found)]
    solve = {"examples": _for_examples, "error": _for_error, "confidence": _for_confidence}[found.unknown]
    log_size = math.log(found.hypotheses)
    work = [
        *counted,
        Step(
            "The size of the class enters only through its natural logarithm.",
            r"\ln|H|",
            rf"\ln\left({decimal(found.hypotheses)}\right)",
            log_size,
            key="log_size",
            question=Question(
                r"$\ln|H|$",
                hint="The natural logarithm has base $e$.",
                slips=other_bases(log_size),
                follow=lambda answers: math.log(answers.get("size", found.hypotheses)),
            ),
        ),
        *solve(found, log_size),
        Step(found.promise),
    ]
    return (replace(work[0], heading="The bound"), *work[1:])


def _cost(found: Bound, log_size: float) -> Step:
    cost = pac.log_cost(found.hypotheses, found.delta)
    return Step(
        r"Add the price of confidence. This is what $m\,\varepsilon$ must reach.",
        COST,
        rf"{decimal(log_size)} + \ln {text.number(1 / found.delta)}",
        cost,
        key="cost",
        question=Question(
            f"${COST}$",
            hint=r"$\delta$ is below 1, so $\ln\tfrac{1}{\delta}$ is positive.",
            slips=(
                *other_bases(cost),
                Slip("δ not inverted", log_size + math.log(found.delta), r"Take the logarithm of $1/\delta$."),
                Slip("confidence for δ", log_size - math.log1p(-found.delta), r"$\delta$ is the chance of failure."),
            ),
            follow=lambda answers: answers["log_size"] - math.log(found.delta),
        ),
    )


def _for_examples(found: Bound, log_size: float) -> Iterator[Step]:
    cost = _cost(found, log_size)
    yield cost
    exact = pac.unrounded_sample_size(found.hypotheses, found.epsilon, found.delta)
    yield Step(
        r"Divide by $\varepsilon$, and round up, since examples come whole.",
        rf"m = \left\lceil \frac{{{COST}}}{{\varepsilon}} \right\rceil",
        rf"\left\lceil \frac{{{decimal(float(cost.value or 0))}}}{{{decimal(found.epsilon)}}} \right\rceil "
        rf"= \lceil {decimal(exact)} \rceil",
        found.examples,
        key="examples",
        question=Question(
            "The number of examples $m$",
            hint=r"Find the least whole $m$ for which $m\,\varepsilon$ is large enough.",
            whole=True,
            slips=(
                Slip("rounded down", found.examples - 1, "One example fewer falls just short. Round up."),
                *(replace(slip, value=math.ceil(float(slip.value))) for slip in other_bases(exact)),
            ),
            follow=lambda answers: math.ceil(answers["cost"] / found.epsilon),
        ),
    )


def _for_error(found: Bound, log_size: float) -> Iterator[Step]:
    cost = _cost(found, log_size)
    yield cost
    yield Step(
        "Divide by the number of examples.",
        rf"\varepsilon = \frac{{{COST}}}{{m}}",
        rf"\frac{{{decimal(float(cost.value or 0))}}}{{{found.examples}}}",
        found.epsilon,
        key="error",
        question=Question(
            r"The error bound $\varepsilon$",
            hint="Every example counts, positive or negative.",
            slips=other_bases(found.epsilon),
            follow=lambda answers: answers["cost"] / found.examples,
        ),
    )


def _for_confidence(found: Bound, log_size: float) -> Iterator[Step]:
    yield Step(
        r"Solve for $\delta$." + (" It is too small to tell from 0." if found.delta == 0 else ""),
        r"\delta = e^{\ln|H| - m\,\varepsilon}",
        rf"e^{{{decimal(log_size)} - {found.examples} \cdot {decimal(found.epsilon)}}}",
        found.delta,
        key="delta",
        question=Question(
            r"The bound $\delta$ on the chance of failure",
            hint=r"Move $\ln|H|$ to the other side, and undo the logarithm.",
            slips=(Slip("class size left out", found.delta / found.hypotheses, "That is for one hypothesis alone."),),
            follow=lambda answers: math.exp(min(answers["log_size"] - found.examples * found.epsilon, 700)),
        ),
    )
    if found.delta < 1:
        yield Step(
            "The confidence is what remains.",
            r"1 - \delta",
            f"1 - {decimal(found.delta)}",
            1 - found.delta,
            key="confidence",
            question=Question(
                r"The confidence $1 - \delta$",
                hint="The learner either fails or succeeds.",
                slips=(Slip("δ for confidence", found.delta, "That is the chance of failure."),),
                follow=lambda answers: 1 - answers["delta"],
            ),
        )
