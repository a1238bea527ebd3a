"""Two ways for the SVM's solver to hold w: as a vector, or as a combination of the rows under a kernel."""

from dataclasses import dataclass

import numpy as np

from workedml.models.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Features:
    """The linear kernel. w is stored as it is, which stays accurate on badly scaled columns."""

    X: Floats  # (n, d)

    def largest(self) -> float:
        """The largest x.x of any row."""
        return float(np.einsum("ij,ij->i", self.X, self.X).max())

    def combine(self, coefficients: Floats) -> Floats:
        """The w that is this combination of the rows."""
        return coefficients @ self.X

    def scores(self, w: Floats) -> Floats:
        """w.x for each row."""
        return self.X @ w

    def dot(self, w: Floats, v: Floats, v_scores: Floats) -> float:
        return float(w @ v)

    def work(self, free: int) -> float:
        """Roughly, the arithmetic in one step."""
        d: int = self.X.shape[1]
        return 20.0 * (self.X.size + free * d * min(free, d)) + d * d * d

    def newton(self, w: Floats, asked: Floats, free: Ints, sharpness: float, intercept: bool) -> tuple[Floats, float]:
        """Newton's step in w and b, where `asked` is the alpha y that each row asks for.

        The Hessian in w is I + sharpness X'X over the free rows. Centring those rows takes b out of it.
        """
        rows = self.X[free]
        centre = rows.sum(axis=0) * (intercept / len(free))
        rows -= centre
        downhill = asked @ self.X - asked.sum() * centre - w
        hessian = sharpness * (rows.T @ rows)
        if hessian.trace() < 1e8:
            hessian.flat[:: len(w) + 1] += 1
            step = np.linalg.solve(hessian, downhill)
        else:  # rounding would swamp the I, so work along the axes of the rows instead
            _, stretch, axes = np.linalg.svd(rows, full_matrices=len(free) < len(w))
            step = (axes @ downhill / (1 + sharpness * np.pad(stretch, (0, len(w) - len(stretch))) ** 2)) @ axes
        return step, float(asked.sum() / (sharpness * len(free)) - centre @ step) * intercept


@dataclass(frozen=True, eq=False)
class Gram:
    """Any other kernel. w = sum of c_i phi(x_i) is stored as its coefficients c."""

    K: Floats  # (n, n)

    def largest(self) -> float:
        return float(self.K.diagonal().max())

    def combine(self, coefficients: Floats) -> Floats:
        return coefficients

    def scores(self, w: Floats) -> Floats:
        return self.K @ w

    def dot(self, w: Floats, v: Floats, v_scores: Floats) -> float:
        return float(w @ v_scores)

    def work(self, free: int) -> float:
        return 20.0 * self.K.size + free**3

    def newton(self, w: Floats, asked: Floats, free: Ints, sharpness: float, intercept: bool) -> tuple[Floats, float]:
        """The same step, from one equation per free row and one for b."""
        step, rows, m = asked - w, self.K[free], len(free)
        system = bordered(rows.take(free, axis=1), intercept)
        system.flat[: m * (m + 2) : m + 2] += 1 / sharpness
        solved = np.linalg.solve(system, np.append(rows @ step, asked.sum() * intercept))
        step[free] -= solved[:m]
        return step, -float(solved[m])


Space = Features | Gram


def bordered(K: Floats, intercept: bool) -> Floats:
    """K with a last column for b, and a last row that says sum(alpha y) = 0, or else b = 0."""
    system = np.full((len(K) + 1, len(K) + 1), float(intercept))
    system[:-1, :-1], system[-1, -1] = K, not intercept
    return system
