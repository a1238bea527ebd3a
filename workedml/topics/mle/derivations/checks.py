"""Each derivation's claim on the current numbers."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.text import cell, name
from workedml.core.topic import Derivation
from workedml.models.mle import sampling
from workedml.models.mle.distributions import Gaussian
from workedml.topics.mle.derivations.assumptions import suited
from workedml.topics.mle.experiments import influence
from workedml.topics.mle.result.guessing import guessing
from workedml.topics.mle.result.regression import METHODS, coefficient_names, note, regressing
from workedml.topics.mle.result.updating import updated


def derivation(
    part: str, title: str, claim: str, check: Callable[[Inputs], Iterable[Step]], *steps: Step
) -> Derivation:
    """One whose check runs on inputs that meet its assumptions."""

    def checked(inputs: Inputs) -> tuple[Step, ...]:
        usable, swap = suited(inputs, part)
        return (*([Step(swap)] if swap else []), *check(usable))

    return Derivation(part, title, claim, steps, checked)


def peak(inputs: Inputs) -> Iterable[Step]:
    found = guessing(inputs)
    column = found.column
    fit = column.fit
    slider = found.guess[0]
    if column.note:
        return [Step(f"The estimate is {cell(fit.estimate)}. {column.note}")]
    room = min(fit.estimate - slider.setting.low, slider.setting.high - fit.estimate)
    nudge = min(5 * slider.setting.step, abs(room) / 2)
    around = fit.estimate + nudge * np.array([-1, 0, 1])
    rows = [
        [text.short(value, 6), cell(height)]
        for value, height in zip(around, fit.log_likelihood_at(around), strict=True)
    ]
    of = f" of {name(column.success_name)}" if column.categories else ""
    variance = f", and the most likely variance is {cell(fit.sd**2)}" if isinstance(fit, Gaussian) else ""
    sentence = (
        f"The estimate of the {column.parameter}{of} is {cell(fit.estimate)}{variance}. A step to either side lowers "
        f"the log-likelihood."
    )
    return [Step(sentence, grid=Grid.of([column.symbol, r"$\ell$"], rows))]


def divisor(inputs: Inputs) -> Iterable[Step]:
    fit = guessing(inputs).column.fit
    assert isinstance(fit, Gaussian)
    n = len(fit.x)
    low, fair = (sampling.variance_estimates(np.array([n]), ddof, inputs[common.SEED]).means[0] for ddof in (0, 1))
    yield Step(
        f"With $n = {n}$ the two estimates are {text.short(fit.sd**2)} and {text.short(fit.variance)}. Over "
        f"{sampling.REPEATS:,} simulated samples of that size they average {text.short(low, 3)} and "
        f"{text.short(fair, 3)} times the true variance."
    )


def between(inputs: Inputs) -> Iterable[Step]:
    update = updated(inputs)
    mode = "undefined" if math.isnan(update.map) else cell(update.map)
    yield Step(
        f"After {update.used} the MLE of the {update.column.parameter} is "
        f"{cell(update.mle)} and the MAP estimate is {mode}. {update.note}"
    )


def no_better_fit(inputs: Inputs) -> Iterable[Step]:
    found = regressing(inputs)
    model = found.model
    shown = found.order[:4]
    steps = np.diag(np.where(model.coefficients == 0, 0.01, np.abs(model.coefficients) / 100))[shown]
    down, up = (model.loss + model.extra_loss(sign * steps) for sign in (-1, 1))
    rows = zip([coefficient_names(model)[j] for j in shown], model.coefficients[shown], down, up, strict=True)
    yield Step(
        f"The sum is ${text.decimal(model.loss)}$ at the fit. Moving a coefficient by 1% "
        f"(by 0.01 if it is 0) never makes it smaller. {note(model)}",
        grid=Grid.of(
            ["coefficient", "estimate", "sum if lower", "sum if higher"],
            [[name(what), *map(cell, values)] for what, *values in rows],
        ),
    )


def pull(inputs: Inputs) -> Iterable[Step]:
    shifts, paths = influence(inputs)
    what = coefficient_names(regressing(inputs).model)[0]
    rows = [[METHODS[errors], text.short(path[0]), text.short(path[-1])] for errors, path in paths.items()]
    header = ["fit", *(f"moved by {text.short(shift)}" for shift in shifts[[0, -1]])]
    yield Step(
        f"The {name(what)}, with row {regressing(inputs).data.row} far down and far up:", grid=Grid.of(header, rows)
    )
