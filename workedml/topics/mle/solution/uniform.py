"""The ends of a uniform distribution, as steps."""

import math
from collections.abc import Iterator

from workedml.core.steps import Focus, Question, Slip, Step
from workedml.core.text import decimal, factor
from workedml.models.mle.distributions import Uniform
from workedml.topics.mle.result.column import Column
from workedml.topics.mle.solution.shared import PEAK, TERMS, log_slips, on_the_data


def uniform_steps(column: Column, fit: Uniform) -> Iterator[Step]:
    n = column.n
    both_ends = column.family == "interval"
    width = r"\theta - a" if both_ends else r"\theta"
    yield Step(
        "An observation outside the interval has density 0. While all are inside, the likelihood rises as the "
        "interval narrows, so no derivative is ever 0.",
        rf"\ell = -n \ln({width})",
        focus=TERMS,
    )
    if both_ends:
        yield Step(
            "Raise the lower end as far as it can go: to the smallest observation.",
            r"\hat a = \min_i x_i",
            decimal(fit.low),
            key="lower",
            rule=lambda answers: fit.low,
            focus=on_the_data(column),
            question=Question(r"The estimate $\hat a$", hint="The interval must hold every observation."),
        )
    moments = Slip("method of moments", 2 * float(fit.x.mean()), "Twice the mean matches the mean; it is not the MLE.")
    yield Step(
        "Lower the upper end as far as it can go: to the largest observation.",
        r"\hat\theta = \max_i x_i",
        decimal(fit.high),
        key="estimate",
        rule=lambda answers: fit.high,
        focus=Focus(columns=(column.name,), figure="fit"),
        question=Question(
            r"The maximum-likelihood estimate $\hat\theta$",
            hint="Take the narrowest interval that holds every observation.",
            slips=() if both_ends else (moments,),
        ),
    )
    yield Step(
        "Put the estimates in." if both_ends else r"Put $\hat\theta$ in.",
        r"\ell = -n \ln(\hat\theta - \hat a)" if both_ends else r"\ell = -n \ln\hat\theta",
        rf"-{n} \ln\left({decimal(fit.high)}" + (f" - {factor(fit.low)}" if both_ends else "") + r"\right)",
        key="log_likelihood",
        rule=lambda answers: -n * math.log(answers["estimate"] - answers.get("lower", 0)),
        focus=PEAK,
        question=Question(
            r"The log-likelihood $\ell$ at its maximum",
            hint="Every observation has the same density: 1 over the width.",
            slips=log_slips(fit.log_likelihood),
        ),
    )
