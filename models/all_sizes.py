"""Two learners fitted on every prefix of the training rows at once, for speed.

Each prefix is a row of a 0/1 mask, so that a sum over its rows is one matrix product. The predictions are
those of `naive_bayes.fit` and `logistic.fit` on each prefix.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from workedml.models.arrays import Floats, Ints
from workedml.models.learners import Learner
from workedml.models.trials import MOST_COLUMNS, Trial

NEWTON_STEPS, CONJUGATE_STEPS = 25, 25
GRADIENT_TOLERANCE = 1e-6
LARGEST_MOVE = 5.0  # of any score in one step: far from the optimum, a full Newton step overshoots
SIZES_PER_BATCH = 70  # a batch of small sizes needs only the first few rows
TIE = 1e-9
UNSOLVED = -1
MOST_CELLS = 2_000_000  # in one call's arrays
MOST_WORK = 2_000_000_000  # multiplications in one call, roughly
USUAL_PASSES = 100  # over the rows, by Newton's method


def most_at_once(who: Learner, trial: Trial) -> int:
    """How many sizes one call of `predictions` may be given."""
    rows, width = len(trial.train.y), trial.train.width
    cells = (int(trial.train.y.max()) + 1) * (rows + width + len(trial.test.y))
    work = rows * max(width, 1) * int(who.options.get("steps") or USUAL_PASSES)
    return max(1, min(MOST_CELLS // cells, MOST_WORK // work))


def predictions(who: Learner, trial: Trial, sizes: Ints) -> Ints:
    """(sizes, test rows) where there is a shortcut for this learner and its options, and UNSOLVED elsewhere."""
    options = who.options
    has_numbers = trial.train.numbers.shape[1] > 0
    counting = who.method == "naive_bayes" and not has_numbers and options.keys() <= {"smoothing", "smooth_prior"}
    if counting and options.get("smoothing", 1) > 0 and trial.train.width <= MOST_COLUMNS:
        return naive_bayes(trial, sizes, **options)
    if who.method == "logistic" and trial.train.y.max() == 1 and not (who.standardise and has_numbers):
        if options.keys() - {"l2"} == {"steps", "step_size"}:
            return logistic_by_descent(trial, sizes, **options)
        if options.keys() <= {"l2"} and options.get("l2", 1) > 0:
            return logistic(trial, sizes, **options)
    return np.full((len(sizes), len(trial.test.y)), UNSOLVED)


def _prefixes(sizes: Ints, n: int) -> Floats:
    return (np.arange(n) < sizes[:, None]).astype(float)


def naive_bayes(trial: Trial, sizes: Ints, smoothing: float = 1.0, smooth_prior: bool = False) -> Ints:
    """Predictions (sizes, test rows), for text columns only and smoothing above 0."""
    train = trial.train
    in_class = np.arange(train.y.max() + 1)[:, None, None] == train.y
    rows = in_class * _prefixes(sizes, len(train.y))  # (K, sizes, n)
    class_counts, counts = rows.sum(axis=2, keepdims=True), rows @ train.matrix
    log_theta = np.log((counts + smoothing) / (class_counts + smoothing * np.repeat(train.values, train.values)))
    log_prior = np.log(class_counts + smoothing * smooth_prior, where=class_counts > 0, out=class_counts - np.inf)
    log_joint = log_prior + log_theta @ trial.test.matrix.T
    return np.asarray((log_joint >= log_joint.max(axis=0) - TIE).argmax(axis=0))


def logistic(trial: Trial, sizes: Ints, l2: float = 1.0) -> Ints:
    """Predictions (sizes, test rows), for classes 0 and 1 and l2 above 0. UNSOLVED where it did not converge."""
    # Shifting and rotating the features changes neither the model nor the penalty, but it makes the Hessian
    # nearly diagonal, and drops the directions that one-hot columns repeat.
    centre = trial.train.matrix.mean(axis=0)
    _, spread, directions = np.linalg.svd(trial.train.matrix - centre, full_matrices=False)
    basis = directions[spread > 1e-12 * spread[0]].T
    X, tests = (_with_bias((part.matrix - centre) @ basis) for part in (trial.train, trial.test))
    penalty = np.r_[0, np.full(basis.shape[1], l2)]
    batches = []
    start = np.zeros(len(penalty))
    for batch in np.split(sizes, range(SIZES_PER_BATCH, len(sizes), SIZES_PER_BATCH)):
        n = batch.max()
        weights, converged = _newton(X[:n], trial.train.y[:n], _prefixes(batch, n), penalty, start)
        batches.append(np.where(converged[:, None], weights @ tests.T > TIE, UNSOLVED))
        start = weights[-1] if converged[-1] else start
    return np.vstack(batches)


def logistic_by_descent(trial: Trial, sizes: Ints, steps: int, step_size: float, l2: float = 1.0) -> Ints:
    """The same after `steps` steps of plain gradient descent from zero."""
    X, mask = _with_bias(trial.train.matrix), _prefixes(sizes, len(trial.train.y))
    penalty = np.r_[0, np.full(X.shape[1] - 1, l2)]
    weights = np.zeros((len(sizes), X.shape[1]))
    with np.errstate(all="ignore"):
        for _ in range(steps):
            weights -= step_size * _gradient(X, trial.train.y, mask, penalty, weights)[0]
        scores = weights @ _with_bias(trial.test.matrix).T
    return np.where(np.isfinite(weights).all(axis=1, keepdims=True), scores > 0, UNSOLVED)


def _with_bias(X: Floats) -> Floats:
    return np.column_stack([np.ones(len(X)), X])


def _gradient(X: Floats, y: Ints, mask: Floats, penalty: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Each prefix's gradient (sizes, d), and its P(class 1) for each row."""
    p = 1 / (1 + np.exp(-weights @ X.T))
    return (mask * (p - y)) @ X + penalty * weights, p


