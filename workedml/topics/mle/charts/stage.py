"""The pictures beside the steps. None shows more than has been worked out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from workedml.charts.figure import Figure
from workedml.core.inputs import Inputs
from workedml.topics.mle.charts.beliefs import beliefs_figure, weights_figure
from workedml.topics.mle.charts.likelihood import fit_figure, stack_figure
from workedml.topics.mle.charts.observations import drawn
from workedml.topics.mle.charts.regression import contour_figure, rows_figure
from workedml.topics.mle.result import result
from workedml.topics.mle.result.guessing import Guessing, guessing
from workedml.topics.mle.result.listed import Weighing, weighing
from workedml.topics.mle.result.regression import Regressing, regressing
from workedml.topics.mle.result.updating import Updating, updated


def problem_figure(inputs: Inputs) -> Figure:
    match found := result(inputs):
        case Guessing():
            return fit_figure(found.column, drawn(inputs, found.column)[0], (), reveal=False)
        case Updating():
            return beliefs_figure(found, shown=1)
        case Weighing():
            return weights_figure(found, shown=1)
        case Regressing():
            return rows_figure(found, fitted=False)


def _fit(inputs: Inputs) -> Figure:
    match found := result(inputs):
        case Updating():
            return beliefs_figure(found, shown=2, at=found.mle)
        case Regressing():
            return rows_figure(found, fitted=True)
    return fit_figure(found.column, drawn(inputs, found.column)[0], (), reveal=True)


def _terms(inputs: Inputs) -> Figure:
    found = guessing(inputs)
    return stack_figure(found, drawn(inputs, found.column)[1], reveal=False)


def _peak(inputs: Inputs) -> Figure:
    found = guessing(inputs)
    if found.column.note:  # at an edge the terms cannot be drawn
        return _fit(inputs)
    return replace(stack_figure(found.at_the_maximum(), drawn(inputs, found.column)[1], reveal=True), live=())


def _posterior(marked: str, inputs: Inputs) -> Figure:
    update = updated(inputs)
    return beliefs_figure(update, at={"mode": update.map, "mean": update.posterior.mean}.get(marked))


def _contour(inputs: Inputs) -> Figure:
    found = regressing(inputs)
    return contour_figure({found.errors: found.model}, found.errors)


STAGE: dict[str, Callable[[Inputs], Figure]] = {
    "given": problem_figure,
    "terms": _terms,
    "fit": _fit,
    "peak": _peak,
    **{marked: partial(_posterior, marked) for marked in ("posterior", "mode", "mean")},
    "weights": lambda inputs: weights_figure(weighing(inputs), shown=2),
    "weighed": lambda inputs: weights_figure(weighing(inputs)),
    "contour": _contour,
}
