"""The perceptron: its line beside its weight vector, update by update."""

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.core import common, text
from workedml.core.plane import plane
from workedml.models.learning_curve import learner
from workedml.models.perceptron import delta, sigmoid
from workedml.topics.perceptron import result as fits
from workedml.topics.perceptron.charts import cells_figure, line_figure, lines_figure, weights_figure
from workedml.topics.perceptron.settings import ORDER, PASSES, RATE, RULE, UNIT, UPDATE
from workedml.topics.shared import linear
from workedml.topics.shared.linear.views import schedule
from workedml.ui.error_curves import error_against_n
from workedml.ui.page import Page
from workedml.ui.scrubbing import scrubber
from workedml.ui.topic_page import Experiment, Views

SIZES = (4, 6, 10, 16, 25, 40, 65, 100)
REPEATS = 30


def controls(page: Page) -> None:
    if page[common.VIEW] not in ("why", "experiments"):  # those name their own unit
        page.choice(UNIT, width="stretch")
    page.slider(RATE)
    page.slider(ORDER)
    schedule(page, "Passes, start", PASSES)


def explore(page: Page) -> None:
    inputs = page.inputs
    model, picture = fits.trained(inputs), plane(inputs)
    t = min(page[UPDATE], len(model.updates))
    mistakes = inputs.remember(model.staged_mistakes)[t]
    page.headline(f"Rows wrong after update {t}", f"{mistakes:,} of {len(model.y):,}", fits.reading(inputs, t))
    scrubber(page, UPDATE, len(model.updates))
    left, right = st.columns([1.1, 1])
    with left:
        if linear.has_lines(picture):
            figure = inputs.remember(line_figure, picture, model).at(UPDATE.name, t)
            page.draw(figure, "**The line now.** Dashed: the one before. Ringed: the next row.")
        else:
            page.draw(cells_figure(picture, model, t), "**The predictions now.**")
    with right:
        figure = inputs.remember(weights_figure, model, linear.pictured_weights(picture, model.path[-1]))
        page.draw(figure.at(UPDATE.name, t), "**The weights now.** The red arrow is the next update.")
    if picture.caption:
        st.caption(picture.caption)


def squeeze(page: Page) -> None:
    model, limit = fits.as_perceptron(page.inputs), fits.bound(page.inputs)
    if isinstance(limit, str):
        st.info(limit)
        return
    made, first, path = np.arange(1, len(model.path)), model.path[0], model.path[1:]
    k = np.geomspace(1, max(limit.updates(first, model.rate), 2), 60)
    lines = [
        Curve("upper limit", k, limit.most_length(first, model.rate, k)),
        Curve("length of w", made, np.linalg.norm(path, axis=1)),
        Curve("u · w", made, path @ limit.direction),
        Curve("lower limit", k, limit.least_progress(first, model.rate, k)),
    ]
    alt_text = "The weights between their two limits, by update."
    page.draw(
        curves(lines, "updates k", "length", alt_text, x_log=True, y_log=True, height=380),
        "On log scales. The lower limit grows faster than the upper one. Updates must end by the time they meet.",
    )


def many_lines(page: Page) -> None:
    widest, picture = fits.widest(page.inputs), plane(page.inputs)
    if not linear.has_lines(picture):
        st.info("Lines can be drawn only where both axes are numbers. Pick such columns, or other data.")
        return
    assert widest.weights is not None
    weights = np.append(widest.weights, [widest.bias] * widest.intercept)
    page.draw(
        lines_figure(picture, fits.in_several_orders(page.inputs), weights),
        f"Red: the perceptron's last line in {fits.ORDERS} row orders. Thick: the SVM's, with its margin dashed. "
        + picture.caption,
    )


def wandering(page: Page) -> None:
    mistakes = page.inputs.remember(fits.as_perceptron(page.inputs).staged_mistakes)
    k = np.arange(len(mistakes))
    lines = [Curve("current weights", k, mistakes), Curve("best so far", k, np.minimum.accumulate(mistakes))]
    page.draw(curves(lines, "update", "rows wrong", "How many rows are wrong after each update.", height=380))


def error_terms(page: Page) -> None:
    scores = np.linspace(-6, 6, 61)
    lines = [
        Curve("squared error", scores, [delta(1, h, "squared") for h in sigmoid(scores)]),
        Curve("log-loss", scores, [delta(1, h, "log") for h in sigmoid(scores)]),
    ]
    page.draw(
        curves(lines, "score s", "δ", "Each rule's error term against the score.", height=380),
        "For a row with target 1. It is badly wrong on the left.",
    )


def sizes(page: Page) -> None:
    options = fits.options(page.inputs.changed({UNIT.name: "perceptron"}))
    learners = [learner("perceptron", **options), learner("SVM, C = 1", "svm", C=1.0, intercept=options["intercept"])]
    lesson = "Both learn a line. The perceptron keeps its last one; the SVM looks for room on both sides."
    error_against_n(page, learners, SIZES, REPEATS, lesson=lesson)


def two_rules(page: Page) -> None:
    models = {title: fits.as_sigmoid(page.inputs, rule) for rule, title in RULE.options.items()}
    shares = {title: page.inputs.remember(model.staged_mistakes) / len(model.y) for title, model in models.items()}
    page.headline(
        "Final training error",
        " and ".join(text.percent(share[-1]) for share in shares.values()),
        "A sigmoid unit under squared error and under log-loss, from the same start and at the same step size. "
        "They differ most when the start is badly wrong.",
    )
    lines = [Curve(title, np.arange(len(share)), share) for title, share in shares.items()]
    page.draw(curves(lines, "update", "training error", "Training error by update under each rule.", height=360))


VIEWS = Views(
    controls,
    explore,
    pictures={"bound": squeeze, "any_line": many_lines, "inseparable": wandering, "rules": error_terms},
    experiments={
        "size": Experiment("Does the widest line test better?", sizes),
        "rules": Experiment("Which of the sigmoid unit's rules learns sooner?", two_rules),
    },
)
