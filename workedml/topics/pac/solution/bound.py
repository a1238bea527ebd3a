"""The bound as steps, for whichever of m, epsilon and delta is unknown."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from workedml.core import text
from workedml.core.steps import Focus, Question, Slip, Step, other_bases
from workedml.core.text import decimal
from workedml.models import pac
from workedml.topics.pac.result.bound import Bound, Monomials


@dataclass(frozen=True)
class Form:
    """How one of the bounds is written."""

    claim: str  # Markdown
    cost: str  # LaTeX, like the rest
    decay: str
    epsilon: str  # solved for, with {0} for the cost and {1} for m


COST = r"\ln|H| + \ln\tfrac{1}{\delta}"
_ROOT = r"\sqrt{{\frac{{{0}}}{{2 \cdot {1}}}}}"
FORMS = {
    "consistent": Form(
        r"that is consistent with $m$ random examples has a true (generalisation) error of at most $\varepsilon$",
        COST,
        r"\varepsilon",
        r"\frac{{{0}}}{{{1}}}",
    ),
    "hoeffding": Form(
        r"has a true (generalisation) error within $\varepsilon$ of its training error on $m$ random examples",
        r"\ln|H| + \ln\tfrac{2}{\delta}",
        r"2\varepsilon^2",
        _ROOT,
    ),
    "one_sided": Form(
        r"has a true (generalisation) error at most $\varepsilon$ above its training error on $m$ random examples",
        COST,
        r"2\varepsilon^2",
        _ROOT,
    ),
}
ON_THE_CURVE = Focus(figure="bound", settings={})


def question(found: Bound) -> str:
    m = f"m = {found.examples}"
    epsilon = rf"\varepsilon = {decimal(found.epsilon)}"
    delta = rf"\delta = {decimal(found.delta)}"
    asked = {
        "examples": f"Find the sample complexity: the least $m$ that is enough for ${epsilon}$ and ${delta}$.",
        "error": rf"Find $\varepsilon$ for ${m}$ and ${delta}$.",
        "confidence": rf"Find the confidence $1 - \delta$ for ${m}$ and ${epsilon}$.",
    }
    form = FORMS[found.inequality]
    return (
        rf"With probability at least $1 - \delta$, every hypothesis in $H$ {form.claim}, "
        rf"provided that $m \cdot {form.decay} \ge {form.cost}$. {asked[found.unknown]}"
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
        key="size",
        rule=lambda answers: float(monomials.size),
        focus=Focus(parts=("size",), figure="terms", settings={}),
        question=asked if monomials.size < 1e12 else None,
    )


def steps(found: Bound, promise: str) -> tuple[Step, ...]:
    counted = [counting(found.monomials)] if found.monomials else []
    solve = {"examples": _for_examples, "error": _for_error, "confidence": _for_confidence}[found.unknown]
    work = [*counted, _log_size(found), *solve(found), Step(promise, focus=ON_THE_CURVE)]
    return (replace(work[0], heading="The bound"), *work[1:])


def _log_size(found: Bound) -> Step:
    return Step(
        "The size of the class enters only through its natural logarithm.",
        r"\ln|H|",
        rf"\ln\left({decimal(found.hypotheses)}\right)",
        key="log_size",
        rule=lambda answers: math.log(answers["size"] if found.monomials else found.hypotheses),
        focus=Focus(parts=("size",), figure="terms", settings={}),
        question=Question(
            r"$\ln|H|$", hint="The natural logarithm has base $e$.", slips=other_bases(math.log(found.hypotheses))
        ),
    )


def _cost(found: Bound) -> Step:
    form, sides, log_size = FORMS[found.inequality], pac.sides(found.inequality), math.log(found.hypotheses)
    slips = [
        *other_bases(_cost_of(found)),
        Slip("δ not inverted", log_size + math.log(found.delta / sides), rf"Take the logarithm of ${sides}/\delta$."),
        Slip("confidence for δ", log_size + math.log(sides / (1 - found.delta)), r"$\delta$ is the chance of failure."),
    ]
    if sides == 2:
        slips.append(Slip("one side for two", _cost_of(found) - math.log(2), r"A two-sided bound has $2/\delta$."))
    return Step(
        rf"Add the term for the failure probability $\delta$. The sum is what $m \cdot {form.decay}$ must reach.",
        form.cost,
        rf"{decimal(log_size)} + \ln {text.number(sides / found.delta)}",
        key="cost",
        rule=lambda answers: answers["log_size"] + math.log(sides) - math.log(found.delta),
        focus=Focus(parts=("confidence", "sum")),
        question=Question(f"${form.cost}$", hint=r"$\delta$ is below 1, so its term is positive.", slips=tuple(slips)),
    )


def _cost_of(found: Bound) -> float:
    return pac.log_cost(found.hypotheses, found.delta, found.inequality)


def _decay_with_numbers(found: Bound) -> str:
    return decimal(found.epsilon) if found.inequality == "consistent" else rf"2 \cdot {text.squared(found.epsilon)}"


def _for_examples(found: Bound) -> Iterator[Step]:
    yield _cost(found)
    form, decay = FORMS[found.inequality], pac.decay(found.epsilon, found.inequality)
    exact = _cost_of(found) / decay
    slips = [
        Slip("rounded down", found.examples - 1, "One example fewer falls just short. Round up."),
        *(replace(slip, value=math.ceil(float(slip.value))) for slip in other_bases(exact)),
    ]
    if found.inequality != "consistent":
        slips.append(Slip("ε not squared", math.ceil(exact * found.epsilon), r"Divide by $2\varepsilon^2$."))
    yield Step(
        f"Divide by ${form.decay}$, and round up to a whole number of examples.",
        rf"m = \left\lceil \frac{{{form.cost}}}{{{form.decay}}} \right\rceil",
        rf"\left\lceil \frac{{{decimal(_cost_of(found))}}}{{{_decay_with_numbers(found)}}} \right\rceil "
        rf"= \lceil {decimal(exact)} \rceil",
        key="examples",
        rule=lambda answers: math.ceil(answers["cost"] / decay),
        focus=ON_THE_CURVE,
        question=Question(
            "The number of examples $m$",
            hint=rf"Find the least whole $m$ for which $m \cdot {form.decay}$ is large enough.",
            whole=True,
            slips=tuple(slips),
        ),
    )


def _for_error(found: Bound) -> Iterator[Step]:
    yield _cost(found)
    form, cost = FORMS[found.inequality], _cost_of(found)

    def epsilon(of_cost: float) -> float:
        return pac.epsilon_of(of_cost / found.examples, found.inequality)

    yield Step(
        r"Solve for $\varepsilon$.",
        r"\varepsilon = " + form.epsilon.format(form.cost, "m"),
        form.epsilon.format(decimal(cost), found.examples),
        key="error",
        rule=lambda answers: epsilon(answers["cost"]),
        focus=ON_THE_CURVE,
        question=Question(
            r"The error bound $\varepsilon$",
            hint="Every example counts, positive or negative.",
            slips=tuple(replace(slip, value=epsilon(float(slip.value))) for slip in other_bases(cost)),
        ),
    )


def _for_confidence(found: Bound) -> Iterator[Step]:
    form, sides = FORMS[found.inequality], pac.sides(found.inequality)
    shrinks, twice = found.examples * pac.decay(found.epsilon, found.inequality), r"2\, " if sides == 2 else ""
    yield Step(
        r"Solve for $\delta$." + (" It is too small to tell from 0." if found.delta == 0 else ""),
        rf"\delta = {twice}e^{{\ln|H| - m \cdot {form.decay}}}",
        rf"{twice}e^{{{decimal(math.log(found.hypotheses))} - {found.examples} \cdot {_decay_with_numbers(found)}}}",
        key="delta",
        rule=lambda answers: sides * math.exp(min(answers["log_size"] - shrinks, 700)),
        focus=ON_THE_CURVE,
        question=Question(
            r"The bound $\delta$ on the chance of failure",
            hint=r"Move $\ln|H|$ to the other side, and undo the logarithm.",
            slips=(Slip("class size left out", found.delta / found.hypotheses, "That is for one hypothesis alone."),),
        ),
    )
    if found.delta >= 1:
        yield Step(r"With $\delta \ge 1$ no confidence remains.", r"\max(1 - \delta,\ 0)", value=found.confidence)
    else:
        yield Step(
            "The confidence is the chance of not failing.",
            r"1 - \delta",
            f"1 - {decimal(found.delta)}",
            key="confidence",
            rule=lambda answers: 1 - answers["delta"],
            focus=ON_THE_CURVE,
            question=Question(
                r"The confidence $1 - \delta$",
                hint="The learner either fails or succeeds.",
                slips=(Slip("δ for confidence", found.delta, "That is the chance of failure."),),
            ),
        )
