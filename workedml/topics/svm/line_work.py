"""Hand work on a given line: its hinge losses, and steps of subgradient descent from it."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, factor, number
from workedml.models.losses import HINGE
from workedml.models.svm.lines import Descent, Line
from workedml.topics.svm import result as fits
from workedml.topics.svm.settings import ORDER, RATE, SCHEDULE

ROWS_IN_FULL = 5
UPDATES_IN_FULL = 3


def _problem(inputs: Inputs, line: Line, task: str, steps: list[Step]) -> Solution:
    examples, free = fits.flat(inputs).examples(), inputs[common.BIAS] == "free"
    statement = (
        rf"A line scores $f(x) = w \cdot x{' + b' * free}$, with $w = {text.vector(line.weights)}$"
        + f" and $b = {number(line.bias)}$" * free
        + f".{fits.data_sentence(inputs, examples)} Row $i$ of the $n = {len(line.y)}$ rows has margin "
        r"$z_i = y_i f(x_i)$ and hinge loss $\max(0, 1 - z_i)$. The objective is "
        rf"$J = \sum_i \max(0, 1 - z_i) + \lambda \lVert w \rVert^2$ with $\lambda = {number(line.penalty)}$. {task}"
    )
    return Solution(statement, tuple(steps), (Grid.of_examples(examples, coded=True),))


def _margin(line: Line, i: int, sentence: str, ask: str, key: str, heading: str = "") -> Step:
    products = [rf"{number(w)} \cdot {factor(x)}" for w, x in zip(line.weights, line.X[i], strict=True)]
    label, z = float(line.y[i]), float(line.margins[i])
    return Step(
        sentence,
        rf"z_{{{i + 1}}} = y_{{{i + 1}}} f(x_{{{i + 1}}})",
        rf"{factor(label)} \cdot \left({text.total([*products, *[number(line.bias)] * (line.bias != 0)])}\right)",
        z,
        heading=heading,
        key=key,
        question=Question(
            ask,
            hint="Work out the score, then multiply it by the label.",
            slips=(
                Slip("label left out", z * label, "The margin is the score times the label."),
                Slip("bias left out", z - label * line.bias, "Add $b$ before you multiply by the label."),
            ),
        ),
    )


def verdicts(line: Line) -> Grid:
    """Each row's margin and loss; of a long table, the largest losses."""
    order = np.arange(len(line.y)) if len(line.y) <= 20 else np.argsort(line.margins)
    rows = (
        [str(i + 1), cell(z), cell(line.hinges[i]), "**wrong**" if z <= 0 else "margin mistake" if z < 1 else "clear"]
        for i, z in zip(order, line.margins[order], strict=True)
    )
    return Grid.of(["row", "$z$", "hinge loss", "the row is"], rows, len(order))


def losses(inputs: Inputs) -> Solution:
    line = fits.own_line(inputs)
    n, total = len(line.y), float(line.hinges.sum())
    keys = [f"z{i + 1}" for i in range(min(n, ROWS_IN_FULL))]
    penalty = line.objective - total
    steps = [
        *(
            _margin(line, i, f"The margin of row {i + 1} is", f"The margin $z_{i + 1}$", key)
            for i, key in enumerate(keys)
        ),
        Step(
            r"A margin mistake is a row on its own side, but inside the street: $0 < z < 1$.",
            r"\text{margin mistakes}",
            value=len(line.margin_mistakes),
            grid=verdicts(line),
            key="inside",
            question=Question(
                "How many rows are classified correctly, yet have a hinge loss above 0?",
                hint="Which margins are above 0 and below 1?",
                whole=True,
                slips=(
                    Slip("wrong rows counted", int((line.hinges > 0).sum()), r"Rows with $z \le 0$ are not correct."),
                ),
            ),
        ),
        Step(
            r"A row with $z \le 0$ is a mistake.",
            r"\text{error rate}",
            rf"\frac{{{len(line.mistakes)}}}{{{n}}}",
            line.error_rate,
            key="error",
            question=Question(
                r"The error rate (the share of rows with $z \le 0$)",
                hint="Only the sign of the margin matters here.",
                slips=(
                    Slip(
                        "margin mistakes counted",
                        float((line.hinges > 0).mean()),
                        "A row inside the street can be right.",
                    ),
                ),
            ),
        ),
        Step(
            "The mean hinge loss is never below the error rate.",
            r"\frac1n \sum_i \max(0, 1 - z_i)",
            rf"\frac{{{text.total(map(number, line.hinges)) if n <= ROWS_IN_FULL else number(total)}}}{{{n}}}",
            line.mean_hinge,
            key="hinge",
            question=Question(
                "The mean hinge loss",
                hint="A row with a margin of 1 or more loses nothing. Any other loses what it lacks.",
                slips=(
                    Slip("sum for mean", total, "Divide by the number of rows."),
                    Slip("negative losses kept", float((1 - line.margins).mean()), "A loss is never below 0."),
                    Slip(
                        "perceptron loss for hinge",
                        float(HINGE.value(line.margins + 1).mean()),
                        "The hinge starts at 1, not 0.",
                    ),
                ),
                follow=(lambda given: float(HINGE.value(np.array([given[key] for key in keys])).mean()))
                if n <= ROWS_IN_FULL
                else None,
            ),
        ),
        Step(
            "Add the penalty to the summed loss.",
            r"J = \sum_i \max(0, 1 - z_i) + \lambda \lVert w \rVert^2",
            rf"{number(total)} + {number(line.penalty)} \cdot \left({text.sum_of(text.squared, line.weights)}\right)",
            line.objective,
            key="objective",
            question=Question(
                "The objective $J$",
                hint="It has the sum of the losses, and $b$ is not penalised.",
                slips=(
                    Slip(
                        "mean for sum", line.mean_hinge + penalty, "$J$ adds the losses up; it does not average them."
                    ),
                    Slip("bias penalised", line.objective + line.penalty * line.bias**2, "Only $w$ is penalised."),
                ),
                follow=lambda given: n * given["hinge"] + penalty,
            ),
        ),
    ]
    return _problem(inputs, line, "Find the margins and the losses.", steps)


