"""The maximum of one column's likelihood, and the user's guess beside it."""

import math
from dataclasses import dataclass, replace

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.models.mle.distributions import Categorical, Exponential, Fit, Gaussian, Poisson, Uniform
from workedml.models.mle.trials import Trials
from workedml.topics.mle.result.column import Column, family, fitted, typical_spread
from workedml.topics.mle.result.dials import Slider
from workedml.topics.mle.settings import FAMILY, MEAN, RATE, SD, UPPER, P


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

    def at_the_maximum(self) -> "Guessing":
        fit = self.column.fit
        best = (fit.mean, fit.sd) if isinstance(fit, Gaussian) else (fit.estimate,)
        guess = (
            replace(slider, value=value, low=min(slider.low, value), high=max(slider.high, value))
            for slider, value in zip(self.guess, best, strict=True)
        )
        return replace(self, guess=tuple(guess))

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


def _guesses(inputs: Inputs, fit: Fit) -> tuple[Slider, ...]:
    """The guess of each parameter. It starts away from the maximum."""
    if isinstance(fit, Categorical):
        return (Slider.fitted(inputs, P, 0.25 if fit.estimate > 0.4 else 0.6, 0.01, 0.99),)
    if isinstance(fit, Trials):
        p = fit.p or 0.5
        return (Slider.fitted(inputs, P, 0.6 * p, p / 6, min(3 * p, 0.99)),)
    if isinstance(fit, Uniform):
        width = fit.high - fit.low
        return (Slider.fitted(inputs, UPPER, fit.high + width / 2, fit.high - 0.3 * width, fit.high + 1.2 * width),)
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
