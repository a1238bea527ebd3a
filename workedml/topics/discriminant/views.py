"""Discriminant analysis: three assumptions about the covariance, side by side."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.core import common, text
from workedml.core.settings import Sheet
from workedml.models.discriminant import free_parameters
from workedml.models.learning_curve import Learner, learner, spaced_sizes
from workedml.topics.discriminant.charts import MODELS, figures, logistic_figure, panel, picture, side_by_side
from workedml.topics.discriminant.experiments import population
from workedml.topics.discriminant.result import (
    Classified,
    averaged,
    examples,
    given,
    options,
    result,
    singularity,
    under_assumption,
)
from workedml.topics.discriminant.result.outcomes import AVERAGED
from workedml.topics.discriminant.settings import (
    AVERAGE,
    CLASS_COUNT,
    COVARIANCE,
    FEATURE_COUNT,
    GIVEN,
    ORIGIN,
    SHRINKAGE,
    TITLES,
)
from workedml.topics.shared.generative.given import rescaled
from workedml.topics.shared.generative.query import QUERY
from workedml.topics.shared.generative.views import query_controls, sheets_at_hand, sheets_below
from workedml.ui.error_curves import error_against_n
from workedml.ui.page import Page
from workedml.ui.topic_page import Experiment, Views

REPEATS = 40


def controls(page: Page) -> None:
    fitted = page.choice(ORIGIN, width="stretch") == "fitted"
    view = page[common.VIEW]
    if view not in ("why", "experiments"):  # those name their own models
        kind = page.choice(COVARIANCE)
        if kind == "shared" and not fitted and page[GIVEN] != GIVEN.default:
            page.toggle(AVERAGE)
    if fitted or view == "experiments":  # they fit to draws from a given model
        page.slider(SHRINKAGE)
    if view != "explore" or not fitted or page[QUERY]:
        query_controls(page, examples, fitted, boxes_in_view=False)
    sheets_at_hand(page, _sheets(page))
    if not fitted:
        page.box(common.SEED)


def _sheets(page: Page) -> list[Sheet]:
    return [GIVEN] if page[ORIGIN] == "given" else []


def draw_panel(page: Page, kind: str, caption: str = "") -> None:
    page.draw(panel(page.inputs, kind), caption)


def explore(page: Page) -> None:
    inputs = page.inputs
    now = result(inputs)
    if isinstance(now, Classified) and len(now.model.classes) > 2 and page[common.HIDE]:  # the label names the winner
        page.headline(f"Largest posterior, {TITLES[now.kind]}", now.headline.shown, now.headline.sentence)
    else:
        page.key_number()
    for column, kind, figure in zip(st.columns(3, gap="xsmall"), side_by_side(inputs), figures(inputs), strict=True):
        count = free_parameters(kind, len(now.model.columns), len(now.model.classes))
        number = "" if page[common.HIDE] else f" · {_key_number(page, kind)}"
        with column:
            st.markdown(f"**{TITLES[kind]}**  \n{count:,} parameters{number}", text_alignment="center")
            page.draw(figure)
    st.caption(" ".join(_notes(page)))


def _key_number(page: Page, kind: str) -> str:
    """The page's key number under another assumption."""
    now, other = result(page.inputs), under_assumption(page.inputs, kind)
    if isinstance(now, Classified) and isinstance(other, Classified):
        return f"posterior {text.short(other.case.verdict.posterior[now.case.verdict.focus])}"
    return f"error {other.headline.shown}"


def _notes(page: Page) -> Iterator[str]:
    inputs = page.inputs
    now = result(inputs)
    plane = picture(inputs)
    if {plane.x.name, plane.y.name} <= set(now.model.columns):
        yield "Ellipses lie one and two standard deviations from each mean."
    if isinstance(now, Classified):
        yield "The points are drawn from the given parameters."
        yield from (*rescaled(given(inputs)["priors"]), *now.case.row.notes)
        if averaged(inputs) and not now.averaged:
            yield AVERAGED
    yield plane.caption
    for kind in (now.kind, *side_by_side(inputs)):
        if note := singularity(under_assumption(inputs, kind).model, plane.examples.class_names):
            yield f"{TITLES[kind]}: {note}"
            return


def counts(page: Page) -> None:
    d, classes = page.slider(FEATURE_COUNT), page.slider(CLASS_COUNT)
    ds = np.arange(FEATURE_COUNT.low, FEATURE_COUNT.high + 1)
    lines = [Curve(TITLES[kind], ds, [free_parameters(kind, int(each), classes) for each in ds]) for kind in MODELS]
    alt_text = "Each model's free parameters against the number of features."
    page.draw(curves(lines, "features d", "free parameters", alt_text, cursor=(FEATURE_COUNT.name, d), y_log=True))


def two_lines(page: Page) -> None:
    draw_panel(page, "identity", "**Identity covariance.** The line ignores the classes' shape.")
    page.draw(logistic_figure(page.inputs), f"**Logistic regression.** {picture(page.inputs).caption}")


def errors(page: Page, learners: list[Learner], sizes: list[int], lesson: str) -> None:
    if page[ORIGIN] == "given":
        lesson = f"The rows are drawn from the Gaussians in the sheet. {lesson}"
    if known := population(page.inputs):
        model, least = known
        levels = {"Bayes error": least}
        error_against_n(page, learners, sizes, REPEATS, population=model.sample, levels=levels, lesson=lesson)
    else:
        error_against_n(page, learners, sizes, REPEATS, lesson=lesson)


def overfitting(page: Page) -> None:
    learners = [learner(TITLES[kind], "discriminant", **options(page.inputs, kind)) for kind in MODELS]
    lesson = "The more parameters, the more rows it takes to pin them down."
    if not page[SHRINKAGE]:
        lesson += " A covariance is at its worst when the rows only just outnumber the features."
    errors(page, learners, [size for size in spaced_sizes(600, 18) if size >= 10], lesson)


def against_logistic(page: Page) -> None:
    learners = [
        learner("identity covariance", "discriminant", covariance="identity"),
        learner("logistic regression", "logistic", standardise=True, l2=1.0),
        learner("LDA", "discriminant", **options(page.inputs, "shared")),
    ]
    lesson = "All three are linear. Assuming round classes saves rows if it is true, and leaves a lasting error if not."
    errors(page, learners, spaced_sizes(300), lesson)


VIEWS = Views(
    controls,
    explore,
    below=lambda page: sheets_below(page, _sheets(page)),
    pictures={
        "estimates": partial(draw_panel, kind="shared"),
        "boundary": partial(draw_panel, kind="shared"),
        "diagonal": partial(draw_panel, kind="diagonal"),
        "count": counts,
        "identity": two_lines,
    },
    experiments={
        "overfit": Experiment("Which model overfits sooner?", overfitting),
        "logistic": Experiment("On very little data, does it beat logistic regression?", against_logistic),
    },
)
