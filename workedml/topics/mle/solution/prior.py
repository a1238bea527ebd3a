"""A conjugate update, as steps."""

import math
from collections.abc import Iterator

from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, factor, name, number, short
from workedml.models.mle.priors import Beta, Gamma, Normal, dirichlet_mode
from workedml.topics.mle.result.updating import Updating
from workedml.topics.mle.settings import SEEN
from workedml.topics.mle.solution.shared import given, mean_step, rate_step, situation, success_step, total_step

_MODE_HINT = "The MAP estimate is where the posterior density is highest."


def solve_prior(update: Updating) -> Solution:
    column, prior = update.column, update.prior
    seen = update.arrivals.order[: update.seen]
    symbol = {"λ": r"\hat\lambda", "p": r"\hat p", "μ": r"\hat\mu"}[column.symbol]
    first = (
        success_step(column, int(update.total)) if column.categories else total_step(column.fit.x[seen], update.total)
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
    if isinstance(prior, Normal):
        steps = _normal(update, prior)
    else:
        steps = (
            _dirichlet(update, prior)
            if isinstance(prior, Beta) and column.family == "categorical"
            else _counts(update, prior)
        )
    statement = (
        f"{_which(update)}{situation(column, update.seen)} {_prior(update)} "
        "Find the maximum-likelihood estimate, the posterior, "
        "and the posterior's mode, which is the MAP (maximum a posteriori) estimate."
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
    if isinstance(prior, Normal):
        return (
            rf"It is known that $\sigma = {number(prior.noise)}$. The prior on $\mu$ is Gaussian with mean "
            f"$m = {number(prior.mean)}$ and standard deviation $s = {number(prior.sd)}$."
        )
    values = f"with $a = {number(prior.a)}$ and $b = {number(prior.b)}$."
    if isinstance(prior, Gamma):
        return rf"The prior is Gamma$(a, b)$, proportional to $\lambda^{{a - 1}} e^{{-b\lambda}}$, {values}"
    if update.column.family == "bernoulli":
        return f"The prior is Beta$(a, b)$, proportional to $p^{{a - 1}} (1 - p)^{{b - 1}}$, {values}"
    return (
        rf"The prior on the $K = {prior.categories}$ probabilities is Dirichlet, proportional to "
        rf"$\prod_c p_c^{{a - 1}}$, "
        f"with $a = {number(prior.a)}$. Write $p$ for the probability of {name(update.column.success_name)}."
    )


def _counts(update: Updating, prior: Beta | Gamma) -> Iterator[Step]:
    n = update.seen
    after = prior.updated(n, update.total)
    beta = isinstance(prior, Beta)
    a, b, total = number(after.a), number(after.b), number(update.total)
    # What the observations add to a and to b: in symbols, in numbers, and in words.
    to_a, to_b, reason = {
        "bernoulli": (("k", total), ("n - k", f"{n} - {total}"), "The other observations add to $b$."),
        "poisson": (("S", total), ("n", n), "Each observation adds 1 to $b$."),
        "exponential": (("n", n), ("S", total), "Each observation adds its value to $b$."),
    }[update.column.family]
    yield Step(
        f"Prior times likelihood is again a {'Beta' if beta else 'Gamma'}, with parameters $a'$ and $b'$. The "
        f"exponents add.",
        f"a' = a + {to_a[0]}",
        f"{number(prior.a)} + {to_a[1]}",
        after.a,
        key="a",
        question=Question(
            "The posterior's first parameter $a'$",
            hint="Multiply the prior by the likelihood and collect the powers of the parameter.",
            slips=(Slip("exponent for parameter", after.a - 1, "The exponent is $a' - 1$."),),
            follow=lambda answers: prior.updated(n, answers["total"]).a,
        ),
    )
    yield Step(
        reason,
        f"b' = b + {to_b[0]}",
        f"{number(prior.b)} + {to_b[1]}",
        after.b,
        key="b",
        question=Question(
            "The posterior's second parameter $b'$",
            hint="Collect the powers of $1 - p$." if beta else r"Collect the powers of $e^{-\lambda}$.",
            slips=(Slip("all observations added", prior.b + n, "Only the failures add to $b$."),) if beta else (),
            follow=lambda answers: prior.updated(n, answers["total"]).b,
        ),
    )
    sentence = "The MAP estimate is the posterior's mode."
    formula = r"\text{MAP} = \frac{a' - 1}{" + ("a' + b' - 2}" if beta else "b'}")
    numbers = rf"\frac{{{a} - 1}}{{{f'{a} + {b} - 2' if beta else b}}}"
    if update.note:
        parameter = "b'" if update.map else "a'"
        sentence = f"Here ${parameter}$ is below 1, and the usual formula for the mode does not apply. {update.note}"
        formula, numbers = r"\text{MAP}", ""
    yield Step(
        sentence,
        formula,
        numbers,
        update.map,
        key="map",
        question=Question(
            "The MAP estimate",
            hint=_MODE_HINT,
            slips=(
                Slip("mean for mode", after.mean, "That is the posterior's mean."),
                Slip("prior ignored", update.mle, "That is the maximum-likelihood estimate."),
                Slip("prior left out of the denominator", (after.a - 1) / n, "The prior adds to the denominator too."),
            ),
            follow=lambda answers: type(prior)(answers["a"], answers["b"]).mode,
        ),
    )
    yield Step(
        "The posterior's mean averages over every value of the parameter, not just the likeliest.",
        r"\text{mean} = \frac{a'}{" + ("a' + b'}" if beta else "b'}"),
        rf"\frac{{{a}}}{{{f'{a} + {b}' if beta else b}}}",
        after.mean,
        key="mean",
        question=Question(
            "The posterior's mean",
            hint="It differs from the mode only by the constants that are subtracted.",
            slips=(Slip("mode for mean", after.mode, "That is the MAP estimate."),),
            follow=lambda answers: type(prior)(answers["a"], answers["b"]).mean,
        ),
    )


def _dirichlet(update: Updating, prior: Beta) -> Iterator[Step]:
    opening = "The posterior is a Dirichlet that adds each count to $a$."
    if math.isnan(update.map):
        yield Step(f"{opening} {update.note}")
        return
    if update.note:
        yield Step(f"{opening} {update.note}", r"\text{MAP}", value=update.map)
        return
    n = update.seen
    extra = factor(prior.a - 1)
    counts = update.arrivals.counts(n)
    rows = zip(update.column.categories, counts, dirichlet_mode(counts, prior.a), strict=True)
    yield Step(
        f"{opening} Its mode adds $a - 1$ to every count.",
        r"\text{MAP} = \frac{k + a - 1}{n + K(a - 1)}",
        rf"\frac{{{number(update.total)} + {extra}}}{{{n} + {prior.categories} \cdot {extra}}}",
        update.map,
        grid=Grid.of(
            ["category", "count", "MLE", "MAP"], [[name(c), cell(k), cell(k / n), cell(mode)] for c, k, mode in rows]
        ),
        key="map",
        question=Question(
            "The MAP estimate of $p$",
            hint=_MODE_HINT,
            slips=(
                Slip(
                    "smoothing left out of the denominator",
                    (update.total + prior.a - 1) / n,
                    "Every category adds $a - 1$ to the total.",
                ),
                Slip("mean for mode", update.posterior.mean, "That is the posterior's mean."),
            ),
            follow=lambda answers: prior.updated(n, answers["total"]).mode,
        ),
    )


def _normal(update: Updating, prior: Normal) -> Iterator[Step]:
    n = update.seen
    after = prior.updated(n, update.total)
    s, sigma = number(prior.sd**2), number(prior.noise**2)
    yield Step(
        "The posterior is Gaussian again. Precisions, the inverses of variances, add up to give its variance $v$.",
        r"v = \left(\frac{1}{s^2} + \frac{n}{\sigma^2}\right)^{-1}",
        rf"\left(\frac{{1}}{{{s}}} + \frac{{{n}}}{{{sigma}}}\right)^{{-1}}",
        after.sd**2,
        key="variance",
        question=Question(
            "The posterior's variance $v$",
            hint="Add the prior's precision and that of each observation.",
            slips=(
                Slip("standard deviation for variance", after.sd, "Do not take the root."),
                Slip("precision for variance", after.sd**-2, "Invert the sum."),
            ),
        ),
    )
    yield Step(
        "Its mean, which is also its mode, weighs the prior mean and each observation by their precisions.",
        r"\text{MAP} = v \left(\frac{m}{s^2} + \frac{S}{\sigma^2}\right)",
        rf"{number(after.sd**2)} \left(\frac{{{number(prior.mean)}}}{{{s}}} + "
        rf"\frac{{{number(update.total)}}}{{{sigma}}}\right)",
        after.mode,
        key="map",
        question=Question(
            "The MAP estimate",
            hint=_MODE_HINT,
            slips=(Slip("prior ignored", update.mle, "That is the maximum-likelihood estimate."),),
            follow=lambda answers: answers["variance"] * (prior.mean / prior.sd**2 + answers["total"] / prior.noise**2),
        ),
    )
