"""A prior, the likelihood and the posterior; and the estimates as observations arrive."""

import numpy as np

from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Figure
from workedml.models.arrays import Floats
from workedml.models.mle.priors import Belief, Beta, Normal
from workedml.topics.mle.result.updating import Arrivals, Updating
from workedml.topics.mle.settings import SEEN

POINTS = 150
HEIGHT = 370


def beliefs_figure(update: Updating) -> Figure:
    grid = _grid((update.prior, update.likelihood, update.posterior))
    posterior = update.posterior.density(grid)
    lines = [
        Curve("posterior", grid, posterior, band=(0 * grid, posterior)),
        Curve("likelihood", grid, update.likelihood.density(grid)),
        Curve("prior", grid, update.prior.density(grid)),
    ]
    alt_text = "The prior, the likelihood and the posterior."
    return curves(lines, update.column.parameter, "density", alt_text, height=HEIGHT)


def _grid(beliefs: tuple[Belief, ...]) -> Floats:
    """Parameter values that resolve all the curves, however narrow one is. The prior comes first."""
    prior = beliefs[0]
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
