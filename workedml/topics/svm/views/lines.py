"""The SVM page's views of a line that the user sets: its losses, descent from it, and other losses' lines."""

import numpy as np
import streamlit as st

from workedml.charts.bars import bars
from workedml.charts.curves import Curve, curves
from workedml.core import common, text
from workedml.core.plane import Plane, plane
from workedml.models.arrays import Floats
from workedml.models.losses import LOSSES
from workedml.models.svm.lines import Line
from workedml.topics.svm import experiments
from workedml.topics.svm import result as fits
from workedml.topics.svm.charts import corners, hinge_figure, lines_figure, street_figure
from workedml.topics.svm.settings import CHORD_FROM, CHORD_TO, RATE, UPDATE, UPDATES, W1, W2, B
from workedml.ui.page import Page
from workedml.ui.scrubbing import scrubber

LOSS_TOP = 4.0


def line_controls(page: Page) -> None:
    for setting in (W1, W2)[: len(page.inputs.axes)] + (B,) * (page[common.BIAS] == "free"):
        reach = experiments.reach(page.inputs, setting)
        page.slider(setting, min(-reach, page[setting]), max(reach, page[setting]), step=reach / 50)


def descent_controls(page: Page) -> None:
    page.slider(RATE)
    page.slider(UPDATES)
    if fold := page.fold("Starting line", "line"):
        with fold:
            line_controls(page)


def _picture(page: Page) -> Plane:
    return plane(fits.flat(page.inputs))


def _at_corners(page: Page, weights: Floats, biases: Floats | float) -> Floats:
    """The scores of one line, or of a stack of lines, at the picture's corners."""
    picture, (_, model) = _picture(page), fits.fitted(fits.flat(page.inputs))
    return np.asarray(weights @ model.scaled(picture.rows_at(*corners(picture))).T + np.asarray(biases)[..., None])


def _street(page: Page, line: Line, height: int) -> None:
    picture, (_, model) = _picture(page), fits.fitted(fits.flat(page.inputs))
    scores = model.scaled(picture.grid) @ line.weights + line.bias
    caption = "Your line. Rings mark margin mistakes; lengths show hinge loss. " + picture.caption
    page.draw(street_figure(picture, scores, line.margins, straight=True, height=height), caption)


def street(page: Page) -> None:
    _street(page, fits.own_line(page.inputs), 360)


def bound(page: Page) -> None:
    line = fits.own_line(page.inputs)
    _street(page, line, 290)
    alt_text = "Your line's error rate beside its mean hinge loss."
    page.draw(bars(["error rate", "mean hinge loss"], [line.error_rate, line.mean_hinge], "", alt_text))


def slacks(page: Page) -> None:
    line = fits.own_line(page.inputs)
    _street(page, line, 270)
    page.draw(hinge_figure(line.margins, 170))


def chord(page: Page) -> None:
    line, reach = fits.own_line(page.inputs), experiments.reach(page.inputs, W1)
    reach = max(reach, abs(page[CHORD_FROM]), abs(page[CHORD_TO]))
    with st.container(horizontal=True):
        ends = [page.slider(end, -reach, reach, step=reach / 50) for end in (CHORD_FROM, CHORD_TO)]
    weights = np.union1d(np.linspace(-reach, reach, 101), ends)
    lines = [
        Curve(name, at, [line.with_first_weight(w).mean_hinge for w in at])
        for name, at in (("mean hinge loss", weights), ("chord", ends))
    ]
    figure = curves(lines, "w₁", "mean hinge loss", "The mean hinge loss against the first weight, under a chord.")
    page.draw(figure, "Only w₁ varies; the rest of your line stays as it is.")


def tangent(page: Page) -> None:
    line, reach = fits.own_line(page.inputs), experiments.reach(page.inputs, W1)
    here = float(line.weights[0])
    weights = np.union1d(np.linspace(min(-reach, here), max(reach, here), 101), [here])
    heights = np.array([line.with_first_weight(w).objective for w in weights])
    touching = line.objective + line.subgradient[0] * (weights - here)
    lines = [Curve("objective J", weights, heights), Curve("subgradient", weights, touching)]
    alt_text = "The objective against the first weight, above the line that its subgradient gives."
    figure = curves(lines, "w₁", "J", alt_text, cursor=(W1.name, here), y_range=(0, 1.05 * heights.max()))
    page.draw(figure, "Move w₁: the subgradient's line touches J there, and never rises above it.")


