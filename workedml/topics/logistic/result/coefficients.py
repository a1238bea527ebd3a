"""Given coefficients: the probability at a row, and the value of one feature that gives a wanted probability."""

import math
from dataclasses import dataclass

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.errors import InputError
from workedml.models.logistic import given
from workedml.topics.logistic.settings import COEFFICIENTS, ROW, VARY, WANTED
from workedml.topics.shared.linear.named import BIAS, read_weights


@dataclass(frozen=True, eq=False)
class FromCoefficients(Result):
    features: tuple[str, ...]
    model: given.AtRow
    varied: int  # the place of the feature to solve for
    wanted: float

    @property
    def needed(self) -> float:
        """NaN if the feature's weight is 0."""
        return self.model.value_for(self.varied, self.wanted)

    @property
    def conclusion(self) -> str:
        feature = text.name(self.features[self.varied])
        if math.isnan(self.needed):
            return f"The weight of {feature} is 0, so changing it leaves the probability as it is."
        held = ", with the rest of the row held" if len(self.features) > 1 else ""
        return f"The probability is {text.short(self.wanted, 6)} where {feature} is {text.short(self.needed)}{held}."

    @property
    def headline(self) -> Headline:
        p = self.model.probability
        sentence = f"The row's score, its log-odds, is {text.short(self.model.score)}. {self.conclusion}"
        return Headline("Probability of class 1", p, text.short(p), sentence)


def given_features(inputs: Inputs) -> tuple[str, ...]:
    """Every name that has a coefficient or a value."""
    named = COEFFICIENTS.typed(inputs[COEFFICIENTS]) | ROW.typed(inputs[ROW])
    return tuple(name for name in named if name != BIAS)


@derived
def from_coefficients(inputs: Inputs) -> FromCoefficients:
    features = given_features(inputs)
    if not features:
        raise InputError("The model needs at least one feature. Type its name under Features.")
    for setting in (COEFFICIENTS, ROW):
        typed = setting.typed(inputs[setting])
        if missing := [name for name in features if not typed.get(name)]:
            raise InputError(
                f"{setting.label}: “{missing[0][:40]}” has no number. Type one, or take that name out of Features."
            )
    *weights, bias = read_weights(inputs, COEFFICIENTS, (*features, BIAS)) or ()
    row = read_weights(inputs, ROW, features) or ()
    varied = inputs[VARY] or features[0]
    if varied not in features:
        raise InputError(f"There is no feature “{varied[:40]}” to solve for. Pick one under {VARY.label}.")
    return FromCoefficients(features, given.at_row(weights, bias, row), features.index(varied), inputs[WANTED])