def _newton(X: Floats, y: Ints, mask: Floats, penalty: Floats, start: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    weights = np.tile(start, (len(mask), 1))
    converged = np.zeros(len(mask), dtype=bool)
    with np.errstate(all="ignore"):  # a prefix that diverges is reported, and the caller fits it alone
        for _ in range(NEWTON_STEPS):
            open_ = np.flatnonzero(~converged)
            gradient, p = _gradient(X, y, mask[open_], penalty, weights[open_])
            converged[open_] = done = np.abs(gradient).max(axis=1) < GRADIENT_TOLERANCE
            if done.all():
                break
            step = _solve(X, mask[open_] * p * (1 - p), penalty, gradient)
            weights[open_] -= step / np.maximum(1, np.abs(step @ X.T).max(axis=1, keepdims=True) / LARGEST_MOVE)
    return weights, converged


def _solve(X: Floats, curvature: Floats, penalty: Floats, gradient: Floats) -> Floats:
    """Hessian times step = gradient, for each prefix, roughly, by preconditioned conjugate gradients."""
    # The step need only point the right way: the gradient, in full precision, decides when to stop.
    rough: list[Any] = [part.astype(np.float32) for part in (X, curvature, penalty, gradient)]
    X, curvature, penalty, gradient = rough
    diagonal = curvature @ X**2 + penalty
    step, residual = np.zeros_like(gradient), gradient.copy()
    direction = residual / diagonal
    size = _dots(residual, direction)
    enough = 1e-2 * size
    for _ in range(CONJUGATE_STEPS):
        bent = (curvature * (direction @ X.T)) @ X + penalty * direction
        length = size / (_dots(direction, bent) + 1e-30)
        step += length * direction
        residual -= length * bent
        preconditioned = residual / diagonal
        size, before = _dots(residual, preconditioned), size
        if not (size > enough).any():
            break
        direction = preconditioned + size / (before + 1e-30) * direction
    return np.asarray(step, dtype=float)


def _dots(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.vecdot(a, b))[:, None]
