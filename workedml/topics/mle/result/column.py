"""One column of the table as observations: which distribution, its fit, and the user's guess."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.data.categories import matching
from workedml.data.examples import MAX_CLASSES, Examples, Needs, class_names, prepare
from workedml.errors import InputError
from workedml.models import mle
from workedml.models.arrays import Floats, Labels
from workedml.models.mle.distributions import Categorical, Exponential, Fit, Gaussian, Poisson
from workedml.models.mle.estimates import Impossible
from workedml.topics.mle.result.dials import Slider
from workedml.topics.mle.settings import FAMILY, MEAN, RATE, SD, SUCCESS, P

NEEDS = Needs(regression=True, text_target=True, max_rows=1_000_000)
SYMBOLS = {"poisson": "λ", "bernoulli": "p", "categorical": "p", "gaussian": "μ", "exponential": "λ"}
PARAMETERS = {"λ": "rate λ", "p": "probability p", "μ": "mean μ"}
LARGEST_USUAL_COUNT = 30
NOT_COUNTS = (
    f"Most of these whole numbers are above {LARGEST_USUAL_COUNT}, so they are read as measurements; "
    "for counts, pick Poisson under **Distribution**."
)


@dataclass(frozen=True, eq=False)
class Column:
    examples: Examples
    family: str
    fit: Fit
    outcomes: tuple[str, ...] = ()  # the values that could count as the success
    categories: tuple[str, ...] = ()  # the names of the fit's categories
    success: Any = None  # as the table holds it
    remark: str = ""  # Markdown: a choice that was made for the user

    @property
    def name(self) -> str:
        return self.examples.target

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
    def what(self) -> str:
        """The parameter, in Markdown."""
        return f"p of {text.name(self.success_name)}" if self.categories else self.parameter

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
            return "The maximum is at the edge: it calls whatever has not been seen impossible. A prior can avoid that."
        return ""


@dataclass(frozen=True, eq=False)
class Guessing(Result):
    """The maximum, and the user's guess beside it."""

    column: Column
    ddof: int
    guess: tuple[Slider, ...]

    @property
    def height(self) -> float:
        """The log-likelihood at the guess."""
        fit = self.column.fit
        if isinstance(fit, Gaussian):
            return float(fit.log_likelihood_at(self.guess[0].value, self.guess[1].value))
        return float(fit.log_likelihood_at(self.guess[0].value))

    @property
    def headline(self) -> Headline:
        column, fit = self.column, self.column.fit
        model = f"{FAMILY.options[column.family]} model of {text.plural(column.n, 'observation')}"
        if isinstance(fit, Gaussian):
            model += f", with variance {text.short(fit.variance)} (divisor {'n − 1' if self.ddof else 'n'})"
        guess = f"Your guess has log-likelihood {text.short(self.height, 5)}"
        gap = fit.log_likelihood - self.height
        if gap < 1e-9:
            guess += ", the maximum"
        elif math.isfinite(gap):
            guess += f", which is {text.short(gap, 3)} below the maximum of {text.short(fit.log_likelihood, 5)}"
        sentence = " ".join(filter(None, [f"{model}.", f"{guess}.", column.note, column.remark]))
        return Headline(f"Most likely {column.what}", fit.estimate, text.short(fit.estimate, 5), sentence)


@derived
def guessing(inputs: Inputs) -> Guessing:
    ddof = inputs.ddof if family(inputs) == "gaussian" else 0
    column = fitted(inputs, ddof)
    return Guessing(column, ddof, _guesses(inputs, column.fit))


@derived
def observed(inputs: Inputs) -> Examples:
    return prepare(inputs.table, NEEDS, inputs.target, (), (), inputs[common.SEED])


@derived
def family(inputs: Inputs) -> str:
    return suitable_family(observed(inputs).y) if inputs[FAMILY] == "auto" else inputs[FAMILY]


def suitable_family(values: Labels) -> str:
    """Whole numbers are counts unless most are large, so that one large count changes nothing."""
    distinct = pd.unique(values)
    if not pd.api.types.is_numeric_dtype(values):
        return "bernoulli" if len(distinct) <= 2 else "categorical"
    if set(distinct[:3].tolist()) in ({0}, {1}, {0, 1}, {-1, 1}):
        return "bernoulli"
    mostly_large = (values > LARGEST_USUAL_COUNT).mean() > 0.5
    return "poisson" if _could_be_counts(distinct) and not mostly_large else "gaussian"


def _could_be_counts(values: Labels) -> bool:
    return bool(((values >= 0) & (values % 1 == 0)).all())


@derived
def fitted(inputs: Inputs, ddof: int) -> Column:
    examples = observed(inputs)
    chosen = family(inputs)
    if chosen in ("bernoulli", "categorical"):
        return _of_categories(examples, chosen, inputs[SUCCESS])
    if chosen == "gaussian":
        fit = mle.fit_gaussian(examples.y, ddof)
        doubtful = inputs[FAMILY] == "auto" and _could_be_counts(fit.x)
        return Column(examples, chosen, fit, remark=NOT_COUNTS if doubtful else "")
    try:
        rated = mle.fit_poisson(examples.y) if chosen == "poisson" else mle.fit_exponential(examples.y)
    except Impossible as error:
        raise InputError(error.about(f"the value in row {examples.numbers[error.place]}")) from error
    if chosen == "exponential" and not 100 * RATE.low <= rated.rate <= RATE.high / 100:
        raise InputError(f"A rate of {rated.rate:.3g} is too extreme to show. Give the times in another unit.")
    return Column(examples, chosen, rated)


def _of_categories(examples: Examples, chosen: str, success: str) -> Column:
    fit = mle.fit_categorical(examples.y)
    if len(fit.categories) > MAX_CLASSES:
        raise InputError(
            f"Column “{examples.target}” has {len(fit.categories):,} different values, and at most {MAX_CLASSES} "
            "categories can be shown. Pick another column or distribution."
        )
    possible = _possible_outcomes(fit.categories, success) if chosen == "bernoulli" else fit.categories
    outcomes = class_names(possible)
    named = matching(success, outcomes) or matching(success.replace("-", "−"), outcomes)
    named = named or matching(f"+{success}", outcomes)
    place = outcomes.index(named) if named else len(outcomes) - 1
    remark = ""
    if success and not named:
        remark = f"The column has no {text.name(success)}, so p is the chance of {text.name(outcomes[place])}."
    value = possible.tolist()[place]
    if chosen == "categorical":
        return Column(examples, chosen, replace(fit, success=place), outcomes, outcomes, value, remark)
    failure = outcomes[1 - place] if len(outcomes) == 2 else f"not {outcomes[place]}"
    return Column(
        examples, chosen, mle.fit_bernoulli(examples.y, value), outcomes, (failure, outcomes[place]), value, remark
    )


def _possible_outcomes(seen: Labels, success: str) -> Labels:
    """A coin has a second side even if only one was seen."""
    if set(seen.tolist()) <= {0, 1}:
        return np.array([0.0, 1.0])
    if len(seen) == 1 and isinstance(seen[0], str) and success and not matching(success, seen):
        return np.array([seen[0], success], dtype=object)
    return seen


def typical_spread(fit: Gaussian) -> float:
    """A width for pictures and sliders, also where the values are all equal."""
    return max(fit.sd, 1e-12 * abs(fit.mean)) if fit.sd else max(abs(fit.mean) / 10, 1e-6) if fit.mean else 1.0


def _guesses(inputs: Inputs, fit: Fit) -> tuple[Slider, ...]:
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
