"""Bayes rule's pictures."""

from workedml.charts.figure import Figure
from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.topics.bayes.charts.count_table import mosaic
from workedml.topics.bayes.charts.diagnosis import people_flow
from workedml.topics.bayes.charts.posteriors import belief_by_test, hypothesis_bars
from workedml.topics.bayes.result import Problem, result
from workedml.topics.bayes.result.counts import Query
from workedml.topics.bayes.result.diagnosis import PEOPLE, OneTest, RepeatedTests
from workedml.topics.bayes.result.hypotheses import Hypotheses


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    return (figure(result(inputs), inputs[common.HIDE]),)


def figure(problem: Problem, hidden: bool) -> Figure:
    match problem:
        case OneTest():
            return people_flow(problem.rates, PEOPLE, hidden)
        case RepeatedTests():
            return belief_by_test(problem.rates, problem.results, hidden)
        case Hypotheses():
            return hypothesis_bars(problem.sheet.rows, problem.found, hidden)
        case Query():
            return mosaic(problem)
