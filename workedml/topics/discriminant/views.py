"""Discriminant analysis: three assumptions about the covariance, side by side."""

from functools import partial

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.charts.scatter import decision_plane
from workedml.charts.surface import class_boundaries, shade
from workedml.core import common, text
from workedml.models.discriminant import free_parameters
from workedml.models.learning_curve import Learner, learner, spaced_sizes
from workedml.topics.discriminant import result as current
from workedml.topics.discriminant.derivations import fitted_logistic
from workedml.topics.discriminant.settings import (
    CLASS_COUNT,
    COVARIANCE,
    FEATURE_COUNT,
    GIVEN,
    ORIGIN,
    SHRINKAGE,
    TITLES,
    truth,
)
from workedml.topics.shared.generative.charts import posterior_figure, with_query
from workedml.topics.shared.generative.query import query
from workedml.topics.shared.generative.views import query_controls
from workedml.ui.error_curves import error_against_n
from workedml.ui.page import Page
from workedml.ui.topic_page import Experiment, Views

MODELS = ("shared", "full", "diagonal")
READINGS = {
    "shared": "All classes share one ellipse, so the boundaries are straight.",
    "full": "Each class has its own ellipse, so the boundaries can bend.",
    "diagonal": "Each class has its own ellipse, but it cannot tilt.",
    "identity": "Every class is a unit circle, so the nearest mean wins, give or take the priors.",
}
REPEATS = 40
HEIGHT = 320


def controls(page: Page) -> None:
    fitted = page.choice(ORIGIN, width="stretch") == "fitted"
    if page[common.VIEW] not in ("why", "experiments"):  # those name their own models
        page.choice(COVARIANCE)
    if fitted:
        page.slider(SHRINKAGE)
    if page[common.VIEW] != "explore" or not fitted:
        query_controls(page, current.examples, fitted, boxes_in_view=False)
    if not fitted:
        page.box(common.SEED)


def sheet(page: Page) -> None:
    if page[ORIGIN] == "given":
        page.sheet(GIVEN)


def panel(page: Page, kind: str, caption: str = "") -> None:
    picture = current.picture(page.inputs)
    figure = page.inputs.remember(posterior_figure, picture, current.fitted(page.inputs, kind), HEIGHT)
    if page[ORIGIN] == "given" or len(picture.examples.unlabelled):
        figure = with_query(figure, picture, query(page.inputs, current.examples(page.inputs)).frame)
    page.draw(figure, caption)


def explore(page: Page) -> None:
    inputs, chosen, given = page.inputs, page[COVARIANCE], page[ORIGIN] == "given"
    rows, model = current.examples(inputs), current.fitted(inputs)
    focus = current.verdict(inputs, model).focus if given else 0

    def key_number(kind: str) -> str:
        if given:
            return text.short(current.verdict(inputs, current.fitted(inputs, kind)).posterior[focus])
        return text.percent(inputs.remember(current.training_error, current.fitted(inputs, kind), rows))

    measure = f"P({text.name(rows.class_names[focus])} | row)" if given else "Training error"
    page.headline(f"{measure}, {TITLES[chosen]}", key_number(chosen), READINGS[chosen])
    shown = ("identity", *MODELS[:2]) if chosen == "identity" else MODELS
    notes: list[str] = []
    for column, kind in zip(st.columns(3, gap="xsmall"), shown, strict=True):
        count = free_parameters(kind, len(model.columns), len(model.classes))
        result = "" if page[common.HIDE] else f" · {'posterior' if given else 'error'} {key_number(kind)}"
        with column:
            st.markdown(f"**{TITLES[kind]}**  \n{count:,} parameters{result}", text_alignment="center")
            panel(page, kind)
        if note := current.singularity(current.fitted(inputs, kind), rows.class_names):
            notes.insert(0 if kind == chosen else len(notes), f"{TITLES[kind]}: {note}")
    drawn = "The points are drawn from the given parameters." * given
    rings = "Ellipses lie one and two standard deviations from each mean."
    st.caption(" ".join([rings, drawn, current.picture(inputs).caption, *notes[:1]]))


def counts(page: Page) -> None:
    d, classes = page.slider(FEATURE_COUNT), page.slider(CLASS_COUNT)
    ds = np.arange(FEATURE_COUNT.low, FEATURE_COUNT.high + 1)
    lines = [Curve(TITLES[kind], ds, [free_parameters(kind, int(each), classes) for each in ds]) for kind in MODELS]
    alt_text = "Each model's free parameters against the number of features."
    page.draw(curves(lines, "features d", "free parameters", alt_text, cursor=(FEATURE_COUNT.name, d), y_log=True))


def two_lines(page: Page) -> None:
    panel(page, "identity", "**Identity covariance.** The line ignores the classes' shape.")
    picture = current.picture(page.inputs)
    shares = fitted_logistic(page.inputs).predict_proba(picture.grid)
    figure = decision_plane(
        picture, shade(shares), class_boundaries(picture, shares), "The logistic posterior.", HEIGHT
    )
    page.draw(figure, f"**Logistic regression.** {picture.caption}")


def errors(page: Page, learners: list[Learner], sizes: list[int], lesson: str) -> None:
    inputs, given = page.inputs, page[ORIGIN] == "given"
    rows = current.examples(inputs)
    known = current.fitted(inputs, "full") if given else truth(inputs.source.name if inputs.source else "")
    whole = known is not None and known.columns == tuple(rows.rows.columns)
    levels = {"Bayes error": known.bayes_error(np.random.default_rng(0))} if known and whole else {}
    population = known.sample if known and whole else None
    error_against_n(page, learners, sizes, REPEATS, population=population, levels=levels, lesson=lesson)


def overfitting(page: Page) -> None:
    learners = [learner(TITLES[kind], "discriminant", **current.options(page.inputs, kind)) for kind in MODELS]
    lesson = (
        "The more parameters, the more rows it takes to pin them down. "
        "A covariance is at its worst when the rows only just outnumber the features."
    )
    errors(page, learners, [size for size in spaced_sizes(600, 18) if size >= 10], lesson)


def against_logistic(page: Page) -> None:
    learners = [
        learner("identity covariance", "discriminant", covariance="identity"),
        learner("logistic regression", "logistic", standardise=True, l2=1.0),
        learner("LDA", "discriminant", **current.options(page.inputs, "shared")),
    ]
    lesson = "All three are linear. Assuming round classes saves rows if it is true, and leaves a lasting error if not."
    errors(page, learners, spaced_sizes(300), lesson)


VIEWS = Views(
    controls,
    explore,
    below=sheet,
    pictures={
        "estimates": partial(panel, kind="shared"),
        "boundary": partial(panel, kind="shared"),
        "diagonal": partial(panel, kind="diagonal"),
        "count": counts,
        "identity": two_lines,
    },
    experiments={
        "overfit": Experiment("Which model overfits sooner?", overfitting),
        "logistic": Experiment("On very little data, does it beat logistic regression?", against_logistic),
    },
)
