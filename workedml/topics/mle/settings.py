"""The inputs of the maximum-likelihood page."""

import math
from dataclasses import dataclass, replace
from typing import Any

from workedml.core.inputs import Inputs
from workedml.core.settings import Choice, Names, Number, Setting, Text, Whole
from workedml.models.arrays import LARGEST


@dataclass(frozen=True, eq=False)
class Dial(Number):
    """A number in the data's own units. While it is blank, the data decide its value."""

    def parse(self, text: str) -> float:
        return super().parse(text) if text else self.default

    def spell(self, value: float) -> str:
        return "" if math.isnan(value) else super().spell(value)


@dataclass(frozen=True)
class Slider:
    """A dial fitted to the data: its value now, and a range with round ends and a round step."""

    setting: Dial
    value: float
    low: float
    high: float

    @classmethod
    def fitted(cls, inputs: Inputs, dial: Dial, start: float, low: float, high: float) -> "Slider":
        """The range stretches to take in a typed value, up to 100 times its width."""
        width = max(high - low, 1e-12 * abs(high))
        step = float(f"1e{math.floor(math.log10(width / 40))}")

        def rounded(value: float) -> float:
            return min(max(float(f"{round(value / step) * step:.15g}"), dial.low), dial.high)

        setting = replace(dial, default=rounded(start), step=step)
        value = min(
            max(inputs[setting], low - 100 * width, low / 1000 if dial.low > 0 else -math.inf), high + 100 * width
        )
        return cls(
            setting, value, min(rounded(max(low, step) if dial.low > 0 else low), value), max(rounded(high), value)
        )

    @property
    def exact(self) -> bool:
        """Whether the six digits on the slider's label, which live pictures read, tell its positions apart."""
        return self.setting.step >= 1e-5 * max(abs(self.low), abs(self.high))


FIT = Choice(
    "fit", "Fit", "column", {"column": "One column", "prior": "One column, with a prior", "regression": "Regression"}
)
FAMILY = Choice(
    "family",
    "Distribution",
    "auto",
    {
        "auto": "Whichever suits the column",
        "poisson": "Poisson",
        "bernoulli": "Bernoulli",
        "categorical": "Categorical",
        "gaussian": "Gaussian",
        "exponential": "Exponential",
    },
)
SUCCESS = Text("success", "p is the chance of", "")

RATE = Dial("rate", "Your guess of the rate λ", math.nan, 1e-9, 1e12)
P = Dial("p", "Your guess of p", math.nan, 1e-9, 1 - 1e-9)
MEAN = Dial("mean", "Your guess of the mean μ", math.nan, -LARGEST, LARGEST)
SD = Dial("sd", "Your guess of σ", math.nan, 1 / LARGEST, LARGEST)

PRIOR_A = Number("a", "Prior a", 2, 1, 1000, 1, stops=(1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000))
PRIOR_B = Number("b", "Prior b", 2, 0.01, 1000, 1, stops=(0.01, 0.1, 0.2, 0.5, *PRIOR_A.stops))
PRIOR_MEAN = Dial("prior_mean", "Prior mean m", math.nan, -LARGEST, LARGEST)
PRIOR_SD = Dial("prior_sd", "Prior standard deviation s", math.nan, 1 / LARGEST, LARGEST)
KNOWN_SD = Dial("known_sd", "Known σ of an observation", math.nan, 1 / LARGEST, LARGEST)
SEEN = Whole("seen", "Observations seen", 1_000_000, 1, 1_000_000)

USING = Names("using", "Features", ())
ERRORS = Choice(
    "errors",
    "Noise",
    "gaussian",
    {"gaussian": "Gaussian", "known": "Gaussian, known for each row", "laplace": "Laplace"},
)
SPREADS = Text(
    "spreads", "Column of variances", "", help="Conventions says whether it holds variances or standard deviations."
)
SPREAD = Choice("spread", "The noise column holds", "variance", {"variance": "Variances", "sd": "Standard deviations"})
ROW = Whole("row", "Row to move", 1, 1, 1_000_000)
SHIFT = Dial("shift", "Move it up or down by", math.nan, -LARGEST, LARGEST)

TIED_TO_COLUMN: tuple[Setting[Any], ...] = (
    FAMILY,
    SUCCESS,
    RATE,
    P,
    MEAN,
    SD,
    PRIOR_MEAN,
    PRIOR_SD,
    KNOWN_SD,
    SEEN,
    SHIFT,
)
TIED_TO_DATA: tuple[Setting[Any], ...] = (*TIED_TO_COLUMN, USING, SPREADS, ROW)
SETTINGS: tuple[Setting[Any], ...] = (FIT, PRIOR_A, PRIOR_B, ERRORS, *TIED_TO_DATA)
