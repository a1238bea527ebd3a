"""The posterior under three assumptions about the covariance."""

from workedml.charts.figure import Figure
from workedml.charts.scatter import decision_plane, one_scale, widened
from workedml.charts.surface import class_boundaries, shade
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import Plane, plane
from workedml.topics.discriminant.experiments import fitted_logistic
from workedml.topics.discriminant.result import examples, fitted
from workedml.topics.discriminant.settings import COVARIANCE, ORIGIN
from workedml.topics.shared.generative.charts import posterior_figure, with_query
from workedml.topics.shared.generative.given import plane_over
from workedml.topics.shared.generative.query import query

MODELS = ("shared", "full", "diagonal")
HEIGHT = 360


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    return tuple(panel(inputs, kind) for kind in side_by_side(inputs))


def side_by_side(inputs: Inputs) -> tuple[str, ...]:
    return ("identity", *MODELS[:2]) if inputs[COVARIANCE] == "identity" else MODELS


def panel(inputs: Inputs, kind: str) -> Figure:
    rows = examples(inputs)
    if inputs[ORIGIN] == "given" or len(rows.unlabelled):
        return with_query(_posterior(inputs, kind), picture(inputs), query(inputs, rows))
    return _posterior(inputs, kind)


@derived
def picture(inputs: Inputs) -> Plane:
    rows = examples(inputs)
    if inputs[ORIGIN] == "given":
        return plane_over(rows, tuple(rows.rows.columns[:2]))
    return widened(plane(inputs, rows))


@derived
def logistic_figure(inputs: Inputs) -> Figure:
    drawn = picture(inputs)
    shares = fitted_logistic(inputs).predict_proba(drawn.grid)
    boundary = class_boundaries(drawn, shares)
    return one_scale(decision_plane(drawn, shade(shares), boundary, "The logistic posterior.", HEIGHT))


@derived
def _posterior(inputs: Inputs, kind: str) -> Figure:
    return posterior_figure(picture(inputs), fitted(inputs, kind), HEIGHT)
