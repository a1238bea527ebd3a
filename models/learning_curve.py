"""Mean test error against training size, for any learner.

No repeat is ever dropped. A training set with one class predicts that class. One that a learner refuses (say
two equal rows with different labels) predicts its commonest class. Both are counted in the result.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.errors import InputError
from workedml.models import all_sizes
from workedml.models.arrays import Floats, Rows
from workedml.models.learners import Learner, check_classes, learner, train
from workedml.models.trials import Trial, splits, training_rows

__all__ = ["Learner", "Repeat", "learner", "run", "simulate", "spaced_sizes", "summarise"]


@dataclass(frozen=True, eq=False)
class Repeat:
    errors: Floats  # (learners, sizes)
    one_class: NDArray[np.bool_]  # (sizes,)
    refused: NDArray[np.bool_]  # (learners, sizes)


def simulate(
    X: Rows,
    y: ArrayLike | pd.Series,
    learners: Sequence[str | Learner] = ("naive_bayes", "logistic"),
    sizes: Iterable[int] | None = None,
    repeats: int = 100,
    seed: int = 0,
) -> pd.DataFrame:
    """Split 2/3 to 1/3 `repeats` times, and train on the first m training rows for each m in `sizes`."""
    chosen = [learner(who) if isinstance(who, str) else who for who in learners]
    ms = spaced_sizes(min(training_rows(np.size(y)), 200)) if sizes is None else sorted(set(map(int, sizes)))
    if not chosen or not ms or ms[0] < 1 or repeats < 1:
        raise InputError("Give at least one learner, one repeat, and training sizes of 1 or more.")
    done = [run(chosen, trial, ms) for trial in islice(splits(X, y, ms[-1], seed), repeats)]
    return summarise(chosen, ms, done)


def spaced_sizes(largest: int, count: int = 14) -> list[int]:
    """From 2 to `largest`, about evenly on a log scale."""
    return sorted({round(size) for size in np.geomspace(2, max(largest, 2), count)})


def run(learners: Sequence[Learner], trial: Trial, sizes: Sequence[int]) -> Repeat:
    y, ms = trial.train.y, np.array(sizes)
    one_class = ~np.logical_or.accumulate(y != y[0])[ms - 1]
    errors = np.full((len(learners), len(ms)), (trial.test.y != y[0]).mean())
    refused = np.zeros(errors.shape, dtype=bool)
    mixed = np.flatnonzero(~one_class)
    for i, who in enumerate(learners if len(mixed) else ()):
        check_classes(who, max(y.max(), trial.test.y.max()) + 1)
        predictions = all_sizes.predictions(who, trial, ms[mixed])
        for place in np.flatnonzero(predictions[:, 0] == all_sizes.UNSOLVED):
            size = ms[mixed[place]]
            try:
                predictions[place] = train(who, trial.train, size).predict(trial.test)
            except InputError:
                predictions[place] = np.bincount(y[:size]).argmax()
                refused[i, mixed[place]] = True
        errors[i, mixed] = (predictions != trial.test.y).mean(axis=1)
    return Repeat(errors, one_class, refused)


def summarise(learners: Sequence[Learner], sizes: Sequence[int], done: Sequence[Repeat]) -> pd.DataFrame:
    """A row per learner and size. `low` and `high` are the mean error less and plus two standard errors."""
    errors = np.array([repeat.errors for repeat in done])
    mean = errors.mean(axis=0).ravel()
    margin = 2 * errors.std(axis=0, ddof=min(1, len(done) - 1)).ravel() / np.sqrt(len(done))
    return pd.DataFrame(
        {
            "learner": np.repeat([who.name for who in learners], len(sizes)),
            "size": np.tile(sizes, len(learners)),
            "error": mean,
            "low": np.maximum(mean - margin, 0),
            "high": np.minimum(mean + margin, 1),
            "repeats": len(done),
            "one_class": np.tile(np.sum([repeat.one_class for repeat in done], axis=0), len(learners)),
            "refused": np.sum([repeat.refused for repeat in done], axis=0).ravel(),
        }
    )
