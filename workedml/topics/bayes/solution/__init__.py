"""The worked solution of whichever problem is chosen."""

from workedml.core.inputs import Inputs
from workedml.core.steps import Solution
from workedml.topics.bayes.result import result
from workedml.topics.bayes.result.counts import Query
from workedml.topics.bayes.result.diagnosis import OneTest, RepeatedTests
from workedml.topics.bayes.result.hypotheses import Hypotheses
from workedml.topics.bayes.result.odds import Odds
from workedml.topics.bayes.solution.counts import solve_counts
from workedml.topics.bayes.solution.diagnosis import solve_once
from workedml.topics.bayes.solution.hypotheses import solve_hypotheses
from workedml.topics.bayes.solution.odds import solve_odds
from workedml.topics.bayes.solution.repeated import solve_repeated


def solve(inputs: Inputs) -> Solution:
    match problem := result(inputs):
        case OneTest():
            return solve_once(problem)
        case RepeatedTests():
            return solve_repeated(problem)
        case Hypotheses():
            return solve_hypotheses(problem)
        case Query():
            return solve_counts(problem)
        case Odds():
            return solve_odds(problem)
