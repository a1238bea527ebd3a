"""A prior, the likelihood and the posterior; and the estimates as observations arrive."""

import numpy as np

from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Figure
from workedml.models.arrays import Floats
from workedml.models.mle.priors import Belief, Beta, Normal
from workedml.topics.mle.result.listed import Weighing
from workedml.topics.mle.result.updating import Arrivals, Updating
from workedml.topics.mle.settings import SEEN
from workedml.topics.shared.hypothesis_bars import hypothesis_bars

POINTS = 150
HEIGHT = 370


def beliefs_figure(update: Updating, shown: int = 3, at: float | None = None) -> Figure:
    """The first `shown` of the prior, the likelihood and the posterior, with an upright line `at` an estimate."""
    grid = _grid(update.prior, [update.likelihood, update.posterior])
    prior, posterior = update.prior.density(grid), update.posterior.density(grid)
    likelihood = update.likelihood.density(grid)
    if not update.prior.proper:
        prior *= 0.2 * likelihood.max() / np.interp(update.posterior.mean, grid, prior)
    lines = [
        Curve("posterior", grid, posterior, band=(0 * grid, posterior)),
        Curve("likelihood", grid, likelihood),
        Curve("prior", grid, prior),
    ]
    # Those that are kept back stay in the legend, so that each keeps its colour.
    lines[: 3 - shown] = [Curve(line.name, [], []) for line in lines[: 3 - shown]]
    return curves(
        lines,
        update.column.parameter,
        "density",
        "The prior, the likelihood and the posterior.",
        cursor=None if at is None else ("estimate", at),
        # Jeffreys' prior may be infinite at an edge, which would flatten the rest.
        y_range=(0, 1.5 * max(likelihood.max(), np.interp(update.posterior.mean, grid, posterior)))
        if update.by_jeffreys
        else None,
        height=HEIGHT,
    )


def weights_figure(weighing: Weighing, shown: int = 3) -> Figure:
    """The first `shown` of the prior, the likelihood and the posterior of each listed value."""
    found = weighing.found
    return hypothesis_bars(weighing.names, [found.priors, found.likelihoods, found.posteriors][:shown])


def _grid(prior: Belief, others: list[Belief]) -> Floats:
    """Parameter values that resolve all the curves, however narrow one is."""
    beliefs = [prior, *others] if prior.proper else others
    points = np.concatenate([belief.mean + belief.sd * np.linspace(-4, 4, POINTS // 2) for belief in beliefs])
    if isinstance(prior, Normal):
        return np.unique(points)
    # Below 1, a parameter makes the density infinite at its edge, so the curve stops just short of it.
    margin = min(belief.sd for belief in beliefs) / 50
    low = margin if prior.a < 1 else 0
    if not isinstance(prior, Beta):
        return np.unique(np.maximum(points, low))
    high = 1 - margin if prior.b < 1 else 1
    return np.unique(np.clip(np.r_[points, np.linspace(0, 1, POINTS // 2)], low, high))


def history_figure(arrivals: Arrivals) -> Figure:
    """Turn it to a number of observations with `at`."""
    column = arrivals.column
    sizes = np.unique(np.geomspace(1, column.n, POINTS).round().astype(np.intp))
    modes = np.array([arrivals.map(n) for n in sizes.tolist()])
    defined = ~np.isnan(modes)
    lines = [
        Curve("MAP", sizes[defined], modes[defined]),
        Curve("MLE", sizes, [arrivals.mle(n) for n in sizes.tolist()]),
    ]
    return curves(
        lines,
        "observations seen",
        column.parameter,
        "The MAP and maximum-likelihood estimates against the number of observations.",
        cursor=(SEEN.name, column.n),
        x_log=column.n > 50,
        height=HEIGHT,
    )
