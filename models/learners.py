"""Any of the classifiers behind one call, so that they can be compared."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, standardiser
from workedml.models.generative import Generative
from workedml.models.trials import Sample

METHODS = ("naive_bayes", "discriminant", "logistic", "trees", "svm", "adaboost", "perceptron")
TAKE_TEXT = ("naive_bayes", "trees")  # the others get text as 0/1 columns
IN_BOXES = ("trees", "adaboost")  # their scores jump at thresholds
TWO_CLASSES_ONLY = ("svm", "adaboost", "perceptron")


@dataclass(frozen=True)
class Learner:
    name: str
    method: str  # a module of this package
    options: tuple[tuple[str, Any], ...] = ()  # for its `fit`
    standardise: bool = False  # by the mean and standard deviation of the rows that it is fitted on


def learner(name: str, method: str = "", standardise: bool = False, **options: Any) -> Learner:
    method = method or name
    if method not in METHODS:
        raise InputError(f"There is no learner “{method}”. Use one of {', '.join(METHODS)}.")
    return Learner(name, method, tuple(sorted(options.items())), standardise)


def check_classes(who: Learner, classes: int) -> None:
    if classes > 2 and who.method in TWO_CLASSES_ONLY:
        raise InputError(f"{who.name} tells two classes apart, but there are {classes}. Pick two, or leave it out.")


def fit_and_predict(who: Learner, train: Sample, size: int, test: Sample) -> Ints:
    """Fit on the first `size` rows of `train`, and give each row of `test` its class's place."""
    model, queries = fit_for(who, train, size, test)
    return np.asarray(model.predict(queries))


def fit_for(who: Learner, train: Sample, size: int, test: Sample) -> tuple[Any, Any]:
    """The fitted model, and the rows of `test` coded as it needs them."""
    fit = import_module(f".{who.method}", __package__).fit
    y = train.y[:size]
    if who.method in TAKE_TEXT and train.values:
        return fit(train.frame.iloc[:size], y, **dict(who.options)), test.frame
    X, queries = train.matrix[:size], test.matrix
    if who.standardise:
        is_number = np.arange(X.shape[1]) < train.numbers.shape[1]
        centre, spread = np.where(is_number, standardiser(X), [[0], [1]])
        X, queries = (X - centre) / spread, (queries - centre) / spread
    return fit(X, y, **dict(who.options)), queries


def class_scores(who: Learner, model: Any, queries: Any) -> Floats:
    """(n, K), highest for the predicted class. They vary smoothly across a boundary, if the model's do."""
    if who.method in IN_BOXES:
        return np.asarray(model.predict(queries)[:, None] == model.classes, dtype=float)
    scores = np.asarray(model.scores(queries) if isinstance(model, Generative) else model.decision_function(queries))
    return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores


def confusion(y: Ints, predicted: Ints, classes: int) -> Ints:
    """Counts with the true class down and the predicted class across."""
    return np.bincount(y * classes + predicted, minlength=classes**2).reshape(classes, classes)
