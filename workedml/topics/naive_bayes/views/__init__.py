"""Naive Bayes: evidence adding up, beside the posterior."""

import streamlit as st

from workedml.core import common, text
from workedml.topics.naive_bayes import result as current
from workedml.topics.naive_bayes.settings import GIVEN, ORIGIN, SMOOTHING, SOURCE
from workedml.topics.naive_bayes.views import experiments as views
from workedml.topics.shared.generative.charts import posterior_figure, waterfall, with_query
from workedml.topics.shared.generative.views import query_boxes, query_controls
from workedml.ui.page import Page
from workedml.ui.topic_page import Experiment, Views

MOST_BARS = 10


def controls(page: Page) -> None:
    origin = page.choice(ORIGIN)
    experiment = (page[common.PART] or "estimates") if page[common.VIEW] == "experiments" else ""
    if origin != "given" and experiment not in ("estimates", "smoothing"):  # those try three smoothings
        page.slider(SMOOTHING)
    if origin == "source" and experiment not in ("smoothing", "logistic"):  # those try every size
        page.slider(common.SIZE, label="Rows drawn")
    query_controls(page, current.examples, origin == "fitted")
    if origin != "fitted":
        page.box(common.SEED)


def sheets(page: Page) -> None:
    if page[ORIGIN] == "given":
        page.sheet(GIVEN)
    if page[ORIGIN] == "source" or (page[common.VIEW], page[common.PART]) == ("why", "independence"):
        page.sheet(SOURCE)


def explore(page: Page) -> None:
    headline = st.container()
    query_boxes(page, current.examples(page.inputs))
    now, hidden = current.case(page.inputs), page[common.HIDE]
    verdict = now.verdict
    with headline:
        page.headline(
            "Largest posterior"
            if hidden and len(verdict.names) > 2
            else f"P({text.name(verdict.names[verdict.focus])} | row)",
            "undefined" if now.impossible else text.short(verdict.posterior[verdict.focus]),
            now.reading(),
        )
    left, right = st.columns([1.1, 1])
    with left:
        page.draw(
            waterfall(*now.log_odds(MOST_BARS), verdict.names, verdict.leaders(2), total=not hidden),
            "**Evidence adds up.** Each bar is the log of a likelihood ratio"
            + (", between the two leading classes." if len(verdict.names) > 2 else "."),
        )
    with right:
        plane, pair = current.picture(page.inputs)
        page.draw(
            with_query(page.inputs.remember(posterior_figure, plane, pair), plane, now.row.frame),
            "**The posterior**"
            + (" from these two features alone." if len(now.model.features) > 2 else ".")
            + " The points are drawn from the given model." * (page[ORIGIN] == "given"),
        )
    if notes := " ".join([*now.notes, *[plane.caption] * (len(plane.shown) < len(now.examples.y))]):
        st.caption(notes)


VIEWS = Views(
    controls,
    explore,
    below=sheets,
    pictures={"mixed": views.densities, "independence": views.joint_and_product},
    experiments={
        "estimates": Experiment("What does smoothing do to the estimates?", views.estimates),
        "smoothing": Experiment("How does the error fall with more rows?", views.by_smoothing),
        "logistic": Experiment("Does logistic regression do better?", views.against_logistic),
    },
)
