"""Maximum likelihood: a guess against the maximum, a prior, and regression under three kinds of noise."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.topics.mle.derivations.assumptions import ASSUMES, suited
from workedml.topics.mle.settings import CANDIDATES, FIT, TIED_TO_COLUMN
from workedml.topics.mle.views import column, regression
from workedml.ui.page import Page
from workedml.ui.topic_page import Experiment, Views

EXPLORE = {
    "column": column.explore,
    "prior": column.explore_prior,
    "listed": column.explore_listed,
    "regression": regression.explore,
}
PICTURES: dict[str, Callable[[Page, Inputs], None]] = {
    **dict.fromkeys(("poisson", "bernoulli", "categorical", "gaussian", "exponential", "uniform"), column.likelihood),
    "divisor": column.variance_bias,
    **dict.fromkeys(("prior", "jeffreys"), column.beliefs),
    **dict.fromkeys(("least_squares", "weighted", "laplace"), regression.contour),
    "robust": regression.pull,
}


def assumed(page: Page) -> dict[str, str]:
    """The settings that the derivation or experiment on show decides for itself. They get no control."""
    view, part = page[common.VIEW], page[common.PART]
    if view == "why":
        part = part if part in ASSUMES else page.inputs.topic.derivations[0].name
        # The outcomes on offer must be those of the table in the picture, which may be a stand-in.
        return suited(page.inputs, part)[0].params if part in ("bernoulli", "categorical") else ASSUMES[part]
    if view == "experiments":
        if part == "outlier":
            return ASSUMES["robust"]
        if page[FIT] in ("regression", "listed"):
            return {FIT.name: "column"}
    return {}


def controls(page: Page) -> None:
    def model_column(name: str) -> None:
        preset = page.inputs.preset.params
        reset = {s.name: s.spell(s.default) if s.name in preset else None for s in TIED_TO_COLUMN}
        page.change(reset | {common.TARGET.name: name})

    if (page[common.VIEW], page[common.PART]) == ("experiments", "noise"):
        return  # it simulates its own data
    table = page.inputs.table
    fixed = assumed(page)
    fit = fixed.get(FIT.name) or page.choice(FIT)
    if len(columns := [name for name in table.cells.columns if name != table.counts]) > 1:
        page.pick(common.TARGET, columns, page.inputs.target, label="Column to model", then=model_column)
    (regression if fit == "regression" else column).controls(page, page.inputs.changed(fixed), fixed)


def explore(page: Page) -> None:
    EXPLORE[page[FIT]](page)


def listed_values(page: Page) -> None:
    if assumed(page).get(FIT.name, page[FIT]) == "listed":
        page.sheet(CANDIDATES)


def picture(part: str, page: Page) -> None:
    inputs, difference = suited(page.inputs, part)
    if difference:
        st.caption(difference)
    PICTURES[part](page, inputs)


VIEWS = Views(
    controls,
    explore,
    pictures={part: partial(picture, part) for part in PICTURES},
    experiments={
        "error": Experiment("How fast does the estimate's error fall with n?", column.error_against_n),
        "outlier": Experiment("How far can one outlier drag each fit?", regression.outlier),
        "noise": Experiment("What does assuming the wrong noise cost?", regression.wrong_noise),
    },
    below=listed_values,
)
