"""Compare: boundaries side by side, and mean test error against training size."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.charts.scatter import decision_plane
from workedml.charts.surface import class_boundaries, shade
from workedml.core import common, text
from workedml.core.plane import plane
from workedml.models import logistic
from workedml.models.learning_curve import Learner, learner, spaced_sizes
from workedml.topics.compare import result as contest
from workedml.topics.compare import settings
from workedml.topics.compare.derivations import SOURCE, echo_source
from workedml.topics.compare.solution import confusion_grid, verdict
from workedml.ui.error_curves import error_against_n
from workedml.ui.page import Page
from workedml.ui.topic_page import Experiment, Views

THE_PAIR = (contest.FIELD["naive_bayes"], contest.FIELD["logistic"])


def controls(page: Page) -> None:
    if page[common.VIEW] not in ("why", "experiments"):
        pick_learners(page)
        page.slider(settings.ROWS, high=len(page.inputs.train_and_test()[0].y))


def pick_learners(page: Page) -> None:
    names = {name: who.name for name, who in contest.FIELD.items()}
    page.pick_several(settings.LEARNERS, names, settings.LEARNERS.default, most=contest.MOST_LEARNERS)


def explore(page: Page) -> None:
    train, test = contest.split(page.inputs)
    picture = plane(page.inputs, train, span=page.inputs.examples())
    outcomes = contest.outcomes(page.inputs, picture.grid)
    least = min(outcome.error for outcome in outcomes)
    best = [outcome.learner.name for outcome in outcomes if outcome.error == least]
    page.headline(
        "Lowest test error",
        text.percent(least),
        f"Trained on the {len(train.y):,} rows drawn here and tested on {len(test.y):,} others, "
        f"{text.listing(best)} {'wins' if len(best) == 1 else 'tie'}. Another sample could change the order.",
    )
    hidden, classes = page[common.HIDE], len(train.classes)
    grid, across = st.container(key="contest"), len(outcomes) if len(outcomes) < 4 else 2
    columns = [column for _ in outcomes[::across] for column in grid.columns(across, gap="xsmall")]
    for column, outcome in zip(columns, outcomes, strict=True):
        with column:
            result = "" if hidden else f" · {text.percent(outcome.error)}"
            st.markdown(f"**{outcome.learner.name}**{result}", text_alignment="center")
            surface = shade(0.75 * np.eye(classes)[outcome.scores.argmax(axis=1)] + 0.25 / classes)
            alt_text = "The training rows, over the regions where one learner predicts each class."
            page.draw(decision_plane(picture, surface, class_boundaries(picture, outcome.scores), alt_text, 290))
            if not hidden:
                st.markdown(confusion_grid(outcome, train.class_names, "true", brief=True).markdown())
    key = "Each table counts the test rows by true class (down) and predicted class (across). " * (not hidden)
    st.caption(key + picture.caption)


def run_controls(page: Page) -> None:
    page.slider(settings.LARGEST)
    page.slider(settings.REPEATS)
    page.toggle(settings.EVERY)


def contested(page: Page, learners: Sequence[Learner]) -> None:
    top = st.container()
    summary = error_against_n(page, learners, contest.sizes(page.inputs), page[settings.REPEATS], height=380)
    with top:
        page.headline(*verdict(summary))


def race(page: Page) -> None:
    with page.side:
        pick_learners(page)
        run_controls(page)
    contested(page, contest.entrants(page.inputs))
    if page[common.DATA] == "votes":
        st.caption("The voting records stand in for the exercise's own file, which also had 16 three-valued features.")


def descent(page: Page) -> None:
    with page.side:
        steps, step_size = page.slider(settings.STEPS), page.slider(settings.STEP_SIZE)
        run_controls(page)
    stopped = learner("gradient descent", "logistic", steps=steps, step_size=step_size)
    top, (left, right) = st.container(), st.columns([1.5, 1])
    with left:
        summary = error_against_n(page, (THE_PAIR[0], stopped), contest.sizes(page.inputs), page[settings.REPEATS])
    train = page.inputs.train_and_test()[0]
    path = page.inputs.remember(logistic.fit, train.X, train.y, steps=steps, step_size=step_size)
    best = page.inputs.remember(logistic.fit, train.X, train.y)
    with right:
        line, levels = Curve("loss", np.arange(len(path.losses)), path.losses), {"converged": best.losses[-1]}
        page.draw(
            curves([line], "gradient step", "loss", "The loss at each gradient step.", levels=levels, height=360),
            f"Logistic regression on {len(train.y):,} rows. A loss that ends above the dashed line is "
            "under-training: the fault of the search, not of the model.",
        )
    with top:
        page.headline(*verdict(summary))


def on_echoes(page: Page, headline: bool = True) -> None:
    with page.side:
        for setting in (settings.DIMENSION, settings.LARGEST, settings.REPEATS):
            page.slider(setting)
        page.slider(settings.CORRELATION)
        page.box(common.SEED)
    source, top = echo_source(page.inputs), st.container()
    levels = {"Bayes error": source.bayes_error}
    if source.naive_bayes_limit > source.bayes_error + 0.01:
        levels["limit of naive Bayes"] = source.naive_bayes_limit
    sizes = spaced_sizes(page[settings.LARGEST])
    summary = error_against_n(page, THE_PAIR, sizes, page[settings.REPEATS], population=source, levels=levels)
    st.caption(SOURCE)
    if headline:
        with top:
            page.headline(*verdict(summary))


VIEWS = Views(
    controls,
    explore,
    pictures=dict.fromkeys(("limits", "rates"), partial(on_echoes, headline=False)),
    experiments={
        "race": Experiment("Which learner wins at each training size?", race),
        "descent": Experiment("What if gradient descent stops early?", descent),
        "dependence": Experiment("What do more features, and dependence, change?", on_echoes),
    },
)
