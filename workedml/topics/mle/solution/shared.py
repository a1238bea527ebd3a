"""Steps that several of the worked solutions take."""

import math
from collections.abc import Callable

import numpy as np

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Answers, Focus, Grid, Question, Slip, Step, other_bases
from workedml.core.text import name, number
from workedml.models.arrays import Floats
from workedml.models.mle.distributions import Fit
from workedml.models.mle.trials import Binomial, Geometric
from workedml.topics.mle.result.column import Column

MOST_TERMS = 12
TERMS, FIT, PEAK = (Focus(figure=figure) for figure in ("terms", "fit", "peak"))


def on_the_data(column: Column) -> Focus:
    return Focus(columns=(column.name,), figure="given")


def log_slips(value: float) -> tuple[Slip, ...]:
    return (*other_bases(value), Slip("sign dropped", -value, "That is the negative log-likelihood."))


def total_step(column: Column, x: Floats, total: float) -> Step:
    hint = "Add all the observations, repeats included."
    return Step(
        "Add the observations.",
        r"S = \sum_i x_i",
        text.sum_of(number, x, most=MOST_TERMS),
        key="total",
        rule=lambda answers: total,
        focus=on_the_data(column),
        question=Question("The sum $S$ of the observations", hint=hint),
    )


def mean_step(sentence: str, symbol: str, total: float, n: int, mean: float, sum_symbol: str = "S") -> Step:
    return Step(
        sentence,
        rf"{symbol} = \frac{{{sum_symbol}}}{{n}}",
        rf"\frac{{{number(total)}}}{{{n}}}",
        key="estimate",
        # As a change from the fit's own mean, which is exact where all the observations are equal.
        rule=lambda answers: mean + (answers["total"] - total) / n,
        focus=FIT,
        question=Question(
            f"The maximum-likelihood estimate ${symbol}$",
            hint="Set the derivative of the log-likelihood to 0. The answer is an average.",
            slips=(Slip("n − 1 for n", total / (n - 1), "A mean divides by $n$."),) if n > 1 else (),
        ),
    )


def rate_step(sentence: str, total: float, n: int) -> Step:
    return Step(
        sentence,
        r"\hat\lambda = \frac{n}{S}",
        rf"\frac{{{n}}}{{{number(total)}}}",
        key="estimate",
        rule=lambda answers: n / answers["total"],
        focus=FIT,
        question=Question(
            r"The maximum-likelihood estimate $\hat\lambda$",
            hint="Set the derivative of the log-likelihood to 0. A rate is events per unit of time.",
            slips=(Slip("mean for rate", total / n, "That is the mean wait. The rate is 1 over it."),),
        ),
    )


def success_step(column: Column, count: int) -> Step:
    outcome = name(column.success_name)
    return Step(
        f"Count the observations that are {outcome}.",
        "k",
        str(count),
        key="total",
        rule=lambda answers: count,
        focus=on_the_data(column),
        question=Question(
            f"The number $k$ of observations that are {outcome}", hint="Go through the list once.", whole=True
        ),
    )


def gaussian_maximum(
    n: int, squares: float, value: float, variances: Callable[[Answers], tuple[float, ...]], focus: Focus
) -> Step:
    """`variances` gives Q/n from each earlier answer that it can be read from."""

    def log_likelihood(answers: Answers) -> tuple[float, ...]:
        return tuple(-n / 2 * (np.log(2 * math.pi * variance) + 1) for variance in variances(answers))

    return Step(
        r"The likelihood peaks at $\sigma^2 = Q/n$, where the squared terms add up to $n/2$.",
        r"\ell = -\frac{n}{2} \ln\left(2\pi \frac{Q}{n}\right) - \frac{n}{2}",
        rf"-\frac{{{n}}}{{2}} \ln\left(2\pi \cdot {number(squares / n)}\right) - \frac{{{n}}}{{2}}",
        key="log_likelihood",
        rule=log_likelihood,
        focus=focus,
        question=Question(
            r"The log-likelihood $\ell$ at its maximum",
            hint=r"Each term is $-\tfrac12 \ln(2\pi\sigma^2)$ minus the squared deviation over $2\sigma^2$, with "
            r"$\sigma^2 = Q/n$.",
            slips=(
                Slip("2π left out", value + n / 2 * math.log(2 * math.pi), r"Keep the $2\pi$ of the density."),
                *log_slips(value),
            ),
        ),
    )


def _trials(fit: Fit) -> str:
    if isinstance(fit, Binomial):
        return rf"the successes in $m = {fit.trials}$ trials, so $P(x) = \binom{{m}}{{x}} p^x (1 - p)^{{m - x}}$"
    if isinstance(fit, Geometric) and fit.least:
        return "the trials up to and including the first success, so $P(x) = (1 - p)^{x - 1} p$"
    return "the failures before the first success, so $P(x) = (1 - p)^x p$"


def situation(column: Column, n: int) -> str:
    model = {
        "poisson": r"a Poisson distribution with rate $\lambda$: $P(x) = \lambda^x e^{-\lambda} / x!$",
        "exponential": r"an exponential distribution with rate $\lambda$ and density $\lambda e^{-\lambda x}$",
        "bernoulli": f"a Bernoulli distribution that gives {name(column.success_name)} with probability $p$",
        "categorical": "a categorical distribution that gives category $c$ with probability $p_c$",
        "gaussian": r"a Gaussian distribution with mean $\mu$ and variance $\sigma^2$",
        **dict.fromkeys(
            ("binomial", "geometric"),
            f"a {column.family} distribution with success probability $p$. It counts {_trials(column.fit)}",
        ),
        "uniform": r"a uniform distribution on $[0, \theta]$, with density $1/\theta$ there",
        "interval": r"a uniform distribution on $[a, \theta]$, with density $1/(\theta - a)$ there",
    }[column.family]
    if n == 1:
        return f"There is $n = 1$ observation $x_1$ of {name(column.name)}, drawn from {model}."
    return (
        f"There are $n = {n}$ observations $x_i$ of {name(column.name)}. They are independent and identically "
        f"distributed (i.i.d.), from {model}."
    )


def given(column: Column, observations: Floats) -> Grid:
    """A short run as it came; a long one as a tally."""

    def shown(value: float) -> str:
        return name(column.spell(value)) if column.categories else column.spell(value)

    if len(observations) <= MOST_ROWS:
        return Grid.of([name(column.name)], [[", ".join(map(shown, observations))]])
    values, counts = np.unique(observations, return_counts=True)
    rows = ([shown(value), f"{count:,}"] for value, count in zip(values, counts, strict=True))
    return Grid.of([name(column.name), "times seen"], rows, len(values))
