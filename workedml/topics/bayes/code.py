"""The Python that gives the page's key number."""

from workedml.core.inputs import Inputs
from workedml.core.snippets import arguments
from workedml.topics.bayes.result import result
from workedml.topics.bayes.result.counts import Query
from workedml.topics.bayes.result.diagnosis import OneTest, Rates, RepeatedTests
from workedml.topics.bayes.result.hypotheses import Hypotheses
from workedml.topics.bayes.result.odds import Odds


def code(inputs: Inputs) -> str:
    match problem := result(inputs):
        case Odds():
            return _odds(problem)
        case OneTest():
            lines = _tests(problem.rates, (True,))
        case RepeatedTests():
            lines = _tests(problem.rates, problem.results)
        case Hypotheses():
            lines = _hypotheses(problem)
        case Query():
            lines = _counts(problem)
    return f"from workedml.models import bayes\n\n{lines}"


def _tests(rates: Rates, results: tuple[bool, ...]) -> str:
    return (
        f"for update in bayes.after_results({arguments(**rates, results=list(results))}):\n"
        "    print(update.posteriors)  # (ill, healthy); None if the result cannot occur\n"
        "print(update.posteriors[0] if update.posteriors else float('nan'))\n"
    )


def _hypotheses(weighed: Hypotheses) -> str:
    priors, *observations = weighed.sheet.numbers.T.tolist()
    return (
        f"priors = {priors!r}\nlikelihoods = {observations!r}\n"
        "update = bayes.update(priors, *likelihoods)\nprint(update)\n"
        "print(max(update.posteriors) if update.posteriors else float('nan'))\n"
    )


def _counts(asked: Query) -> str:
    return (
        f"counts = {asked.table.sheet.numbers.tolist()!r}\n"
        f"event = {asked.in_event.tolist()!r}\ngiven = {asked.in_given.tolist()!r}\n"
        "found = bayes.estimate(counts, event, given)\n"
        "print(found.probability if found.given else float('nan'))\n"
    )


def _odds(found: Odds) -> str:
    probability = found.stated == "probability"
    start = f"from_probability({found.sides[0]!r})" if probability else f"from_odds{found.sides!r}"
    evidence = "" if found.ratio == 1 else f".updated({found.ratio!r})"
    wanted = "odds" if probability and not evidence else "probability"
    return (
        f"from workedml.models import odds\n\nbelief = odds.{start}{evidence}\nprint(belief)\nprint(belief.{wanted})\n"
    )
