"""A kernel SVM on many rows. Rows clear of the margin have no say, so most of the kernel matrix is never needed."""

import math

import numpy as np

from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.svm.kernels import ROUGH, Kernel
from workedml.models.svm.newton import Budget, Guess, solve
from workedml.models.svm.spaces import Features, Gram

MOST_ROWS = 5_000
AT_ONCE = 400  # up to so many rows, the whole matrix is cheaper
SKETCH_FEATURES = 56


def solve_with_kernel(X: Floats, y: Floats, C: float, intercept: bool, K: Kernel, budget: Budget) -> Guess:
    """Guess which rows matter, fit those exactly, add any row that this leaves inside the margin, and repeat."""
    n = len(y)
    if n <= AT_ONCE:
        return solve(Gram(K(X, X)), y, C, intercept, budget)
    if n > MOST_ROWS:
        raise InputError(f"A kernel SVM takes at most {MOST_ROWS:,} rows. Use a sample, or the linear kernel.")

    # The guess is a quick linear SVM on a few features that imitate the kernel.
    features = K.approximate_features(X, SKETCH_FEATURES)
    sketch = solve(Features(features), y, min(C, 1e4), intercept, budget, tolerance=0.1)
    rows = np.argsort(y * (features @ sketch.w + sketch.b))[: 40 + int(1.2 * np.count_nonzero(sketch.alphas))]
    gram, alphas, best = K(X[rows], X[rows]), sketch.alphas, sketch
    while True:
        start = Guess((alphas * y)[rows], best.b, alphas[rows], min(best.sharpness, 100 * C))
        best = solve(Gram(gram), y[rows], C, intercept, budget, start)
        alphas = np.zeros(n)
        alphas[rows] = best.alphas
        margins = _least_margins(X, y, K, alphas, best.b)
        margins[rows] = math.inf
        if budget.work <= 0 or margins.min() >= 1:
            return Guess(alphas * y, best.b, alphas)
        closest = np.argsort(margins)[: min(40 + int((margins < 1).sum()), len(rows) // 2, n - len(rows))]
        rows = np.r_[rows, closest]
        added = K(X[closest], X[rows])
        gram = np.block([[gram, added[:, : len(gram)].T], [added]])
        budget.work -= 100.0 * n * len(rows)


def _least_margins(X: Floats, y: Floats, K: Kernel, alphas: Floats, b: float) -> Floats:
    """A quick lower bound on each row's margin."""
    error = ROUGH * float(alphas.sum()) * (K.name == "rbf")
    rough, support = error < 0.02, alphas > 0
    return y * (K.weighted_sum(X, X[support], (alphas * y)[support], rough) + b) - error * rough
