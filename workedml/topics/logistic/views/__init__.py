"""Logistic regression: gradient descent beside the converged fit."""

import numpy as np
import streamlit as st

from workedml.core import common, text
from workedml.core.plane import plane
from workedml.topics.logistic import result as fits
from workedml.topics.logistic.charts import contour_figure, fit_figure, loss_figure
from workedml.topics.logistic.settings import ITERATION, LOSS_PICTURE, PENALTY, STANDARDISE, STEP_SIZE, STEPS
from workedml.topics.logistic.views import experiments as views
from workedml.topics.shared import linear
from workedml.topics.shared.linear.views import schedule
from workedml.ui.page import Page
from workedml.ui.scrubbing import scrubber
from workedml.ui.topic_page import Experiment, Views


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
        page.draw(figure.at(ITERATION.name, t), f"{fits.fit_caption(inputs, picture)} {picture.caption}")
    with right:
        if page[LOSS_PICTURE] == "contours" and len(pair) == 2:
            figure = inputs.remember(contour_figure, best, descent, row, (pair[0], pair[1]))
            page.draw(figure.at(ITERATION.name, t), fits.contour_caption(inputs, row))
        else:
            caption = "**The loss by step.**" + " Dashed: the least possible." * (not best.separated)
            page.draw(loss_figure(best, descent).at(ITERATION.name, t), caption)


VIEWS = Views(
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
)
