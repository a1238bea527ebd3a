"""The chosen learners, each fitted on the same rows and tested on the same others."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples, stratified_sample
from workedml.models import learners
from workedml.models.arrays import Floats, Ints
from workedml.models.learners import Learner, learner
from workedml.models.learning_curve import spaced_sizes
from workedml.models.trials import TEST_ROWS, Sample, Trial
from workedml.topics.compare.settings import EVERY, LARGEST, LEARNERS, ROWS, SCALE

MOST_LEARNERS = 4
FIELD = {
    "naive_bayes": learner("naive Bayes", "naive_bayes"),
    "logistic": learner("logistic regression", "logistic", standardise=True),
    "lda": learner("LDA", "discriminant", covariance="shared"),
    "qda": learner("QDA", "discriminant", covariance="full"),
    "tree": learner("decision tree", "trees"),
    "linear_svm": learner("linear SVM", "svm", standardise=True),
    "rbf_svm": learner("RBF SVM", "svm", standardise=True, kernel="rbf"),
    "adaboost": learner("AdaBoost", "adaboost"),
    "perceptron": learner("perceptron", "perceptron", standardise=True),
}


@dataclass(frozen=True, eq=False)
class Outcome:
    learner: Learner
    confusion: Ints  # (K, K) test rows, true class down
    model: Any
    extra: Any  # the extra rows, coded for the model

    @cached_property
    def scores(self) -> Floats:
        """Of the extra rows, (rows, K)."""
        return learners.class_scores(self.learner, self.model, self.extra)

    @property
    def error(self) -> float:
        return float(1 - self.confusion.trace() / self.confusion.sum())


def entrant(inputs: Inputs, name: str) -> Learner:
    return FIELD[name] if inputs[SCALE] == "standardised" else replace(FIELD[name], standardise=False)


def entrants(inputs: Inputs) -> tuple[Learner, ...]:
    names = [name for name in dict.fromkeys(inputs[LEARNERS]) if name in FIELD] or LEARNERS.default
    return tuple(entrant(inputs, name) for name in names[:MOST_LEARNERS])


def sizes(inputs: Inputs) -> list[int]:
    return list(range(2, inputs[LARGEST] + 1)) if inputs[EVERY] else spaced_sizes(inputs[LARGEST])


def split(inputs: Inputs) -> tuple[Examples, Examples]:
    """The chosen number of training rows, with every class among them, and the test rows."""
    return inputs.remember(_narrowed, *inputs.train_and_test(), inputs[ROWS], inputs[common.SEED])


def _narrowed(train: Examples, test: Examples, rows: int, seed: int) -> tuple[Examples, Examples]:
    return (
        train.take(stratified_sample(train.codes, max(rows, len(train.classes)), seed)),
        test.take(stratified_sample(test.codes, TEST_ROWS, seed)),
    )


def outcomes(inputs: Inputs, extra: pd.DataFrame | None = None) -> list[Outcome]:
    """`extra` rows, such as a picture's grid, are predicted too."""
    train, test = split(inputs)
    trial = inputs.remember(_trial, train, test, extra)
    return [inputs.remember(_outcome, who, trial, len(test.y)) for who in entrants(inputs)]


def _trial(train: Examples, test: Examples, extra: pd.DataFrame | None) -> Trial:
    rows = pd.concat([train.rows, test.rows, extra], ignore_index=True)
    unlabelled = np.repeat(train.y[:1], len(rows) - len(train.y) - len(test.y))
    everything, n = Sample.of(rows, np.concatenate([train.y, test.y, unlabelled])), len(train.y)
    return Trial.of(everything.take(slice(n)), everything.take(slice(n, None)), n)


def _outcome(who: Learner, trial: Trial, tested: int) -> Outcome:
    classes = int(max(trial.train.y.max(), trial.test.y.max())) + 1
    learners.check_classes(who, classes)
    model, queries = learners.fit_for(who, trial.train, len(trial.train.y), trial.test)
    confusion = learners.confusion(trial.test.y[:tested], model.predict(queries[:tested]), classes)
    return Outcome(who, confusion, model, queries[tested:])
