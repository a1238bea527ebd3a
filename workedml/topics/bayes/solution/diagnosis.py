"""A test for an illness, taken once, as steps."""

from collections.abc import Iterator

from workedml.core import text
from workedml.core.steps import Focus, Grid, Question, Slip, Solution, Step
from workedml.core.text import decimal
from workedml.models.bayes import Update
from workedml.topics.bayes.result.diagnosis import UNDEFINED, WORDS, OneTest, Rates, people
from workedml.topics.bayes.solution import rules

ILL, HEALTHY = r"\text{ill}", r"\text{healthy}"
SIGNS = {True: "{+}", False: "{-}"}
EVIDENCE_HINT = "Both the ill and the healthy can get this result. Weight each by how common they are."
POSTERIOR_HINT = "Divide the probability of being ill with this result by the probability of this result."


def situation(rates: Rates) -> str:
    prevalence, sensitivity, specificity = (f"{value:.12g}" for value in rates.values())
    return (
        f"A person is ill with probability {prevalence} (the prevalence). A test is positive ($+$) for an ill "
        f"person with probability {sensitivity} (its sensitivity), and negative ($-$) for a healthy person with "
        f"probability {specificity} (its specificity). "
    )


def solve_once(test: OneTest) -> Solution:
    steps = (
        *_joints(test.positive, test.rates["specificity"]),
        _positive(test.positive),
        _posterior(test.positive, True),
        _negative(test),
        _posterior(test.negative, False),
        _frequencies(test),
    )
    question = "How probable is illness after a positive test, and after a negative one?"
    return Solution(situation(test.rates) + question, steps)


def _found(part: str, *beside: str) -> Focus:
    """The moment at which this part of the picture gets its number."""
    return Focus(parts=(part, *beside), figure=part)


def _joints(found: Update, specificity: float) -> Iterator[Step]:
    ill, healthy = found.priors
    hit, false_alarm = found.likelihoods
    yield Step(
        "There are two ways to test positive. A true positive is ill and is detected.",
        rf"P({ILL}, {{+}}) = P({ILL})\, P({{+}} \mid {ILL})",
        rf"{decimal(ill)} \cdot {decimal(hit)}",
        heading="After a positive test",
        key="joint_ill",
        rule=lambda answers: found.joints[0],
        focus=_found("ill and positive", "ill"),
        question=Question(
            rf"$P({ILL}, {{+}})$, the probability of being ill and testing positive",
            hint="Of all people, take the share who are ill; of those, the share who are detected.",
            slips=(Slip("base rate ignored", hit, "That is the share among the ill. Multiply by the prevalence."),),
        ),
    )
    yield Step(
        "A false positive is healthy and raises a false alarm. The false positive rate is 1 minus the specificity.",
        rf"P({HEALTHY}, {{+}}) = P({HEALTHY})\, P({{+}} \mid {HEALTHY})",
        rf"{decimal(healthy)} \cdot {decimal(false_alarm)}",
        key="joint_healthy",
        rule=lambda answers: found.joints[1],
        focus=_found("healthy but positive", "healthy"),
        question=Question(
            rf"$P({HEALTHY}, {{+}})$, the probability of being healthy and testing positive",
            hint="A healthy person tests positive with probability 1 minus the specificity.",
            slips=(
                Slip("base rate ignored", false_alarm, "That is the share among the healthy. Multiply by their share."),
                Slip("specificity for false alarms", healthy * specificity, "Use 1 minus the specificity."),
            ),
        ),
    )


def _positive(found: Update) -> Step:
    return Step(
        "Add the two ways to test positive. This is the law of total probability.",
        rf"P({{+}}) = P({ILL}, {{+}}) + P({HEALTHY}, {{+}})",
        text.total(map(decimal, found.joints)),
        key="evidence",
        rule=lambda answers: answers["joint_ill"] + answers["joint_healthy"],
        focus=_found("test positive", "ill and positive", "healthy but positive"),
        question=Question("$P({+})$, the probability of a positive test", EVIDENCE_HINT, slips=evidence_slips(found)),
    )


def _negative(test: OneTest) -> Step:
    found = test.negative
    return Step(
        "Add the two ways to test negative. The sum is also $1 - P({+})$.",
        rf"P({{-}}) = P({ILL})\, P({{-}} \mid {ILL}) + P({HEALTHY})\, P({{-}} \mid {HEALTHY})",
        products(found),
        heading="After a negative test",
        key="evidence_negative",
        rule=lambda answers: rules.complement(answers["evidence"], test.positive.evidence, found.evidence),
        focus=_found("test negative", "ill but negative", "healthy and negative"),
        question=Question("$P({-})$, the probability of a negative test", EVIDENCE_HINT, slips=evidence_slips(found)),
    )


def _posterior(found: Update, positive: bool) -> Step:
    if found.posteriors is None:
        return Step(UNDEFINED)
    sign, word = SIGNS[positive], WORDS[positive]
    ending = "" if positive else "_negative"
    return Step(
        f"Bayes' theorem gives the posterior: of all who test {word}, the share who are ill."
        + (" It is also called the positive predictive value." if positive else ""),
        rf"P({ILL} \mid {sign}) = \frac{{P({ILL})\, P({sign} \mid {ILL})}}{{P({sign})}}",
        ill_share(found),
        key=f"posterior{ending}",
        rule=lambda answers: rules.posterior(
            found, 0, answers["joint_ill"] if positive else found.joints[0], answers[f"evidence{ending}"]
        ),
        focus=_found(f"ill if {word}", f"test {word}", "ill and positive" if positive else "ill but negative"),
        question=Question(
            rf"$P({ILL} \mid {sign})$, the probability of illness after a {word} test",
            POSTERIOR_HINT,
            slips=posterior_slips(found, 0),
        ),
    )


def _frequencies(test: OneTest) -> Step:
    positive, negative = test.positive, test.negative
    table = [
        [state, people(positive.joints[i]), people(negative.joints[i]), people(positive.priors[i])]
        for i, state in enumerate(("ill", "healthy"))
    ]
    totals = ["all", people(positive.evidence), people(negative.evidence), people(1)]
    return Step(
        "The same in natural frequencies. Of a million people, expect these; each posterior is the ill share of "
        "its column.",
        grid=Grid.of(["people", "positive", "negative", "all"], [*table, totals]),
        heading="With people in place of probabilities",
        focus=Focus(figure="found"),
    )


def products(found: Update) -> str:
    pairs = zip(found.priors, found.likelihoods, strict=True)
    return text.total(rf"{decimal(prior)} \cdot {decimal(likelihood)}" for prior, likelihood in pairs)


def ill_share(found: Update) -> str:
    return rf"\frac{{{decimal(found.priors[0])} \cdot {decimal(found.likelihoods[0])}}}{{{decimal(found.evidence)}}}"


def evidence_slips(found: Update) -> tuple[Slip, ...]:
    return (
        Slip("base rate ignored", sum(found.likelihoods), "Weight each likelihood by its prior before adding."),
        Slip("the healthy left out", found.joints[0], "Healthy people can get this result too."),
    )


def posterior_slips(found: Update, i: int) -> tuple[Slip, ...]:
    """The usual mistakes in the posterior of hypothesis `i`."""
    flat = found.likelihoods[i] / (sum(found.likelihoods) or 1)
    return (
        Slip("condition reversed", found.likelihoods[i], "That is the probability of the evidence given the cause."),
        Slip("base rate ignored", flat, "That would be right if the priors were equal. Weight by them."),
        Slip("not normalised", found.joints[i], "Divide by the total probability of the evidence."),
    )
