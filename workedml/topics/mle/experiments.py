"""Experiments on the fit, and the inputs that a question uses when it assumes a model of its own."""

from dataclasses import dataclass, replace

import numpy as np

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline
from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.mle import sampling
from workedml.models.mle.distributions import Gaussian, Uniform
from workedml.models.mle.priors import Beta, Normal
from workedml.models.mle.sampling import REPEATS, Scatter
from workedml.topics.mle.result import rows
from workedml.topics.mle.result.column import Column, fitted
from workedml.topics.mle.result.regression import fit, regressing
from workedml.topics.mle.result.updating import prior_for
from workedml.topics.mle.settings import FIT, ROW

SIZES = np.array([2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000])
ODD_SIZES = np.array([3, 5, 11, 21, 51, 101, 201])  # so that a median is one observation


@dataclass(frozen=True, eq=False)
class Refits:
    """The column's parameter, estimated again from fresh samples."""

    column: Column
    spread: float
    estimators: dict[str, Scatter]  # the page's own comes first

    @property
    def law(self) -> Floats:
        """What the error nears at each size."""
        return np.asarray(self.spread / (SIZES if isinstance(self.column.fit, Uniform) else np.sqrt(SIZES)))

    @property
    def headline(self) -> Headline:
        errors = {name: dict(zip(SIZES, scatter.errors, strict=True)) for name, scatter in self.estimators.items()}
        own = next(iter(errors.values()))
        sentence = (
            f"Take {text.short(self.column.fit.estimate)}, the most likely {self.column.what} for the whole column, "
            f"as the truth, and estimate it from {REPEATS:,} fresh samples of each size. With 10,000 observations the "
            f"error is {text.short(own[10_000], 3)}."
        )
        if "MAP" in errors:
            sentence += f" Without your prior, the error with 100 is {text.short(errors['MLE'][100], 3)}."
        elif isinstance(self.column.fit, Uniform):
            sentence += " For this estimate, ten times the data buys one more digit."
        else:
            sentence += " In the long run, a hundred times the data buys one more digit."
        label = f"Typical error of the {next(iter(errors))} with 100 observations"
        return Headline(label, own[100], text.short(own[100], 3), sentence)


@derived
def refits(inputs: Inputs) -> Refits:
    column = fitted(inputs, 0)
    truth = column.fit
    prior = prior_for(inputs, column) if inputs[FIT] == "prior" else None
    if isinstance(prior, Normal) and isinstance(truth, Gaussian):
        truth = replace(truth, squares=column.n * prior.noise**2)
    if isinstance(prior, Beta) and prior.categories > 2 and prior.a < 1:
        raise InputError("With a below 1, a sample that misses a category has no single MAP estimate. Raise a to 1.")
    if (spread := sampling.spread(truth)) == 0:
        raise InputError("The fitted distribution gives only one value, so every sample is the same. Pick other data.")
    seed = inputs[common.SEED]
    estimators = {"MAP": sampling.refit(truth, SIZES, seed, prior)} if prior else {}
    return Refits(column, spread, estimators | {"MLE": sampling.refit(truth, SIZES, seed)})


@derived
def mean_against_median(inputs: Inputs) -> dict[str, tuple[Scatter, Scatter]]:
    return {noise: sampling.mean_and_median(noise, ODD_SIZES, inputs[common.SEED]) for noise in ("gaussian", "laplace")}


def influence(inputs: Inputs) -> tuple[Floats, dict[str, Floats]]:
    """Shifts of the moved row, and the first coefficient of each fit after each."""
    found, slider = regressing(inputs), rows.shift(inputs)
    if not len(found.data.places):
        raise InputError(f"{found.data.about_the_move} Pick another under “{ROW.label}”.")
    return _influence(inputs, slider.low, slider.high, tuple(found.rivals), found.model.intercept)


@derived
def _influence(
    inputs: Inputs, low: float, high: float, kinds: tuple[str, ...], intercept: bool
) -> tuple[Floats, dict[str, Floats]]:
    plain = rows.unmoved(inputs)

    def first(errors: str, by: float) -> float:
        return float(fit(plain.moved(by), errors, intercept).coefficients[0])

    shifts = np.linspace(low, high, 41 if plain.examples.X.size <= 1_000 else 9)
    # Squared losses make the coefficients linear in y, so their two ends are enough.
    return shifts, {
        errors: np.array([first(errors, by) for by in shifts])
        if errors == "laplace"
        else np.linspace(first(errors, low), first(errors, high), len(shifts))
        for errors in kinds
    }
