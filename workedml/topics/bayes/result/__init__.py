"""The result of whichever of the page's problems is chosen."""

from collections.abc import Callable

from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.topics.bayes.result.counts import Query, query
from workedml.topics.bayes.result.diagnosis import OneTest, RepeatedTests, one_test, repeated_tests
from workedml.topics.bayes.result.hypotheses import Hypotheses, weighed
from workedml.topics.bayes.result.odds import Odds, converted
from workedml.topics.bayes.result.rows import row_query
from workedml.topics.bayes.settings import PROBLEM

Problem = OneTest | RepeatedTests | Hypotheses | Query | Odds
_PROBLEMS: dict[str, Callable[[Inputs], Problem]] = {
    "test": one_test,
    "repeated": repeated_tests,
    "hypotheses": weighed,
    "counts": query,
    "rows": row_query,
    "odds": converted,
}


@derived
def result(inputs: Inputs) -> Problem:
    return _PROBLEMS[inputs[PROBLEM]](inputs)
