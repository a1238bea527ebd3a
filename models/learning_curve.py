"""Mean test error against training size, for any learner.

No repeat is ever dropped. A training set with one class predicts that class. One that a learner refuses (say
two equal rows with different labels) predicts its commonest class. Both are counted in the result.
"""

from collections.abc import Iterable, Iterator, Sequence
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

__all__ = ["Learner", "Repeat", "fit_by_fit", "learner", "run", "simulate", "spaced_sizes", "summarise"]


@dataclass(frozen=True, eq=False)
class Repeat:
    errors: Floats  # (learners, sizes)
    one_class: NDArray[np.bool_]  # (sizes,)
    refused: NDArray[np.bool_]  # (learners, sizes)

    @property
    def share_done(self) -> float:
        return float(np.isfinite(self.errors).mean())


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
    *_, repeat = fit_by_fit(learners, trial, sizes)
    return repeat


def fit_by_fit(learners: Sequence[Learner], trial: Trial, sizes: Sequence[int]) -> Iterator[Repeat]:
    """One repeat, which is yielded after each fit as it is filled in. It is whole once no error is NaN."""
    y, ms = trial.train.y, np.array(sizes)
    one_class = ~np.logical_or.accumulate(y != y[0])[ms - 1]
    errors = np.full((len(learners), len(ms)), np.nan)
    errors[:, one_class] = (trial.test.y != y[0]).mean()
    repeat = Repeat(errors, one_class, np.zeros(errors.shape, dtype=bool))
    mixed = np.flatnonzero(~one_class)
    for i, who in enumerate(learners if len(mixed) else ()):
        check_classes(who, max(y.max(), trial.test.y.max()) + 1)
        if not who.takes_text:
            trial.train.check_width()
        at_once = all_sizes.most_at_once(who, trial)
        for places in np.split(mixed, range(at_once, len(mixed), at_once)):
            predictions = all_sizes.predictions(who, trial, ms[places])
            solved = predictions[:, 0] != all_sizes.UNSOLVED
            errors[i, places[solved]] = (predictions[solved] != trial.test.y).mean(axis=1)
            yield repeat
            for place in places[~solved]:
                errors[i, place], repeat.refused[i, place] = _one_fit(who, trial, ms[place])
                yield repeat
    yield repeat


def _one_fit(who: Learner, trial: Trial, size: int) -> tuple[float, bool]:
    """The test error, and whether the learner refused these rows."""
    try:
        return (train(who, trial.train, size).predict(trial.test) != trial.test.y).mean(), False
    except InputError:
        return (np.bincount(trial.train.y[:size]).argmax() != trial.test.y).mean(), True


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
