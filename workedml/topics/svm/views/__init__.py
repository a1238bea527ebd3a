"""The SVM: the widest street, the rows that hold it up, and the slack that it pays for."""

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.core import common, text
from workedml.core.plane import plane
from workedml.models.learning_curve import learner
from workedml.models.svm import NotSeparable
from workedml.topics.svm import experiments
from workedml.topics.svm import result as fits
from workedml.topics.svm.charts import hinge_figure, no_street_figure, street_figure
from workedml.topics.svm.settings import COST, DEGREE, GAMMA, KERNEL, MARGIN, TASK
from workedml.topics.svm.views import lines as svm_lines
from workedml.ui.error_curves import error_against_n
from workedml.ui.page import Page
from workedml.ui.topic_page import Experiment, Views


def controls(page: Page) -> None:
    if page[common.VIEW] in ("solution", "check"):
        page.choice(TASK)
    task = fits.task(page.inputs)
    hard = task == "fit" and page.choice(MARGIN, width="stretch") == "hard"
    unpenalised = page[common.VIEW] == "why" and page[common.PART] in ("convex", "range", "bound")
    if not (hard or unpenalised or task == "c"):
        page.slider(COST)
    kernel = page.choice(KERNEL, width="stretch") if task in ("fit", "c") else ""
    if kernel == "rbf" or task == "kernels":
        page.slider(GAMMA)
    if kernel == "poly" or task == "kernels":
        page.slider(DEGREE)
    if task == "descent":
        svm_lines.descent_controls(page)
    if task == "line":
        svm_lines.line_controls(page)


def street(page: Page) -> None:
    _, model = fits.fitted(page.inputs)
    picture = plane(page.inputs)
    scores = model.decision_function(picture.grid)
    figure = street_figure(picture, scores, model.margins, model.alphas, straight=model.weights is not None)
    key = "**Size shows α,** a row's pull on the boundary. Dashes edge the street; ringed rows lie exactly on them."
    page.draw(figure, f"{key} {picture.caption}")


def explore(page: Page) -> None:
    try:
        model = fits.fitted(page.inputs)[1]
        page.headline(*experiments.reading(model))
    except NotSeparable as reason:
        model = None
        page.headline("Hard margin", "None", text.message(reason))
    left, right = st.columns([2.2, 1])
    with left:
        if model:
            street(page)
        else:
            page.draw(no_street_figure(plane(page.inputs)))
    with right:
        key = "**Length shows slack:** red where the row is misclassified."
        margins = model.margins if model else np.empty(0)
        page.draw(hinge_figure(margins), key if page[MARGIN] == "soft" else "A hard margin allows **no slack.**")


def choose_cost(page: Page) -> None:
    train, test = page.inputs.train_and_test()
    train = page.inputs.remember(experiments.at_most, train)
    sweep = page.inputs.remember(experiments.errors_by_cost, train, test, **fits.options(page.inputs))
    best = experiments.COSTS[int(sweep["test error"].argmin())]
    page.headline(
        "C with the least test error",
        text.short(best),
        f"It errs on {text.percent(sweep['test error'].min())} of the test rows. A small C buys a wide street with "
        "slack; a large C fits the training rows more closely, which need not help on new ones."
        + ("" if sweep["converged"].all() else " At some C the solver stopped short; standardise the features."),
    )
    panels = {
        "error": ("training error", "test error"),
        "support vectors, as a share of the rows": ("support vectors",),
    }
    for column, (title, names) in zip(st.columns([1.4, 1]), panels.items(), strict=True):
        with column:
            lines = [Curve(name, sweep.index, sweep[name]) for name in names]
            page.draw(curves(lines, "C", title, f"The {text.listing(names)} against C.", x_log=True, height=360))
    st.caption(
        f"Trained on {len(train.y):,} rows and tested on {len(test.y):,} others. "
        "In practice, choose C on a third set of rows, not on the test rows."
    )


def kernels_against_n(page: Page) -> None:
    lesson = "A straight boundary needs few rows, but can only get so good. A kernel needs more, and can bend."
    learners = [
        learner(label, "svm", **fits.options(page.inputs.changed({KERNEL.name: name, MARGIN.name: "soft"})))
        for name, label in KERNEL.options.items()
    ]
    error_against_n(page, learners, (4, 8, 16, 32, 64, 128), repeats=20, test_rows=1000, lesson=lesson)


VIEWS = Views(
    controls,
    explore,
    pictures={
        "dual": street,
        "width": street,
        "convex": svm_lines.chord,
        "range": svm_lines.slacks,
        "bound": svm_lines.bound,
        "subgradient": svm_lines.tangent,
        "losses": svm_lines.all_losses,
    },
    experiments={
        "line": Experiment("How close can you get to the optimum?", svm_lines.against_optimum),
        "descent": Experiment("Does stochastic subgradient descent get there?", svm_lines.descent),
        "other": Experiment("What does another loss do?", svm_lines.other_losses),
        "c": Experiment("Which C does best on new rows?", choose_cost),
        "kernels": Experiment("How many rows does a kernel need?", kernels_against_n),
    },
)
