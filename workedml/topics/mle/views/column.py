"""Views of one column: the guess against the maximum, a prior's update, and the estimator's error."""

from contextlib import suppress

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Figure
from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.errors import InputError
from workedml.models.mle import sampling
from workedml.models.mle.distributions import Gaussian, Uniform
from workedml.topics.mle.charts import figures
from workedml.topics.mle.experiments import SIZES, refits
from workedml.topics.mle.result.column import Column, fitted
from workedml.topics.mle.result.dials import Slider
from workedml.topics.mle.result.guessing import Guessing, guessing
from workedml.topics.mle.result.updating import known_sd, normal_prior, updated
from workedml.topics.mle.settings import FAMILY, FIT, PRIOR, PRIOR_A, PRIOR_B, SEEN, SUCCESS, TRIALS
from workedml.ui.page import Page
from workedml.ui.scrubbing import scrubber

# What the error nears, where the estimate is not the average of the observations.
LAWS = {
    "exponential": "λ / √n",
    "binomial": "√(p(1 − p) / mn)",
    "geometric": "p √((1 − p) / n)",
    "uniform": "√2 θ / n",
    "interval": "√2 (θ − a) / n",
}


def dial(page: Page, slider: Slider) -> None:
    page.slider(slider.setting, window=(slider.low, slider.high))


def controls(page: Page, inputs: Inputs, fixed: dict[str, str]) -> None:
    column = None
    with suppress(InputError):  # the view says what is wrong
        column = fitted(inputs, 0)
    if FAMILY.name not in fixed:
        chosen = f": **{FAMILY.options[column.family]}**" if column and page[FAMILY] == "auto" else ""
        page.choice(FAMILY, label=FAMILY.label + chosen)
    if inputs[FAMILY] == "binomial":
        page.box(TRIALS)
    if column is None:
        return
    if column.outcomes:
        page.pick(SUCCESS, column.outcomes, column.success_name)
    if inputs[FIT] != "column" and isinstance(column.fit, Gaussian):
        dial(page, known_sd(inputs, column.fit))
    if inputs[FIT] == "listed" and not page[common.PRESENT]:
        st.caption("The list of values to edit is under the result.")
    if inputs[FIT] != "prior":
        return
    if (fixed.get(PRIOR.name) or page.choice(PRIOR)) == "conjugate":
        _conjugate_controls(page, inputs, column)
    if page[common.VIEW] not in ("explore", "experiments"):  # one has it beside the picture, the other needs none
        page.slider(SEEN, high=column.n)


def _conjugate_controls(page: Page, inputs: Inputs, column: Column) -> None:
    if isinstance(column.fit, Gaussian):
        for slider in normal_prior(inputs, column.fit):
            dial(page, slider)
    elif column.family == "categorical":
        page.slider(PRIOR_A, label="Dirichlet prior: a")
    elif column.symbol == "λ":
        page.slider(PRIOR_A, label="Gamma prior: shape a")
        page.slider(PRIOR_B, label="Gamma prior: rate b")
    elif column.symbol == "p":
        page.slider(PRIOR_A, label="Beta prior: a")
        page.slider(PRIOR_B, label="Beta prior: b")


def explore_listed(page: Page) -> None:
    page.key_number()
    page.draw(figures(page.inputs)[0], "Multiply along each row, then scale the results to add up to 1.")


def explore(page: Page) -> None:
    page.key_number()
    found = guessing(page.inputs)
    _guess_sliders(page, found)
    fit, stack = figures(page.inputs)
    left, right = st.columns(2)
    with left:
        categorical = found.column.family == "categorical"
        rest = " The other categories share 1 − p as they do in the data." if categorical else ""
        page.draw(fit, "**The fit.** The higher your guess is at an observation, the better its term." + rest)
    with right:
        _stack(page, found, stack)


def _guess_sliders(page: Page, found: Guessing) -> None:
    with st.container(horizontal=True, gap="large"):
        for slider in found.guess:
            dial(page, slider)


