"""AdaBoost's two pictures. Every round is sent at once, so the round slider needs no server."""

import numpy as np

from lessons.plane import Plane
from models.adaboost import AdaBoost
from ui.charts.figure import Figure, Layer, cached_spec
from ui.charts.scatter import plane_data, plane_values, point_layer, query_layer, ring_layer
from ui.charts.surface import shade_scores, surface_layers

# Each point carries one character per round, which is far less to send than one row per round.
FIRST_CHARACTER, WIDTHS = 48, 74
LARGEST_WIDTH = 6.0  # times the width of an average weight
ALPHABET = "".join(chr(FIRST_CHARACTER + level) for level in range(WIDTHS + 1))


def stump_figure(plane: Plane, model: AdaBoost) -> Figure:
    """The round's stump. Area shows weight; a ring marks the stump's mistakes."""
    grid = plane.grid.to_numpy(dtype=float)
    weights = np.array([step.weights[plane.shown] for step in model.rounds]) * len(model.y)
    widths = np.minimum(np.sqrt(weights) / LARGEST_WIDTH, 1) * WIDTHS
    data = plane_data(plane)
    data["points"] = {
        **data["points"],
        "widths": _per_point(widths.round()),
        "wrong": _per_point(np.array([step.wrong[plane.shown] for step in model.rounds])),
    }
    data["surface"] = shade_scores(np.array([0.6 * step.stump(grid) for step in model.rounds]))
    alt_text = "The rows, sized by weight, over the stump chosen in this round."
    return Figure(_spec(True), alt_text, data, plane_values(plane) | {"alphabet": ALPHABET}, ("round",), 370)


def ensemble_figure(plane: Plane, model: AdaBoost) -> Figure:
    """The vote so far. A ring marks its mistakes."""
    scores = model.staged_scores(plane.grid)
    strength = np.abs(scores) / np.maximum(np.abs(scores).max(axis=1, keepdims=True), 1e-300)
    mistakes = (model.staged_scores(plane.examples.X.iloc[plane.shown]) > 0) != (model.y[plane.shown] > 0)
    data = plane_data(plane)
    data["points"] = {**data["points"], "wrong": _per_point(mistakes)}
    data["surface"] = shade_scores(np.sign(scores) * (0.35 + 0.65 * strength))
    alt_text = "The rows over the weighted vote of all stumps up to this round."
    return Figure(_spec(False), alt_text, data, plane_values(plane), ("round",), 370)


def _per_point(levels: np.ndarray) -> list[str]:
    """(rounds, n) small whole numbers as n strings."""
    return [column.tobytes().decode() for column in levels.T.astype(np.uint8) + np.uint8(FIRST_CHARACTER)]


@cached_spec
def _spec(weighted: bool) -> list[Layer]:
    weight = f"pow(indexof(alphabet, slice(datum.widths, round - 1, round)) * {LARGEST_WIDTH / WIDTHS}, 2)"
    area = f"max(14, point_area * 0.8 * {weight})" if weighted else "point_area * 0.8"
    more = f"'; about ' + format({weight}, '.2~g') + ' times the average weight'" if weighted else "''"
    return [
        *surface_layers("round - 1", smooth=False),
        point_layer(area, more),
        ring_layer("slice(datum.wrong, round - 1, round) == '1'", area),
        query_layer(),
    ]
