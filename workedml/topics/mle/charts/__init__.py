"""Maximum likelihood's pictures."""

import pandas as pd

from workedml.charts.figure import Figure
from workedml.core import common
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.topics.mle.charts.beliefs import beliefs_figure, history_figure
from workedml.topics.mle.charts.likelihood import fit_figure, stack_figure
from workedml.topics.mle.charts.observations import Shape, shape, terms
from workedml.topics.mle.charts.regression import contour_figure, lines_figure
from workedml.topics.mle.result import result
from workedml.topics.mle.result.column import Column, Guessing
from workedml.topics.mle.result.regression import Regressing
from workedml.topics.mle.result.updating import Updating, arrivals
from workedml.topics.mle.settings import SEEN


@derived
def figures(inputs: Inputs) -> tuple[Figure, ...]:
    reveal = not inputs[common.HIDE]
    match found := result(inputs):
        case Guessing():
            bars, blocks = _observations(inputs, found.column)
            return fit_figure(found.column, bars, found.guess, reveal), stack_figure(found, blocks, reveal)
        case Updating():
            return beliefs_figure(found), _history(inputs).at(SEEN.name, found.seen)
        case Regressing():
            lines = lines_figure(found.data, found.rivals, found.errors)
            return (lines, contour_figure(found.rivals, found.errors)) if reveal else (lines,)


@derived
def _observations(inputs: Inputs, column: Column) -> tuple[Shape, pd.DataFrame]:
    return shape(column), terms(column)


@derived
def _history(inputs: Inputs) -> Figure:
    return history_figure(arrivals(inputs))
