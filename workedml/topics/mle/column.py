"""One column of the table as observations: which distribution, its fit, and the user's guess."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.data.examples import MAX_CLASSES, Examples, Needs, class_names, prepare
from workedml.errors import InputError
from workedml.models import mle
from workedml.models.arrays import Floats, Labels
from workedml.models.mle import Categorical, Exponential, Fit, Gaussian, Poisson
from workedml.topics.mle.settings import FAMILY, MEAN, RATE, SD, SUCCESS, P, Slider

NEEDS = Needs(regression=True, text_target=True, max_rows=1_000_000)
SYMBOLS = {"poisson": "λ", "bernoulli": "p", "categorical": "p", "gaussian": "μ", "exponential": "λ"}
PARAMETERS = {"λ": "rate λ", "p": "probability p", "μ": "mean μ"}
LARGEST_USUAL_COUNT = 30


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    family: str
    fit: Fit
    outcomes: tuple[str, ...] = ()  # the values that could count as the success
    categories: tuple[str, ...] = ()  # the names of the fit's categories
    success: Any = None  # as the table holds it

    @property
    def n(self) -> int:
        return len(self.fit.x)

    @property
    def symbol(self) -> str:
        return SYMBOLS[self.family]

    @property
    def parameter(self) -> str:
        return PARAMETERS[self.symbol]

    @property
    def continuous(self) -> bool:
        return isinstance(self.fit, Gaussian | Exponential)

    @property
    def success_name(self) -> str:
        return self.categories[self.fit.success] if isinstance(self.fit, Categorical) else ""

    @property
    def observations(self) -> Floats:
        """Categories go by their place."""
        return self.fit.codes.astype(float) if isinstance(self.fit, Categorical) else self.fit.x

    def spell(self, observation: float, digits: int = 10) -> str:
        return self.categories[int(observation)] if self.categories else f"{observation:.{digits}g}".replace("-", "−")

    @property
    def note(self) -> str:
        """What is unusual about this fit, if anything."""
        if isinstance(self.fit, Gaussian):
            flat = "All values are equal, so the likelihood grows without limit as σ shrinks to 0."
            return flat if self.fit.sd == 0 else ""
        if self.fit.estimate == 0 or (isinstance(self.fit, Categorical) and self.fit.estimate == 1):
            return "The maximum is at the edge: it calls whatever has not been seen impossible. A prior avoids that."
        return ""


def observed(inputs: Inputs) -> Examples:
    return inputs.remember(prepare, inputs.table, NEEDS, inputs.target, (), (), inputs[common.SEED])


def fitted(inputs: Inputs) -> Column:
    return inputs.remember(_fit, observed(inputs), inputs[FAMILY], inputs[SUCCESS], inputs.ddof)


def suitable_family(values: Labels) -> str:
    distinct = pd.unique(values)
    if not pd.api.types.is_numeric_dtype(values):
        return "bernoulli" if len(distinct) <= 2 else "categorical"
    if set(distinct[:3].tolist()) in ({0}, {1}, {0, 1}, {-1, 1}):
        return "bernoulli"
    return "poisson" if np.isin(distinct, np.arange(LARGEST_USUAL_COUNT + 1)).all() else "gaussian"


def _fit(examples: Examples, family: str, success: str, ddof: int) -> Column:
    name, values = examples.target, examples.y
    family = suitable_family(values) if family == "auto" else family
    if family in ("poisson", "gaussian"):
        return Column(name, family, mle.fit_poisson(values) if family == "poisson" else mle.fit_gaussian(values, ddof))
    if family == "exponential":
        waits = mle.fit_exponential(values)
        if not 100 * RATE.low <= waits.rate <= RATE.high / 100:
            raise InputError(f"A rate of {waits.rate:.3g} is too extreme to show. Give the times in another unit.")
        return Column(name, family, waits)
    fit = mle.fit_categorical(values)
    if len(fit.categories) > MAX_CLASSES:
        raise InputError(
            f"Column “{name}” has {len(fit.categories):,} different values, and at most {MAX_CLASSES} categories "
            "can be shown. Pick another column or distribution."
        )
    bits = family == "bernoulli" and set(fit.categories.tolist()) <= {0, 1}
    possible = np.array([0.0, 1.0]) if bits else fit.categories
    outcomes = class_names(possible)
    place = outcomes.index(success) if success in outcomes else len(outcomes) - 1
    value = possible.tolist()[place]
    if family == "categorical":
        return Column(name, family, replace(fit, success=place), outcomes, outcomes, value)
    failure = outcomes[1 - place] if len(outcomes) == 2 else f"not {outcomes[place]}"
    return Column(name, family, mle.fit_bernoulli(values, value), outcomes, (failure, outcomes[place]), value)


def typical_spread(fit: Gaussian) -> float:
    """A width for pictures and sliders, also where the values are all equal."""
    return max(fit.sd, 1e-12 * abs(fit.mean)) if fit.sd else max(abs(fit.mean) / 10, 1e-6) if fit.mean else 1.0


def guesses(inputs: Inputs, fit: Fit) -> tuple[Slider, ...]:
    """The guess of each parameter. It starts away from the maximum."""
    if isinstance(fit, Categorical):
        return (Slider.fitted(inputs, P, 0.25 if fit.estimate > 0.4 else 0.6, 0.01, 0.99),)
    if isinstance(fit, Poisson):
        width = max(fit.rate**0.5, 0.5)
        low, high = max(fit.rate - 3 * width, fit.rate / 8, 0.01), fit.rate + 3 * width
        return (Slider.fitted(inputs, RATE, fit.rate + width, low, high),)
    if isinstance(fit, Exponential):
        return (Slider.fitted(inputs, RATE, 2 * fit.rate, fit.rate / 6, 3 * fit.rate),)
    width = typical_spread(fit)
    return (
        Slider.fitted(inputs, MEAN, fit.mean - width, fit.mean - 2 * width, fit.mean + 2 * width),
        Slider.fitted(inputs, SD, width, width / 2, 2.5 * width),
    )


def log_likelihood_at(fit: Fit, guess: tuple[Slider, ...]) -> float:
    if isinstance(fit, Gaussian):
        return float(fit.log_likelihood_at(guess[0].value, guess[1].value))
    return float(fit.log_likelihood_at(guess[0].value))