def all_losses(page: Page) -> None:
    z = np.union1d(np.linspace(-2.5, 3, 111).round(2), [1e-9, 1 - 1e-9])
    # An infinite loss is drawn as a wall. The order gives each loss the colour of its line in `other_losses`.
    names = ("zero-one", "hard", "hinge", *experiments.SMOOTH_LOSSES, "perceptron")
    lines = [Curve(name, z, np.nan_to_num(LOSSES[name].value(z), posinf=2 * LOSS_TOP)) for name in names]
    alt_text = "Seven losses against the margin."
    page.draw(curves(lines, "margin z = y f(x)", "loss", alt_text, y_range=(-0.05, LOSS_TOP), height=380))


def against_optimum(page: Page) -> None:
    line, best = fits.own_line(page.inputs), fits.best_line(page.inputs)
    page.headline(
        "Your objective J",
        text.short(line.objective),
        f"J is the summed hinge loss plus ‖w‖²/(2C). Its least value is {text.short(best.objective)}, at "
        f"{experiments.spelt(best)}. Your line's mean hinge loss is {text.short(line.mean_hinge, 3)} and its "
        f"error rate {text.short(line.error_rate, 3)}.",
    )
    left, right = st.columns(2)
    with left:
        _street(page, line, 360)
    with right:
        shown = {"your line": line} | ({} if page[common.HIDE] else {"optimum": best})
        scores = {name: _at_corners(page, one.weights, one.bias) for name, one in shown.items()}
        page.draw(lines_figure(_picture(page), scores), "Matching the direction is not enough: ‖w‖ sets the width.")


def descent(page: Page) -> None:
    path, best = fits.descent(page.inputs), fits.best_line(page.inputs)
    last = len(path.rows)
    t = min(page[UPDATE], last)
    page.headline(
        f"Objective J after {text.plural(t, 'update')}",
        text.short(path.objectives[t]),
        f"The exact optimum is {text.short(best.objective)}. "
        + (
            "The steps are too large: the weights blow up, so the descent stops. Lower η or raise C."
            if path.diverged
            else "Each update looks at one row, so J can rise. Shrinking steps let it settle."
        ),
    )
    scrubber(page, UPDATE, last)
    left, right = st.columns(2)
    with left:
        scores = {
            "descent": _at_corners(page, path.weights, path.biases),
            "optimum": _at_corners(page, best.weights, best.bias),
        }
        page.draw(
            lines_figure(_picture(page), scores, (UPDATE.name, t), 340), "Set where it begins under **Starting line**."
        )
    with right:
        curve, alt_text = Curve("J", np.arange(last + 1), path.objectives), "The objective after each update."
        levels, cursor = {"exact optimum": best.objective}, (UPDATE.name, t)
        page.draw(
            curves([curve], "update", "objective J", alt_text, levels=levels, cursor=cursor, y_log=True, height=340)
        )


def other_losses(page: Page) -> None:
    lines = experiments.lines_by_loss(page.inputs)
    errors = [f"{name} {len(line.mistakes):,}" for name, line in lines.items()]
    page.headline(
        "Mistakes under the squared loss",
        f"{len(lines['squared'].mistakes):,}",
        f"Training mistakes by loss: {text.listing(errors)}. The hinge ignores rows beyond the margin. The squared "
        "loss is pulled even by far rows that are right. The exponential loss is pulled hardest by wrong ones.",
    )
    left, right = st.columns([1.3, 1])
    with left:
        scores = {name: _at_corners(page, line.weights, line.bias) for name, line in lines.items()}
        page.draw(lines_figure(_picture(page), scores, height=380), "Each minimises its summed loss plus ‖w‖²/(2C).")
    with right:
        all_losses(page)
