"""The dual solved as on paper: guess the support vectors, and solve one linear equation for each."""

import numpy as np

from workedml.models.arrays import Floats
from workedml.models.svm.machine import snapped


def margin_equations(Q: Floats, y: Floats, at_limit: Floats, intercept: bool) -> Floats:
    """The augmented matrix in the support vectors' alphas and then b, from their Q (m, m) and labels (m,).

    A row says y f(x) = 1, or alpha = C where `at_limit` holds that C and not 0. With a bias, the last says
    sum(alpha y) = 0.
    """
    m = len(y)
    on_margin = np.column_stack([Q, y, np.ones(m)])
    fixed = np.column_stack([np.eye(m), np.zeros(m), at_limit])
    rows = np.where(at_limit[:, None] > 0, fixed, on_margin)
    return np.vstack([rows, [*y, 0, 0]]) if intercept else np.delete(rows, m, axis=1)


def eliminated(system: Floats) -> Floats:
    """Gaussian elimination from the last unknown to the first, so that equation k holds none after the k-th."""
    left, done = list(system), []
    for k in reversed(range(len(system))):
        usable = [place for place, row in enumerate(left) if row[k]]
        if not usable:
            raise np.linalg.LinAlgError("The equations are dependent.")
        pivot = left.pop(usable[-1])
        left = [snapped(row - row[k] / pivot[k] * pivot, 0, 1e-12 * np.abs(row)) for row in left]
        done.append(pivot * np.sign(pivot[k]) + 0.0)
    return np.array(done[::-1])


def substituted(equation: Floats, known: Floats) -> float:
    """The next unknown, from its eliminated equation and the unknowns before it."""
    k = len(known)
    return float((equation[-1] - equation[:k] @ known) / equation[k])
