"""The pictures beside logistic regression's derivations."""

import numpy as np

from workedml.charts.bars import histogram
from workedml.charts.curves import Curve, curves
from workedml.core import text
from workedml.core.plane import plane
from workedml.models.losses import LOGISTIC
from workedml.topics.logistic import experiments
from workedml.topics.logistic.charts.log_odds import log_odds_figure
from workedml.topics.logistic.derivations import STRETCHES
from workedml.topics.logistic.result import best
from workedml.topics.logistic.views.experiments import elsewhere
from workedml.ui.page import Page


def margin_loss(page: Page) -> None:
    margins = best(page.inputs, experiments.two_classes(page.inputs)).margins
    low, high = min(margins.min(), -3), max(margins.max(), 3)
    width = (high - low) / 30
    edges = width * np.arange(np.floor(low / width), np.ceil(high / width) + 1)  # one of them is 0
    z = np.linspace(edges[0], edges[-1], 200)
    line = Curve("ln(1 + exp(−z))", z, LOGISTIC.value(z))
    page.draw(curves([line], "margin z", "loss", "The logistic loss against the margin.", height=220))
    page.draw(
        histogram(margins, edges, "margin z", "rows", "The margins of the fit.", ("right →", 0), height=200),
        "A badly wrong row costs about its distance below 0. A right row costs less than ln 2, but never nothing.",
    )


def step_sizes(page: Page) -> None:
    runs = experiments.losses_by_step_size(page.inputs)
    lines = [Curve(f"η = {text.short(size, 2)}", np.arange(len(losses)), losses) for size, losses in runs.items()]
    first = np.asarray(lines[0].y)[0]
    least = best(page.inputs, page.inputs.examples()).loss
    span = (max(least - 0.05 * first, 0), 1.5 * first or 1)
    page.draw(
        curves(lines, "step", "loss", "The loss by step, for four step sizes.", y_range=span, height=380),
        "Four step sizes take the place of yours. The second is the safe one. A larger one may work, since the "
        "bound assumes the worst curvature.",
    )


def stretched_loss(page: Page) -> None:
    c = np.linspace(0, max(STRETCHES), 49)
    line = Curve("loss", c, experiments.stretched(experiments.unpenalised(page.inputs), c))
    page.draw(
        curves([line], "c", "loss with no penalty", "The loss as the weights are stretched."),
        "The weights point as in an unpenalised fit, and c stretches them. The sigmoid gets steeper.",
    )


def two_rules(page: Page) -> None:
    rules = experiments.two_rules(page.inputs)
    page.draw(
        log_odds_figure(rules.generative, rules.direct, plane(page.inputs, experiments.two_classes(page.inputs))),
        "Both are fitted to categories: a column of over three numbers is cut into thirds. Equal rows overlap. "
        "The rules disagree on any row in the top left or bottom right.",
    )
    elsewhere()
