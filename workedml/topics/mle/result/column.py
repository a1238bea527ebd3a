"""One column of the table as observations: which distribution, and its fit."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.data.categories import matching
from workedml.data.examples import MAX_CLASSES, Examples, Needs, class_names, prepare
from workedml.errors import InputError
from workedml.models import mle
from workedml.models.arrays import Floats, Labels
from workedml.models.mle.distributions import Categorical, Exponential, Fit, Gaussian, Uniform
from workedml.models.mle.estimates import Impossible
from workedml.topics.mle.settings import FAMILY, RATE, SUCCESS, TRIALS, WAITING

NEEDS = Needs(regression=True, text_target=True, max_rows=1_000_000)
SYMBOLS = {
    **dict.fromkeys(("poisson", "exponential"), "λ"),
    **dict.fromkeys(("bernoulli", "categorical", "binomial", "geometric"), "p"),
    **dict.fromkeys(("uniform", "interval"), "θ"),
    "gaussian": "μ",
}
PARAMETERS = {"λ": "rate λ", "p": "probability p", "μ": "mean μ", "θ": "upper end θ"}
LETTERS = {"λ": r"\lambda", "p": "p", "μ": r"\mu", "θ": r"\theta"}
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
    def tex(self) -> str:
        return LETTERS[self.symbol]

    @property
    def parameter(self) -> str:
        return PARAMETERS[self.symbol]

    @property
    def what(self) -> str:
        """The parameter, in Markdown."""
        return f"p of {text.name(self.success_name)}" if self.categories else self.parameter

    @property
    def continuous(self) -> bool:
        return isinstance(self.fit, Gaussian | Exponential | Uniform)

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
        if (self.fit.estimate == 0 and self.symbol != "θ") or (self.fit.estimate == 1 and self.symbol == "p"):
            return "The maximum is at the edge: it calls whatever has not been seen impossible. A prior can avoid that."
        return ""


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
        found = _of_numbers(inputs, chosen, examples.y)
    except Impossible as error:
        raise InputError(error.about(f"the value in row {examples.numbers[error.place]}")) from error
    if isinstance(found, Exponential) and not 100 * RATE.low <= found.rate <= RATE.high / 100:
        raise InputError(f"A rate of {found.rate:.3g} is too extreme to show. Give the times in another unit.")
    return Column(examples, chosen, found)


def _of_numbers(inputs: Inputs, chosen: str, values: Labels) -> Fit:
    match chosen:
        case "poisson":
            return mle.fit_poisson(values)
        case "exponential":
            return mle.fit_exponential(values)
        case "binomial":
            return mle.fit_binomial(values, inputs[TRIALS])
        case "geometric":
            return mle.fit_geometric(values, inputs[WAITING])
    return mle.fit_uniform(values, from_zero=chosen == "uniform")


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
