"""The numbers behind the pictures: terms of the log-likelihood, observed shares, and contours."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workedml.models import mle
from workedml.models.arrays import Floats
from workedml.models.mle import Categorical, Exponential, Fit, Gaussian, Poisson
from workedml.models.mle.regression import Regression
from workedml.topics.mle.column import Column, typical_spread

MOST_TERMS = 30
MOST_BARS = 40
POINTS = 121
CELLS = 61


def parts(fit: Fit, observations: Floats) -> dict[str, Floats]:
    """What a term needs to know of its observation besides the parameters: a statistic, and a constant."""
    if isinstance(fit, Categorical):
        codes = observations.astype(np.intp)
        return {"statistic": (codes == fit.success) * 1.0, "constant": fit.log_shares[codes]}
    constant = -mle.log_factorial(observations) if isinstance(fit, Poisson) else 0 * observations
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
    if isinstance(fit, Categorical):
        low, high = 0.0, len(fit.counts) - 1.0
    elif isinstance(fit, Poisson):
        reach = 3.5 * fit.rate**0.5
        low, high = max(np.floor(min(x.min(), fit.rate - reach)), 0), np.ceil(max(x.max(), fit.rate + reach, 3))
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
        near = fit.estimate + np.linspace(-4, 4, POINTS) * fit.estimate**0.5
        support = np.unique(np.clip(np.r_[np.linspace(low, high, POINTS), near], low, high).round())
    heights = np.histogram(x, edges)[0] / len(x) / np.diff(edges)
    best = np.empty(0) if isinstance(fit, Gaussian) and not fit.sd else np.exp(fit.log_density(support))
    return Shape(edges[:-1], edges[1:], heights, support, best, not column.continuous and high - low < MOST_BARS)


def pivoted(model: Regression) -> Regression:
    """Where the picture is of two weights, the bias follows them, so that the fit turns about the mean row."""
    if not model.intercept or len(model.columns) < 2:
        return model
    centre = np.average(model.design, axis=0, weights=model.row_weights)
    return replace(model, design=model.design - np.r_[centre[:-1], 0])


def window(model: Regression, others: list[Regression]) -> list[Floats]:
    """Ticks for the first one or two coefficients: a few standard errors round this fit, and the others too."""
    k = min(len(model.coefficients), 2)
    columns = model.design[:, :k] * np.sqrt(model.row_weights)[:, None]
    sizes = np.abs(columns).max(axis=0) + 1e-100
    noise = (model.scale ** (0.5 if model.noise == "gaussian" else 1)) or np.abs(model.y).max() / 100 or 1.0
    errors = noise * np.linalg.norm(np.linalg.pinv(columns / sizes, rcond=1e-7), axis=1) / sizes
    apart = np.abs([other.coefficients[:k] - model.coefficients[:k] for other in others]).max(axis=0)
    reach = np.maximum(np.maximum(3.5 * errors, 1.2 * apart), 1e-9 * np.abs(model.coefficients[:k]))
    return [
        centre + (half or 1.0) * np.linspace(-1, 1, CELLS)
        for centre, half in zip(model.coefficients, reach, strict=False)
    ]


def drop(model: Regression, ticks: list[Floats]) -> Floats:
    """How far the log-likelihood is below its maximum on the grid, with everything else held at its estimate."""
    grids = np.meshgrid(*ticks)
    moves = np.column_stack([grid.ravel() for grid in grids]) - model.coefficients[: len(ticks)]
    return (model.extra_loss(moves) / (model.scale or 1) / (2 if model.noise == "gaussian" else 1)).reshape(
        grids[0].shape
    )
