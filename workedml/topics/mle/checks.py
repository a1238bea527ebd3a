"""Each derivation's claim on the current numbers."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np

from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.text import cell, name
from workedml.errors import InputError
from workedml.models.mle import Gaussian
from workedml.models.mle import sampling as mle_sampling
from workedml.topics.mle import column, regression, updating
from workedml.topics.mle.settings import FAMILY, FIT, SPREADS, USING

_REGRESSION = {"fit": "regression"}
# What each derivation assumes. If the table cannot meet it, that of the preset with the same name stands in.
ASSUMES = {
    "poisson": {"fit": "column", "family": "poisson"},
    "bernoulli": {"fit": "column", "family": "bernoulli"},
    "categorical": {"fit": "column", "family": "categorical"},
    "gaussian": {"fit": "column", "family": "gaussian"},
    "exponential": {"fit": "column", "family": "exponential"},
    "divisor": {"fit": "column", "family": "gaussian", "divisor": "n-1"},
    "prior": {"fit": "prior"},
    "least_squares": _REGRESSION | {"errors": "gaussian"},
    "weighted": _REGRESSION | {"errors": "known"},
    "laplace": _REGRESSION | {"errors": "laplace"},
    "robust": _REGRESSION | {"errors": "laplace"},
}


def suited(inputs: Inputs, part: str) -> tuple[Inputs, str]:
    """Inputs that meet the derivation's assumptions, and a sentence if they are not the user's."""
    assumed = inputs.changed(ASSUMES[part])
    with suppress(InputError):
        if _telling(assumed, inputs[FAMILY]):
            return assumed, ""
    # Only the table is swapped, so that the sliders still move the picture.
    swap = {setting.name: "" for setting in (common.TARGET, USING, SPREADS)}
    stand_in = inputs.topic.preset("robust" if part == "laplace" else part)  # its own table has a tie, given a bias
    swap |= {common.DATA.name: stand_in.params["data"], FAMILY.name: "auto"}
    example = inputs.changed(swap | ASSUMES[part])
    title = example.source.title if example.source else ""
    return example, f"This table does not suit the model, so *{title}* stands in for it."


def _telling(assumed: Inputs, chosen_family: str) -> bool:
    """A regression on no feature, or a coin with many sides, can be fitted but would not show the point."""
    if assumed[FIT] == "regression":
        return bool(regression.fitted(assumed).columns)
    fitted = updating.updated(assumed).column if assumed[FIT] == "prior" else column.fitted(assumed)
    return fitted.family != "bernoulli" or len(fitted.outcomes) <= 2 or chosen_family == "bernoulli"


def on_current_numbers(part: str, check: Callable[[Inputs], Iterable[Step]]) -> Callable[[Inputs], tuple[Step, ...]]:
    def checked(inputs: Inputs) -> tuple[Step, ...]:
        usable, swap = suited(inputs, part)
        return (*([Step(swap)] if swap else []), *check(usable))

    return checked


def peak(inputs: Inputs) -> Iterable[Step]:
    fitted = column.fitted(inputs)
    fit, slider = fitted.fit, column.guesses(inputs, fitted.fit)[0]
    if fitted.note:
        return [Step(f"The estimate is {cell(fit.estimate)}. {fitted.note}")]
    room = min(fit.estimate - slider.setting.low, slider.setting.high - fit.estimate)
    nudge = min(5 * slider.setting.step, abs(room) / 2)
    around = fit.estimate + nudge * np.array([-1, 0, 1])
    rows = [
        [text.short(value, 6), cell(height)]
        for value, height in zip(around, fit.log_likelihood_at(around), strict=True)
    ]
    of = f" of {name(fitted.success_name)}" if fitted.categories else ""
    variance = f", and the variance is {cell(fit.sd**2)}" if isinstance(fit, Gaussian) else ""
    sentence = (
        f"The estimate of the {fitted.parameter}{of} is {cell(fit.estimate)}{variance}. A step to either side lowers "
        f"the log-likelihood."
    )
    return [Step(sentence, grid=Grid.of([fitted.symbol, r"$\ell$"], rows))]


def divisor(inputs: Inputs) -> Iterable[Step]:
    fit = column.fitted(inputs).fit
    assert isinstance(fit, Gaussian)
    n = len(fit.x)
    low, fair = (mle_sampling.variance_estimates(np.array([n]), ddof, inputs[common.SEED]).means[0] for ddof in (0, 1))
    yield Step(
        f"With $n = {n}$ the two estimates are {text.short(fit.sd**2)} and {text.short(fit.variance)}. Over "
        f"{mle_sampling.REPEATS:,} simulated samples of that size they average {text.short(low, 3)} and "
        f"{text.short(fair, 3)} times the true variance."
    )


def between(inputs: Inputs) -> Iterable[Step]:
    update = updating.updated(inputs)
    yield Step(
        f"After {text.plural(update.seen, 'observation')} the MLE of the {update.column.parameter} is "
        f"{cell(update.mle)} and the MAP estimate is {cell(update.posterior.mode)}."
    )


def no_better_fit(inputs: Inputs) -> Iterable[Step]:
    model = regression.fitted(inputs)
    shown = min(len(model.coefficients), 4)
    steps = np.diag(np.where(model.coefficients == 0, 0.01, np.abs(model.coefficients) / 100)[:shown])
    down, up = (model.loss + model.extra_loss(sign * steps) for sign in (-1, 1))
    rows = zip(regression.coefficient_names(model), model.coefficients, down, up, strict=False)
    yield Step(
        f"The sum is ${text.decimal(model.loss)}$ at the fit. Moving a coefficient by 1% "
        f"(by 0.01 if it is 0) never makes it smaller. {regression.note(model)}",
        grid=Grid.of(
            ["coefficient", "estimate", "sum if lower", "sum if higher"],
            [[name(what), *map(cell, values)] for what, *values in rows],
        ),
    )


def pull(inputs: Inputs) -> Iterable[Step]:
    shifts, paths = regression.influence(inputs)
    what = regression.coefficient_names(regression.fitted(inputs))[0]
    rows = [[regression.METHODS[errors], text.short(path[0]), text.short(path[-1])] for errors, path in paths.items()]
    header = ["fit", *(f"moved by {text.short(shift)}" for shift in shifts[[0, -1]])]
    yield Step(
        f"The {name(what)}, with row {regression.data(inputs).row + 1} far down and far up:", grid=Grid.of(header, rows)
    )
