"""The last digits. Once a solver has found the support vectors, the rest is linear equations."""

from dataclasses import replace

import numpy as np

from workedml.models.svm.machine import SVM, snapped
from workedml.models.svm.spaces import bordered

HAND_SIZED = 60  # up to so many rows, the answer is polished
EXACT = 1e-12  # the most by which a polished answer misses the KKT conditions


def polished(model: SVM) -> SVM:
    """Solve y f(x) = 1 for the rows on the margin, as one would by hand, so that simple fractions come out."""
    X, y, C, tiny = model.X, model.y, model.C, 1e-7 * model.alphas.max()
    K = model.kernel(X, X).astype(np.longdouble)
    free = (model.alphas > tiny) & (model.alphas < C - tiny)
    alphas = np.where(model.alphas >= C - tiny, C, 0).astype(np.longdouble)
    bias = np.longdouble(model.bias)
    if free.any():
        # Where several alphas are optimal, the pseudo-inverse takes the shortest.
        inverse = np.linalg.pinv(bordered(K[np.ix_(free, free)].astype(float), model.intercept), rcond=1e-12)
        for _ in range(3):  # each pass corrects the rounding of the last
            coefficients = alphas * y
            fix = inverse @ np.append((y - K @ coefficients - bias)[free], -coefficients.sum() * model.intercept)
            alphas[free] += fix[:-1] * y[free]
            bias += fix[-1] * model.intercept
    exact = replace(
        model,
        alphas=snapped(alphas.clip(0, C), 0, 1e-6 * tiny),
        weights=None if model.weights is None else snapped((alphas * y) @ X, 0, 1e-15 * (alphas @ np.abs(X))),
        bias=float(snapped(bias, 0, 1e-14)),
    )
    return exact if exact.converged and exact.violation <= max(model.violation, EXACT) else model


def with_middle_bias(model: SVM) -> SVM:
    """Where a whole range of b is optimal, take its middle."""
    if model.intercept and len(model.support) and not len(model.free):
        return replace(model, bias=float(snapped(np.mean(model.bias_range), 0, 1e-14)))
    return model
