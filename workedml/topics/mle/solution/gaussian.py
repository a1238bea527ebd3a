"""A Gaussian's mean and variance, as steps."""

import math
from collections.abc import Iterator
from dataclasses import replace

from workedml.core import text
from workedml.core.steps import Answers, Question, Slip, Step
from workedml.core.text import number
from workedml.models.mle.distributions import Gaussian
from workedml.topics.mle.result.column import Column
from workedml.topics.mle.solution.shared import (
    FIT,
    PEAK,
    gaussian_maximum,
    mean_step,
    on_the_data,
    total_step,
)


def gaussian_steps(column: Column, fit: Gaussian, unbiased: bool) -> Iterator[Step]:
    n = len(fit.x)
    total = float(fit.x.sum())
    divisor, other = (n - 1, n) if unbiased else (n, n - 1)
    sd = math.sqrt(fit.variance)
    yield total_step(column, fit.x, total)
    mean = mean_step(r"Whatever $\sigma$ is, the best mean is the average.", r"\hat\mu", total, n, fit.mean)
    yield replace(mean, focus=on_the_data(column))  # the fitted curve would show the variance too
    yield Step(
        "Add the squared deviations from the mean.",
        r"Q = \sum_i (x_i - \hat\mu)^2",
        text.sum_of(text.squared, fit.x - fit.mean, most=8),
        key="squares",
        rule=lambda answers: fit.squares + n * (answers["estimate"] - fit.mean) ** 2,
        focus=on_the_data(column),
        question=Question(
            "The sum $Q$ of squared deviations from the mean",
            hint="Subtract the mean from each observation, square, and add.",
            slips=(Slip("mean not subtracted", float(fit.x @ fit.x), "Square the deviations, not the observations."),),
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
        key="variance",
        rule=lambda answers: answers["squares"] / divisor,
        focus=FIT,
        question=Question(
            r"The variance $\hat\sigma^2$",
            hint="Divide the sum of squares by the divisor that the problem names.",
            slips=(mixed_up, Slip("standard deviation for variance", sd, "Do not take the root yet.")),
        ),
    )
    yield Step(
        "Its root is the standard deviation.",
        r"\hat\sigma",
        rf"\sqrt{{{number(fit.variance)}}}",
        key="sd",
        rule=lambda answers: math.sqrt(answers["variance"]),
        focus=FIT,
        question=Question(
            r"The standard deviation $\hat\sigma$",
            hint="It has the same unit as the observations.",
            slips=(Slip("variance for standard deviation", fit.variance, "Take the square root."),),
        ),
    )

    def likeliest_variances(answers: Answers) -> tuple[float, ...]:
        return answers["squares"] / n, answers["variance"] * divisor / n, answers["sd"] ** 2 * divisor / n

    if fit.sd:
        yield gaussian_maximum(n, fit.squares, fit.log_likelihood, likeliest_variances, PEAK)
