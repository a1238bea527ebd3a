"""A fitted SVM: its multipliers, its boundary, and the evidence that they are optimal."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workedml.caching import cached_property
from workedml.models.arrays import Floats, Ints, Labels, Rows, as_matrix, label_by_sign
from workedml.models.losses import HINGE
from workedml.models.summary import summary
from workedml.models.svm import kkt
from workedml.models.svm.kernels import Kernel
from workedml.models.svm.kkt import TOLERANCE


@dataclass(frozen=True, eq=False)
class SVM:
    classes: Labels
    columns: tuple[str, ...]
    shift: Floats  # (d,) the model sees (x - shift) / unit; 0 and 1 unless it standardises
    unit: Floats
    X: Floats  # (n, d) as the model sees it
    y: Floats  # (n,)
    C: float
    kernel: Kernel
    intercept: bool
    alphas: Floats  # (n,) one per row; 0 unless it is a support vector
    weights: Floats | None = None  # (d,) with the linear kernel
    bias: float = 0.0
    solver: str = ""  # "SMO" or "Newton"
    steps: int = 0  # that it took

    def __repr__(self) -> str:
        title = f"SVM with the {self.kernel.name} kernel and {len(self.support):,} support vectors"
        line = {} if self.weights is None else {"weights": self.weights}
        return summary(title, C=self.C, **line, bias=self.bias, margin=self.margin, converged=self.converged)

    @cached_property
    def support(self) -> Ints:
        return np.flatnonzero(self.alphas)

    @cached_property
    def free(self) -> Ints:
        """The support vectors with alpha below C. They lie exactly on the margin."""
        return np.flatnonzero((self.alphas > 0) & (self.alphas < self.C))

    @cached_property
    def margins(self) -> Floats:
        """y f(x) for each training row."""
        return snapped(snapped(self.y * self._scores(self.X), 1, 1e-12), 0, 1e-13)

    @cached_property
    def slacks(self) -> Floats:
        return HINGE.value(self.margins)

    @cached_property
    def squared_norm(self) -> float:
        """|w|^2, in the kernel's feature space."""
        if self.weights is not None:
            return float(self.weights @ self.weights)
        squared = float(self.alphas @ (self.margins - self.y * self.bias))
        return squared if squared > 1e-12 * self.alphas.sum() else 0.0  # any less is rounding

    @property
    def margin(self) -> float:
        """1 / |w|: the distance from the boundary to either edge of the margin."""
        return 1 / math.sqrt(self.squared_norm) if self.squared_norm else math.inf

    @property
    def primal(self) -> float:
        return self.squared_norm / 2 + (self.C * float(self.slacks.sum()) if math.inf > self.C else 0.0)

    @property
    def dual(self) -> float:
        return float(self.alphas.sum()) - self.squared_norm / 2

    @property
    def gap(self) -> float:
        """Primal minus dual, which is 0 at the optimum."""
        return 0.0 if math.isclose(self.primal, self.dual, rel_tol=1e-13) else self.primal - self.dual

    @property
    def balance(self) -> float:
        """sum(alpha y), which a bias forces to be 0."""
        return float(snapped(self.alphas @ self.y, 0, 1e-12 * self.alphas.sum()))

    @cached_property
    def meets_kkt(self) -> NDArray[np.bool_]:
        """For each training row."""
        return kkt.failures(self.alphas, self.margins, self.C) <= TOLERANCE

    @cached_property
    def violation(self) -> float:
        """The most by which any KKT condition fails."""
        return kkt.violation(self.alphas, self.y, self.margins, self.C, self.intercept)

    @property
    def converged(self) -> bool:
        """False if the solver ran out of work or of digits. The result is then only its best guess."""
        return self.violation <= TOLERANCE and abs(self.gap) <= 100 * TOLERANCE * self.primal

    @cached_property
    def on_margin(self) -> Ints:
        return np.flatnonzero(np.abs(self.margins - 1) <= TOLERANCE)

    @cached_property
    def unique(self) -> bool:
        """True if the rows on the margin are independent, so that no other alphas are optimal."""
        rows = self.X[self.on_margin]
        if len(rows) > 300:
            return False
        if not len(rows):
            return True
        K = self.kernel(rows, rows)
        return bool(np.linalg.matrix_rank(K / (np.abs(K).max() or 1) + self.intercept, hermitian=True) == len(rows))

    def signed_kernel(self, rows: Ints) -> Floats:
        """The dual's matrix Q, with entries y y' K(x, x'), on these few rows."""
        return np.outer(self.y[rows], self.y[rows]) * self.kernel.matrix(self.X[rows])

    def bias_from(self, i: int) -> float:
        """The b that puts row i exactly on the margin."""
        return float(snapped(self.bias + self.y[i] * (1 - self.margins[i]), 0, 1e-13))

    @property
    def bias_range(self) -> tuple[float, float]:
        """Every b in this range is optimal. It is a single value if some alpha is strictly between 0 and C."""
        return self._bias_range(np.arange(len(self.y)))

    @property
    def rests_on_support(self) -> bool:
        """Whether the support vectors alone would give this boundary. They always give this w, but not always b."""
        return math.isclose(sum(self._bias_range(self.support)) / 2, self.bias, rel_tol=1e-9, abs_tol=1e-9)

    def _bias_range(self, rows: Ints) -> tuple[float, float]:
        if not self.intercept or len(self.free):
            return self.bias, self.bias
        # Each row only bounds b, from below or above, at the value that would give it margin 1.
        bounds = (self.bias + self.y * (1 - self.margins))[rows]
        from_below = ((self.alphas > 0) == (self.y < 0))[rows]
        if from_below.all() or not from_below.any():  # only an unfinished guess
            return self.bias, self.bias
        return float(bounds[from_below].max()), float(bounds[~from_below].min())

    def scaled(self, X: Rows) -> Floats:
        """Rows as the model sees them."""
        matrix = as_matrix(X, self.columns)[0]
        return (matrix - self.shift) / self.unit if self.shift.any() or (self.unit != 1).any() else matrix

    def decision_function(self, X: Rows) -> Floats:
        """f(x). A score that is 0 but for rounding is 0, so that noise never picks the class."""
        return snapped(self._scores(self.scaled(X)), 0, 1e-12 * min(np.abs(self.margins).max(), 1))

    def predict(self, X: Rows) -> Labels:
        return label_by_sign(self.classes, self.decision_function(X))

    def _scores(self, X: Floats) -> Floats:
        if self.weights is not None:
            return X @ self.weights + self.bias
        return self.kernel.weighted_sum(X, self.X[self.support], (self.alphas * self.y)[self.support]) + self.bias


def snapped(values: np.ndarray | np.floating, to: float, within: float | np.ndarray) -> Floats:
    return np.where(np.abs(values - to) <= within, to, values).astype(float)
