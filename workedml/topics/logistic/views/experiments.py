"""Logistic regression's pictures for its derivations, and its experiments."""

import numpy as np
import streamlit as st

from workedml.charts.bars import histogram
from workedml.charts.curves import Curve, curves
from workedml.core import text
from workedml.core.plane import plane
from workedml.models.learning_curve import learner
from workedml.models.losses import LOGISTIC
from workedml.topics.logistic import derivations
from workedml.topics.logistic import result as fits
from workedml.topics.logistic.charts import log_odds_figure
from workedml.topics.logistic.experiments import PENALTIES, losses_by_step_size, penalty_path
from workedml.topics.logistic.settings import PENALTY, STANDARDISE
from workedml.ui.error_curves import error_against_n
from workedml.ui.page import Page

SIZES = (4, 6, 10, 16, 25, 40, 65, 100, 160, 250)
REPEATS = 20
ELSEWHERE = (
    ("compare", "votes", "Race it against naive Bayes"),
    ("compare", "undertrained", "The same race with too few steps"),
    ("compare", "limits", "Do the two end up the same?"),
    ("naive_bayes", "logistic", "A source that both get wrong"),
)


def margin_loss(page: Page) -> None:
    margins = derivations.margins(fits.best(derivations.two_classes(page.inputs)))
    low, high = min(margins.min(), -3), max(margins.max(), 3)
    width = (high - low) / 30
    edges = width * np.arange(np.floor(low / width), np.ceil(high / width) + 1)  # one of them is 0
    z = np.linspace(edges[0], edges[-1], 200)
    line = Curve("ln(1 + exp(−z))", z, LOGISTIC.value(z))
    page.draw(curves([line], "margin z", "loss", "The logistic loss against the margin.", height=220))
    page.draw(
        histogram(margins, edges, "margin z", "rows", "The margins of the fit.", ("right →", 0), height=200),
        "A badly wrong row costs about its distance below 0. A right row costs less than ln 2, but never nothing.",
    )


def step_sizes(page: Page) -> None:
    inputs = page.inputs
    options = fits.problem(inputs) | fits.schedule(inputs)
    runs = inputs.remember(losses_by_step_size, inputs.examples(), fits.safe_step_size(inputs), **options)
    lines = [Curve(f"η = {text.short(size, 2)}", np.arange(len(losses)), losses) for size, losses in runs.items()]
    first, least = np.asarray(lines[0].y)[0], fits.best(inputs).losses[-1]
    span = (max(least - 0.05 * first, 0), 1.5 * first or 1)
    page.draw(
        curves(lines, "step", "loss", "The loss by step, for four step sizes.", y_range=span, height=380),
        "The second step size is the safe one. A larger one may work, since the bound assumes the worst curvature.",
    )


def stretched_loss(page: Page) -> None:
    c = np.linspace(0, max(derivations.STRETCHES), 49)
    line = Curve("loss", c, derivations.stretched(derivations.unpenalised(page.inputs), c))
    page.draw(
        curves([line], "c", "loss with no penalty", "The loss as the weights are stretched."),
        "The weights point as in an unpenalised fit, and c stretches them. The sigmoid gets steeper.",
    )


def two_rules(page: Page) -> None:
    generative, direct, _ = derivations.both_rules(page.inputs)
    page.draw(
        log_odds_figure(generative, direct, plane(derivations.two_classes(page.inputs))),
        "One point per row; equal rows overlap. The rules disagree in the top left and bottom right.",
    )
    _elsewhere()


def penalties(page: Page) -> None:
    train, test = page.inputs.train_and_test()
    fixed = fits.problem(page.inputs)
    path = page.inputs.remember(penalty_path, train, test, fixed["intercept"], fixed["standardise"])
    best = len(PENALTIES) - 1 - int(path.test_errors[::-1].argmin())
    page.headline(
        "Penalty with the least test error",
        text.short(PENALTIES[best], 2),
        f"It gets {text.percent(path.test_errors[best])} of the test rows wrong. A weak penalty lets the weights grow "
        "to fit the training rows; a strong one shrinks them towards 0.",
    )
    errors = [
        Curve("training error", PENALTIES, path.training_errors),
        Curve("test error", PENALTIES, path.test_errors),
    ]
    panels = (
        (errors, "error", "Training and test error against the penalty."),
        ([Curve("length", PENALTIES, path.lengths)], "length of w", "The length of the weights against the penalty."),
    )
    cursor = (PENALTY.name, max(page[PENALTY], PENALTIES[0]))
    for column, (lines, title, alt_text) in zip(st.columns(2), panels, strict=True):
        with column:
            page.draw(curves(lines, "penalty λ", title, alt_text, cursor=cursor, x_log=True, height=340))
    st.caption(
        f"Converged fits on {len(train.y):,} rows, tested on {len(test.y):,} others. "
        "An error that was used to pick the penalty flatters it: report the error on further rows."
    )


def sizes(page: Page) -> None:
    chosen = dict.fromkeys([page[PENALTY], 0.01, 100.0])
    options = {} if fits.problem(page.inputs)["intercept"] else {"intercept": False}
    learners = [learner(f"λ = {l2:g}", "logistic", page[STANDARDISE], l2=l2, **options) for l2 in chosen]
    lesson = "Converged fits with your penalty, a weak one and a strong one. A penalty matters less as rows grow."
    error_against_n(page, learners, SIZES, REPEATS, lesson=lesson)
    _elsewhere()


def _elsewhere() -> None:
    for topic, example, label in ELSEWHERE:
        st.page_link(
            f"pages/{topic}.py", label=label, icon=":material/arrow_forward:", query_params={"example": example}
        )
