"""A test for an illness, taken once or several times, as steps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workedml.core import text
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import decimal
from workedml.models import bayes
from workedml.models.bayes import Update
from workedml.topics.bayes.result.diagnosis import UNDEFINED, WORDS, OneTest, Rates, RepeatedTests, people

ILL, HEALTHY = r"\text{ill}", r"\text{healthy}"
SIGNS = {True: "{+}", False: "{-}"}


def _setting(rates: Rates) -> str:
    prevalence, sensitivity, specificity = (f"{value:.12g}" for value in rates.values())
    return (
        f"A person is ill with probability {prevalence} (the prevalence). A test is positive ($+$) for an ill "
        f"person with probability {sensitivity} (its sensitivity), and negative ($-$) for a healthy person with "
        f"probability {specificity} (its specificity). "
    )


def solve_once(test: OneTest) -> Solution:
    positive, negative = test.positive, test.negative
    table = [
        [state, people(positive.joints[i]), people(negative.joints[i]), people(positive.priors[i])]
        for i, state in enumerate(("ill", "healthy"))
    ]
    totals = ["all", people(positive.evidence), people(negative.evidence), people(1)]
    counted = Step(
        "The same with people in place of probabilities. Of a million, expect these; the posterior is the ill "
        "share of the positive column.",
        grid=Grid.of(["people", "positive", "negative", "all"], [*table, totals]),
    )
    steps = (
        *_joints(positive, test.rates["specificity"]),
        _total(positive),
        _posterior(positive, True, "", "joint_ill"),
        counted,
        replace(_evidence(negative, False, "_negative"), heading="After a negative test"),
        _posterior(negative, False, "_negative"),
    )
    question = "How probable is illness after a positive test, and after a negative one?"
    return Solution(_setting(test.rates) + question, steps)


def _joints(found: Update, specificity: float) -> Iterator[Step]:
    ill, healthy = found.priors
    hit, false_alarm = found.likelihoods
    yield Step(
        "There are two ways to test positive. One is to be ill and be detected.",
        rf"P({ILL}, {{+}}) = P({ILL})\, P({{+}} \mid {ILL})",
        rf"{decimal(ill)} \cdot {decimal(hit)}",
        found.joints[0],
        heading="After a positive test",
        key="joint_ill",
        question=Question(
            rf"$P({ILL}, {{+}})$, the probability of being ill and testing positive",
            hint="Of all people, take the share who are ill; of those, the share who are detected.",
            slips=(Slip("base rate ignored", hit, "That is the share among the ill. Multiply by the prevalence."),),
        ),
    )
    yield Step(
        "The other is to be healthy and raise a false alarm, whose probability is 1 minus the specificity.",
        rf"P({HEALTHY}, {{+}}) = P({HEALTHY})\, P({{+}} \mid {HEALTHY})",
        rf"{decimal(healthy)} \cdot {decimal(false_alarm)}",
        found.joints[1],
        key="joint_healthy",
        question=Question(
            rf"$P({HEALTHY}, {{+}})$, the probability of being healthy and testing positive",
            hint="A healthy person tests positive with probability 1 minus the specificity.",
            slips=(
                Slip("base rate ignored", false_alarm, "That is the share among the healthy. Multiply by their share."),
                Slip("specificity for false alarms", healthy * specificity, "Use 1 minus the specificity."),
            ),
        ),
    )


def _total(found: Update) -> Step:
    return replace(
        _evidence(found, True, ""),
        formula=rf"P({{+}}) = P({ILL}, {{+}}) + P({HEALTHY}, {{+}})",
        numbers=text.total(map(decimal, found.joints)),
    ).with_question(follow=lambda answers: answers["joint_ill"] + answers["joint_healthy"])


def _evidence(found: Update, positive: bool, key: str) -> Step:
    sign = SIGNS[positive]
    return Step(
        f"Add the two ways to test {WORDS[positive]}.",
        rf"P({sign}) = P({ILL})\, P({sign} \mid {ILL}) + P({HEALTHY})\, P({sign} \mid {HEALTHY})",
        _products(found),
        found.evidence,
        key=f"evidence{key}",
        question=Question(
            f"$P({sign})$, the probability of a {WORDS[positive]} test",
            hint="Both the ill and the healthy can get this result. Weight each by how common they are.",
            slips=(
                Slip("base rate ignored", sum(found.likelihoods), "Weight each likelihood by its prior before adding."),
                Slip("the healthy left out", found.joints[0], "Healthy people can get this result too."),
            ),
        ),
    )


def _products(found: Update) -> str:
    pairs = zip(found.priors, found.likelihoods, strict=True)
    return text.total(rf"{decimal(prior)} \cdot {decimal(likelihood)}" for prior, likelihood in pairs)


def posterior_slips(found: Update, i: int) -> tuple[Slip, ...]:
    """The usual mistakes in the posterior of hypothesis `i`."""
    flat = found.likelihoods[i] / (sum(found.likelihoods) or 1)
    return (
        Slip("condition reversed", found.likelihoods[i], "That is the probability of the evidence given the cause."),
        Slip("base rate ignored", flat, "That would be right if the priors were equal. Weight by them."),
        Slip("not normalised", found.joints[i], "Divide by the total probability of the evidence."),
    )


def _posterior(found: Update, positive: bool, key: str, joint_key: str = "") -> Step:
    if found.posteriors is None:
        return Step(UNDEFINED)
    sign = SIGNS[positive]
    return Step(
        f"Bayes rule: of all who test {WORDS[positive]}, take the share who are ill.",
        rf"P({ILL} \mid {sign}) = \frac{{P({ILL})\, P({sign} \mid {ILL})}}{{P({sign})}}",
        rf"\frac{{{decimal(found.priors[0])} \cdot {decimal(found.likelihoods[0])}}}{{{decimal(found.evidence)}}}",
        found.posteriors[0],
        key=f"posterior{key}",
        question=Question(
            rf"$P({ILL} \mid {sign})$, the probability of illness after a {WORDS[positive]} test",
            hint="Divide the probability of being ill with this result by the probability of this result.",
            slips=posterior_slips(found, 0),
            follow=(lambda answers: answers.get(joint_key, found.joints[0]) / answers[f"evidence{key}"])
            if found.evidence
            else None,
        ),
    )


def solve_repeated(tests: RepeatedTests) -> Solution:
    results, history = tests.results, tests.history
    task = (
        f"One person takes {len(results)} tests, with the results {text.listing(WORDS[r] for r in results)}. "
        "Given the person's health, the results are independent. How probable is illness after each?"
        if len(results) > 1
        else f"One person takes the test, and it is {WORDS[results[0]]}. How probable is illness now?"
    )
    statement = _setting(tests.rates) + task
    return Solution(statement, tuple(step for t in range(len(history)) for step in _retest(results, history, t)))


def _retest(results: Sequence[bool], history: Sequence[Update], t: int) -> Iterator[Step]:
    found = history[t]
    n = t + 1
    word = WORDS[results[t]]
    evidence = replace(
        _evidence(found, results[t], str(n)),
        heading=f"Test {n} is {word}",
    ).with_question(prompt=f"The probability that test {n} is {word}" + (", given the earlier results" if t else ""))
    posterior = _posterior(found, results[t], str(n)).with_question(prompt=f"The probability of illness after test {n}")
    if t and found.evidence:
        hit, other = found.likelihoods
        prior = f"posterior{t}"
        afresh = bayes.update(history[0].priors, found.likelihoods)
        advice = "The prior for this test is the posterior from the one before."
        evidence = replace(
            evidence,
            sentence=rf"The last posterior is now the prior $P({ILL})$. {evidence.sentence}",
        ).with_question(
            slips=(Slip("prior not updated", afresh.evidence, advice), *evidence.asked.slips),
            follow=lambda answers: answers[prior] * hit + (1 - answers[prior]) * other,
        )
        stale = [Slip("prior not updated", value, advice) for value in (afresh.posteriors or ())[:1]]
        posterior = posterior.with_question(
            slips=(*stale, *posterior.asked.slips),
            follow=lambda answers: answers[prior] * hit / answers[f"evidence{n}"],
        )
    yield from (evidence, posterior)
