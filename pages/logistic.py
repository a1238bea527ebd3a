"""Logistic regression: gradient descent beside the converged fit."""

import numpy as np
import streamlit as st

from lessons import common, linear, text
from lessons.logistic import TOPIC, fits
from lessons.logistic.settings import ITERATION, LOSS_PICTURE, PENALTY, STANDARDISE, STEP_SIZE, STEPS
from lessons.plane import plane
from ui.charts.logistic import contour_figure, fit_figure, loss_figure
from ui.linear_parts import schedule
from ui.page import Page
from ui.scrubbing import at, scrubber
from ui.topic_page import Experiment, Views, topic_page
from ui.views import logistic as views


def controls(page: Page) -> None:
    page.slider(PENALTY)
    if page[common.VIEW] not in ("why", "experiments"):  # those use the best fit, or step sizes of their own
        page.slider(STEP_SIZE)
    page.toggle(STANDARDISE)
    if page[common.VIEW] == "explore":
        page.choice(LOSS_PICTURE, width="stretch")
    schedule(page, "Steps, start", STEPS)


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
        figure = inputs.remember(fit_figure, picture, best, descent)
        page.draw(at(figure, ITERATION, t), f"{fits.fit_caption(inputs, picture)} {picture.caption}")
    with right:
        if page[LOSS_PICTURE] == "contours" and len(pair) == 2:
            figure = inputs.remember(contour_figure, best, descent, row, (pair[0], pair[1]))
            page.draw(at(figure, ITERATION, t), fits.contour_caption(inputs, row))
        else:
            caption = "**The loss by step.**" + " Dashed: the least possible." * (not best.separated)
            page.draw(at(loss_figure(best, descent), ITERATION, t), caption)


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
