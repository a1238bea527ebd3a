"""Why the bound holds, how large the class is, and why elimination finds a consistent monomial."""

from dataclasses import replace

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.topics.pac.experiments import learnable, stand_in
from workedml.topics.pac.result.bound import solved_bound
from workedml.topics.pac.result.elimination import run
from workedml.topics.pac.solution.bound import COST, counting, steps


def _check_bound(inputs: Inputs) -> tuple[Step, ...]:
    found = solved_bound(inputs)
    return tuple(replace(step, heading="") for step in steps(found, found.promise))


def _check_counting(inputs: Inputs) -> tuple[Step, ...]:
    counted = counting(learnable(inputs))
    return (replace(counted, sentence=f"{stand_in(inputs)} {counted.sentence}".strip()),)


def _check_elimination(inputs: Inputs) -> tuple[Step, ...]:
    whole_run = run(inputs)
    left = text.name(whole_run.spell(whole_run.model.monomial))
    return (Step(f"After all {len(whole_run):,} rows, elimination leaves {left}. {whole_run.verdict}"),)


DERIVATIONS = (
    Derivation(
        "bound",
        "Where does the bound come from?",
        "$m$ examples are drawn independently from one distribution. A hypothesis's *true error* is the chance that "
        r"it is wrong on a new one; call it *bad* if that is above $\varepsilon$. The class $H$ has $|H|$ hypotheses, "
        r"and $\delta$ is a risk that you accept. "
        rf"**Claim:** if $m\,\varepsilon \ge {COST}$, the chance that a bad one fits all $m$ is at most $\delta$.",
        (
            Step(
                r"Fix one bad hypothesis $h$. It fits each example with probability below $1 - \varepsilon$, and "
                "the examples are independent.",
                r"P(h \text{ fits all}) \le (1 - \varepsilon)^m",
            ),
            Step(
                r"The line $1 - \varepsilon$ is a tangent to the convex curve $e^{-\varepsilon}$, so it lies below it.",
                r"(1 - \varepsilon)^m \le e^{-\varepsilon m}",
            ),
            Step(
                "The chance that any of several things happens is at most the sum of their chances. At most $|H|$ "
                "hypotheses are bad.",
                r"P(\text{some bad } h \text{ fits all}) \le |H|\, e^{-\varepsilon m}",
            ),
            Step(r"Ask for that to be at most $\delta$, and take logarithms.", rf"m\,\varepsilon \ge {COST}"),
        ),
        _check_bound,
    ),
    Derivation(
        "counting",
        "How many monomials are there?",
        r"A *monomial* on $n$ true-or-false attributes is an *and* of some of them, such as $x_2 \wedge x_6$. "
        "**Claim:** there are $2^n$, or $3^n$ if attributes may be negated.",
        (
            Step("Each attribute is required or left out, and the $n$ choices multiply.", "|H| = 2^n"),
            Step(
                "With negations there is a third choice: forbidden. Some courses add 1 for the rule that is never "
                "true, which hardly moves the logarithm.",
                "|H| = 3^n",
            ),
            Step(
                "The bound needs only the logarithm, so the examples grow in step with $n$. Allowing all $2^{2^n}$ "
                r"rules on $n$ attributes would put $2^n \ln 2$ in its place.",
                r"\ln 2^n = n \ln 2",
            ),
        ),
        _check_counting,
    ),
    Derivation(
        "elimination",
        "Why may elimination ignore the negative rows?",
        "A *literal* is an attribute or, where allowed, its negation. Elimination keeps the literals that are true in "
        "every positive row; call their *and* $h$. **Claim:** if any monomial $c$ fits all the rows, so does $h$.",
        (
            Step("$h$ accepts every positive row, since all its literals are true there."),
            Step("$c$ accepts every positive row too, so none of its literals is ever struck out: $h$ has them all."),
            Step(
                "More literals accept fewer rows. So $h$ rejects whatever $c$ rejects, and that is every negative row."
            ),
            Step("It follows that if $h$ accepts a negative row, no monomial fits."),
        ),
        _check_elimination,
    ),
)
