"""The numbers behind the SVM's experiments and pictures, and the sentences that read them aloud."""

import math
from typing import Any

import numpy as np
import pandas as pd

from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.settings import Number, log_stops
from workedml.data.examples import Examples, stratified_sample
from workedml.models import svm
from workedml.models.losses import LOSSES
from workedml.models.svm import SVM
from workedml.models.svm import lines as svm_lines
from workedml.models.svm.lines import Line
from workedml.topics.svm import result as fits
from workedml.topics.svm.settings import B

SMOOTH_LOSSES = ("logistic", "exponential", "squared")
COSTS = log_stops(-2, 3, marks=(1, 3))
MOST_SWEPT = 500  # training rows, since the sweep fits once for each C


def reading(model: SVM) -> tuple[str, str, str]:
    """The headline's label, value and sentence."""
    n, support = len(model.y), len(model.support)
    wrong, short = int((model.margins <= 0).sum()), int((model.slacks > svm.TOLERANCE).sum())
    slack = (
        f"{text.plural(short, 'row needs', 'rows need')} slack, and "
        f"{wrong or 'none'} {text.are(wrong or 1)} on the wrong side."
        if short
        else "No row needs slack."
    )
    holding = (
        f"{support:,} of the {n:,} rows {'holds' if support == 1 else 'hold'} the boundary in place; the rest could go "
        "and it would not move."
    )
    if support == n:
        holding = "Every row is a support vector."
    sentence = f"{holding} {slack}" if model.converged else f"**{fits.UNFINISHED}**"
    if model.weights is None:
        return "Support vectors", f"{support:,}", sentence
    if math.isinf(model.margin) or np.ptp(model.margins * model.y) < 1e-9:
        return "Margin 1/‖w‖", "∞", "No direction is worth its price, so w = 0 and every row gets the same score."
    return "Margin 1/‖w‖", text.short(model.margin, 3), sentence


def spelt(line: Line) -> str:
    return f"w = ({', '.join(text.short(w, 3) for w in line.weights)}), b = {text.short(line.bias, 3)}"


def reach(inputs: Inputs, setting: Number) -> float:
    """How far the slider of a weight or the bias goes: a round number well past the optimum."""
    best = fits.best_line(inputs)
    needed = 1.3 * max(abs(best.bias) if setting is B else float(np.abs(best.weights).max()), 1e-4)
    return next((stop for stop in log_stops(-3, 6, marks=(1, 5)) if stop >= max(needed, setting is B)), setting.high)


def at_most(examples: Examples) -> Examples:
    return examples.take(stratified_sample(examples.codes, MOST_SWEPT, seed=0))


def lines_by_loss(inputs: Inputs) -> dict[str, Line]:
    best, intercept = fits.best_line(inputs), inputs[common.BIAS] == "free"
    return {"hinge": best} | {name: svm_lines.best_line(best, LOSSES[name], intercept) for name in SMOOTH_LOSSES}


def errors_by_cost(train: Examples, test: Examples, **options: Any) -> pd.DataFrame:
    """One row for each of COSTS. `options` are those of `svm.fit`."""
    models = [svm.fit(train.X, train.y, **{**options, "C": cost}) for cost in COSTS]
    return pd.DataFrame(
        {
            "training error": [np.mean(model.predict(train.X) != train.y) for model in models],
            "test error": [np.mean(model.predict(test.X) != test.y) for model in models],
            "support vectors": [len(model.support) / len(train.y) for model in models],
            "converged": [model.converged for model in models],
        },
        index=COSTS,
    )
