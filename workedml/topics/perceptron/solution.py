"""The perceptron update by update, and the sigmoid unit row by row, as steps."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import MOST_ROWS, Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, factor, name, number
from workedml.data.examples import Examples
from workedml.models.perceptron import SigmoidUnit, Unit, delta, says_positive, sigmoid
from workedml.topics.perceptron import result as fits
from workedml.topics.perceptron.settings import ORDER, PASSES
from workedml.topics.shared import linear

UPDATES_IN_FULL = 2
WEIGHTS_IN_FULL = 4
MISTAKES = {
    "mistake": r"A row is a mistake if $y s \le 0$, so a score of 0 is always one.",
    "positive": r"The prediction is $+1$ if $s \ge 0$, else $-1$.",
    "negative": "The prediction is $+1$ if $s > 0$, else $-1$.",
}
DELTAS = {"squared": r"(y - h)\, h\, (1 - h)", "log": "y - h"}


def solve(inputs: Inputs) -> Solution:
    examples, model = inputs.examples(), fits.trained(inputs)
    steps: list[Step] = []
    for t in range(min(len(model.updates), UPDATES_IN_FULL)):
        steps += _sigmoid_update(model, t) if isinstance(model, SigmoidUnit) else _perceptron_update(model, t)
    if len(model.updates) > UPDATES_IN_FULL:
        steps.append(_all_updates(model))
    steps += _result(inputs, examples, model)
    return Solution(_statement(inputs, examples, model), tuple(steps), (Grid.of_examples(examples, coded=True),))


def _statement(inputs: Inputs, examples: Examples, model: Unit) -> str:
    order = "in order"
    if inputs[ORDER]:
        listed = [str(row + 1) for row in model.order[:MOST_ROWS]] + ["…"] * (len(model.order) > MOST_ROWS)
        order = "in the order " + ", ".join(listed)
    passes = text.plural(inputs[PASSES], "pass", "passes")
    score = rf"A row $x$ with label $y$ has the score $s = w \cdot x{' + b' * model.intercept}$"
    begin = (
        f"Start from ${linear.all_symbols(len(model.columns), model.intercept)} = {text.vector(model.path[0])}$, "
        rf"with step size (learning rate) $\eta = {number(model.rate)}$."
    )
    if isinstance(model, SigmoidUnit):
        return (
            f"Train one sigmoid unit for {passes} over these {len(model.y):,} rows, {order}."
            f"{linear.labelled(examples, '0', '1')} {score} and the output $h = 1/(1 + e^{{-s}})$. {begin} "
            rf"After each row add $\eta \delta x$ to $w$" + r" and $\eta \delta$ to $b$" * model.intercept + ", "
            rf"where $\delta = {DELTAS[model.rule]}$: the {'squared-error' if model.rule == 'squared' else 'log-loss'} "
            "rule."
        )
    return (
        f"Run the perceptron over these {len(model.y):,} rows, {order}, until a whole pass makes no mistake, for at "
        f"most {passes}.{linear.labelled(examples, '−1', '+1')} {score}. {MISTAKES[model.zero]} {begin} "
        r"On each mistake add $\eta y x$ to $w$" + r" and $\eta y$ to $b$" * model.intercept + "."
    )


def _parameters(model: Unit) -> list[tuple[int, str]]:
    """The place and symbol of each parameter that is worked in full."""
    d = len(model.columns)
    return [(j, s) for j, s in enumerate(linear.symbols(d, model.intercept)) if j < WEIGHTS_IN_FULL or j == d]


def _score(model: Unit, t: int, which: str, heading: str = "") -> Step:
    update, n, w = model.updates[t], t + 1, model.path[t]
    row = model.inputs[update.row]

    def follow(answers: Mapping[str, float]) -> float:
        return float(np.dot([answers.get(f"w{t}_{j}", old) for j, old in enumerate(w)], row))

    return Step(
        f"Score row {update.row + 1}." + " The bias multiplies a constant 1." * model.intercept,
        r"s = w \cdot x" + " + b" * model.intercept,
        text.dot(w, row),
        update.score,
        heading=heading,
        key=f"score{n}",
        question=Question(
            f"Update {n}: the score $s$ of {which}",
            hint="Use the weights as they stand after the last update.",
            slips=(
                Slip("start weights used again", float(model.path[0] @ row), "The weights change after every update."),
                *[Slip("bias left out", update.score - w[-1], "Add $b$.")] * model.intercept,
            ),
            follow=follow if t else None,
        ),
    )


def _new_weights(model: Unit, t: int, symbol: str, signal: float) -> Iterator[Step]:
    """Each weight gains the rate times `signal` times its input."""
    n, row = t + 1, model.inputs[model.updates[t].row]

    def follow(j: int, answers: Mapping[str, float]) -> float:
        old = answers.get(f"w{t}_{j}", model.path[t, j])
        return float(old + model.rate * answers.get(f"delta{n}", signal) * row[j])

    for j, weight in _parameters(model):
        old, new, is_bias = float(model.path[t, j]), float(model.path[n, j]), weight == "b"
        yield Step(
            "Update the bias." if is_bias else f"Update the weight of {name(model.columns[j])}.",
            rf"{weight}^{{\text{{new}}}} = {weight} + \eta\, {symbol}" + rf"\, x_{{{j + 1}}}" * (not is_bias),
            rf"{number(old)} + {number(model.rate)} \cdot {factor(signal)}"
            + rf" \cdot {factor(row[j])}" * (not is_bias),
            new,
            key=f"w{n}_{j}",
            question=Question(
                f"Update {n}: the new ${weight}$",
                hint=f"Add the step size times ${symbol}$ times this weight's input. The input of a bias is 1.",
                slips=(
                    Slip("sign reversed", 2 * old - new, f"Keep the sign of ${symbol}$, and add."),
                    Slip("step size left out", old + signal * row[j], r"Multiply by $\eta$."),
                    Slip("step doubled", 2 * new - old, f"The factor is ${symbol}$, without a 2."),
                    Slip("old weight dropped", new - old, "Add the change to the old weight."),
                ),
                follow=partial(follow, j),
            ),
        )


def _perceptron_update(model: Unit, t: int) -> Iterator[Step]:
    update, n = model.updates[t], t + 1
    skipped = update.visit - (model.updates[t - 1].visit + 1 if t else 0)
    y = float(model.y[update.row])
    yield Step(
        (f"Go on past {text.plural(skipped, 'row')} that the weights get right. " if skipped else "")
        + f"In pass {model.pass_of(update)}, row {update.row + 1}, with $y = {y:+.0f}$, is a mistake.",
        r"\text{row}",
        value=update.row + 1,
        heading=f"Update {n}",
        key=f"row{n}",
        question=Question(
            f"Update {n}: the number of the row that causes it",
            hint="Score the rows in turn, going on from the last update, until one is a mistake.",
            whole=True,
        ),
    )
    yield _score(model, t, "that row, before the update")
    yield from _new_weights(model, t, "y", y)


def _sigmoid_update(model: SigmoidUnit, t: int) -> Iterator[Step]:
    update, n = model.updates[t], t + 1
    y, h, signal = float(model.y[update.row] > 0), float(sigmoid(update.score)), update.factor / model.rate
    yield _score(model, t, f"row {update.row + 1}", heading=f"Update {n}")
    yield Step(
        "The sigmoid turns it into the output.",
        r"h = \frac{1}{1 + e^{-s}}",
        rf"\frac{{1}}{{1 + e^{{{decimal(-update.score)}}}}}",
        h,
        key=f"output{n}",
        question=Question(
            f"Update {n}: the output $h$",
            hint="A score of 0 gives ½, and a higher score gives more.",
            slips=(Slip("sign of the score reversed", 1 - h, "The exponent is $-s$."),),
            follow=lambda answers: float(sigmoid(answers[f"score{n}"])),
        ),
    )
    error, squared = f"{y:.0f} - {number(h)}", model.rule == "squared"
    yield Step(
        f"Compare it with the target $y = {y:.0f}$.",
        rf"\delta = {DELTAS[model.rule]}",
        rf"\left({error}\right) \cdot {number(h)} \cdot {number(1 - h)}" if squared else error,
        signal,
        key=f"delta{n}",
        question=Question(
            rf"Update {n}: the error term $\delta$",
            hint="The target is 0 or 1. It comes first in the difference.",
            slips=(
                Slip(
                    "the other rule",
                    delta(y, h, "log" if squared else "squared"),
                    r"See the problem's formula for $\delta$.",
                ),
                Slip("sign reversed", -signal, "The error is target minus output."),
                Slip("target −1 for 0", delta(2 * y - 1, h, model.rule), "A sigmoid unit's targets are 0 and 1."),
            ),
            follow=lambda answers: delta(y, answers[f"output{n}"], model.rule),
        ),
    )
    yield from _new_weights(model, t, r"\delta", signal)


def _all_updates(model: Unit) -> Step:
    parameters, smooth = _parameters(model), isinstance(model, SigmoidUnit)
    header = ["update", "pass", "row", "$y$", "$s$", *["$h$"] * smooth, *(f"new ${s}$" for _, s in parameters)]
    rows = (
        [
            *map(str, (n, model.pass_of(update), update.row + 1)),
            cell(max(model.y[update.row], 0) if smooth else model.y[update.row]),
            cell(update.score),
            *[cell(float(sigmoid(update.score)))] * smooth,
            *(cell(model.path[n, j]) for j, _ in parameters),
        ]
        for n, update in enumerate(model.updates, 1)
    )
    grid = Grid.of(header, rows, len(model.updates))
    return Step(
        "Make the updates in turn. Each line shows the row's score before the update, and the weights after it.",
        grid=grid,
        heading="All updates",
        needed_by=("final",),
    )


def _result(inputs: Inputs, examples: Examples, model: Unit) -> Iterator[Step]:
    smooth = isinstance(model, SigmoidUnit)
    yield Step(
        fits.ending(inputs, model),
        r"\text{updates}",
        value=len(model.updates),
        heading="The result",
        key="updates",
        question=Question("The number of updates in all", hint="Count the mistakes over all passes.", whole=True)
        if not (smooth)
        else None,
    )
    for j, symbol in _parameters(model):
        yield Step(
            "The final bias is" if symbol == "b" else f"The final weight of {name(model.columns[j])} is",
            symbol,
            value=float(model.path[-1, j]),
            key=f"final{j}",
            question=Question(f"The final ${symbol}$", hint="Keep a table with one line per update."),
        )
    if len(model.columns) > WEIGHTS_IN_FULL:
        weights = [[name(column), cell(w)] for column, w in zip(model.columns, model.weights, strict=True)]
        yield Step("All the final weights:", grid=Grid.of(["weight of", "value"], weights))
    if len(queries := examples.queries.head(MOST_ROWS)):
        rows = (
            [
                text.row(query),
                cell(score),
                *[cell(float(sigmoid(score)))] * smooth,
                name(examples.class_names[int(says_positive(score, model.zero))]),
            ]
            for query, score in zip(queries.to_numpy(), model.decision_function(queries), strict=True)
        )
        grid = Grid.of(["$x$", "$s$", *["$h$"] * smooth, "prediction"], rows, len(examples.queries))
        yield Step("Apply them to the rows without a label.", grid=grid)
    if not smooth:
        yield from bound_steps(inputs)


def bound_steps(inputs: Inputs) -> tuple[Step, ...]:
    model, limit = fits.as_perceptron(inputs), fits.bound(inputs)
    if isinstance(limit, str):
        return (Step(limit),)
    from_zero = not model.path[0].any()
    longest = int(np.linalg.norm(model.inputs, axis=1).argmax())
    return (
        Step(
            f"No row is longer than row {longest + 1}. Its length" + ", with its constant 1," * model.intercept + " is",
            "R",
            rf"\sqrt{{{text.sum_of(text.squared, model.inputs[longest])}}}",
            limit.radius,
        ),
        Step(
            r"The widest margin of any unit vector of weights"
            + " and bias" * model.intercept
            + ", found by an SVM, is",
            r"\gamma",
            value=limit.margin,
        ),
        Step(
            f"The perceptron made {text.plural(len(model.updates), 'update')}. "
            + ("The mistake bound is" if from_zero else "Allowing for the start weights, the mistake bound is"),
            r"(R / \gamma)^2" if from_zero else r"\text{bound}",
            rf"\left({decimal(limit.radius)} / {decimal(limit.margin)}\right)^2" if from_zero else "",
            limit.updates(model.path[0], model.rate),
        ),
    )
