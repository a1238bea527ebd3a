"""The weights that given counts add up to, and a given separator with its margin."""

from dataclasses import replace

import numpy as np

from workedml.charts.bars import histogram
from workedml.charts.figure import Figure
from workedml.charts.scatter import decision_plane, one_scale, widened
from workedml.charts.surface import contours, shade_scores
from workedml.core.plane import Plane
from workedml.models.linear import dot, with_bias
from workedml.topics.perceptron.charts.training import HEIGHT, cells_figure, line_figure, weights_figure
from workedml.topics.perceptron.result import FromCounts, GivenSeparator
from workedml.topics.perceptron.settings import UPDATE
from workedml.topics.shared import linear

BINS = 20


def counts_figures(plane: Plane, found: FromCounts) -> tuple[Figure, ...]:
    model = found.model
    final = replace(model, updates=(), path=model.path[-1:])
    boundary = line_figure(plane, final).at(UPDATE.name, 0) if linear.has_lines(plane) else cells_figure(plane, model)
    weights = weights_figure(model, linear.pictured_weights(plane, model.path[-1])).at(UPDATE.name, len(model.updates))
    return (
        replace(boundary, alt="The rows over the predictions of the final weights.", live=()),
        replace(weights, alt="The weight vector as a sum of the rows.", live=()),
    )


def separator_figure(plane: Plane, found: GivenSeparator, with_margin: bool = True) -> Figure:
    plane = widened(plane)
    separator = found.separator
    scores = dot(with_bias(plane.grid.to_numpy(dtype=float), found.options["intercept"]), separator.u)
    least = float(separator.functional_margins.min())
    levels = (0.0, -least, least) if with_margin and _has_edges(plane, found) else (0.0,)
    alt_text = "The rows on the two sides of the given separator."
    sides = shade_scores(0.6 * np.sign(scores))
    return one_scale(decision_plane(plane, sides, contours(plane, scores, levels), alt_text, HEIGHT))


def separator_caption(plane: Plane, found: GivenSeparator) -> str:
    edges = " Dashed: where the score is as near 0 as at the nearest row." if _has_edges(plane, found) else ""
    return f"**The separator's two sides.**{edges}"


def _has_edges(plane: Plane, found: GivenSeparator) -> bool:
    return found.separator.separates and linear.has_lines(plane)


def margins_figure(found: GivenSeparator) -> Figure:
    margins = found.separator.functional_margins / found.separator.length
    low, high = min(margins.min(), 0), max(margins.max(), 0)
    width = (high - low) / BINS or 1.0
    edges = width * np.arange(np.floor(low / width) - 1, np.ceil(high / width) + 2)  # one of them is 0
    alt_text = "How many rows have each geometric margin."
    return histogram(margins, edges, "geometric margin", "rows", alt_text, ("own side →", 0), height=HEIGHT)
