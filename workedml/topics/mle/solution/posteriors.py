"""The posterior under each conjugate prior, as steps."""

import math
from collections.abc import Iterator
from dataclasses import replace

from workedml.core.steps import Answers, Focus, Grid, Question, Slip, Step
from workedml.core.text import cell, factor, name, number
from workedml.models.mle.priors import Beta, Gamma, Normal, dirichlet_mode
from workedml.models.mle.trials import Binomial, Geometric
from workedml.topics.mle.result.updating import Updating
from workedml.topics.mle.solution import trials

_MODE_HINT = "The MAP estimate is where the posterior density is highest."
POSTERIOR, MODE, MEAN = (Focus(figure=figure) for figure in ("posterior", "mode", "mean"))


def _added(update: Updating) -> tuple[tuple[str, str], tuple[str, str], str]:
    """What the observations add to a and to b, each in symbols and in numbers; and the second in words."""
    fit, n, total = update.column.fit, str(update.seen), number(update.total)
    if isinstance(fit, Binomial | Geometric):
        wins, losses = trials.outcome_symbols(fit)
        successes, failures = (number(float(count)) for count in fit.outcomes(update.seen, update.total))
        return (wins, successes), (losses, failures), "The trials that failed add to $b$."
    return {
        "bernoulli": (("k", total), ("n - k", f"{n} - {total}"), "The other observations add to $b$."),
        "poisson": (("S", total), ("n", n), "Each observation adds 1 to $b$."),
        "exponential": (("n", n), ("S", total), "Each observation adds its value to $b$."),
    }[update.column.family]


def beta_or_gamma_steps(update: Updating, prior: Beta | Gamma) -> Iterator[Step]:
    n = update.seen
    after = prior.updated(n, update.total)
    beta = isinstance(prior, Beta)
    a, b = number(after.a), number(after.b)
    to_a, to_b, reason = _added(update)

    def said(answers: Answers) -> Beta | Gamma:
        return replace(after, a=answers["a"], b=answers["b"])

    yield Step(
        f"The prior is conjugate: prior times likelihood is again a {'Beta' if beta else 'Gamma'}, with "
        "parameters $a'$ and $b'$. The exponents add.",
        f"a' = a + {to_a[0]}",
        f"{number(prior.a)} + {to_a[1]}",
        key="a",
        rule=lambda answers: prior.updated(n, answers["total"]).a,
        focus=POSTERIOR,
        question=Question(
            "The posterior's first parameter $a'$",
            hint="Multiply the prior by the likelihood and collect the powers of the parameter.",
            slips=(Slip("exponent for parameter", after.a - 1, "The exponent is $a' - 1$."),),
        ),
    )
    yield Step(
        reason,
        f"b' = b + {to_b[0]}",
        f"{number(prior.b)} + {to_b[1]}",
        key="b",
        rule=lambda answers: prior.updated(n, answers["total"]).b,
        focus=POSTERIOR,
        question=Question(
            "The posterior's second parameter $b'$",
            hint="Collect the powers of $1 - p$." if beta else r"Collect the powers of $e^{-\lambda}$.",
            slips=(Slip("all observations added", prior.b + n, "Only the failures add to $b$."),)
            if update.column.family == "bernoulli"
            else (),
        ),
    )
    bare = Slip("prior left out of the denominator", (after.a - 1) / n, "The prior adds to the denominator too.")
    condition = r"$a', b' \ge 1$" if beta else r"$a' \ge 1$"
    sentence = f"The MAP estimate is the posterior's mode. This formula holds since {condition}."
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
        key="map",
        rule=lambda answers: said(answers).mode,
        focus=MODE,
        question=Question(
            "The MAP estimate",
            hint=_MODE_HINT,
            slips=(
                Slip("mean for mode", after.mean, "That is the posterior's mean."),
                Slip("prior ignored", update.mle, "That is the maximum-likelihood estimate."),
                *([bare] if prior.proper and update.column.family in ("bernoulli", "poisson") else []),
            ),
        ),
    )
    yield Step(
        "The posterior's mean averages over every value of the parameter, not just the likeliest.",
        r"\text{mean} = \frac{a'}{" + ("a' + b'}" if beta else "b'}"),
        rf"\frac{{{a}}}{{{f'{a} + {b}' if beta else b}}}",
        key="mean",
        rule=lambda answers: said(answers).mean,
        focus=MEAN,
        question=Question(
            "The posterior's mean",
            hint="It differs from the mode only by the constants that are subtracted.",
            slips=(Slip("mode for mean", after.mode, "That is the MAP estimate."),),
        ),
    )


def dirichlet_steps(update: Updating, prior: Beta) -> Iterator[Step]:
    opening = "The posterior is a Dirichlet that adds each count to $a$."
    if math.isnan(update.map):
        yield Step(f"{opening} {update.note}", focus=POSTERIOR)
        return
    if update.note:
        yield Step(f"{opening} {update.note}", r"\text{MAP}", value=update.map, focus=MODE)
        return
    n = update.seen
    extra = factor(prior.a - 1)
    counts = update.arrivals.counts(n)
    rows = zip(update.column.categories, counts, dirichlet_mode(counts, prior.a), strict=True)
    yield Step(
        f"{opening} Its mode adds $a - 1$ to every count.",
        r"\text{MAP} = \frac{k + a - 1}{n + K(a - 1)}",
        rf"\frac{{{number(update.total)} + {extra}}}{{{n} + {prior.categories} \cdot {extra}}}",
        grid=Grid.of(
            ["category", "count", "MLE", "MAP"], [[name(c), cell(k), cell(k / n), cell(mode)] for c, k, mode in rows]
        ),
        key="map",
        rule=lambda answers: prior.updated(n, answers["total"]).mode,
        focus=MODE,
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
        ),
    )


def normal_steps(update: Updating, prior: Normal) -> Iterator[Step]:
    n = update.seen
    after = prior.updated(n, update.total)
    sigma = number(prior.noise**2)
    precision, precision_in = r"\frac{n}{\sigma^2}", rf"\frac{{{n}}}{{{sigma}}}"
    pull, pull_in = r"\frac{S}{\sigma^2}", rf"\frac{{{number(update.total)}}}{{{sigma}}}"
    if prior.proper:
        s = number(prior.sd**2)
        precision, precision_in = rf"\frac{{1}}{{s^2}} + {precision}", rf"\frac{{1}}{{{s}}} + {precision_in}"
        pull, pull_in = rf"\frac{{m}}{{s^2}} + {pull}", rf"\frac{{{number(prior.mean)}}}{{{s}}} + {pull_in}"

    def mode(answers: Answers) -> float:
        return float(prior.updated(n, answers["total"]).mode * (answers["variance"] / after.sd**2))

    yield Step(
        "The posterior is Gaussian. Precisions, the inverses of variances, add up to give its variance $v$."
        + ("" if prior.proper else " A flat prior has precision 0."),
        rf"v = \left({precision}\right)^{{-1}}",
        rf"\left({precision_in}\right)^{{-1}}",
        key="variance",
        rule=lambda answers: after.sd**2,
        focus=POSTERIOR,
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
        "Its mean, which is also its mode, is an average weighted by those precisions.",
        rf"\text{{MAP}} = v \left({pull}\right)",
        rf"{number(after.sd**2)} \left({pull_in}\right)",
        key="map",
        rule=mode,
        focus=MODE,
        question=Question(
            "The MAP estimate",
            hint=_MODE_HINT,
            slips=(Slip("prior ignored", update.mle, "That is the maximum-likelihood estimate."),),
        ),
    )
