"""The worked solution of whichever kind of fit is chosen."""

from dataclasses import replace

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Solution
from workedml.topics.mle.result import result
from workedml.topics.mle.result.guessing import Guessing
from workedml.topics.mle.result.listed import Weighing
from workedml.topics.mle.result.regression import Regressing
from workedml.topics.mle.result.updating import Updating
from workedml.topics.mle.solution.column import solve_column
from workedml.topics.mle.solution.listed import solve_listed
from workedml.topics.mle.solution.prior import solve_prior
from workedml.topics.mle.solution.regression import solve_regression


def solve(inputs: Inputs) -> Solution:
    match found := result(inputs):
        case Guessing():
            solution, remark = solve_column(found.column, found.ddof), found.column.remark
        case Updating():
            solution, remark = solve_prior(found), found.column.remark
        case Weighing():
            solution, remark = solve_listed(found), found.column.remark
        case Regressing():
            solution, remark = solve_regression(inputs, found), found.remark
    notes = map(text.message, inputs.examples().notes)
    return replace(solution, statement=" ".join(filter(None, [solution.statement, remark, *notes])))
