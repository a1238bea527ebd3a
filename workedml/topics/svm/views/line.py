"""The views of a line that the user sets: its losses, descent from it, and other losses' lines."""

import streamlit as st

from workedml.charts.bars import bars
from workedml.core import common, text
from workedml.core.settings import Number
from workedml.topics.svm.charts.line import (
    chord_figure,
    descent_figures,
    line_plane,
    losses_figure,
    own_line_figures,
    own_street,
    rivals,
    tangent_figure,
)
from workedml.topics.svm.charts.street import hinge_figure
from workedml.topics.svm.experiments import lines_by_loss, reach
from workedml.topics.svm.result.line import descent, optimum, own_line
from workedml.topics.svm.settings import CHORD_FROM, CHORD_TO, RATE, UPDATE, UPDATES, W1, W2, B
from workedml.ui.page import Page
from workedml.ui.scrubbing import scrubber

OWN_STREET = "Your line. Rings mark margin mistakes; lengths show hinge loss."


def line_controls(page: Page) -> None:
    for weight in (W1, W2)[: len(page.inputs.axes)]:
        _slider(page, weight)
    if page[common.BIAS] == "free":
        _slider(page, B)


def _slider(page: Page, setting: Number) -> None:
    far = reach(page.inputs, setting)
    page.slider(setting, window=(-far, far), step=far / 50)


def descent_controls(page: Page) -> None:
    page.slider(RATE)
    page.slider(UPDATES)
    if fold := page.fold("Starting line", "line"):
        with fold:
            line_controls(page)


def _say_what_differs(page: Page) -> None:
    """From the SVM that the rest of the page fits."""
    st.caption(f"Here the boundary is always a straight line, with a soft margin. {optimum(page.inputs).about}")


def bound(page: Page) -> None:
    line = own_line(page.inputs).line
    page.draw(own_street(page.inputs, 290), f"{OWN_STREET} {line_plane(page.inputs).caption}")
    alt_text = "Your line's error rate beside its mean hinge loss."
    page.draw(bars(["error rate", "mean hinge loss"], [line.error_rate, line.mean_hinge], "", alt_text))


def slacks(page: Page) -> None:
    page.draw(own_street(page.inputs, 270), f"{OWN_STREET} {line_plane(page.inputs).caption}")
    page.draw(hinge_figure(own_line(page.inputs).line.margins, 170))


def chord(page: Page) -> None:
    with st.container(horizontal=True):
        _slider(page, CHORD_FROM)
        _slider(page, CHORD_TO)
    page.draw(chord_figure(page.inputs), "Only w₁ varies; the rest of your line stays as it is.")
    _say_what_differs(page)


def tangent(page: Page) -> None:
    page.draw(tangent_figure(page.inputs), "Move w₁: the subgradient's line touches J there, and never rises above it.")
    _say_what_differs(page)


def all_losses(page: Page) -> None:
    page.draw(losses_figure())
    _say_what_differs(page)


def against_optimum(page: Page) -> None:
    headline = own_line(page.inputs).headline
    page.headline(headline.label, headline.shown, headline.sentence)
    captions = (
        f"{OWN_STREET} {line_plane(page.inputs).caption}",
        "Matching the direction is not enough: ‖w‖ sets the width.",
    )
    for column, figure, caption in zip(st.columns(2), own_line_figures(page.inputs), captions, strict=True):
        with column:
            page.draw(figure, caption)
    _say_what_differs(page)


def descending(page: Page) -> None:
    found = descent(page.inputs)
    page.headline(found.headline.label, found.headline.shown, found.headline.sentence)
    scrubber(page, UPDATE, len(found.path.rows))
    captions = ("Set where it begins under **Starting line**.", "")
    for column, figure, caption in zip(st.columns(2), descent_figures(page.inputs), captions, strict=True):
        with column:
            page.draw(figure, caption)
    _say_what_differs(page)


def other_losses(page: Page) -> None:
    lines = lines_by_loss(page.inputs)
    errors = [f"{name} {len(line.mistakes):,}" for name, line in lines.items()]
    page.headline(
        "Mistakes under the squared loss",
        f"{len(lines['squared'].mistakes):,}",
        f"Training mistakes by loss: {text.listing(errors)}. The hinge ignores rows beyond the margin. The squared "
        "loss is pulled even by far rows that are right. The exponential loss is pulled hardest by wrong ones.",
    )
    left, right = st.columns([1.3, 1])
    with left:
        page.draw(rivals(page.inputs, lines, 380), "Each minimises its summed loss plus ‖w‖²/(2C).")
    with right:
        page.draw(losses_figure())
    _say_what_differs(page)
