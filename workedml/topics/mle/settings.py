"""The inputs of the maximum-likelihood page, its tables, and the presets that open them."""

import math
from dataclasses import dataclass
from typing import Any

from workedml.core import sources
from workedml.core.settings import Choice, Column, Columns, Number, Setting, Text, Whole
from workedml.core.topic import Preset
from workedml.models.arrays import LARGEST

BLANK = math.inf  # a dial's default; no typed number is infinite
SD_NAMES = ("sd", "std", "standard deviation")
SPREAD_NAMES = ("variance", "var", "sigma", "sigma2", "σ", "σ²", *SD_NAMES)


@dataclass(frozen=True, eq=False)
class Dial(Number):
    """A number in the data's own units. While it is blank, the data decide its value."""

    def parse(self, text: str) -> float:
        return super().parse(text) if text else self.default

    def spell(self, value: float) -> str:
        return "" if value == BLANK else super().spell(value)


@dataclass(frozen=True, eq=False)
class NoiseColumn(Column):
    """While it is blank, a column with a name such as "variance" is meant. That one stays meant under a new name."""

    def renamed(self, text: str, old: str, new: str) -> str:
        return new if not text and old.lower() in SPREAD_NAMES else super().renamed(text, old, new)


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

# A guess changes no answer.
RATE = Dial("rate", "Your guess of the rate λ", BLANK, 1e-9, 1e12, quiet=True)
P = Dial("p", "Your guess of p", BLANK, 1e-9, 1 - 1e-9, quiet=True)
MEAN = Dial("mean", "Your guess of the mean μ", BLANK, -LARGEST, LARGEST, quiet=True)
SD = Dial("sd", "Your guess of σ", BLANK, 1 / LARGEST, LARGEST, quiet=True)

_STRENGTHS = (0.01, 0.1, 0.2, 0.5, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000)
PRIOR_A = Number("a", "Prior a", 2, 0.01, 1000, 1, stops=_STRENGTHS)
PRIOR_B = Number("b", "Prior b", 2, 0.01, 1000, 1, stops=_STRENGTHS)
PRIOR_MEAN = Dial("prior_mean", "Prior mean m", BLANK, -LARGEST, LARGEST)
PRIOR_SD = Dial("prior_sd", "Prior standard deviation s", BLANK, 1 / LARGEST, LARGEST)
KNOWN_SD = Dial("known_sd", "Known σ of an observation", BLANK, 1 / LARGEST, LARGEST)
SEEN = Whole("seen", "Observations seen", 1_000_000, 1, 1_000_000)

USING = Columns("using", "Features", ())
ERRORS = Choice(
    "errors",
    "Noise",
    "gaussian",
    {"gaussian": "Gaussian", "known": "Gaussian, known for each row", "laplace": "Laplace"},
)
SPREADS = NoiseColumn(
    "spreads", "Column of variances", "", help="Conventions says whether it holds variances or standard deviations."
)
SPREAD = Choice("spread", "The noise column holds", "variance", {"variance": "Variances", "sd": "Standard deviations"})
ROW = Whole("row", "Row to move", 1, 1, 1_000_000)
SHIFT = Dial("shift", "Move the row by", BLANK, -LARGEST, LARGEST)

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
TIED_TO_DATA: tuple[Setting[Any], ...] = (USING, SPREADS, ROW, *TIED_TO_COLUMN)
SETTINGS: tuple[Setting[Any], ...] = (FIT, PRIOR_A, PRIOR_B, ERRORS, *TIED_TO_DATA)


def _column(name: str, title: str, header: str, values: str) -> sources.Source:
    return sources.fixed(name, title, "\n".join([header, *values.split()]))


SOURCES = (
    _column("ballots", "Ballots cast each hour", "ballots", "6 4 2 7 5 1 2 5"),
    _column("coin", "Ten tosses of a coin", "toss", "heads heads heads tails heads heads tails heads tails heads"),
    _column(
        "colours", "Colours of twelve cars", "colour", "grey red grey blue grey white blue grey white grey red blue"
    ),
    _column("heights", "Heights of eight people", "height (cm)", "162 175 168 181 170 158 173 177"),
    _column("waits", "Minutes between buses", "wait (min)", "3.5 12 1.5 7 0.5 9.5 2 4"),
    sources.fixed(
        "two_features",
        "Two features and a variance",
        "x1,x2,variance,y\n1,0,1,2\n0,1,1,-1\n1,1,2,2\n2,1,1,3\n1,2,4,3\n2,-1,2,4",
    ),
    sources.fixed(
        "line",
        "Ten points near a line",
        "x,variance,y\n1,0.25,2.9\n2,0.25,5.3\n3,0.25,6.6\n4,0.25,9.2\n5,1,11.4\n"
        "6,1,12.1\n7,1,15.7\n8,4,15.6\n9,4,20.3\n10,9,21.2",
    ),
    *map(sources.real, ("horse_kicks", "stack_loss", "cars", "penguins")),
)

