"""Views of one column: the guess against the maximum, a prior's update, and the estimator's error."""

from contextlib import suppress

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Figure
from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.errors import InputError
from workedml.models.mle import Gaussian
from workedml.models.mle import sampling as mle_sampling
from workedml.topics.mle import pictures
from workedml.topics.mle.charts.likelihood import fit_figure, stack_figure
from workedml.topics.mle.column import Column, fitted, guesses, log_likelihood_at
from workedml.topics.mle.settings import FAMILY, FIT, PRIOR_A, PRIOR_B, SEEN, SUCCESS, Slider
from workedml.topics.mle.updating import Updating, normal_prior, shuffled, updated
from workedml.ui.page import Page
from workedml.ui.scrubbing import scrubber

SIZES = np.array([2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000])


def dial(page: Page, slider: Slider) -> None:
    page.slider(slider.setting, slider.low, slider.high)


def controls(page: Page, fixed: dict[str, str]) -> None:
    inputs, column = page.inputs.changed(fixed), None
    with suppress(InputError):  # the view says what is wrong
        column = fitted(inputs)
    if FAMILY.name not in fixed:
        chosen = f": **{FAMILY.options[column.family]}**" if column and page[FAMILY] == "auto" else ""
        page.choice(FAMILY, label=FAMILY.label + chosen)
    if column is None:
        return
    if column.outcomes:
        page.pick(SUCCESS, column.outcomes, column.success_name)
    if inputs[FIT] != "prior":
        return
    if isinstance(column.fit, Gaussian):
        for slider in normal_prior(inputs, column.fit):
            dial(page, slider)
    else:
        page.slider(PRIOR_A)
        if column.family != "categorical":
            page.slider(PRIOR_B, low=1.0 if column.family == "bernoulli" else None)


def _what(column: Column) -> str:
    return f"p of {text.name(column.success_name)}" if column.categories else column.parameter


def explore(page: Page) -> None:
    inputs, column = page.inputs, fitted(page.inputs)
    fit, guess, reveal = column.fit, guesses(inputs, column.fit), not page[common.HIDE]
    here = log_likelihood_at(fit, guess)
    sentence = f"{FAMILY.options[column.family]} model of {text.plural(column.n, 'observation')}"
    if isinstance(fit, Gaussian):
        sentence += (
            f", with variance {text.short(fit.variance)} (divisor {common.DIVISOR.options[page[common.DIVISOR]]})"
        )
    sentence += f". Your guess has log-likelihood {text.short(here, 5)}"
    if np.isfinite(fit.log_likelihood):
        gap = fit.log_likelihood - here
        sentence += (
            ", the maximum"
            if gap < 1e-9
            else f", which is {text.short(gap, 3)} below the maximum of {text.short(fit.log_likelihood, 5)}"
        )
    page.headline(f"Most likely {_what(column)}", text.short(fit.estimate, 5), f"{sentence}. {column.note}")
    _guess_sliders(page, guess)
    left, right = st.columns(2)
    with left:
        rest = " The other categories share 1 − p as they do in the data." if column.family == "categorical" else ""
        figure = fit_figure(column, inputs.remember(pictures.shape, column), guess, reveal)
        page.draw(figure, "**The fit.** The higher your guess is at an observation, the better its term." + rest)
    with right:
        _stack(page, column, guess)


def _guess_sliders(page: Page, guess: tuple[Slider, ...]) -> None:
    with st.container(horizontal=True, gap="large"):
        for slider in guess:
            dial(page, slider)


def _stack(page: Page, column: Column, guess: tuple[Slider, ...]) -> None:
    terms = page.inputs.remember(pictures.terms, column)
    block = "an observation" if len(terms) == column.n else "a group of observations"
    measure = "density" if column.continuous else "probability"
    slices = " Blue uses the best σ; dashed, yours." if len(guess) > 1 else ""
    highest = 1 / (guess[1].value * np.sqrt(2 * np.pi)) if len(guess) > 1 else guess[0].value
    if column.continuous and highest > 1:
        slices += " A density above 1 gives a positive term; those climb on the left."
    caption = f"**The sum.** Each block is the log of the {measure} that your guess gives to {block}.{slices}"
    page.draw(stack_figure(column, terms, guess, not page[common.HIDE]), caption)


def likelihood(page: Page, inputs: Inputs) -> None:
    column = fitted(inputs)
    guess = guesses(inputs, column.fit)
    _guess_sliders(page, guess)
    _stack(page, column, guess)


