"""Why Bayes rule holds, and what it says about rare causes, repeated evidence and estimates."""

import math

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.text import decimal
from workedml.core.topic import Derivation
from workedml.topics.bayes.experiments import REPEATS, resampled
from workedml.topics.bayes.result.diagnosis import PEOPLE, UNDEFINED, one_test, people, repeated_tests
from workedml.topics.bayes.result.hypotheses import IMPOSSIBLE, weighed


def _of_a_million(share: float, noun: str) -> str:
    return f"1 {noun}" if people(share) == "1" else f"{people(share)} {noun}s"


def _check_rarity(inputs: Inputs) -> tuple[Step, ...]:
    found = one_test(inputs).positive
    if found.posteriors is None:
        return (Step(UNDEFINED),)
    true, false = found.joints
    return (
        Step(
            f"A million people give {_of_a_million(true, 'true positive')} and {_of_a_million(false, 'false one')}.",
            r"P(\text{ill} \mid {+})",
            rf"\frac{{{decimal(PEOPLE * true)}}}{{{decimal(PEOPLE * true)} + {decimal(PEOPLE * false)}}}",
            found.posteriors[0],
        ),
    )


def _check_rule(inputs: Inputs) -> tuple[Step, ...]:
    found = weighed(inputs).found
    if found.posteriors is None:
        return (Step(IMPOSSIBLE),)
    return (
        Step("The evidence has probability", "P(e)", text.total(map(text.number, found.joints)), found.evidence),
        Step(
            "Divided by that, the joint probabilities add up to 1.",
            r"\sum_h P(h \mid e)",
            text.total(map(text.number, found.posteriors)),
            math.fsum(found.posteriors),
        ),
    )


def _check_odds(inputs: Inputs) -> tuple[Step, ...]:
    history = repeated_tests(inputs).history
    last = history[-1].posteriors
    if last is None:
        return (Step(UNDEFINED),)
    pairs = [history[0].priors, *(found.likelihoods for found in history)]
    if not last[1] or not all(healthy for _, healthy in pairs):
        return (Step("Here health is ruled out, so the odds are infinite and the probability of illness is 1."),)
    ratios = [ill / healthy for ill, healthy in pairs]
    product = r" \cdot ".join(map(text.number, ratios))
    return (
        Step("The prior odds times each ratio:", r"\text{odds}", product, math.prod(ratios)),
        Step("Updating one test at a time gives the same odds.", r"\text{odds}", value=last[0] / last[1]),
    )


def _check_hat(inputs: Inputs) -> tuple[Step, ...]:
    tables = resampled(inputs)
    asked = tables.asked
    rows = [
        [f"{size:,}", text.short(deviation, 3), text.short(asked.found.standard_error(size), 3)]
        for size, deviation in tables.deviations.items()
    ]
    return (
        Step("Your table gives", asked.symbol, value=asked.found.defined()),
        Step(
            f"Take it for the truth, and draw {REPEATS:,} new tables of each size.",
            grid=Grid.of(["people $n$", "standard deviation seen", "by the formula"], rows),
        ),
    )


DERIVATIONS = (
    Derivation(
        "rarity",
        "Why is it good news that the illness is rare?",
        "A share $p$ of people is ill. The test is positive ($+$) for a share $s$ of the ill (its sensitivity), "
        "and for a share $f$ of the healthy (1 minus its specificity). "
        "**Claim:** if $p$ is far below $f$, most positives are false, however large $s$ is.",
        (
            Step(
                "True positives come only from the ill. Even a perfect $s$ finds no more of them than there are.",
                r"P(\text{ill}, {+}) = p\, s \le p",
            ),
            Step(
                "False positives come from the healthy, who are nearly everyone.",
                r"P(\text{healthy}, {+}) = (1 - p)\, f \approx f",
            ),
            Step(
                "Someone who tests positive is in one of these two groups, and their sizes decide which is likelier.",
                r"P(\text{ill} \mid {+}) = \frac{p\, s}{p\, s + (1 - p)\, f} \approx \frac{p\, s}{f}",
            ),
            Step(
                "So while $p$ is far below $f$, an illness ten times rarer makes "
                "a positive test about ten times less alarming."
            ),
        ),
        _check_rarity,
    ),
    Derivation(
        "rule",
        "Where does Bayes' theorem come from?",
        "Exactly one of several hypotheses $h$ is true, and $e$ is evidence with $P(e) > 0$. **Claim:** the "
        r"posterior $P(h \mid e)$ is the prior $P(h)$ times the likelihood $P(e \mid h)$, scaled to add up to 1.",
        (
            Step(
                "By definition, a conditional probability is a share of its condition.",
                r"P(h \mid e) = \frac{P(h, e)}{P(e)}",
            ),
            Step(
                "The same definition, with $h$ as the condition, gives the numerator.", r"P(h, e) = P(h)\, P(e \mid h)"
            ),
            Step(
                "The evidence occurs together with exactly one hypothesis, so add over all of them, $h'$. This is the "
                "law of total probability.",
                r"P(e) = \sum_{h'} P(h')\, P(e \mid h')",
            ),
            Step(
                "Put both into step 1. This is Bayes' theorem, or Bayes rule.",
                r"P(h \mid e) = \frac{P(h)\, P(e \mid h)}{\sum_{h'} P(h')\, P(e \mid h')}",
            ),
        ),
        _check_rule,
    ),
    Derivation(
        "odds",
        "How do repeated tests add up?",
        r"The *odds* of illness are $P(\text{ill}) / P(\text{healthy})$. The results $r_1, \ldots, r_k$ are "
        "conditionally independent, given the person's health. "
        "**Claim:** each result multiplies the odds by a factor of its own.",
        (
            Step(
                "Write Bayes' theorem for ill and for healthy after one result $r$, and divide. $P(r)$ cancels.",
                r"\frac{P(\text{ill} \mid r)}{P(\text{healthy} \mid r)} = \frac{P(\text{ill})}{P(\text{healthy})}"
                r" \cdot \frac{P(r \mid \text{ill})}{P(r \mid \text{healthy})}",
            ),
            Step(
                "Call the last factor the likelihood ratio $L(r)$. Independent results have likelihoods that multiply.",
                r"\text{odds after} = \text{odds before} \cdot L(r_1) \cdots L(r_k)",
            ),
            Step(
                "So their order does not matter. But if whatever fooled the first test also fools the second, they "
                "are not independent, and the product overstates the evidence."
            ),
        ),
        _check_odds,
    ),
    Derivation(
        "hat",
        "Why do these probabilities wear a hat?",
        r"A table counts a random sample of $n$ people. $p$ is a probability in the whole population, and $\hat p$ "
        r"is the matching share in the table. **Claim:** $\hat p$ only estimates $p$, and does so better as $n$ grows.",
        (
            Step(
                "Say that $m$ of the people meet the condition (all $n$, if there is none), and $k$ of those are in "
                "the event. Another sample would give other counts.",
                r"\hat p = \frac{k}{m}",
            ),
            Step(
                "Each of the $m$ is in the event with probability $p$, independently. So $k$ is binomial, with mean "
                r"$mp$ and variance $mp(1 - p)$. Divide by $m$: $\hat p$ has mean $p$ and standard deviation",
                r"\sqrt{\frac{p\,(1 - p)}{m}}",
            ),
            Step("$m$ grows in proportion to $n$, so four times the people give about half the scatter."),
        ),
        _check_hat,
    ),
)
