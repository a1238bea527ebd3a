"""The estimates for one column, as steps."""

import math
from collections.abc import Iterator

import numpy as np

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Answers, Focus, Grid, Question, Slip, Solution, Step, other_bases
from workedml.core.text import cell, decimal, name, number
from workedml.models.mle.distributions import Categorical, Exponential, Gaussian, Poisson, Uniform
from workedml.models.mle.logs import x_log
from workedml.models.mle.trials import Binomial, Geometric
from workedml.topics.mle.result.column import Column
from workedml.topics.mle.solution.gaussian import gaussian_steps
from workedml.topics.mle.solution.shared import (
    PEAK,
    TERMS,
    given,
    log_slips,
    mean_step,
    on_the_data,
    rate_step,
    situation,
    success_step,
    total_step,
)
from workedml.topics.mle.solution.trials import trial_steps
from workedml.topics.mle.solution.uniform import uniform_steps

ASKED_CATEGORIES = 6
LOGS = r"Find the maximum-likelihood {}, and the log-likelihood $\ell$ at its maximum (natural logs)."


def solve_column(column: Column, ddof: int) -> Solution:
    fit = column.fit
    unbiased = bool(ddof)
    if isinstance(fit, Poisson):
        task, steps = LOGS.format(r"estimate $\hat\lambda$"), _poisson(column, fit)
    elif isinstance(fit, Exponential):
        task, steps = LOGS.format(r"estimate $\hat\lambda$"), _exponential(column, fit)
    elif isinstance(fit, Binomial | Geometric):
        task, steps = LOGS.format(r"estimate $\hat p$"), trial_steps(column, fit)
    elif isinstance(fit, Uniform):
        ends = r"estimates $\hat a$ and $\hat\theta$" if column.family == "interval" else r"estimate $\hat\theta$"
        task, steps = LOGS.format(ends), uniform_steps(column, fit)
    elif isinstance(fit, Gaussian):
        divisor = "$n - 1$" if unbiased else "$n$"
        task = (
            rf"Estimate $\mu$, and $\sigma^2$ with divisor {divisor}. Find the log-likelihood $\ell$ at its maximum "
            rf"(natural logs)."
        )
        steps = gaussian_steps(column, fit, unbiased)
    else:
        wanted = r"estimate $\hat p$" if column.family == "bernoulli" else r"estimates $\hat p_c$"
        task, steps = LOGS.format(wanted), _shares(column, fit)
    note = [Step(column.note)] if column.note else []
    return Solution(f"{situation(column, column.n)} {task}", (*steps, *note), (given(column, column.observations),))


def _poisson(column: Column, fit: Poisson) -> Iterator[Step]:
    n = len(fit.x)
    constant = float(fit.log_factorials.sum())

    def log_likelihood(answers: Answers) -> float:
        rate = answers["estimate"]
        return float(x_log(answers["total"], rate) - n * rate - answers["constant"])

    yield total_step(column, fit.x, fit.total)
    yield Step(
        "Independent probabilities multiply, so their logs add: one term for each observation.",
        r"\ell(\lambda) = \sum_i \left(x_i \ln\lambda - \lambda - \ln x_i!\right)",
        rf"{number(fit.total)} \ln\lambda - {n}\lambda - \sum_i \ln x_i!",
        focus=TERMS,
    )
    yield mean_step(
        r"The derivative $S/\lambda - n$ is positive below the mean and negative above it.",
        r"\hat\lambda",
        fit.total,
        n,
        fit.rate,
    )
    yield Step(
        r"The last part of $\ell$ does not depend on $\lambda$. Call it $C$.",
        r"C = \sum_i \ln x_i!",
        text.sum_of(lambda x: rf"\ln {x:.0f}!", fit.x, most=10),
        key="constant",
        rule=lambda answers: constant,
        focus=on_the_data(column),
        question=Question(
            r"The constant $C = \sum_i \ln x_i!$",
            hint="0! and 1! are both 1, so they add nothing.",
            slips=other_bases(constant),
        ),
    )
    values, counts = np.unique(fit.x, return_counts=True)
    terms = zip(values, counts, fit.log_density(values[:MOST_ROWS]), strict=False)
    rows = ([cell(x), f"{count:,}", cell(math.exp(term)), cell(term)] for x, count, term in terms)
    yield Step(
        r"Put $\hat\lambda$ in." + (r" Here $0 \ln 0$ counts as 0." if fit.rate == 0 else ""),
        r"\ell(\hat\lambda) = S \ln\hat\lambda - n\hat\lambda - C",
        rf"{number(fit.total)} \ln {number(fit.rate)} - {n} \cdot {number(fit.rate)} - {decimal(constant)}",
        grid=Grid.of(["$x$", "times seen", "$P(x)$", r"term $\ln P(x)$"], rows, len(values)),
        key="log_likelihood",
        rule=log_likelihood,
        focus=PEAK,
        question=Question(
            r"The log-likelihood $\ell(\hat\lambda)$",
            hint=r"Each observation adds $x \ln\lambda - \lambda - \ln x!$.",
            slips=(
                Slip(
                    "factorials left out",
                    fit.log_likelihood + constant,
                    "$C$ does not move the maximum, but it is part of its value.",
                ),
                *log_slips(fit.log_likelihood),
            ),
        ),
    )


