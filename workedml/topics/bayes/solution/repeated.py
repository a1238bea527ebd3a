"""A test for an illness, taken several times, as steps."""

from collections.abc import Iterator, Sequence

from workedml.core import text
from workedml.core.steps import Answers, Focus, Question, Slip, Solution, Step
from workedml.models import bayes
from workedml.topics.bayes.result.diagnosis import UNDEFINED, WORDS, RepeatedTests
from workedml.topics.bayes.settings import RESULTS
from workedml.topics.bayes.solution import diagnosis, rules
from workedml.topics.bayes.solution.diagnosis import HEALTHY, ILL, SIGNS

MOST_SIGNS = 4


def solve_repeated(tests: RepeatedTests) -> Solution:
    results = tests.results
    task = (
        f"One person takes {len(results)} tests, with the results {text.listing(WORDS[r] for r in results)}. "
        "The results are conditionally independent, given the person's health. How probable is illness after each?"
        if len(results) > 1
        else f"One person takes the test, and it is {WORDS[results[0]]}. How probable is illness now?"
    )
    steps = (step for t in range(len(tests.history)) for step in _test(tests, t))
    return Solution(diagnosis.situation(tests.rates) + task, tuple(steps))


def _chance(event: str, results: Sequence[bool]) -> str:
    """Such as P(ill | +, +). The outer braces keep it on one line."""
    signs = [SIGNS[result] for result in results]
    if len(signs) > MOST_SIGNS:
        signs = [*signs[:2], r"\ldots", signs[-1]]
    return rf"{{P({event} \mid {', '.join(signs)})}}" if signs else f"P({event})"


def _test(tests: RepeatedTests, t: int) -> Iterator[Step]:
    """The test that follows `t` others."""
    found = tests.history[t]
    n = t + 1
    earlier, so_far = tests.results[:t], tests.results[:n]
    sign, word = SIGNS[so_far[-1]], WORDS[so_far[-1]]
    by_illness = rf"{_chance(ILL, earlier)}\, {{P({sign} \mid {ILL})}}"
    by_health = rf"{_chance(HEALTHY, earlier)}\, {{P({sign} \mid {HEALTHY})}}"
    stale_evidence, stale_posterior = _not_updated(tests, t)

    def joints(answers: Answers) -> tuple[float, float]:
        ill = answers[f"posterior{t}"] if t else found.priors[0]
        return ill * found.likelihoods[0], rules.complement(ill, *found.priors) * found.likelihoods[1]

    yield Step(
        ("The last posterior is now the prior. " if t else "") + f"Add the two ways to test {word}.",
        f"{_chance(sign, earlier)} = {by_illness} + {by_health}",
        diagnosis.products(found),
        heading=f"Test {n} is {word}",
        key=f"evidence{n}",
        rule=lambda answers: sum(joints(answers)),
        focus=Focus(
            parts=(f"after {t}",),
            figure="pending",
            settings={RESULTS.name: "".join("+" if result else "-" for result in so_far)},
        ),
        question=Question(
            f"The probability that test {n} is {word}" + (", given the earlier results" if t else ""),
            diagnosis.EVIDENCE_HINT,
            slips=(*stale_evidence, *diagnosis.evidence_slips(found)),
        ),
    )
    if found.posteriors is None:
        yield Step(UNDEFINED)
        return
    yield Step(
        "Bayes' theorem gives the posterior: the share of that sum that comes from the ill.",
        rf"{_chance(ILL, so_far)} = \frac{{{by_illness}}}{{{_chance(sign, earlier)}}}",
        diagnosis.ill_share(found),
        key=f"posterior{n}",
        rule=lambda answers: rules.posterior(found, 0, joints(answers)[0], answers[f"evidence{n}"]),
        focus=Focus(parts=(f"after {n}",), figure="found"),
        question=Question(
            f"${_chance(ILL, so_far)}$, the probability of illness after test {n}",
            diagnosis.POSTERIOR_HINT,
            slips=(*stale_posterior, *diagnosis.posterior_slips(found, 0)),
        ),
    )


def _not_updated(tests: RepeatedTests, t: int) -> tuple[list[Slip], list[Slip]]:
    """The slips in the evidence and in the posterior of starting again from the prevalence."""
    if not t:
        return [], []
    afresh = bayes.update(tests.history[0].priors, tests.history[t].likelihoods)
    advice = "The prior for this test is the posterior from the one before."
    posteriors = [Slip("prior not updated", value, advice) for value in (afresh.posteriors or ())[:1]]
    return [Slip("prior not updated", afresh.evidence, advice)], posteriors