def explore_prior(page: Page) -> None:
    update = updated(page.inputs)
    column = update.column
    page.headline(
        f"MAP {_what(column)}",
        text.short(update.posterior.mode),
        f"After {text.plural(update.seen, 'observation')} the MLE is {text.short(update.mle)}. The prior, with mean "
        f"{text.short(update.prior.mean)}, gives a posterior with mean {text.short(update.posterior.mean)} and "
        f"standard deviation {text.short(update.posterior.sd, 3)}.",
    )
    scrubber(page, SEEN, column.n)
    left, right = st.columns(2)
    with left:
        page.draw(_beliefs(update), "**Prior × likelihood ∝ posterior.** Each is scaled to area 1.")
    with right:
        sizes, mles, modes = update.history()
        lines = [Curve("MAP", sizes, modes), Curve("MLE", sizes, mles)]
        alt_text = "The MAP and maximum-likelihood estimates against the number of observations."
        figure = curves(
            lines,
            "observations seen",
            column.parameter,
            alt_text,
            cursor=(SEEN.name, update.seen),
            x_log=column.n > 50,
            height=370,
        )
        order = " They arrive in a seeded random order." if shuffled(column) else ""
        page.draw(figure, "**The prior fades** as observations add up." + order)


def _beliefs(update: Updating) -> Figure:
    grid = update.grid()
    named = {"posterior": update.posterior, "likelihood": update.likelihood, "prior": update.prior}
    lines = [Curve(name, grid, belief.density(grid)) for name, belief in named.items()]
    lines[0] = Curve("posterior", grid, lines[0].y, band=(0 * grid, lines[0].y))
    return curves(lines, update.column.parameter, "density", "The prior, the likelihood and the posterior.", height=370)


def beliefs(page: Page, inputs: Inputs) -> None:
    page.draw(_beliefs(updated(inputs)))


def variance_bias(page: Page, inputs: Inputs) -> None:
    sizes = np.arange(2, 21)
    lines = [
        Curve(name, sizes, mle_sampling.variance_estimates(sizes, ddof, inputs[common.SEED]).means)
        for ddof, name in enumerate(("divisor n", "divisor n − 1"))
    ]
    alt_text = "The average estimated variance against the sample size, for both divisors."
    title = "average estimate ÷ true variance"
    figure = curves(lines, "sample size n", title, alt_text, levels={"": 1}, y_range=(0.4, 1.15), height=370)
    page.draw(figure, f"Each point averages {mle_sampling.REPEATS:,} simulated Gaussian samples. Unbiased means 1.")


def error_against_n(page: Page) -> None:
    with page.side:
        page.box(common.SEED)
    column = fitted(page.inputs)
    spread = mle_sampling.spread(column.fit)
    if spread == 0:
        raise InputError("The fitted distribution gives only one value, so every sample is the same. Add other values.")
    scatter = page.inputs.remember(mle_sampling.refit, column.fit, SIZES, page[common.SEED])
    errors = dict(zip(SIZES, scatter.errors, strict=True))
    page.headline(
        "Typical error with 100 observations",
        text.short(errors[100], 3),
        f"Take the fitted {_what(column)}, {text.short(scatter.truth)}, as the truth, and estimate it from "
        f"{mle_sampling.REPEATS:,} fresh samples of each size. With 10,000 observations the error is "
        f"{text.short(errors[10_000], 3)}: a hundred times the data buys one more digit.",
    )
    left, right = st.columns(2)
    with left:
        line, alt_text = Curve("estimate", SIZES, scatter.means, scatter.band), "The estimates against the sample size."
        figure = curves([line], "sample size n", f"estimated {column.parameter}", alt_text, x_log=True, height=380)
        page.draw(figure, "The average estimate. The band holds the middle 90% of them.")
    with right:
        waiting = column.family == "exponential"
        law = "λ / √n" if waiting else "σ / √n"
        lines = [Curve("simulated", SIZES, scatter.errors), Curve(law, SIZES, spread / np.sqrt(SIZES))]
        alt_text = "The estimator's error against the sample size, on log scales."
        figure = curves(lines, "sample size n", "root mean squared error", alt_text, x_log=True, y_log=True, height=380)
        meaning = f"σ = {text.short(spread)} is the standard deviation of one observation."
        page.draw(figure, "The error nears λ / √n as n grows." if waiting else meaning)
