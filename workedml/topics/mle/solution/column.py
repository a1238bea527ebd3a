"""The estimates for one column, as steps."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Grid, Question, Slip, Solution, Step, other_bases
from workedml.core.text import cell, decimal, name, number
from workedml.models.mle.distributions import Categorical, Exponential, Gaussian, Poisson
from workedml.topics.mle.result.column import Column
from workedml.topics.mle.solution.shared import (
    gaussian_maximum,
    given,
    log_slips,
    mean_step,
    rate_step,
    situation,
    success_step,
    total_step,
)

ASKED_CATEGORIES = 6
LOGS = r"Find the maximum-likelihood {}, and the log-likelihood $\ell$ at its maximum (natural logs)."


def solve_column(column: Column, ddof: int) -> Solution:
    fit = column.fit
    unbiased = bool(ddof)
    if isinstance(fit, Poisson):
        task, steps = LOGS.format(r"estimate $\hat\lambda$"), _poisson(fit)
    elif isinstance(fit, Exponential):
        task, steps = LOGS.format(r"estimate $\hat\lambda$"), _exponential(fit)
    elif isinstance(fit, Gaussian):
        divisor = "$n - 1$" if unbiased else "$n$"
        task = (
            rf"Estimate $\mu$, and $\sigma^2$ with divisor {divisor}. Find the log-likelihood $\ell$ at its maximum "
            rf"(natural logs)."
        )
        steps = _gaussian(fit, unbiased)
    else:
        wanted = r"estimate $\hat p$" if column.family == "bernoulli" else r"estimates $\hat p_c$"
        task, steps = LOGS.format(wanted), _shares(column, fit)
    note = [Step(column.note)] if column.note else []
    return Solution(f"{situation(column, column.n)} {task}", (*steps, *note), (given(column, column.observations),))


def _poisson(fit: Poisson) -> Iterator[Step]:
    n = len(fit.x)
    constant = float(fit.log_factorials.sum())
    yield total_step(fit.x, fit.total)
    yield Step(
        "Independent probabilities multiply, so their logs add: one term for each observation.",
        r"\ell(\lambda) = \sum_i \left(x_i \ln\lambda - \lambda - \ln x_i!\right)",
        rf"{number(fit.total)} \ln\lambda - {n}\lambda - \sum_i \ln x_i!",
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
        constant,
        key="constant",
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
        fit.log_likelihood,
        grid=Grid.of(["$x$", "times seen", "$P(x)$", r"term $\ln P(x)$"], rows, len(values)),
        key="log_likelihood",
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
            follow=lambda answers: (
                (answers["total"] * math.log(answers["estimate"]) if answers["total"] else 0)
                - n * answers["estimate"]
                - answers["constant"]
            ),
        ),
    )


def _exponential(fit: Exponential) -> Iterator[Step]:
    n = len(fit.x)
    yield total_step(fit.x, fit.total)
    yield Step(
        "Independent densities multiply, so their logs add: one term for each observation.",
        r"\ell(\lambda) = \sum_i \left(\ln\lambda - \lambda x_i\right)",
        rf"{n} \ln\lambda - {number(fit.total)}\,\lambda",
    )
    yield rate_step(r"The derivative $n/\lambda - S$ is positive below $n/S$ and negative above it.", fit.total, n)
    yield Step(
        r"Put $\hat\lambda$ in. The second part is $\hat\lambda S = n$.",
        r"\ell(\hat\lambda) = n \ln\hat\lambda - n",
        rf"{n} \ln {number(fit.rate)} - {n}",
        fit.log_likelihood,
        key="log_likelihood",
        question=Question(
            r"The log-likelihood $\ell(\hat\lambda)$",
            hint=r"Each observation adds $\ln\lambda - \lambda x$.",
            slips=log_slips(fit.log_likelihood),
            follow=lambda answers: n * math.log(answers["estimate"]) - answers["estimate"] * answers["total"],
        ),
    )


def _shares(column: Column, fit: Categorical) -> Iterator[Step]:
    n = column.n
    bernoulli = column.family == "bernoulli"
    if bernoulli:
        yield success_step(column, int(fit.counts[1]))
    else:
        rows = [[name(c), f"{k:,}"] for c, k in zip(column.categories, fit.counts, strict=True)]
        yield Step("Count the observations $n_c$ of each category $c$.", grid=Grid.of(["$c$", "$n_c$"], rows))
    asked = [1] if bernoulli else range(len(fit.counts))
    for place in asked:
        yield _share(column, fit, place)

    def from_answers(answers: Mapping[str, float]) -> float:
        shares = [answers.get(f"p{place}", p) for place, p in enumerate(fit.probabilities)]
        shares = [1 - shares[1], shares[1]] if bernoulli else shares
        return float(sum(k * math.log(p) for k, p in zip(fit.counts, shares, strict=True) if k))

    yield Step(
        ("Put the estimate in." if bernoulli else "Put the estimates in.")
        + ("" if fit.counts.all() else " An outcome that was never seen adds nothing."),
        r"\ell = (n - k) \ln(1 - \hat p) + k \ln\hat p" if bernoulli else r"\ell = \sum_c n_c \ln\hat p_c",
        text.total(rf"{k} \ln {number(p)}" for k, p in zip(fit.counts, fit.probabilities, strict=True) if k),
        fit.log_likelihood,
        key="log_likelihood",
        question=Question(
            r"The log-likelihood $\ell$ of these observations, in this order, at its maximum",
            hint="Each observation adds the log of its own estimated probability.",
            slips=(
                *log_slips(fit.log_likelihood),
                Slip("mean for sum", fit.log_likelihood / n, "Add the terms; do not average them."),
            ),
            follow=from_answers,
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
    return Step(
        f"The best probability for {name(outcome)} is its share of the observations.",
        r"\hat p = \frac{k}{n}" if bernoulli else rf"\hat p_{{{text.tex(outcome)}}} = \frac{{n_c}}{{n}}",
        rf"\frac{{{count}}}{{{n}}}",
        float(fit.probabilities[place]),
        key=f"p{place}",
        question=Question(
            f"The estimated probability of {name(outcome)}",
            hint="How often was it seen, out of how many?",
            slips=tuple(slips),
            follow=(lambda answers: answers["total"] / n) if bernoulli else None,
        )
        if place < ASKED_CATEGORIES
        else None,
    )


def _gaussian(fit: Gaussian, unbiased: bool) -> Iterator[Step]:
    n = len(fit.x)
    total = float(fit.x.sum())
    divisor, other = (n - 1, n) if unbiased else (n, n - 1)
    sd = math.sqrt(fit.variance)
    yield total_step(fit.x, total)
    yield mean_step(r"Whatever $\sigma$ is, the best mean is the average.", r"\hat\mu", total, n, fit.mean)
    yield Step(
        "Add the squared deviations from the mean.",
        r"Q = \sum_i (x_i - \hat\mu)^2",
        text.sum_of(text.squared, fit.x - fit.mean, most=8),
        fit.squares,
        key="squares",
        question=Question(
            "The sum $Q$ of squared deviations from the mean",
            hint="Subtract the mean from each observation, square, and add.",
            slips=(Slip("mean not subtracted", float(fit.x @ fit.x), "Square the deviations, not the observations."),),
            follow=lambda answers: float(((fit.x - answers["estimate"]) ** 2).sum()),
        ),
    )
    mixed_up = Slip(
        "n for n − 1" if unbiased else "n − 1 for n", fit.squares / max(other, 1), "Look at the divisor in the problem."
    )
    yield Step(
        "Dividing by $n - 1$ gives the unbiased estimate."
        if unbiased
        else "The best variance is the mean squared deviation.",
        rf"\hat\sigma^2 = \frac{{Q}}{{{'n - 1' if unbiased else 'n'}}}",
        rf"\frac{{{number(fit.squares)}}}{{{divisor}}}",
        fit.variance,
        key="variance",
        question=Question(
            r"The variance $\hat\sigma^2$",
            hint="Divide the sum of squares by the divisor that the problem names.",
            slips=(mixed_up, Slip("standard deviation for variance", sd, "Do not take the root yet.")),
            follow=lambda answers: answers["squares"] / divisor,
        ),
    )
    yield Step(
        "Its root is the standard deviation.",
        r"\hat\sigma",
        rf"\sqrt{{{number(fit.variance)}}}",
        sd,
        key="sd",
        question=Question(
            r"The standard deviation $\hat\sigma$",
            hint="It has the same unit as the observations.",
            slips=(Slip("variance for standard deviation", fit.variance, "Take the square root."),),
            follow=lambda answers: math.sqrt(answers["variance"]),
        ),
    )
    if fit.sd:
        yield gaussian_maximum(n, fit.squares, fit.log_likelihood)
