"""Maximum likelihood: a guess against the maximum, a prior, and regression under three kinds of noise."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.topics.mle.checks import ASSUMES, suited
from workedml.topics.mle.settings import FIT, TIED_TO_COLUMN
from workedml.topics.mle.views import column as mle_column
from workedml.topics.mle.views import regression as mle_regression
from workedml.ui.page import Page
from workedml.ui.topic_page import Experiment, Views

EXPLORE = {"column": mle_column.explore, "prior": mle_column.explore_prior, "regression": mle_regression.explore}
PICTURES: dict[str, Callable[[Page, Inputs], None]] = {
    **dict.fromkeys(("poisson", "bernoulli", "categorical", "gaussian", "exponential"), mle_column.likelihood),
    "divisor": mle_column.variance_bias,
    "prior": mle_column.beliefs,
    **dict.fromkeys(("least_squares", "weighted", "laplace"), mle_regression.contour),
    "robust": mle_regression.influence,
}


def assumed(page: Page) -> dict[str, str]:
    """The settings that the derivation or experiment on show decides for itself. They get no control."""
    view, part = page[common.VIEW], page[common.PART]
    if view == "why":
        part = part if part in ASSUMES else page.inputs.topic.derivations[0].name
        # The outcomes on offer must be those of the table in the picture, which may be a stand-in.
        return suited(page.inputs, part)[0].params if part in ("bernoulli", "categorical") else ASSUMES[part]
    if view == "experiments":
        return ASSUMES["robust"] if part == "outlier" else {FIT.name: "column"}
    return {}


def controls(page: Page) -> None:
    def model_column(name: str) -> None:
        preset = page.inputs.preset.params
        reset = {s.name: s.spell(s.default) if s.name in preset else None for s in TIED_TO_COLUMN}
        page.change(reset | {common.TARGET.name: name})

    if (page[common.VIEW], page[common.PART]) == ("experiments", "noise"):
        return  # it simulates its own data
    table, fixed = page.inputs.table, assumed(page)
    fit = fixed.get(FIT.name) or page.choice(FIT)
    if len(columns := [name for name in table.cells.columns if name != table.counts]) > 1:
        page.pick(common.TARGET, columns, page.inputs.target, label="Column to model", then=model_column)
    (mle_regression if fit == "regression" else mle_column).controls(page, fixed)


def explore(page: Page) -> None:
    EXPLORE[page[FIT]](page)


def picture(part: str, page: Page) -> None:
    inputs, swap = suited(page.inputs, part)
    PICTURES[part](page, inputs)
    if swap:
        st.caption(swap)


VIEWS = Views(
    controls,
    explore,
    pictures={part: partial(picture, part) for part in PICTURES},
    experiments={
        "error": Experiment("How fast does the estimate's error fall with n?", mle_column.error_against_n),
        "outlier": Experiment("How far can one outlier drag each fit?", mle_regression.outlier),
        "noise": Experiment("What does assuming the wrong noise cost?", mle_regression.wrong_noise),
    },
)