def updates(inputs: Inputs) -> Solution:
    path, free = fits.descent(inputs), inputs[common.BIAS] == "free"
    done = len(path.rows)
    order = (
        "the rows in order"
        if inputs[ORDER] == "listed"
        else "random rows, first " + text.listing([str(i + 1) for i in path.rows[:UPDATES_IN_FULL]])
    )
    rate = decimal(inputs[RATE]) + r" / \sqrt{t}" * (inputs[SCHEDULE] == "decay")
    task = (
        f"Make {text.plural(done, 'update')} of stochastic subgradient descent on {order}. Update $t$ has step size "
        rf"$\eta = {rate}$ and descends its row's share of $J$, which is $\max(0, 1 - z_i) + \frac{{\lambda}}{{n}} "
        r"\lVert w \rVert^2$. At $z_i = 1$ take the hinge's slope as 0."
    )
    steps = [step for t in range(min(done, UPDATES_IN_FULL)) for step in _update(path, t, free)]
    steps.append(
        Step(
            ("The steps are too large: the weights blow up, so the descent stops. " if path.diverged else "")
            + f"The objective began at {cell(path.start.objective)} and its least possible value is "
            f"{cell(fits.best_line(inputs).objective)}. After {text.plural(done, 'update')} it is",
            "J",
            value=path.line(done).objective,
            heading="Where it ends",
        )
    )
    return _problem(inputs, path.start, task, steps)


def _update(path: Descent, t: int, free: bool) -> Iterator[Step]:
    before, after, i, eta = path.line(t), path.line(t + 1), int(path.rows[t]), float(path.rates[t])
    label, pulls, shrink = float(before.y[i]), bool(path.margins[t] < 1), 2 * before.penalty / len(before.y)
    name = f"Update {t + 1}"
    yield _margin(before, i, f"Find the margin of row {i + 1}.", f"{name}: its row's margin", f"z{t}", name)

    def moved(j: int, pulled: bool, given: Mapping[str, float]) -> float:
        w = given.get(f"w{j}_{t - 1}", before.weights[j])
        return float(w - eta * (shrink * w - pulled * label * before.X[i, j]))

    reason = "$z < 1$, so the hinge's subgradient is $-y x$." if pulls else r"$z \ge 1$, so only the penalty acts."
    for j, w in enumerate(before.weights):
        symbols = rf" - y_{{{i + 1}}} x_{{{i + 1},{j + 1}}}" * pulls
        numbers = rf" - {factor(label)} \cdot {factor(before.X[i, j])}" * pulls
        pull = eta * label * float(before.X[i, j]) * pulls
        yield Step(
            reason if j == 0 else "The same for the second weight.",
            rf"w_{j + 1}^{{\text{{new}}}} = w_{j + 1} - \eta \left(\tfrac{{2\lambda}}{{n}} w_{j + 1}{symbols}\right)",
            rf"{number(w)} - {number(eta)} \left({number(shrink)} \cdot {factor(w)}{numbers}\right)",
            round(float(after.weights[j]), 14),
            key=f"w{j}_{t}",
            question=Question(
                f"{name}: the new $w_{j + 1}$",
                hint="The penalty always shrinks $w$. The row pulls on it only if its margin is below 1.",
                slips=(
                    Slip("penalty left out", float(w + pull), r"The penalty adds $2\lambda w / n$ to the subgradient."),
                    Slip("margin test reversed", moved(j, not pulls, {}), "A row pulls when its margin is below 1."),
                    Slip("stepped uphill", float(2 * w - after.weights[j]), "Subtract the subgradient."),
                ),
                follow=partial(moved, j, pulls),
            ),
        )
    if free:
        yield Step(
            "The bias is not penalised, so " + ("only the row moves it." if pulls else "it stays."),
            r"b^{\text{new}} = b" + rf" + \eta y_{{{i + 1}}}" * pulls,
            rf"{number(before.bias)} + {number(eta)} \cdot {factor(label)}" if pulls else "",
            round(after.bias, 14),
            key=f"b{t}",
            question=Question(
                f"{name}: the new $b$",
                hint="Treat $b$ as the weight of a feature that is always 1, with no penalty.",
                follow=lambda given: given.get(f"b{t - 1}", before.bias) + eta * label * pulls,
            ),
        )
