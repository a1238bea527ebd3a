"""Pictures of the user's line: its margin, its rivals, descent from it, and its loss as one weight varies."""

from collections.abc import Mapping

import numpy as np

from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Figure
from workedml.core import common
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import Plane
from workedml.models.arrays import Floats
from workedml.models.losses import LOSSES
from workedml.models.svm.lines import Line
from workedml.topics.svm.charts.rivals import corners, lines_figure
from workedml.topics.svm.charts.street import square_plane, street_figure
from workedml.topics.svm.experiments import SMOOTH_LOSSES, reach
from workedml.topics.svm.result.line import all_updates, descent, flat, optimum, own_line, typed_line
from workedml.topics.svm.settings import CHORD_FROM, CHORD_TO, UPDATE, W1

LOSS_TOP = 4.0


def line_plane(inputs: Inputs) -> Plane:
    return square_plane(flat(inputs))


def own_line_figures(inputs: Inputs) -> tuple[Figure, Figure]:
    own = own_line(inputs)
    shown = {"your line": own.line} | ({} if inputs[common.HIDE] else {"optimum": own.best.line})
    return own_street(inputs, 360), rivals(inputs, shown, 360)


def own_street(inputs: Inputs, height: int) -> Figure:
    own, picture = own_line(inputs), line_plane(inputs)
    scores = own.line.scores(own.best.street.model.scaled(picture.grid))
    return street_figure(picture, scores, own.line.margins, straight=True, height=height)


def rivals(inputs: Inputs, lines: Mapping[str, Line], height: int) -> Figure:
    scores = {name: _at_corners(inputs, line.weights, line.bias) for name, line in lines.items()}
    return lines_figure(line_plane(inputs), scores, height=height)


def descent_figures(inputs: Inputs) -> tuple[Figure, ...]:
    return tuple(figure.at(UPDATE.name, descent(inputs).t) for figure in _at_every_update(inputs))


@derived
def _at_every_update(inputs: Inputs) -> tuple[Figure, Figure]:
    path, best = all_updates(inputs), optimum(inputs).line
    scores = {
        "descent": _at_corners(inputs, path.weights, path.biases),
        "optimum": _at_corners(inputs, best.weights, best.bias),
    }
    curve = Curve("J", np.arange(len(path.objectives)), path.objectives)
    alt_text = "The objective after each update."
    levels = {"exact optimum": optimum(inputs).least(path.start)}
    cursor = (UPDATE.name, 0)
    return (
        lines_figure(line_plane(inputs), scores, cursor, 340),
        curves([curve], "update", "objective J", alt_text, levels=levels, cursor=cursor, y_log=True, height=340),
    )


def _at_corners(inputs: Inputs, weights: Floats, biases: Floats | float) -> Floats:
    """The scores of one line, or of a stack of lines, at the picture's corners."""
    picture = line_plane(inputs)
    rows = optimum(inputs).street.model.scaled(picture.rows_at(*corners(picture)))
    return np.asarray(weights @ rows.T + np.asarray(biases)[..., None])


def chord_figure(inputs: Inputs) -> Figure:
    line = typed_line(inputs)
    ends = [inputs[CHORD_FROM], inputs[CHORD_TO]]
    far = max(reach(inputs, W1), *map(abs, ends))
    weights = np.union1d(np.linspace(-far, far, 101), ends)
    lines = [
        Curve(name, at, [line.with_first_weight(w).mean_hinge for w in at])
        for name, at in (("mean hinge loss", weights), ("chord", ends))
    ]
    return curves(lines, "w₁", "mean hinge loss", "The mean hinge loss against the first weight, under a chord.")


def tangent_figure(inputs: Inputs) -> Figure:
    line = typed_line(inputs)
    here = float(line.weights[0])
    far = reach(inputs, W1)
    weights = np.union1d(np.linspace(min(-far, here), max(far, here), 101), [here])
    heights = np.array([line.with_first_weight(w).objective for w in weights])
    touching = line.objective + line.subgradient[0] * (weights - here)
    lines = [Curve("objective J", weights, heights), Curve("subgradient", weights, touching)]
    alt_text = "The objective against the first weight, above the line that its subgradient gives."
    return curves(lines, "w₁", "J", alt_text, cursor=(W1.name, here), y_range=(0, 1.05 * heights.max()))


def losses_figure() -> Figure:
    z = np.union1d(np.linspace(-2.5, 3, 111).round(2), [1e-9, 1 - 1e-9])
    # An infinite loss is drawn as a wall. The order gives each loss the colour of its line among `rivals`.
    names = ("zero-one", "hard", "hinge", *SMOOTH_LOSSES, "perceptron")
    lines = [Curve(name, z, np.nan_to_num(LOSSES[name].value(z), posinf=2 * LOSS_TOP)) for name in names]
    alt_text = "Seven losses against the margin."
    return curves(lines, "margin z = y f(x)", "loss", alt_text, y_range=(-0.05, LOSS_TOP), height=380)
