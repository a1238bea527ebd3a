"""The check that a fitted SVM is optimal: the KKT conditions row by row, and the duality gap."""

import math
from collections.abc import Iterator

import numpy as np

from workedml.core.steps import Grid, Step
from workedml.core.text import cell, number, plural
from workedml.models.svm import SVM
from workedml.topics.shared.linear.notation import ROWS_ON_A_BOARD, paged
from workedml.topics.svm.result.street import Street
from workedml.topics.svm.solution.wording import on_rows


def kkt_check(street: Street) -> Iterator[Step]:
    model = street.model
    soft, n = math.isfinite(model.C), len(model.y)

    def check(i: int) -> list[str]:
        alpha, z = model.alphas[i], model.margins[i]
        need = {0: "≥", model.C: "≤"}.get(alpha, "=")
        z = 1.0 if abs(z - 1) < 1e-9 else z
        slack = [cell(max(1 - z, 0))] if soft else []
        verdict = "yes" if model.meets_kkt[i] else "**no**"
        return [street.names[i], "+1" if model.y[i] > 0 else "−1", cell(alpha), cell(z), *slack, f"{need} 1: {verdict}"]

    failing = int((~model.meets_kkt).sum())
    sentences = [
        "Check the Karush–Kuhn–Tucker (KKT) conditions on each row's functional margin $z = y f(x)$.",
        r"The constraints and complementary slackness need $z \ge 1$ where $\alpha = 0$,",
        r"$z \le 1$ where $\alpha = C$, and $z = 1$ in between." if soft else r"and $z = 1$ where $\alpha > 0$.",
        f"They fail on {plural(failing, 'row')}." if failing else f"They hold on all {n:,} rows.",
    ]
    order = np.arange(n)
    if n > ROWS_ON_A_BOARD:
        order = np.lexsort((model.alphas == model.C, model.alphas == 0))
        sentences.append("Support vectors are listed first.")
    header = ["row", "$y$", r"$\alpha$", "$z$", *([r"slack $\xi$"] if soft else []), "KKT"]
    yield Step(" ".join(sentences), heading="The check", focus=on_rows(street.examples, model.support, "margin"))
    yield from paged(Step("Row by row:", grid=Grid.of(header, map(check, order.tolist()), n)))


def objectives(model: SVM) -> Iterator[Step]:
    half_norm = number(model.squared_norm / 2)
    formula, numbers = r"P = \tfrac12 \lVert w \rVert^2", half_norm
    if math.isfinite(model.C):
        formula += r" + C \sum_i \xi_i"
        numbers += rf" + {number(model.C)} \cdot {number(float(model.slacks.sum()))}"
    yield Step("The primal objective is", formula, numbers, model.primal)
    yield Step(
        "The dual objective is",
        r"D = \sum_i \alpha_i - \tfrac12 \lVert w \rVert^2",
        f"{number(float(model.alphas.sum()))} - {half_norm}",
        model.dual,
    )
    sentence = (
        "No feasible $P$ is below any feasible $D$, which is weak duality. "
        "So a duality gap of 0 proves that both are optimal."
    )
    if not model.converged:
        sentence += " Here the solver stopped short, so it proves nothing."
    elif model.gap:
        sentence += " What is left here is rounding."
    yield Step(sentence, "P - D", value=model.gap)
