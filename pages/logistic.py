"""Logistic regression: gradient descent beside the converged fit."""

import numpy as np
import streamlit as st

from lessons import linear, text
from lessons.logistic import TOPIC, fits
from lessons.logistic.settings import ITERATION, PENALTY, STANDARDISE, STEP_SIZE, STEPS
from lessons.plane import plane
from ui.charts.curves import Curve, curves
from ui.charts.logistic import HEIGHT, contour_figure, fit_figure
from ui.linear_parts import at, scrubber, start_weights
from ui.page import Page
from ui.topic_page import Experiment, Views, topic_page
from ui.views import logistic as views

CONTOUR_HEIGHT = 225


def controls(page: Page) -> None:
    page.slider(PENALTY)
    page.slider(STEP_SIZE)
    page.slider(STEPS)
    with st.container(horizontal=True, vertical_alignment="center"):
        page.toggle(STANDARDISE)
        start_weights(page)


def explore(page: Page) -> None:
    inputs = page.inputs
    best, descent, picture = fits.best(inputs), fits.descended(inputs), plane(inputs)
    last = len(descent.path) - 1
    t = min(page[ITERATION], last)
    page.headline(f"Loss after step {t}", text.short(descent.losses[t]), fits.reading(inputs, t))
    scrubber(page, ITERATION, last)
    row = int(np.abs(best.theta[:, :-1]).sum(axis=1).argmax())
    pair = linear.pictured_weights(picture, best.theta[row])
    left, right = st.columns([1.1, 1])
    with left:
        page.draw(at(inputs.remember(fit_figure, picture, best, descent), ITERATION, t))
    with right:
        if len(pair) == 2:
            contour = inputs.remember(contour_figure, best, descent, row, (pair[0], pair[1]), CONTOUR_HEIGHT)
            page.draw(at(contour, ITERATION, t))
        page.draw(
            curves(
                [Curve("loss", np.arange(last + 1), descent.losses)],
                "step",
                "loss",
                "The loss after each step of descent.",
                levels={} if best.separated else {"": best.losses[-1]},
                cursor=(ITERATION.name, t),
                y_log=bool(descent.losses.max() > 100 * descent.losses[0] > 0),
                height=HEIGHT - (CONTOUR_HEIGHT + 10) * (len(pair) == 2),
            )
        )
    st.caption(f"{fits.legend(inputs, row)} {picture.caption}")


topic_page(
    TOPIC,
    Views(
        controls,
        explore,
        pictures={
            "margin": views.margin_loss,
            "gradient": views.step_sizes,
            "separation": views.stretched_loss,
            "categorical": views.two_rules,
        },
        experiments={
            "penalty": Experiment("Which penalty tests best?", views.penalties),
            "size": Experiment("How does the error fall with more rows?", views.sizes),
        },
    ),
)
