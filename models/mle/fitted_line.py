"""A fitted regression, and its likelihood."""

import math
from dataclasses import dataclass, replace

import numpy as np

from workedml.models.arrays import Floats, Rows, as_frame, as_matrix
from workedml.models.summary import summary

FAR = 30  # ranges; from there, the normal equations lose about four digits


@dataclass(frozen=True, eq=False)
class Regression:
    """With no residual left and no given variances, `scale` is 0 and the log-likelihood is infinite."""

    noise: str
    columns: tuple[str, ...]
    intercept: bool
    design: Floats  # (n, p): the features, then a column of ones if there is a bias
    y: Floats
    variances: Floats | None
    coefficients: Floats  # (p,): the weights, then the bias
    residuals: Floats
    rank: int
    unique: bool  # false if other coefficients are exactly as likely

    def __repr__(self) -> str:
        title = f"Regression under {self.noise.title()} noise"
        return summary(title, weights=self.weights, bias=self.bias, log_likelihood=self.log_likelihood)

    @property
    def weights(self) -> Floats:
        return self.coefficients[: len(self.columns)]

    @property
    def bias(self) -> float:
        return float(self.coefficients[-1]) if self.intercept else 0.0

    @property
    def row_weights(self) -> Floats:
        """What each squared or absolute residual is multiplied by."""
        if self.variances is None:
            return np.ones(len(self.y))
        return 1 / self.variances if self.noise == "gaussian" else np.sqrt(2 / self.variances)

    @property
    def loss(self) -> float:
        """The weighted sum of squared residuals, or of absolute ones under Laplace noise."""
        return float(self.row_weights @ np.abs(self.residuals) ** (2 if self.noise == "gaussian" else 1))

    @property
    def scale(self) -> float:
        """The estimate of the Gaussian's variance or of the Laplace scale; 1 where the variances are given."""
        return self.loss / len(self.y) if self.variances is None else 1.0

    @property
    def log_likelihood(self) -> float:
        if self.scale == 0:
            return math.inf
        n = len(self.y)
        log_scales = float((math.log(self.scale) - np.log(self.row_weights)).sum())
        if self.noise == "gaussian":
            return -(n * math.log(2 * math.pi) + log_scales + self.loss / self.scale) / 2
        return -(n * math.log(2) + log_scales + self.loss / self.scale)

    @property
    def normal_equations(self) -> tuple[Floats, Floats]:
        """X'WX and X'Wy, for showing. Solving them directly would lose twice as many digits."""
        weighted = self.design.T * self.row_weights
        return weighted @ self.design, weighted @ self.y

    @property
    def constant(self) -> float:
        """With given variances under Gaussian noise, the log-likelihood is -(constant + loss) / 2."""
        return float(np.log(2 * math.pi / self.row_weights).sum())

    def predict(self, X: Rows) -> Floats:
        return feature_matrix(X, self.columns)[0] @ self.weights + self.bias

    def extra_loss(self, moves: Floats) -> Floats:
        """How much the loss grows for each of (m, k) changes to the first k coefficients."""
        moved = self.design[:, : moves.shape[1]]
        if self.noise == "gaussian":
            triangle = np.linalg.qr(moved * np.sqrt(self.row_weights)[:, None]).R
            return np.asarray(((moves @ triangle.T) ** 2).sum(axis=1))
        blocks = np.array_split(moves, 1 + len(moves) * len(self.y) // 100_000)
        losses = [np.abs(self.residuals - block @ moved.T) @ self.row_weights for block in blocks]
        return np.asarray(np.concatenate(losses) - self.loss)

    def log_likelihood_drop(self, moves: Floats) -> Floats:
        """How far the log-likelihood falls for each of `moves`, with the noise held; at scale 1 in an exact fit."""
        return self.extra_loss(moves) / (self.scale or 1) / (2 if self.noise == "gaussian" else 1)

    def standard_errors(self, free: int | None = None, scale: float | None = None) -> Floats:
        """Of the first `free` coefficients, by default all, with the others held. The noise has the fitted `scale`.

        Under Laplace noise they hold only for many rows.
        """
        scale = self.scale if scale is None else scale
        noise = math.sqrt(scale) if self.noise == "gaussian" else scale
        root_weights = np.sqrt(self.row_weights) if self.noise == "gaussian" else self.row_weights
        columns = self.design[:, :free] * root_weights[:, None]
        sizes = np.abs(columns).max(axis=0) + 1e-100
        return np.asarray(noise * np.linalg.norm(np.linalg.pinv(columns / sizes, rcond=1e-7), axis=1) / sizes)

    @property
    def centres(self) -> Floats:
        """Of each feature and of y: a middle value if the column lies far from 0 beside its range, else 0."""
        columns = np.column_stack([self.design[:, : len(self.columns)], self.y])
        middles = np.quantile(columns, 0.5, axis=0, method="lower")
        ranges = np.ptp(columns, axis=0)
        return np.where((ranges > 0) & (np.abs(middles) > FAR * ranges), middles, 0.0)

    def less(self, centres: Floats) -> "Regression":
        """The same fit, which has a bias, with `centres` taken off the features and y. Only the bias changes."""
        design, y = self.design - np.r_[centres[:-1], 0], self.y - centres[-1]
        bias = np.mean(y - self.residuals - design[:, :-1] @ self.weights)
        bias = 0.0 if abs(bias) < 1e-13 * np.abs(y).max() else bias
        return replace(self, design=design, y=y, coefficients=np.r_[self.weights, bias])

    def pivoted(self) -> "Regression":
        """For `extra_loss` and `standard_errors`: the bias follows the weights, so the fit turns about the mean row."""
        centre = np.average(self.design, axis=0, weights=self.row_weights)
        return replace(self, design=self.design - np.r_[centre[:-1], 0]) if self.intercept else self


def ratios(model: Regression) -> tuple[Floats, Floats]:
    """With one coefficient: the sorted y/x and the |x| of each. The Laplace fit is their weighted median."""
    x = model.design[:, 0]
    slopes = model.y[x != 0] / x[x != 0]
    order = np.argsort(slopes, kind="stable")
    return slopes[order], np.abs(x[x != 0])[order]


def feature_matrix(X: Rows, columns: tuple[str, ...] | None = None) -> tuple[Floats, tuple[str, ...]]:
    if isinstance(X, np.ndarray) and X.size:
        return as_matrix(X, columns)
    frame = as_frame(X, columns)
    return as_matrix(frame) if len(frame.columns) else (np.empty((len(frame), 0)), ())
