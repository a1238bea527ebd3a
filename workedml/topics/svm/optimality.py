"""The check that a fitted SVM is optimal."""

import math
from collections.abc import Iterator

import numpy as np

from workedml.core.steps import MOST_ROWS, Grid, Step
from workedml.core.text import cell, number
from workedml.models.svm import SVM, TOLERANCE


def proof(model: SVM) -> Iterator[Step]:
    """The KKT conditions row by row, and the duality gap."""
    soft, n = math.isfinite(model.C), len(model.y)

    def check(i: int) -> list[str]:
        alpha, z = model.alphas[i], model.margins[i]
        need, short, over = (
            ("≥", 1 - z, 0) if alpha == 0 else ("≤", 0, z - 1) if alpha == model.C else ("=", 1 - z, z - 1)
        )
        verdict = f"{need} 1: " + ("yes" if max(short, over) <= TOLERANCE else "**no**")
        z = 1.0 if abs(z - 1) < 1e-9 else z
        return [
            str(i + 1),
            f"{model.y[i]:+.0f}".replace("-", "−"),
            cell(alpha),
            cell(z),
            *[cell(max(1 - z, 0))] * soft,
            verdict,
        ]

    order = np.arange(n) if n <= MOST_ROWS else np.lexsort((model.alphas == model.C, model.alphas == 0))
    yield Step(
        "Check the conditions for an optimum (Karush–Kuhn–Tucker, or KKT) on each row's margin $z = y f(x)$. "
        r"It needs $z \ge 1$ where $\alpha = 0$, "
        + (r"$z \le 1$ where $\alpha = C$, and $z = 1$ in between." if soft else r"and $z = 1$ where $\alpha > 0$.")
        + (f" They hold on all {n:,} rows." if model.violation <= TOLERANCE else " They do not all hold.")
        + (" Support vectors are listed first." if n > MOST_ROWS else ""),
        grid=Grid.of(["row", "$y$", r"$\alpha$", "$z$", *[r"slack $\xi$"] * soft, "KKT"], map(check, order), n),
        heading="The check",
    )
    half_norm = number(model.squared_norm / 2)
    yield Step(
        "The primal objective is",
        r"P = \tfrac12 \lVert w \rVert^2" + r" + C \sum_i \xi_i" * soft,
        half_norm + (rf" + {number(model.C)} \cdot {number(float(model.slacks.sum()))}" if soft else ""),
        model.primal,
    )
    yield Step(
        "The dual objective is",
        r"D = \sum_i \alpha_i - \tfrac12 \lVert w \rVert^2",
        f"{number(float(model.alphas.sum()))} - {half_norm}",
        model.dual,
    )
    yield Step(
        "No feasible $P$ is below any feasible $D$, so a duality gap of 0 proves that both are optimal."
        + (" What is left here is rounding." if model.converged and model.gap else ""),
        "P - D",
        value=model.gap,
    )
