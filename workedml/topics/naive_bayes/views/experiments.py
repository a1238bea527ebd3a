"""The experiments of naive Bayes, and the pictures beside its derivations."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.core import text
from workedml.core.steps import Grid
from workedml.export.document import step_markdown
from workedml.models.learning_curve import Learner, learner, spaced_sizes
from workedml.models.naive_bayes import Categorical, Gaussian, NaiveBayes, Word
from workedml.topics.naive_bayes import result as current
from workedml.topics.naive_bayes.derivations import misses
from workedml.topics.naive_bayes.settings import ORIGIN, SMOOTHING
from workedml.topics.naive_bayes.solution import expected_counts
from workedml.topics.shared.generative.charts import dots
from workedml.ui.error_curves import error_against_n
from workedml.ui.page import Page

SMOOTHINGS = {"no smoothing": 0.0, "smoothing ½": 0.5, "smoothing 1": 1.0}
SOURCE_SIZES = tuple(25 * 2**doubling for doubling in range(9))
SOURCE_TEST_ROWS = 10_000
REPEATS = 40
MOST_DOTS = 24


def densities(page: Page) -> None:
    plane, model = current.picture(page.inputs)
    for feature in model.features:
        if isinstance(feature, Gaussian) and not feature.constant:
            x = (plane.x if plane.x.name == feature.name else plane.y).ticks(200)
            heights = np.exp(feature.log_likelihood(pd.Series(x))).T
            lines = [Curve(label, x, y) for label, y in zip(plane.examples.class_names, heights, strict=True)]
            page.draw(curves(lines, feature.name, "density", "Each class's Gaussian density.", height=240))


def joint_and_product(page: Page) -> None:
    finite = current.source(page.inputs)
    names = [f"class {label} at ({', '.join(cell)})" for label in finite.classes for cell in finite.cells]
    truth, products = ("the true joint", finite.likelihoods.T.ravel()), finite.products.T.ravel()
    alt_text = "Each cell's true probability in each class, beside the product of its marginals."
    page.draw(dots(names, truth, {"product of the marginals": products}, alt_text))


def _probabilities(model: NaiveBayes, classes: tuple[str, ...]) -> dict[str, float]:
    found = {f"P(class {label})": prior for label, prior in zip(classes, model.priors, strict=True)}
    for feature in model.features:
        if isinstance(feature, Categorical):
            for label, row in zip(classes, feature.probabilities, strict=True):
                found |= {
                    f"P({feature.name} = {v} | class {label})": p for v, p in zip(feature.values, row, strict=True)
                }
        elif isinstance(feature, Word):
            found |= {f"P({feature.name} | class {c})": p for c, p in zip(classes, feature.probabilities, strict=True)}
    return found


def estimates(page: Page) -> None:
    inputs = page.inputs if page[ORIGIN] != "given" else page.inputs.changed({ORIGIN.name: "source"})
    fits = {title: current.fitted(inputs.changed({SMOOTHING.name: str(a)})) for title, a in SMOOTHINGS.items()}
    found = {title: _probabilities(model, rows.class_names) for title, (rows, model) in fits.items()}
    plain, known = found["no smoothing"], inputs[ORIGIN] == "source"
    finite = current.source(inputs) if known else None
    truth = _probabilities(finite.naive_limit, finite.classes) if finite else plain
    names = list(plain)[:MOST_DOTS]
    page.headline(
        "Most that smoothing 1 moves an estimate",
        text.short(max(abs(found["smoothing 1"][key] - plain[key]) for key in plain), 3),
        "Smoothing pulls each counted estimate towards equal shares, most of all where the rows are few. "
        "It leaves Gaussian features alone.",
    )
    picture, table = st.columns([1.15, 1], gap="medium")
    with picture:
        marks = {title: [values[key] for key in names] for title, values in found.items()}
        bars = ("the truth" if known else "the frequencies", [truth[key] for key in names])
        page.draw(dots(names, bars, marks, "Each estimate under three smoothings."))
    lines = [[text.name(key), *(f"{values[key]:.4f}" for values in found.values())] for key in names]
    table.markdown(Grid.of(["smoothing", "0", "½", "1"], lines, len(plain)).markdown())
    if known:
        st.markdown("\n\n".join(map(step_markdown, expected_counts(inputs))), anchors=False)


def _errors(page: Page, learners: list[Learner], lesson: str) -> None:
    """Error against n for the table, or for the given model."""
    draw = partial(error_against_n, page, learners, spaced_sizes(400), REPEATS, lesson=lesson)
    if page[ORIGIN] == "given":
        model = current.fitted(page.inputs)[1]
        draw(population=model.sample, levels={"Bayes error": model.bayes_error(np.random.default_rng(0))})
    else:
        draw(examples=current.examples(page.inputs))


def _on_source(page: Page, learners: list[Learner]) -> None:
    finite = current.source(page.inputs)
    levels = {"Bayes error": finite.error(finite.best_rule), "limit of naive Bayes": finite.error(finite.naive_rule)}
    error_against_n(page, learners, SOURCE_SIZES, REPEATS, population=finite, test_rows=SOURCE_TEST_ROWS, levels=levels)


def by_smoothing(page: Page) -> None:
    chosen = current.options(page.inputs)
    learners = [learner(title, "naive_bayes", False, **chosen | {"smoothing": a}) for title, a in SMOOTHINGS.items()]
    if page[ORIGIN] != "source":
        _errors(page, learners, "Smoothing matters only while the counts are small.")
        return
    finite = current.source(page.inputs)
    page.headline(
        "Error with endless rows",
        f"{finite.error(finite.naive_rule):.3f}",
        "Smoothing matters only while the counts are small: all three curves tend to one limit. The Bayes error is "
        f"{finite.error(finite.best_rule):.3f}. In the limit naive Bayes {misses(finite, finite.naive_rule)}.",
    )
    _on_source(page, learners)


def against_logistic(page: Page) -> None:
    learners = [
        learner("naive Bayes", "naive_bayes", **current.options(page.inputs)),
        learner("logistic regression", "logistic", standardise=True, l2=1.0),
    ]
    if page[ORIGIN] != "source":
        _errors(page, learners, "Naive Bayes assumes more, which can help with few rows and hurt with many.")
        return
    finite = current.source(page.inputs)
    page.headline(
        "Logistic regression with endless rows",
        f"{finite.error(finite.logistic_rule):.3f}",
        f"On one-hot features it {misses(finite, finite.logistic_rule)}. Naive Bayes tends to "
        f"{finite.error(finite.naive_rule):.3f} and {misses(finite, finite.naive_rule)}. Neither has a term for the "
        "two features together.",
    )
    _on_source(page, learners)
