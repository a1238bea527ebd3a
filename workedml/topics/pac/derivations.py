"""Why the bound holds, how large the class is, and why elimination finds a consistent monomial."""

from dataclasses import replace

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.topics.pac.experiments import learnable, stand_in
from workedml.topics.pac.result.bound import Bound, with_inequality
from workedml.topics.pac.result.elimination import run
from workedml.topics.pac.solution.bound import COST, counting, steps


def _check_bound(inputs: Inputs) -> tuple[Step, ...]:
    return _worked(with_inequality(inputs, "consistent"))


def _check_hoeffding(inputs: Inputs) -> tuple[Step, ...]:
    return _worked(with_inequality(inputs, "hoeffding"))


def _worked(found: Bound) -> tuple[Step, ...]:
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
        "$m$ examples are drawn independently from one distribution. A hypothesis's *true error*, "
        "or generalisation error, is the chance that "
        r"it is wrong on a new one; call it *bad* if that is above $\varepsilon$. The class $H$ has $|H|$ hypotheses, "
        r"and $\delta$ is a risk that you accept. "
        rf"**Claim:** if $m\,\varepsilon \ge {COST}$, the chance that a bad one in $H$ fits all $m$ "
        r"is at most $\delta$.",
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
                "By the union bound, the chance that any of several events happens is at most the sum of their "
                "chances. At most $|H|$ hypotheses are bad.",
                r"P(\text{some bad } h \text{ fits all}) \le |H|\, e^{-\varepsilon m}",
            ),
            Step(
                r"Ask for that to be at most $\delta$, and take logarithms. "
                "The least such $m$ is the sample complexity.",
                rf"m\,\varepsilon \ge {COST}",
            ),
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
            Step(
                "It reads each of the $n$ attributes of each of the $m$ rows once, so it is efficient too.",
                r"\text{running time} = O(mn)",
            ),
        ),
        _check_elimination,
    ),
    Derivation(
        "hoeffding",
        "What if no hypothesis fits every example?",
        r"A hypothesis $h$ has a true error $R(h)$, and a training error $\hat R(h)$ on $m$ independent examples. "
        r"**Claim:** if $2m\varepsilon^2 \ge \ln|H| + \ln\tfrac{2}{\delta}$, then with probability at least "
        r"$1 - \delta$ the two differ by at most $\varepsilon$ for every hypothesis in $H$.",
        (
            Step(
                r"For one fixed $h$, $\hat R(h)$ is the mean of $m$ independent 0s and 1s whose expectation is $R(h)$. "
                "Hoeffding's inequality bounds each side.",
                r"P\big(R(h) - \hat R(h) > \varepsilon\big) \le e^{-2m\varepsilon^2}",
            ),
            Step(
                "Take the union bound over both sides and all hypotheses. A one-sided bound has no 2.",
                r"P\big(\text{some } |R(h) - \hat R(h)| > \varepsilon\big) \le 2\,|H|\, e^{-2m\varepsilon^2}",
            ),
            Step(
                r"Ask for that to be at most $\delta$. $m$ now grows as $1/\varepsilon^2$, and not as $1/\varepsilon$.",
                r"m \ge \frac{\ln|H| + \ln\tfrac{2}{\delta}}{2\varepsilon^2}",
            ),
        ),
        _check_hoeffding,
    ),
)
