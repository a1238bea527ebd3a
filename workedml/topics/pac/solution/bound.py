"""The bound as steps, for whichever of m, epsilon and delta is unknown."""

import math
from collections.abc import Iterator
from dataclasses import replace

from workedml.core import text
from workedml.core.steps import Question, Slip, Step, other_bases
from workedml.core.text import decimal
from workedml.models import pac
from workedml.topics.pac.result.bound import Bound, Monomials

COST = r"\ln|H| + \ln\tfrac{1}{\delta}"


def question(found: Bound) -> str:
    m = f"m = {found.examples}"
    epsilon = rf"\varepsilon = {decimal(found.epsilon)}"
    delta = rf"\delta = {decimal(found.delta)}"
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


def counting(monomials: Monomials) -> Step:
    n = monomials.attributes
    base = 3 if monomials.negations else 2
    choices = "required, forbidden or left out" if monomials.negations else "required or left out"
    other_class = Slip(
        "negations left out" if monomials.negations else "negations counted",
        pac.count_monomials(n, not monomials.negations),
        f"An attribute is {choices}.",
    )
    asked = Question(
        "The number of hypotheses, $|H|$",
        hint="How many choices does a monomial have for one attribute?",
        whole=True,
        slips=(other_class, Slip("choices added", base * n, "Independent choices multiply.")),
    )
    return Step(
        f"Each attribute is {choices}, whatever is done with the others.",
        f"|H| = {base}^n",
        f"{base}^{{{n}}}",
        float(monomials.size),
        key="size",
        question=asked if monomials.size < 1e12 else None,
    )


def steps(found: Bound, promise: str) -> tuple[Step, ...]:
    counted = [counting(found.monomials)] if found.monomials else []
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
        Step(promise),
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
    if found.delta >= 1:
        yield Step(r"With $\delta \ge 1$ no confidence remains.", r"\max(1 - \delta,\ 0)", value=found.confidence)
    else:
        yield Step(
            "The confidence is what remains.",
            r"1 - \delta",
            f"1 - {decimal(found.delta)}",
            found.confidence,
            key="confidence",
            question=Question(
                r"The confidence $1 - \delta$",
                hint="The learner either fails or succeeds.",
                slips=(Slip("δ for confidence", found.delta, "That is the chance of failure."),),
                follow=lambda answers: 1 - answers["delta"],
            ),
        )
