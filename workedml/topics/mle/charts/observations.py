"""The numbers behind the pictures: terms of the log-likelihood, and observed shares."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.models.arrays import Floats
from workedml.models.mle.distributions import Categorical, Exponential, Fit, Gaussian, Poisson, Uniform
from workedml.models.mle.logs import log_factorial
from workedml.models.mle.trials import Binomial, Geometric, Trials
from workedml.topics.mle.result.column import Column, typical_spread

MOST_TERMS = 30
MOST_BARS = 40
POINTS = 121


def parts(fit: Fit, observations: Floats) -> dict[str, Floats]:
    """What a term needs to know of its observation besides the parameters: a statistic, and a constant."""
    if isinstance(fit, Categorical):
        codes = observations.astype(np.intp)
        return {"statistic": (codes == fit.success) * 1.0, "constant": fit.log_shares[codes]}
    if isinstance(fit, Trials):
        return {"statistic": observations, "constant": fit.log_ways(observations)}
    constant = -log_factorial(observations) if isinstance(fit, Poisson) else 0 * observations
    return {"statistic": observations, "constant": constant}


def terms(column: Column) -> pd.DataFrame:
    """One row per observation. Of a long column, one per value or per range of values, with their exact sum."""
    x = np.sort(column.observations)
    values, places = np.unique(x, return_inverse=True)
    if len(x) <= MOST_TERMS:
        places = np.arange(len(x))
    elif len(values) > MOST_TERMS:
        places = np.minimum((x - x[0]) / (x[-1] - x[0]) * 16, 15).astype(np.intp)
    _, first, places, counts = np.unique(places, return_index=True, return_inverse=True, return_counts=True)
    each = parts(column.fit, x)
    centre = np.bincount(places, each["statistic"]) / counts
    if isinstance(column.fit, Uniform):  # a group is possible only if its largest is
        centre = x[first + counts - 1]
    names = [
        column.spell(low, 5)
        + (f" to {column.spell(high, 5)}" if high > low else "")
        + (f" ({count:,} times)" if count > 1 else "")
        for low, high, count in zip(x[first], x[first + counts - 1], counts, strict=True)
    ]
    return pd.DataFrame(
        {
            "place": np.arange(len(counts)),
            "name": names,
            "count": counts,
            "statistic": centre,
            "constant": np.bincount(places, each["constant"]),
            "squares": np.bincount(places, (each["statistic"] - centre[places]) ** 2),
        }
    )


@dataclass(frozen=True, eq=False)
class Shape:
    """The observations as bars, and the points at which a distribution is drawn over them."""

    lefts: Floats
    rights: Floats
    heights: Floats
    support: Floats
    best: Floats  # the fitted probability or density at each point of the support; empty if it has none
    discrete: bool


def shape(column: Column) -> Shape:
    fit, x = column.fit, column.observations
    if isinstance(fit, Uniform):
        return _flat(fit)
    if isinstance(fit, Categorical):
        low, high = 0.0, len(fit.counts) - 1.0
    elif isinstance(fit, Poisson):
        reach = 3.5 * fit.rate**0.5
        low, high = max(np.floor(min(x.min(), fit.rate - reach)), 0), np.ceil(max(x.max(), fit.rate + reach, 3))
    elif isinstance(fit, Binomial):
        reach = max(3.5 * (fit.trials * fit.p * (1 - fit.p)) ** 0.5, MOST_BARS / 2 - 1)
        low = max(np.floor(min(x.min(), x.mean() - reach)), 0)
        high = min(np.ceil(max(x.max(), x.mean() + reach)), fit.trials)
    elif isinstance(fit, Geometric):
        low, high = fit.least, np.ceil(max(x.max(), 3 / fit.p))
    elif isinstance(fit, Exponential):
        low, high = 0.0, max(1.05 * x.max(), 4 / fit.rate)
    else:
        reach = 3.2 * typical_spread(fit)
        low, high = min(x.min(), fit.mean - reach), max(x.max(), fit.mean + reach)
    if column.continuous:
        edges = np.linspace(low, high, int(np.clip(3 * len(x) ** (1 / 3), 8, MOST_BARS)) + 2)
        support = np.linspace(low, high, POINTS)
    else:
        stride = np.ceil((high - low + 1) / MOST_BARS)
        edges = np.arange(low, high + stride + 0.5, stride) - 0.5
        near = x.mean() + np.linspace(-4, 4, POINTS) * x.mean() ** 0.5
        support = np.unique(np.clip(np.r_[np.linspace(low, high, POINTS), near], low, high).round())
    heights = np.histogram(x, edges)[0] / len(x) / np.diff(edges)
    best = np.empty(0) if isinstance(fit, Gaussian) and not fit.sd else np.exp(fit.log_density(support))
    return Shape(edges[:-1], edges[1:], heights, support, best, not column.continuous and high - low < MOST_BARS)


def _flat(fit: Uniform) -> Shape:
    """The bars end where the fit does. Empty ones beyond leave room for a wider guess."""
    bars = int(np.clip(2 * len(fit.x) ** (1 / 3), 4, MOST_BARS / 2))
    width = fit.high - fit.low
    edges = fit.low + width * np.arange(2.25 * bars + 1) / bars
    places = np.minimum((fit.x - fit.low) / width * bars, bars - 1).astype(np.intp)
    heights = np.bincount(places, minlength=len(edges) - 1) / len(fit.x) * bars / width
    support = np.sort(np.r_[np.linspace(fit.low, edges[-1], 4 * POINTS), fit.high, np.nextafter(fit.high, np.inf)])
    return Shape(edges[:-1], edges[1:], heights, support, np.exp(fit.log_density(support)), discrete=False)


@derived
def drawn(inputs: Inputs, column: Column) -> tuple[Shape, pd.DataFrame]:
    return shape(column), terms(column)
