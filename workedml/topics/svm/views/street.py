"""The views of the fitted SVM, and of its choice of C and kernel."""

import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.core.plane import plane
from workedml.topics.svm.charts import figures, fitted_street
from workedml.topics.svm.experiments import COSTS, each_kernel, errors_by_cost
from workedml.topics.svm.result.street import Street, fitted
from workedml.topics.svm.settings import MARGIN, TASK
from workedml.ui.error_curves import error_against_n
from workedml.ui.page import Page


def _key(page: Page) -> str:
    key = "**Size shows α,** a row's pull on the boundary. Ringed rows lie on the margin's dashed edges."
    return f"{key} {plane(page.inputs).caption}"


def explore(page: Page) -> None:
    page.key_number()
    street, hinge = figures(page.inputs)
    left, right = st.columns([1.4, 1])
    with left:
        page.draw(street, _key(page) if isinstance(page.inputs.result, Street) else "")
    with right:
        key = "**Length shows slack:** red where the row is not on its own side."
        slack_allowed = page[MARGIN] == "soft" or page[TASK] == "multipliers"
        page.draw(hinge, key if slack_allowed else "A hard margin allows **no slack.**")


def picture(page: Page) -> None:
    page.draw(fitted_street(page.inputs, fitted(page.inputs)), _key(page))


def choose_cost(page: Page) -> None:
    sweep = errors_by_cost(page.inputs)
    page.headline(sweep.headline.label, sweep.headline.shown, sweep.headline.sentence)
    left, right = st.columns([1.4, 1])
    with left:
        lines = [Curve("training error", COSTS, sweep.training_errors), Curve("test error", COSTS, sweep.test_errors)]
        page.draw(curves(lines, "C", "error", "The training error and test error against C.", x_log=True, height=360))
    with right:
        line, title = Curve("support vectors", COSTS, sweep.support_shares), "support vectors, as a share of the rows"
        page.draw(curves([line], "C", title, "The support vectors against C.", x_log=True, height=360))
    st.caption(
        f"A soft margin at each C, trained on {sweep.trained_on:,} rows and tested on {sweep.tested_on:,} others. "
        "In practice, choose C on a third set of rows, not on the test rows."
    )


def kernels_against_n(page: Page) -> None:
    lesson = (
        "Each kernel has a soft margin with your C. A straight boundary can only get so good; "
        "one that bends usually needs more rows."
    )
    error_against_n(page, each_kernel(page.inputs), (4, 8, 16, 32, 64, 128), repeats=20, test_rows=1000, lesson=lesson)
