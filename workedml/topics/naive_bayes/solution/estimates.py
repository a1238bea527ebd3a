"""The steps that estimate a prior, and that find one feature's likelihood in one class."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from workedml.core import text
from workedml.core.steps import MOST_COLUMNS, Grid, Question, Slip, Step
from workedml.core.text import cell, factor, name, number, squared, tex
from workedml.models.naive_bayes import Categorical, Feature, Gaussian, Word, smoothed
from workedml.topics.naive_bayes.result import Case

MOST_TERMS = 8


def _ratio(count: float, total: float, smoothing: float, values: int) -> str:
    if smoothing == 0:
        return rf"\frac{{{count:.0f}}}{{{total:.0f}}}"
    a = text.decimal(smoothing)
    return rf"\frac{{{count:.0f} + {a}}}{{{total:.0f} + {values} \cdot {a}}}"


def _smoothing_slips(count: float, total: float, smoothing: float) -> tuple[Slip, ...]:
    if smoothing == 0:
        return ()
    remedy = "The denominator gains the smoothing once for each possible value."
    return (
        Slip("smoothing left out of the denominator", (count + smoothing) / total, remedy),
        Slip("smoothing added once to the denominator", (count + smoothing) / (total + smoothing), remedy),
        Slip("no smoothing", count / total, "Add the smoothing to every count."),
    )


def prior_step(now: Case, k: int, smoothing: float) -> Step:
    sizes, label = now.model.sizes, now.verdict.names[k]
    assert sizes is not None
    unasked = Slip("prior smoothed", float(smoothed(sizes, 1)[k]), "In this problem the prior is not smoothed.")
    return Step(
        f"Class {name(label)} has {sizes[k]:,.0f} of the {sizes.sum():,.0f} rows.",
        f"P({tex(label)})",
        _ratio(sizes[k], sizes.sum(), smoothing, len(sizes)),
        float(now.model.priors[k]),
        key=f"prior{k}",
        needed_by=(f"joint{k}",),
        question=Question(
            f"The prior of class {name(label)}",
            hint="Count the rows of the class" + (", and smooth over the classes." if smoothing else "."),
            slips=_smoothing_slips(sizes[k], sizes.sum(), smoothing) or (unasked,),
        ),
    )


def frequency_step(now: Case, j: int, k: int, v: int, smoothing: float) -> Step:
    """The estimate that feature `j` has its value `v` in class `k`."""
    feature, label = now.model.features[j], now.verdict.names[k]
    assert isinstance(feature, Categorical) and feature.counts is not None
    count, total, event = feature.counts[k, v], feature.counts[k].sum(), f"{feature.name} = {feature.values[v]}"
    reverse = float(smoothed(feature.counts[:, v], smoothing)[k])
    return Step(
        f"Class {name(label)} has {text.plural(total, 'row')}, {count:,.0f} with {name(event)}.",
        rf"P({tex(feature.name)} = {tex(feature.values[v])} \mid {tex(label)})",
        _ratio(count, total, smoothing, len(feature.values)),
        float(feature.probabilities[k, v]),
        key=f"likelihood{j}_{k}",
        question=Question(
            f"The probability of {name(event)} given class {name(label)}",
            hint="Look only at the rows of this class, and count those with this value.",
            slips=(
                *_smoothing_slips(count, total, smoothing),
                Slip("condition reversed", reverse, "Divide by the rows of the class, not by the rows with the value."),
                Slip(
                    "divided by all rows", float(count / feature.counts.sum()), "Divide by the rows of this class only."
                ),
            ),
        ),
    )


def word_steps(now: Case, j: int, k: int, smoothing: float) -> Iterator[Step]:
    word, label = now.model.features[j], now.verdict.names[k]
    assert isinstance(word, Word)
    count, total, theta = word.counts[k], word.totals[k], float(word.probabilities[k])
    times = int(float(now.row.value(word.name) or 0))
    yield Step(
        f"Class {name(label)} has {text.plural(total, 'word')}, and {name(word.name)} accounts for {count:,.0f}. "
        "That word's probability is",
        r"\theta",
        _ratio(count, total, smoothing, word.vocabulary) if total or smoothing else "",
        theta,
        key=f"word{j}_{k}",
        question=Question(
            f"The probability of the word {name(word.name)} in class {name(label)}",
            hint="Count words, not rows: add up this column in the class, and then all the columns.",
            slips=_smoothing_slips(count, total, smoothing) if total else (),
        ),
    )
    yield Step(
        f"Its count in the row to classify is {times:,}, and each occurrence is a factor.",
        rf"\theta^{{{times}}}",
        rf"\left({number(theta)}\right)^{{{times}}}",
        math.exp(now.explained.evidence[j, k]),
        key=f"likelihood{j}_{k}",
        question=Question(
            f"The factor of {name(now.row.label(word.name))} in class {name(label)}",
            hint="Raise the word's probability to its count.",
            slips=(Slip("count ignored", theta, "A word counts once for each time that it occurs."),),
            follow=lambda answers: float(np.clip(answers.get(f"word{j}_{k}", theta), 0, 1) ** times),
        ),
    )


def moment_steps(now: Case, j: int, k: int, ddof: int) -> Iterator[Step]:
    feature, label = now.model.features[j], now.verdict.names[k]
    assert isinstance(feature, Gaussian)
    x = now.examples.rows[feature.name].to_numpy()[now.examples.codes == k]
    mean, variance, n = float(feature.means[k]), float(feature.variances[k]), len(x)
    divisor = max(n - ddof, 1)
    other = max(n - 1 + ddof, 1)  # under the other convention
    few = n <= MOST_TERMS
    where = f"{name(feature.name)} in class {name(label)}"
    yield Step(
        f"Average {where}.",
        r"\mu",
        rf"\frac{{{text.total(map(number, x), MOST_TERMS) if few else text.decimal(x.sum())}}}{{{n}}}",
        mean,
        key=f"mean{j}_{k}",
        question=Question(f"The mean of {where}", hint="Use only the rows of this class."),
    )
    if k in feature.floored:
        yield Step("Its variance is 0 or nearly so, and is raised to the floor.", r"\sigma^2", value=variance)
        return
    divided_by = "one less than the number of rows" if ddof else "the number of rows"
    squares = text.total(map(squared, x[:MOST_TERMS] - mean), MOST_TERMS)
    yield Step(
        f"Add the squared distances from that mean, and divide by {divided_by}.",
        r"\sigma^2",
        rf"\frac{{{squares if few else text.decimal(variance * divisor)}}}{{{divisor}}}",
        variance,
        key=f"variance{j}_{k}",
        question=Question(
            f"The variance of {where}",
            hint="Subtract the class's mean from each value, and square.",
            slips=(
                Slip("n for n − 1" if ddof else "n − 1 for n", variance * divisor / other, f"Divide by {divisor}."),
                Slip("standard deviation for variance", math.sqrt(variance), "Take no square root."),
            ),
            follow=lambda answers: float(((x - answers.get(f"mean{j}_{k}", mean)) ** 2).sum() / divisor),
        ),
    )


def density_step(now: Case, j: int, k: int) -> Step:
    feature, label = now.model.features[j], now.verdict.names[k]
    assert isinstance(feature, Gaussian)
    x, mean, variance = float(now.row.value(feature.name) or 0), float(feature.means[k]), float(feature.variances[k])

    def density(centre: float, deviation: float) -> float:
        gaussian = Gaussian(feature.name, np.array([centre]), np.array([max(deviation, 1e-150)]))
        return math.exp(gaussian.log_likelihood(pd.Series([x]))[0, 0])

    def follow(answers: Mapping[str, float]) -> float:
        return density(answers.get(f"mean{j}_{k}", mean), math.sqrt(answers.get(f"variance{j}_{k}", variance)))

    v, value = number(variance), math.exp(now.explained.evidence[j, k])
    return Step(
        f"Put {name(now.row.label(feature.name))} into the Gaussian density of class {name(label)}.",
        r"\frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)",
        rf"\frac{{1}}{{\sqrt{{2\pi \cdot {v}}}}} "
        rf"\exp\left(-\frac{{({number(x)} - {factor(mean)})^2}}{{2 \cdot {v}}}\right)",
        value,
        key=f"likelihood{j}_{k}",
        question=Question(
            f"The density of {name(now.row.label(feature.name))} in class {name(label)}",
            hint="The variance appears twice: under the root and in the exponent.",
            slips=(
                Slip(
                    "variance for standard deviation", density(mean, variance), r"The variance is $\sigma^2$ already."
                ),
                Slip(
                    "standard deviation for variance", density(mean, variance**0.25), r"The formula takes $\sigma^2$."
                ),
                Slip(
                    "normalising factor left out",
                    value * math.sqrt(2 * math.pi * variance),
                    r"Divide by $\sqrt{2\pi\sigma^2}$, which differs between classes.",
                ),
            ),
            follow=follow,
        ),
    )


def parameter_grid(now: Case, features: tuple[Feature, ...]) -> Grid:
    """The priors and these features' parameters, a column per class."""
    classes = now.verdict.leaders(MOST_COLUMNS)
    rows = [("prior", now.model.priors)]
    for feature in features:
        if isinstance(feature, Gaussian):
            rows += [(f"mean of {name(feature.name)}", feature.means)]
            rows += [(f"variance of {name(feature.name)}", feature.variances)]
        elif isinstance(feature, Word):
            rows += [(f"probability of the word {name(feature.name)}", feature.probabilities)]
        else:
            events = (f"probability of {name(f'{feature.name} = {value}')}" for value in feature.values)
            rows += zip(events, feature.probabilities.T, strict=True)
    header = ["class", *(name(now.verdict.names[k]) for k in classes)]
    return Grid.of(header, ([title, *map(cell, values[classes])] for title, values in rows), len(rows))
