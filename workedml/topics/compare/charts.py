"""Each learner's regions, under the rows that it was trained on."""

from dataclasses import replace
from functools import partial

import numpy as np

from workedml.charts.figure import Figure
from workedml.charts.scatter import bare_plane, decision_plane
from workedml.charts.surface import class_boundaries, shade
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import Plane, axes_over, plane
from workedml.models.learners import LEARNERS, Classifier
from workedml.topics.compare.experiments import gaussian_limits
from workedml.topics.compare.result import needs, outcome, split
from workedml.topics.compare.settings import CHOSEN


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    return tuple(_regions(inputs, key) for key in inputs[CHOSEN])


def picture(inputs: Inputs) -> Plane:
    return plane(inputs, split(inputs)[0], span=inputs.examples(needs(inputs)))


@derived
def _regions(inputs: Inputs, key: str) -> Figure:
    return _regions_of(picture(inputs), outcome(inputs, key).model)


def gaussian_figures(inputs: Inputs) -> list[Figure]:
    limits = gaussian_limits(inputs)
    x, y = axes_over(limits.shown, ("x1", "x2"), (None, None))
    return [replace(_regions_of(Plane(limits.shown, x, y, 2), model), height=220) for model in limits.models]


def _regions_of(shown: Plane, model: Classifier) -> Figure:
    scores = model.scores(shown.grid)
    classes = scores.shape[1]
    surface = shade(0.75 * np.eye(classes)[scores.argmax(axis=1)] + 0.25 / classes)
    alt_text = "The training rows, over the regions where one learner predicts each class."
    return decision_plane(shown, surface, class_boundaries(shown, scores), alt_text, 290)


def problem_figure(inputs: Inputs) -> Figure:
    return bare_plane(picture(inputs))


STAGE = {"rows": problem_figure, **{key: partial(_regions, key=key) for key in LEARNERS}}
