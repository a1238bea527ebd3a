"""Each learner's regions, under the rows that it was trained on."""

import numpy as np

from workedml.charts.figure import Figure
from workedml.charts.scatter import decision_plane
from workedml.charts.surface import class_boundaries, shade
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import Plane, plane
from workedml.topics.compare.result import needs, outcome, split
from workedml.topics.compare.settings import CHOSEN


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    return tuple(_regions(inputs, key) for key in inputs[CHOSEN])


def picture(inputs: Inputs) -> Plane:
    return plane(inputs, split(inputs)[0], span=inputs.examples(needs(inputs)))


@derived
def _regions(inputs: Inputs, key: str) -> Figure:
    shown = picture(inputs)
    scores = outcome(inputs, key).model.scores(shown.grid)
    classes = scores.shape[1]
    surface = shade(0.75 * np.eye(classes)[scores.argmax(axis=1)] + 0.25 / classes)
    alt_text = "The training rows, over the regions where one learner predicts each class."
    return decision_plane(shown, surface, class_boundaries(shown, scores), alt_text, 290)