_TWO_FEATURES = {"data": "two_features", "fit": "regression", "bias": "origin", "view": "solution"}
_OUTLIER = {"data": "line", "fit": "regression", "errors": "laplace", "row": "10", "shift": "-16"}
_COIN = {"data": "coin", "success": "heads"}
PRESETS = (
    Preset(
        "ballots",
        "Guess a Poisson rate",
        {"data": "ballots", "rate": "2.5"},
        (
            "Drag your guess until the stack of terms is shortest. How does that rate compare with the mean count?",
            "Drag it down to 1. Which observation now costs the most?",
            "Pick the horse kicks. With 200 observations, how much does missing the rate by 0.5 cost?",
        ),
    ),
    Preset("poisson", "A Poisson rate by hand", {"data": "ballots", "family": "poisson", "view": "solution"}),
    Preset(
        "bernoulli",
        "Bernoulli: the bias of a coin",
        _COIN | {"p": "0.4"},
        (
            "Drag p up to 0.99. The seven heads cost almost nothing: what happens to the three tails?",
            "Let p be the chance of tails. Does the highest log-likelihood change?",
        ),
    ),
    Preset(
        "categorical",
        "Categorical: the colours of cars",
        {"data": "colours", "success": "grey", "p": "0.2"},
        (
            "Raise p, and watch the other colours give up probability.",
            "Let p be the chance of red. Where is the peak now?",
        ),
    ),
    Preset(
        "gaussian",
        "Gaussian: a mean and a variance",
        {"data": "heights", "mean": "164", "sd": "6"},
        (
            "Change σ. Does the best mean move?",
            "Leave the mean too low and find the best σ for it. Is it wider or narrower than at the maximum?",
        ),
    ),
    Preset(
        "exponential",
        "Exponential: the rate of buses",
        {"data": "waits", "family": "exponential"},
        (
            "Find the best rate. How does it compare with the mean wait, 5 minutes?",
            "Drag the rate up. Which wait costs the most?",
        ),
    ),
    Preset(
        "prior",
        "A prior on a coin: MAP beside MLE",
        _COIN | {"fit": "prior", "a": "5", "b": "5", "seen": "3"},
        (
            "The first three tosses are heads, so the MLE is 1. Step on, and watch the two estimates draw closer.",
            "Set a and b to 1, a flat prior. Where is the MAP estimate now?",
        ),
    ),
    Preset("error", "Estimation error against n", {"data": "ballots", "view": "experiments", "part": "error"}),
    Preset("divisor", "Divide by n or by n − 1?", {"data": "heights", "view": "why", "part": "divisor"}),
    Preset("least_squares", "Gaussian noise gives least squares", _TWO_FEATURES),
    Preset("weighted", "A variance for each row gives weighted least squares", _TWO_FEATURES | {"errors": "known"}),
    Preset("laplace", "Laplace noise gives least absolute deviations", _TWO_FEATURES | {"errors": "laplace"}),
    Preset(
        "outlier",
        "Move an outlier and compare three fits",
        _OUTLIER,
        (
            "Move the row further down. Which line does not move at all?",
            "Move row 1 instead. Its variance is small: what does that do to the weighted line?",
            "Switch to Gaussian noise. The contours lose their corners.",
        ),
    ),
    Preset("robust", "Why Laplace noise is robust", _OUTLIER | {"view": "why", "part": "robust"}),
    Preset(
        "horse_kicks",
        "Deaths by horse kick",
        {"data": "horse_kicks", "rate": "1.2"},
        (
            "Find the best rate. One number nearly matches all five bars.",
            "Fit a Gaussian instead. What does it get wrong?",
        ),
    ),
    Preset(
        "penguins",
        "The body mass of penguins",
        {"data": "penguins"},
        (
            "Model the flipper length. Can one Gaussian show its two humps?",
            "Model the species, which is text.",
        ),
    ),
    Preset(
        "stack_loss",
        "Stack loss: a robust regression",
        {"data": "stack_loss", "fit": "regression", "errors": "laplace", "row": "21"}
        | {"using": "air flow,water temperature,acid concentration"},
        (
            "Switch to Gaussian noise. Which weight more than doubles?",
            "Move row 21 down, and watch the table of weights. Which fit follows it?",
        ),
    ),
    Preset(
        "cars",
        "Auto MPG: fuel economy against weight",
        {"data": "cars", "fit": "regression"},
        (
            "The contours form a narrow ridge. Why does a steeper line need a higher bias?",
            "Move one row as far as it goes. With 398 rows, how much does it matter?",
        ),
    ),
)
