"""The page's four problems: for each, its headline, its worked solution and its code."""

from collections.abc import Callable

from workedml.core.inputs import Inputs
from workedml.core.snippets import arguments
from workedml.core.steps import Solution
from workedml.topics.bayes import counts, diagnosis, hypotheses
from workedml.topics.bayes.settings import PROBLEM, TEST


def _test_code(inputs: Inputs) -> str:
    return _results_code(inputs, (True,))


def _repeated_code(inputs: Inputs) -> str:
    return _results_code(inputs, diagnosis.repeated(inputs)[0])


def _results_code(inputs: Inputs, results: tuple[bool, ...]) -> str:
    given = arguments(**{setting.name: inputs[setting] for setting in TEST}, results=list(results))
    return f"for update in bayes.after_results({given}):\n    print(update.posteriors)  # (ill, healthy)"


def _hypotheses_code(inputs: Inputs) -> str:
    priors, *observations = hypotheses.weighed(inputs)[0].numbers.T.tolist()
    return f"priors = {priors!r}\nlikelihoods = {observations!r}\nprint(bayes.update(priors, *likelihoods).posteriors)"


def _counts_code(inputs: Inputs) -> str:
    asked = counts.query(inputs)
    return (
        f"counts = {asked.table.sheet.numbers.tolist()!r}\n"
        f"event = {asked.in_event.tolist()!r}\ngiven = {asked.in_given.tolist()!r}\n"
        "print(bayes.estimate(counts, event, given).probability)"
    )


_Problem = tuple[Callable[[Inputs], tuple[str, str, str]], Callable[[Inputs], Solution], Callable[[Inputs], str]]
_PROBLEMS: dict[str, _Problem] = {
    "test": (diagnosis.read_once, diagnosis.solve_once, _test_code),
    "repeated": (diagnosis.read_repeated, diagnosis.solve_repeated, _repeated_code),
    "hypotheses": (hypotheses.read_hypotheses, hypotheses.solve_hypotheses, _hypotheses_code),
    "counts": (counts.read_counts_aloud, counts.solve_counts, _counts_code),
}


def headline(inputs: Inputs) -> tuple[str, str, str]:
    return _PROBLEMS[inputs[PROBLEM]][0](inputs)


def solve(inputs: Inputs) -> Solution:
    return _PROBLEMS[inputs[PROBLEM]][1](inputs)


def code(inputs: Inputs) -> str:
    return f"from workedml.models import bayes\n\n{_PROBLEMS[inputs[PROBLEM]][2](inputs)}\n"
