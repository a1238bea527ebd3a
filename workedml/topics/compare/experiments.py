"""The races over training sizes, and the sentences that read them aloud."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline
from workedml.data.examples import Examples
from workedml.models import learners
from workedml.models.arrays import Floats
from workedml.models.echo_source import AGREEMENT, EchoSource
from workedml.models.gaussian_source import GaussianSource
from workedml.models.learners import LEARNERS, Classifier, Learner
from workedml.models.learning_curve import spaced_sizes
from workedml.topics.compare.result import entrant
from workedml.topics.compare.settings import CORRELATION, DIMENSION, EVERY, LARGEST, SPREAD, STEP_SIZE, STEPS

ROUNDING = 1e-12
MANY_ROWS, ROWS_DRAWN = 10_000, 200
ABOUT_ECHOES = (
    f"This source is made up. Each of its $d$ binary features agrees with the class {AGREEMENT:.0%} of the time. "
    "The first $d/2$ (rounded down) are one feature and its echoes: each echo copies that feature with a probability "
    "equal to the correlation."
)


def echo_source(inputs: Inputs) -> EchoSource:
    return EchoSource(inputs[DIMENSION], inputs[CORRELATION])


def sizes(inputs: Inputs) -> list[int]:
    return list(range(2, inputs[LARGEST] + 1)) if inputs[EVERY] else spaced_sizes(inputs[LARGEST])


def about_features(inputs: Inputs) -> str:
    used, offered = inputs.examples().rows.columns, inputs.columns
    if len(used) < len(offered):
        return f"The learners use only {text.listing(map(text.name, used))}, of the {len(offered)} features."
    if inputs.source and inputs.source.name == "votes":
        return "The voting records have 16 three-valued features."
    return ""


def verdict(summary: pd.DataFrame) -> Headline:
    """Who ends lowest on a chart of learning curves, and whether another led on the way."""
    errors = summary.pivot(index="size", columns="learner", values="error")
    ms, last = errors.index, errors.iloc[-1].sort_values(kind="stable")
    winner = str(last.index[0])
    finish = f"With {ms[-1]:,} rows: " + ", ".join(f"{who} {text.percent(e)}" for who, e in last.items()) + "."
    lowest = Headline(f"Lowest error with {ms[-1]:,} rows", last.iloc[0], text.percent(last.iloc[0]), finish)
    if len(last) == 1:
        return lowest
    own = errors[winner].to_numpy()
    rival = errors.drop(columns=winner).min(axis=1).to_numpy()
    if (own <= rival + ROUNDING).all():
        return replace(lowest, sentence=f"No other curve is ever below that of {winner}. {finish}")
    # A lead is clear only where it is outside the winner's band.
    deficit = summary.loc[summary["learner"] == winner, "low"].to_numpy() - rival
    if deficit.max() <= ROUNDING:
        widest = ms[int((own - rival).argmax())]
        unclear = (
            f"With {widest:,} rows {errors.loc[widest].idxmin()} leads, but no lead over {winner} is ever outside "
            "its band. More repeats would narrow the bands."
        )
        return replace(lowest, sentence=f"{unclear} {finish}")
    early = int(deficit.argmax())
    since = np.arange(len(ms)) > np.flatnonzero(deficit > ROUNDING)[-1]
    ahead = since & (own < rival - ROUNDING)
    level = since & (own <= rival + ROUNDING)
    if ahead.any():
        label, size, then = "The curves cross by", ms[ahead][0], "overtakes"
    else:
        label, size, then = "The curves meet by", ms[level][0], "draws level"
    sentence = (
        f"With {ms[early]:,} rows {errors.iloc[early].idxmin()} leads, {text.percent(rival[early])} against "
        f"{text.percent(own[early])}. Then {winner} {then}. {finish}"
    )
    return Headline(label, size, f"{size:,} rows", sentence)


@dataclass(frozen=True, eq=False)
class Limits:
    """Gaussian naive Bayes and logistic regression, in that order, on so many rows that they are near their limits."""

    models: tuple[Classifier, ...]
    shown: Examples  # the first of those rows
    errors: tuple[float, ...]  # on as many new rows
    disagreement: float


@derived
def gaussian_limits(inputs: Inputs) -> Limits:
    source, rng = GaussianSource(inputs[SPREAD]), np.random.default_rng(inputs[common.SEED])
    (rows, y), (new_rows, new_y) = source(MANY_ROWS, rng), source(MANY_ROWS, rng)
    models = tuple(learners.fit(LEARNERS[key], rows, y) for key in ("naive_bayes", "logistic"))
    first, second = (model.predict(new_rows) for model in models)
    shown = Examples(rows.head(ROWS_DRAWN), y[:ROWS_DRAWN], None, rows.head(0), "y", {}, ())
    errors = tuple(float(np.mean(said != new_y)) for said in (first, second))
    return Limits(models, shown, errors, float(np.mean(first != second)))


def stopped_early(inputs: Inputs) -> Learner:
    options = {"steps": inputs[STEPS], "step_size": inputs[STEP_SIZE]}
    return replace(entrant(inputs, "logistic"), name="gradient descent", options=options)


@dataclass(frozen=True, eq=False)
class Training:
    """Logistic regression's loss on one training set."""

    rows: int
    losses: Floats  # after each gradient step
    least: float


@derived
def training(inputs: Inputs) -> Training:
    train, _ = inputs.train_and_test()
    stopped, converged = (
        learners.fit(who, train.rows, train.y).trained.model
        for who in (stopped_early(inputs), entrant(inputs, "logistic"))
    )
    return Training(len(train.y), stopped.losses, float(converged.losses[-1]))
