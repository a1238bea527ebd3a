"""Steps of stochastic subgradient descent, by hand."""

from collections.abc import Iterator, Mapping
from functools import partial

from workedml.core import text
from workedml.core.steps import Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, factor, number
from workedml.models.svm.lines import Descent
from workedml.topics.svm.result.line import BLOWS_UP, Descending
from workedml.topics.svm.solution.line import about_a_line, margin_step

UPDATES_IN_FULL = 3


def updates(descent: Descending) -> Solution:
    path, asked = descent.path, descent.options
    first_rows = [descent.best.street.names[i] for i in path.rows[:UPDATES_IN_FULL]]
    order = "the rows in order" if asked["seed"] is None else f"random rows, first {text.listing(first_rows)}"
    rate = decimal(asked["rate"]) + (r" / \sqrt{t}" if asked["decay"] else "")
    task = (
        f"Make {text.plural(len(path.rows), 'update')} of stochastic subgradient descent on {order}. Update $t$ has "
        rf"step size $\eta = {rate}$ and descends its row's share of $J$, which is "
        r"$\max(0, 1 - z_i) + \frac{\lambda}{n} \lVert w \rVert^2$. At $z_i = 1$ take the hinge's slope as 0."
    )
    steps = [step for t, row in enumerate(first_rows) for step in _update(path, t, row, asked["intercept"])]
    return about_a_line(descent.best, path.start, task, [*steps, *_outcome(descent)])


def _outcome(descent: Descending) -> Iterator[Step]:
    path, done = descent.path, len(descent.path.rows)
    sentence = (
        f"The objective began at {cell(path.start.objective)} and its least possible value is "
        f"{cell(descent.best.line.objective)}. After {text.plural(done, 'update')} it is"
    )
    ending = f"{BLOWS_UP} {sentence}" if path.diverged else sentence
    yield Step(ending, "J", value=path.line(done).objective, heading="Where it ends")
    if descent.t < done:
        yield Step(
            f"The line on show is that after {text.plural(descent.t, 'update')}.", "J", value=descent.line.objective
        )


def _update(path: Descent, t: int, row: str, intercept: bool) -> Iterator[Step]:
    name = f"Update {t + 1}"
    yield margin_step(path.line(t), int(path.rows[t]), row, f"{name}: its row's margin", f"z{t}", name)
    yield from (_weight(path, t, row, j) for j in range(len(path.start.weights)))
    if intercept:
        yield _bias(path, t, row)


def _weight(path: Descent, t: int, row: str, j: int) -> Step:
    start, i = path.start, path.rows[t]
    w, new = map(float, path.weights[t : t + 2, j])
    eta = float(path.rates[t])
    shrink = 2 * start.penalty / len(start.y)
    pull = float(start.y[i] * start.X[i, j])
    pulls = bool(path.margins[t] < 1)

    def moved(pulled: bool, given: Mapping[str, float]) -> float:
        old = given.get(f"w{j}_{t - 1}", w)
        return old - eta * (shrink * old - pulled * pull)

    reason = "$z < 1$, so the hinge's subgradient is $-y x$." if pulls else r"$z \ge 1$, so only the penalty acts."
    symbols = rf" - y_{{{row}}} x_{{{row},{j + 1}}}" if pulls else ""
    numbers = rf" - {factor(start.y[i])} \cdot {factor(start.X[i, j])}" if pulls else ""
    return Step(
        reason if j == 0 else "The same for the second weight.",
        rf"w_{j + 1}^{{\text{{new}}}} = w_{j + 1} - \eta \left(\tfrac{{2\lambda}}{{n}} w_{j + 1}{symbols}\right)",
        rf"{number(w)} - {number(eta)} \left({text.product(shrink, w)}{numbers}\right)",
        round(new, 14),
        key=f"w{j}_{t}",
        question=Question(
            f"Update {t + 1}: the new $w_{j + 1}$",
            hint="The penalty always acts on $w$. The row pulls on it only if its margin is below 1.",
            slips=(
                Slip(
                    "penalty left out", w + eta * pulls * pull, r"The penalty adds $2\lambda w / n$ to the subgradient."
                ),
                Slip("margin test reversed", moved(not pulls, {}), "A row pulls when its margin is below 1."),
                Slip("stepped uphill", 2 * w - new, "Subtract the subgradient."),
            ),
            follow=partial(moved, pulls),
        ),
    )


def _bias(path: Descent, t: int, row: str) -> Step:
    b, new = map(float, path.biases[t : t + 2])
    sentence, formula, numbers = "The bias is not penalised, so it stays.", r"b^{\text{new}} = b", ""
    if path.margins[t] < 1:
        sentence = "The bias is not penalised, so only the row moves it."
        formula += rf" + \eta y_{{{row}}}"
        numbers = rf"{number(b)} + {number(path.rates[t])} \cdot {factor(path.start.y[path.rows[t]])}"
    question = Question(
        f"Update {t + 1}: the new $b$",
        hint="Treat $b$ as the weight of a feature that is always 1, with no penalty.",
        follow=lambda given: given.get(f"b{t - 1}", b) + new - b,
    )
    return Step(sentence, formula, numbers, round(new, 14), key=f"b{t}", question=question)
