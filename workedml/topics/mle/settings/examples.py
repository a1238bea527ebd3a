"""The page's tables, and the presets that open them."""

from workedml.core import sources
from workedml.core.topic import Preset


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
    _column("seeds", "Seeds that sprout, of ten in each tray", "sprouted", "7 9 6 8 5"),
    _column("attempts", "Throws until the first hit", "throws", "3 1 6 2 4 8"),
    _column("delays", "Delays of up to θ seconds", "delay (s)", "2.1 7.5 4.4 0.9 6.2"),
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
            "Drag your guess until the log-likelihood, the stack of terms, is highest. "
            "How does that rate compare with the mean count?",
            "Drag it down to 1. Which observation now has the lowest term?",
            "Pick the horse kicks. With 200 observations, how far does a miss of 0.5 lower the log-likelihood?",
        ),
        words="MLE, maximum likelihood estimation, log-likelihood, i.i.d.",
    ),
    Preset("poisson", "A Poisson rate by hand", {"data": "ballots", "family": "poisson", "view": "solution"}),
    Preset(
        "bernoulli",
        "Bernoulli: the bias of a coin",
        _COIN | {"p": "0.4"},
        (
            "Drag p up to 0.99. The terms of the seven heads are almost 0: what happens to the three tails?",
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
        words="categorical distribution, multinomial, multinoulli, relative frequency",
    ),
    Preset(
        "gaussian",
        "Gaussian: a mean and a variance",
        {"data": "heights", "mean": "164", "sd": "6"},
        (
            "Change σ. Does the best mean move?",
            "Leave the mean too low and find the best σ for it. Is it wider or narrower than at the maximum?",
        ),
        words="normal distribution, sample mean, sample variance",
    ),
    Preset(
        "exponential",
        "Exponential: the rate of buses",
        {"data": "waits", "family": "exponential"},
        (
            "Find the best rate. How does it compare with the mean wait, 5 minutes?",
            "Drag the rate up. Which wait has the lowest term?",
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
        words="maximum a posteriori, Beta prior, conjugate prior, pseudo-counts, Bayesian estimation",
    ),
    Preset("error", "Estimation error against n", {"data": "ballots", "view": "experiments", "part": "error"}),
    Preset("divisor", "Divide by n or by n − 1?", {"data": "heights", "view": "why", "part": "divisor"}),
    Preset(
        "least_squares",
        "Gaussian noise gives least squares",
        _TWO_FEATURES,
        words="OLS, linear regression, normal equations",
    ),
    Preset(
        "weighted",
        "A variance for each row gives weighted least squares",
        _TWO_FEATURES | {"errors": "known"},
        words="WLS, heteroscedastic noise",
    ),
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
        words="robust regression, L1 loss, LAD, leverage",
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
            "Switch to Gaussian noise. Which two weights more than double in size?",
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
    Preset(
        "binomial",
        "Binomial: seeds that sprout",
        {"data": "seeds", "family": "binomial", "trials": "10"},
        (
            "Find the best p. How does it compare with the mean count, 7?",
            "Say that each tray held 20 seeds. Where is the peak now?",
        ),
    ),
    Preset(
        "geometric",
        "Geometric: throws until the first hit",
        {"data": "attempts", "family": "geometric"},
        (
            "Find the best p. How does it compare with the mean, 4 throws?",
            "Under Conventions, let the observations count failures. Why does the estimate fall?",
        ),
    ),
    Preset(
        "uniform",
        "Uniform: an unknown upper end",
        {"data": "delays", "family": "uniform"},
        (
            "Lower your guess until it passes the largest observation. What happens to the log-likelihood?",
            "Can this estimate ever be above the true θ?",
        ),
        words="German tank problem, sample maximum",
    ),
    Preset(
        "listed",
        "Which of three coins? A prior over listed values",
        _COIN | {"fit": "listed"},
        (
            "The data favour 0.75. Raise its prior until it is the MAP estimate.",
            "List the value 1 as well. Can any prior save it after a tail?",
        ),
        words="discrete prior, maximum a posteriori, posterior mean",
    ),
    Preset(
        "jeffreys",
        "Jeffreys' prior on a coin",
        _COIN | {"fit": "prior", "prior": "jeffreys"},
        ("Step back to three tosses, all heads. The MLE is 1; where is the posterior mean?",),
        words="uninformative prior, Fisher information",
    ),
    Preset(
        "gamma",
        "A Gamma prior on a Poisson rate",
        {"data": "ballots", "fit": "prior", "a": "3", "b": "2"},
        ("b is a rate, so the prior mean is a / b. Make both ten times larger: where does the MAP estimate go?",),
        words="conjugate prior, maximum a posteriori",
    ),
)
