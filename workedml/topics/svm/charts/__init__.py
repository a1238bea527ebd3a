"""The SVM's pictures."""

import numpy as np

from workedml.charts.figure import Figure
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import plane
from workedml.topics.svm.charts.line import descent_figures, own_line_figures
from workedml.topics.svm.charts.street import hinge_figure, no_street_figure, street_figure
from workedml.topics.svm.result import result
from workedml.topics.svm.result.line import Descending, OwnLine
from workedml.topics.svm.result.street import NoStreet, fitted


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    found = result(inputs)
    if isinstance(found, OwnLine):
        return own_line_figures(inputs)
    if isinstance(found, Descending):
        return descent_figures(inputs)
    if isinstance(found, NoStreet):
        return no_street_figure(plane(inputs)), hinge_figure(np.empty(0))
    return fitted_street(inputs), hinge_figure(found.model.margins)


@derived
def fitted_street(inputs: Inputs) -> Figure:
    model, picture = fitted(inputs).model, plane(inputs)
    scores = model.decision_function(picture.grid)
    return street_figure(picture, scores, model.margins, model.alphas, straight=model.weights is not None)
