"""AdaBoost: the stump beside the ensemble, round by round."""

import numpy as np
import streamlit as st

from workedml.charts.bars import histogram
from workedml.charts.curves import Curve, curves
from workedml.core import common, text
from workedml.core.plane import plane
from workedml.topics.adaboost.charts import ensemble_figure, stump_figure
from workedml.topics.adaboost.result import STOPS, boosted, rule
from workedml.topics.adaboost.settings import FLIPPED, ROUND, ROUNDS
from workedml.topics.adaboost.solution import ROUNDS_IN_FULL
from workedml.ui.page import Page
from workedml.ui.scrubbing import at, scrubber
from workedml.ui.topic_page import Experiment, Views


def controls(page: Page) -> None:
    page.slider(ROUNDS)
    if page[common.VIEW] == "solution" and page[ROUNDS] > ROUNDS_IN_FULL:
        page.slider(ROUND, high=page[ROUNDS], label="Also work round")
    page.slider(FLIPPED)


def explore(page: Page) -> None:
    examples, model = boosted(page.inputs)
    t = min(page[ROUND], len(model.rounds))
    this, errors = model.rounds[t - 1], page.inputs.remember(model.staged_errors, examples.X, examples.y)
    page.headline(
        f"Training error after round {t}",
        text.percent(errors[t - 1]),
        f"Round {t} says {rule(examples, model, this.stump)}. "
        f"It is wrong on {text.percent(this.error)} of the weight, which earns a vote of {text.short(this.alpha, 3)}. "
        + (f"It ties with {text.plural(len(this.tied) - 1, 'other stump')}. " if len(this.tied) > 1 else "")
        + (STOPS.get(model.stopped, "") if t == len(model.rounds) else ""),
    )
    scrubber(page, ROUND, len(model.rounds))
    picture = plane(page.inputs, examples)
    feature = model.columns[this.stump.column]
    unseen = np.isfinite(this.stump.threshold) and not examples.one_hot and feature not in page.inputs.axes
    aside = f" It reads {text.name(feature)}, which is not drawn." if unseen else ""
    panels = (
        (stump_figure, "**This round's stump.** Area shows weight; rings show its mistakes." + aside),
        (ensemble_figure, "**The vote so far.** Rings show its mistakes."),
    )
    for column, (build, caption) in zip(st.columns(2), panels, strict=True):
        with column:
            figure = page.inputs.remember(build, picture, model)
            page.draw(at(figure, ROUND, t), caption)
    st.caption(picture.caption)


def bound(page: Page) -> None:
    examples, model = boosted(page.inputs)
    rounds = np.arange(1, len(model.rounds) + 1)
    lines = [
        Curve("training error", rounds, model.staged_errors(examples.X, examples.y)),
        Curve("bound", rounds, model.bounds),
    ]
    page.draw(curves(lines, "round", "error", "Training error under its bound, by round.", y_range=(0, 1)))


def errors_by_round(page: Page) -> None:
    train, test = page.inputs.train_and_test()
    train, model = boosted(page.inputs, train)
    rounds = np.arange(1, len(model.rounds) + 1)
    training, testing = (page.inputs.remember(model.staged_errors, part.X, part.y) for part in (train, test))
    lines = [Curve("training error", rounds, training), Curve("test error", rounds, testing)]
    page.draw(
        curves(
            [*lines, Curve("bound", rounds, model.bounds)],
            "round",
            "error",
            "Training error, test error and the bound, by round.",
            cursor=(ROUND.name, min(page[ROUND], len(rounds))),
        ),
        f"Trained on {len(train.y):,} rows and tested on {len(test.y):,} others.",
    )


def margins(page: Page) -> None:
    train, model = boosted(page.inputs, page.inputs.train_and_test()[0])
    t = min(page[ROUND], len(model.rounds))
    margin = page.inputs.remember(model.staged_margins, train.X)[t - 1]
    page.headline(
        f"Smallest margin after round {t}",
        text.short(margin.min(), 3),
        "A row's margin is the share of the vote for its label minus the share against. "
        "Boosting can go on raising the smallest margins after the training error reaches 0.",
    )
    scrubber(page, ROUND, len(model.rounds))
    left, right = st.columns(2)
    with left:
        errors_by_round(page)
    with right:
        edges, alt_text = np.linspace(-1, 1, 41), "How many training rows have each margin."
        page.draw(histogram(margin, edges, "margin", "rows", alt_text, ("right →", 0)))


def label_noise(page: Page) -> None:
    clean = page.inputs.train_and_test()[0]
    train, model = boosted(page.inputs, clean)
    flipped, t = train.y != clean.y, min(page[ROUND], len(model.rounds))
    shares = [step.weights[flipped].sum() for step in model.rounds]
    page.headline(
        f"Weight on flipped rows in round {t}",
        text.percent(shares[t - 1]),
        f"They are {text.percent(flipped.mean())} of the rows. A rule that fits the other rows gets them wrong, "
        "so they gain weight and later stumps chase them. The test labels are not flipped.",
    )
    scrubber(page, ROUND, len(model.rounds))
    left, right = st.columns(2)
    with left:
        errors_by_round(page)
    with right:
        line = Curve("flipped rows", np.arange(1, len(shares) + 1), shares)
        alt_text, levels = "The weight on flipped rows, by round.", {"their share of the rows": flipped.mean()}
        cursor = (ROUND.name, t)
        page.draw(
            curves([line], "round", "share of the weight", alt_text, levels=levels, cursor=cursor, y_range=(0, 1))
        )


VIEWS = Views(
    controls,
    explore,
    pictures={"bound": bound},
    experiments={
        "margins": Experiment("What happens after the training error reaches 0?", margins),
        "noise": Experiment("What do wrong labels do?", label_noise),
    },
)
