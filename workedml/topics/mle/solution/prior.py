"""A conjugate update, as steps."""

from collections.abc import Iterator

from workedml.core.steps import Solution, Step
from workedml.core.text import name, number, short
from workedml.models.mle.priors import Beta, Gamma, Normal
from workedml.models.mle.trials import Binomial, Geometric
from workedml.topics.mle.result.updating import Updating
from workedml.topics.mle.settings import SEEN
from workedml.topics.mle.solution import trials
from workedml.topics.mle.solution.posteriors import beta_or_gamma_steps, dirichlet_steps, normal_steps
from workedml.topics.mle.solution.shared import given, mean_step, rate_step, situation, success_step, total_step


def solve_prior(update: Updating) -> Solution:
    column, prior = update.column, update.prior
    seen = update.arrivals.order[: update.seen]
    symbol = rf"\hat {column.tex}"
    first = (
        success_step(column, int(update.total))
        if column.categories
        else total_step(column, column.fit.x[seen], update.total)
    )
    estimate = mean_step(
        "Without the prior, the estimate is the average.",
        symbol,
        update.total,
        update.seen,
        update.mle,
        "k" if column.categories else "S",
    )
    if column.family == "exponential":
        estimate = rate_step("Without the prior, the estimate is 1 over the average.", update.total, update.seen)
    if isinstance(column.fit, Binomial | Geometric):
        share = "Without the prior, the estimate is the share of the trials that succeeded."
        estimate = trials.estimate_step(share, column.fit, update.seen, update.total)
    if isinstance(prior, Normal):
        steps = normal_steps(update, prior)
    else:
        steps = (
            dirichlet_steps(update, prior)
            if isinstance(prior, Beta) and column.family == "categorical"
            else beta_or_gamma_steps(update, prior)
        )
    statement = (
        f"{_which(update)}{situation(column, update.seen)} {_prior(update)} "
        "Find the maximum-likelihood estimate, the posterior, "
        "and the posterior's mode, which is the MAP (maximum a posteriori) estimate."
        + ("" if isinstance(prior, Normal) or column.family == "categorical" else " Find the posterior's mean too.")
    )
    return Solution(
        statement, (first, estimate, *steps, *_with_all(update)), (given(column, column.observations[seen]),)
    )


def _which(update: Updating) -> str:
    if update.seen == update.column.n:
        return ""
    order = "" if update.arrivals.seed is None else ", in a seeded random order"
    return f"**This solution uses only {update.used}{order}.** "


def _with_all(update: Updating) -> Iterator[Step]:
    if update.seen < (n := update.column.n):
        mle, mode = update.arrivals.mle(n), update.arrivals.map(n)
        yield Step(
            f"With all {n:,} observations the maximum-likelihood estimate is {short(mle)} and the MAP estimate is "
            f"{short(mode)}. Raise **{SEEN.label}** to work them out."
        )


def _prior(update: Updating) -> str:
    prior = update.prior
    opening = "The prior is Jeffreys' prior, which here is" if update.by_jeffreys else "The prior is"
    improper = "" if prior.proper else " It is improper: its area is infinite, but that of the posterior is not."
    if isinstance(prior, Normal):
        shape = "flat"
        if prior.proper:
            shape = f"Gaussian with mean $m = {number(prior.mean)}$ and standard deviation $s = {number(prior.sd)}$"
        return rf"It is known that $\sigma = {number(prior.noise)}$. {opening} {shape}, on $\mu$.{improper}"
    a, b = f"$a = {number(prior.a)}$", f"$b = {number(prior.b)}$"
    if isinstance(prior, Gamma):
        shape = r"Gamma$(a, b)$, proportional to $\lambda^{a - 1} e^{-b\lambda}$"
        return f"{opening} {shape}, with shape {a} and rate {b}.{improper}"
    if update.column.family != "categorical":
        return f"{opening} Beta$(a, b)$, proportional to $p^{{a - 1}} (1 - p)^{{b - 1}}$, with {a} and {b}.{improper}"
    return (
        rf"{opening} Dirichlet on the $K = {prior.categories}$ probabilities, proportional to $\prod_c p_c^{{a - 1}}$, "
        f"with {a}. Write $p$ for the probability of {name(update.column.success_name)}."
    )