def _stack(page: Page, found: Guessing, figure: Figure) -> None:
    column, guess = found.column, found.guess
    block = "an observation" if len(figure.data["terms"]) == column.n else "a group of observations"
    measure = "density" if column.continuous else "probability"
    slices = " Blue uses the best σ; dashed, yours." if len(guess) > 1 and not column.note else ""
    highest = 1 / (guess[1].value * np.sqrt(2 * np.pi)) if len(guess) > 1 else guess[0].value
    if isinstance(column.fit, Uniform):
        highest = 1 / max(guess[0].value - column.fit.low, column.fit.high - column.fit.low)
        slices = " An observation above your guess has density 0, whose log is −∞."
    if column.continuous and highest > 1:
        slices += " A density above 1 gives a positive term; those climb on the left."
    page.draw(figure, f"**The sum.** Each block is the log of the {measure} that your guess gives to {block}.{slices}")


def likelihood(page: Page, inputs: Inputs) -> None:
    found = guessing(inputs)
    _guess_sliders(page, found)
    _stack(page, found, figures(inputs)[1])


def explore_prior(page: Page) -> None:
    page.key_number()
    update = updated(page.inputs)
    scrubber(page, SEEN, update.column.n)
    left, right = st.columns(2)
    with left:
        beliefs(page, page.inputs)
    with right:
        order = "" if update.arrivals.seed is None else " They arrive in a seeded random order."
        page.draw(figures(page.inputs)[1], "**The prior fades** as observations add up." + order)


def beliefs(page: Page, inputs: Inputs) -> None:
    column = updated(inputs).column
    caption = "**Prior × likelihood ∝ posterior.** Each is scaled to area 1."
    if not updated(inputs).prior.proper:
        caption = "**Prior × likelihood ∝ posterior.** The prior's area is infinite, so only its shape is drawn."
    if column.family == "categorical" and len(column.categories) > 2:
        caption += " These are for p alone; the MAP estimate is the peak over all the probabilities together."
    page.draw(figures(inputs)[0], caption)


def variance_bias(page: Page, inputs: Inputs) -> None:
    sizes = np.arange(2, 21)
    lines = [
        Curve(name, sizes, sampling.variance_estimates(sizes, ddof, inputs[common.SEED]).means)
        for ddof, name in enumerate(("divisor n", "divisor n − 1"))
    ]
    alt_text = "The average estimated variance against the sample size, for both divisors."
    title = "average estimate ÷ true variance"
    figure = curves(lines, "sample size n", title, alt_text, levels={"": 1}, y_range=(0.4, 1.15), height=370)
    page.draw(figure, f"Each point averages {sampling.REPEATS:,} simulated Gaussian samples. Unbiased means 1.")


def error_against_n(page: Page) -> None:
    with page.side:
        page.box(common.SEED)
    found = refits(page.inputs)
    headline, column = found.headline, found.column
    page.headline(headline.label, headline.shown, headline.sentence)
    if page[FIT] == "regression":
        st.caption(f"This experiment is about the column {text.name(column.name)} alone, not the regression.")
    left, right = st.columns(2)
    with left:
        lines = [Curve(name, SIZES, scatter.means, scatter.band) for name, scatter in found.estimators.items()]
        alt_text = "The estimates against the sample size."
        figure = curves(lines, "sample size n", f"estimated {column.parameter}", alt_text, x_log=True, height=380)
        page.draw(figure, "The average estimate. A band holds the middle 90% of them.")
    with right:
        law = LAWS.get(column.family)
        lines = [Curve(name, SIZES, scatter.errors) for name, scatter in found.estimators.items()]
        lines.append(Curve(law or "σ / √n", SIZES, found.law))
        alt_text = "The estimator's error against the sample size, on log scales."
        figure = curves(lines, "sample size n", "root mean squared error", alt_text, x_log=True, y_log=True, height=380)
        meaning = f"σ = {text.short(found.spread)} is the standard deviation of one observation."
        page.draw(figure, f"The error nears {law} as n grows." if law else meaning)