def _exponential(column: Column, fit: Exponential) -> Iterator[Step]:
    n = len(fit.x)

    def log_likelihood(answers: Answers) -> tuple[float, float]:
        rate = answers["estimate"]
        return n * math.log(rate) - n, n * math.log(rate) - rate * answers["total"]

    yield total_step(column, fit.x, fit.total)
    yield Step(
        "Independent densities multiply, so their logs add: one term for each observation.",
        r"\ell(\lambda) = \sum_i \left(\ln\lambda - \lambda x_i\right)",
        rf"{n} \ln\lambda - {number(fit.total)}\,\lambda",
        focus=TERMS,
    )
    yield rate_step(r"The derivative $n/\lambda - S$ is positive below $n/S$ and negative above it.", fit.total, n)
    yield Step(
        r"Put $\hat\lambda$ in. The second part is $\hat\lambda S = n$.",
        r"\ell(\hat\lambda) = n \ln\hat\lambda - n",
        rf"{n} \ln {number(fit.rate)} - {n}",
        key="log_likelihood",
        rule=log_likelihood,
        focus=PEAK,
        question=Question(
            r"The log-likelihood $\ell(\hat\lambda)$",
            hint=r"Each observation adds $\ln\lambda - \lambda x$.",
            slips=log_slips(fit.log_likelihood),
        ),
    )


def _shares(column: Column, fit: Categorical) -> Iterator[Step]:
    n = column.n
    bernoulli = column.family == "bernoulli"
    if bernoulli:
        yield success_step(column, int(fit.counts[1]))
    else:
        rows = [[name(c), f"{k:,}"] for c, k in zip(column.categories, fit.counts, strict=True)]
        yield Step(
            "Count the observations $n_c$ of each category $c$.",
            grid=Grid.of(["$c$", "$n_c$"], rows),
            focus=on_the_data(column),
        )
    asked = [1] if bernoulli else range(len(fit.counts))
    for place in asked:
        yield _share(column, fit, place)

    def log_likelihood(answers: Answers) -> float:
        shares = [answers.get(f"p{place}", p) for place, p in enumerate(fit.probabilities)]
        shares = [1 - shares[1], shares[1]] if bernoulli else shares
        return float(x_log(fit.counts, shares).sum())

    yield Step(
        ("Put the estimate in." if bernoulli else "Put the estimates in.")
        + ("" if fit.counts.all() else " An outcome that was never seen adds nothing."),
        r"\ell = (n - k) \ln(1 - \hat p) + k \ln\hat p" if bernoulli else r"\ell = \sum_c n_c \ln\hat p_c",
        text.total(rf"{k} \ln {number(p)}" for k, p in zip(fit.counts, fit.probabilities, strict=True) if k),
        key="log_likelihood",
        rule=log_likelihood,
        focus=PEAK,
        question=Question(
            r"The log-likelihood $\ell$ of these observations, in this order, at its maximum",
            hint="Each observation adds the log of its own estimated probability.",
            slips=(
                *log_slips(fit.log_likelihood),
                Slip("mean for sum", fit.log_likelihood / n, "Add the terms; do not average them."),
            ),
        ),
    )


def _share(column: Column, fit: Categorical, place: int) -> Step:
    n = column.n
    count = int(fit.counts[place])
    outcome = column.categories[place]
    bernoulli = column.family == "bernoulli"
    slips = [
        Slip("smoothing added", (count + 1) / (n + len(fit.counts)), "Maximum likelihood adds nothing to the counts.")
    ]
    if count < n:
        slips.append(Slip("odds for probability", count / (n - count), "Divide by all the observations."))
    last = place == len(fit.counts) - 1

    def share(answers: Answers) -> tuple[float, ...]:
        if bernoulli:
            return (answers["total"] / n,)
        return (count / n, 1 - sum(answers[f"p{other}"] for other in range(place))) if last else (count / n,)

    return Step(
        f"The best probability for {name(outcome)} is its share of the observations.",
        r"\hat p = \frac{k}{n}" if bernoulli else rf"\hat p_{{{text.tex(outcome)}}} = \frac{{n_c}}{{n}}",
        rf"\frac{{{count}}}{{{n}}}",
        key=f"p{place}",
        rule=share,
        focus=Focus(parts=(outcome,), figure="fit" if last else "given"),
        question=Question(
            f"The estimated probability of {name(outcome)}",
            hint="How often was it seen, out of how many?",
            slips=tuple(slips),
        )
        if place < ASKED_CATEGORIES
        else None,
    )
