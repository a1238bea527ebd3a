"""Views of a regression: its fits and likelihood, and what an outlier does to them."""

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid
from workedml.models.mle import sampling as mle_sampling
from workedml.models.mle.regression import Regression
from workedml.topics.mle import regression
from workedml.topics.mle.charts.regression import MOST_POINTS, contour_figure, lines_figure
from workedml.topics.mle.checks import suited
from workedml.topics.mle.regression import METHODS, coefficient_names
from workedml.topics.mle.settings import ERRORS, ROW, SPREAD, SPREADS, USING
from workedml.ui.page import Page

SIZES = np.array([3, 5, 11, 21, 51, 101, 201])
LOSSES = {
    "gaussian": "Gaussian noise makes the fit minimise the squared residuals",
    "known": "Known variances make the fit minimise the squared residuals, each divided by its row's variance",
    "laplace": "Laplace noise makes the fit minimise the absolute residuals",
}


def controls(page: Page, fixed: dict[str, str]) -> None:
    inputs = page.inputs.changed(fixed)
    if options := regression.feature_options(inputs):
        page.pick_several(USING, options, regression.features(inputs))
    if (fixed.get(ERRORS.name) or page.choice(ERRORS)) == "known":
        label = "Column of standard deviations" if page[SPREAD] == "sd" else ""
        page.pick(
            SPREADS, {"": "Pick one"} | {c: c for c in inputs.columns}, regression.spread_column(inputs), label=label
        )


def _outlier_sliders(page: Page, inputs: Inputs) -> None:
    shift = regression.shift(inputs)
    with st.container(horizontal=True, gap="large"):
        page.slider(ROW, high=len(regression.observed(inputs).y))
        page.slider(shift.setting, shift.low, shift.high)


def explore(page: Page) -> None:
    inputs, chosen = page.inputs, page[ERRORS]
    data, fits = regression.data(inputs), regression.rivals(inputs)
    model = fits[chosen]
    others = [
        f"the {METHODS[errors]} fit gives {text.short(fit.coefficients[0])}"
        for errors, fit in fits.items()
        if errors != chosen
    ]
    page.headline(
        f"Most likely coefficient of {text.name(model.columns[0])}" if model.columns else "Most likely bias",
        text.short(model.coefficients[0]),
        LOSSES[chosen] + (f". By contrast, {text.listing(others)}" if others else "") + f". {regression.note(model)}",
    )
    _outlier_sliders(page, inputs)
    left, right = st.columns(2)
    with left:
        caption = "**Observed against fitted.**" if len(model.columns) > 1 else "**The fits.**"
        caption += " The ring marks the row to move."
        caption += " Bars show ±1 given standard deviation." * (data.variances is not None)
        caption += f" {MOST_POINTS} evenly spaced rows are drawn." * (len(model.y) > MOST_POINTS)
        page.draw(lines_figure(data, fits, chosen), caption)
    with right:
        if page[common.HIDE]:
            return
        contour(page, inputs)
    st.markdown(_comparison(fits).markdown())


def contour(page: Page, inputs: Inputs) -> None:
    fits, chosen = regression.rivals(inputs), inputs[ERRORS]
    model = fits[chosen]
    caption = "**The log-likelihood**" + (
        ": rings lie 0.5, 2, 4.5, 8, … below its peak." if len(model.coefficients) > 1 else "."
    )
    caption += " The bias follows the coefficients." * (model.intercept and len(model.columns) > 1)
    caption += " All else is held at its estimate." if model.scale else " The noise scale is held at 1."
    page.draw(contour_figure(fits, chosen), caption)


def _comparison(fits: dict[str, Regression]) -> Grid:
    models = list(fits.values())
    rows = [
        [text.name(what), *(text.short(model.coefficients[j], 6) for model in models)]
        for j, what in enumerate(coefficient_names(models[0]))
    ]
    heights = ["log-likelihood", *(text.short(model.log_likelihood, 6) for model in models)]
    return Grid.of(["", *(METHODS[errors] for errors in fits)], [heights, *rows])


def influence(page: Page, inputs: Inputs) -> None:
    _outlier_sliders(page, inputs)
    _influence_chart(page, inputs)


def _influence_chart(page: Page, inputs: Inputs) -> None:
    shifts, paths = regression.influence(inputs)
    shift, what = regression.shift(inputs), coefficient_names(regression.fitted(inputs))[0]
    lines = [Curve(METHODS[errors], shifts, path) for errors, path in paths.items()]
    title, alt_text = (
        f"row {regression.data(inputs).row + 1} moved by",
        "Each fit's first coefficient as one row moves.",
    )
    cursor = (shift.setting.name, shift.value) if shift.exact else None
    page.draw(
        curves(lines, title, what, alt_text, cursor=cursor, height=370),
        "Where a line is flat, the row has no more say.",
    )


def outlier(page: Page) -> None:
    inputs, swap = suited(page.inputs, "robust")
    if swap:
        st.caption(swap)
    fits = regression.rivals(inputs)
    _outlier_sliders(page, inputs)
    left, right = st.columns(2)
    with left:
        page.draw(lines_figure(regression.data(inputs), fits, "laplace"), "The ring marks the row to move.")
    with right:
        _influence_chart(page, inputs)


def wrong_noise(page: Page) -> None:
    with page.side:
        page.box(common.SEED)
    runs = {
        noise: page.inputs.remember(mle_sampling.mean_and_median, noise, SIZES, page[common.SEED])
        for noise in ("gaussian", "laplace")
    }
    ratios = {noise: (median.errors[-1] / mean.errors[-1]) ** 2 for noise, (mean, median) in runs.items()}
    page.headline(
        "Squared error, median ÷ mean",
        text.short(ratios["gaussian"], 3),
        "To fit a constant, least squares takes the mean and least absolute deviations the median. This ratio is "
        f"for {SIZES[-1]} observations with Gaussian noise. With Laplace noise the median wins: it is "
        f"{text.short(ratios['laplace'], 2)}.",
    )
    for place, (noise, (mean, median)) in zip(st.columns(2), runs.items(), strict=True):
        lines = [Curve("mean", SIZES, mean.errors), Curve("median", SIZES, median.errors)]
        alt_text = "The errors of the mean and of the median against the sample size."
        with place:
            figure = curves(
                lines,
                "sample size n",
                "root mean squared error",
                alt_text,
                x_log=True,
                y_log=True,
                y_range=(0.04, 0.8),
                height=380,
            )
            page.draw(
                figure,
                f"**{noise.title()} noise** of variance 1; {mle_sampling.REPEATS:,} simulated samples of each size.",
            )
