"""The SVM on the current inputs, worked through its dual."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

import numpy as np

from data.examples import Examples
from lessons import text
from lessons.inputs import Inputs
from lessons.steps import MOST_ROWS, Grid, Slip, Solution, Step
from lessons.svm import fits, line_work
from lessons.svm.settings import TASK
from lessons.text import cell, factor, number
from models.svm import SVM, TOLERANCE, NotSeparable

BY_HAND = 6  # rows or equations that are written out in full
MOST_ASKED = 4  # of the alphas, and of the weights
ORDINALS = ("first", "second", "third", "fourth")


def solve(inputs: Inputs) -> Solution:
    if inputs[TASK] != "fit":
        return line_work.losses(inputs) if inputs[TASK] == "line" else line_work.updates(inputs)
    examples = inputs.examples()
    statement, given = _statement(inputs, examples), (Grid.of_examples(examples, coded=True),)
    try:
        _, model = fits.fitted(inputs)
    except NotSeparable as reason:
        refusal = Step(
            f"Is there a hard margin? {text.message(reason)}",
            value="no",
            ask="Is there a hard margin?",
            key="separable",
            hint="It needs a boundary with every row on its own side.",
            options=("yes", "no"),
        )
        return Solution(statement, (refusal,), given)
    steps = (*_dual(model), *_alphas(model), *_boundary(model), *proof(model), *_predictions(examples, model))
    return Solution(statement, steps, given)


def _statement(inputs: Inputs, examples: Examples) -> str:
    asked = fits.options(inputs)
    hard, bias = math.isinf(asked["C"]), " + b" * asked["intercept"]
    if asked["kernel"] == "linear":
        score = rf"$f(x) = w \cdot x{bias}$."
    else:
        kernel = (
            rf"\exp(-{text.decimal(asked['gamma'])}\, \lVert x - x' \rVert^2)"
            if asked["kernel"] == "rbf"
            else rf"(x \cdot x'{' + 1' if asked['offset'] else ''})^{asked['degree']}"
        )
        score = rf"$f(x) = w \cdot \phi(x){bias}$, where $\phi(x) \cdot \phi(x') = K(x, x') = {kernel}$."
    goal = (
        r"$\tfrac12 \lVert w \rVert^2$ subject to $y_i f(x_i) \ge 1$"
        if hard
        else r"$\tfrac12 \lVert w \rVert^2 + C \sum_i \xi_i$ subject to $y_i f(x_i) \ge 1 - \xi_i$ and "
        rf"$\xi_i \ge 0$, with $C = {text.decimal(asked['C'])}$,"
    )
    return (
        f"Find the {'hard' if hard else 'soft'}-margin SVM {'with a bias' if bias else 'through the origin'} "
        f"on these {len(examples.y):,} labelled rows $(x_i, y_i)$.{fits.data_sentence(inputs, examples)} "
        f"Its score is {score} It minimises {goal} for every row $i$. "
        r"In the dual, $\alpha_i$ is the multiplier of row $i$'s margin constraint, and the rows with $\alpha_i > 0$ "
        "are the support vectors."
    )


def _product(model: SVM, a: str, b: str) -> str:
    return rf"x_{{{a}}} \cdot {b}" if model.weights is not None else f"K(x_{{{a}}}, {b})"


def _dual(model: SVM) -> Iterator[Step]:
    bounds = r"\alpha_i \ge 0" if math.isinf(model.C) else r"0 \le \alpha_i \le C"
    yield Step(
        f"The dual has one variable per row, with ${bounds}$. "
        + (
            r"The bias adds the constraint $\sum_i \alpha_i y_i = 0$."
            if model.intercept
            else "No bias, no other constraint."
        ),
        r"\max_\alpha\ \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j Q_{ij}",
        heading="The dual",
    )
    shown = min(len(model.y), BY_HAND)
    Q = model.signed_kernel(np.arange(shown))
    yield Step(
        rf"The data enter only through $Q_{{ij}} = y_i y_j\, {_product(model, 'i', 'x_j')}$."
        + (f" Here is its corner for the first {shown} rows." if shown < len(model.y) else ""),
        rf"Q_{{12}} = y_1 y_2\, {_product(model, '1', 'x_2')}",
        rf"{factor(model.y[0])} \cdot {factor(model.y[1])} \cdot {factor(Q[0, 1] * model.y[0] * model.y[1])}",
        float(Q[0, 1]),
        Grid.of(["$Q$", *map(str, range(1, shown + 1))], [[f"**{i}**", *map(cell, row)] for i, row in enumerate(Q, 1)]),
        ask=rf"The dual's entry $Q_{{12}} = y_1 y_2\, {_product(model, '1', 'x_2')}$",
        key="q12",
        hint="Take the inner product of rows 1 and 2, then multiply by both labels.",
        slips=(Slip("labels left out", float(Q[0, 1] * model.y[0] * model.y[1]), "Multiply by $y_1 y_2$."),),
    )


def _rows(positions: Iterable[int]) -> str:
    numbers = [str(i + 1) for i in positions]
    return f"row{'s' * (len(numbers) > 1)} {', '.join(numbers)}"


def _alphas(model: SVM) -> Iterator[Step]:
    n, support, certain = len(model.y), model.support, model.unique and model.converged
    if not model.converged:
        yield Step(f"**{fits.UNFINISHED}**")
    sentence = (
        "Find the support vectors. By hand, guess the rows nearest the other class; the check below tells if the guess "
        "was right."
        + ("" if model.unique else r" The rows on the margin are dependent, so other $\alpha$ may give the same $w$.")
    )
    subsets = (subset for size in range(1, n + 1) for subset in itertools.combinations(range(n), size))
    listed = n < BY_HAND and len(support) > 0
    yield Step(
        sentence,
        "" if listed else r"\text{support vectors}",
        value=_rows(support) if listed else len(support),
        heading="The multipliers",
        ask=("The support vectors are" if listed else "The number of support vectors") * certain,
        key="support",
        hint="Sketch the rows. Which ones would the widest street touch or cover?",
        whole=not listed,
        options=tuple(map(_rows, subsets)) if listed else (),
    )
    if 0 < len(support) <= BY_HAND:
        yield _equations(model)
    if len(support) <= MOST_ASKED:
        for place, i in enumerate(support):
            yield Step(
                f"Row {i + 1} "
                + ("is on the margin. The equations give" if i in model.free else "has the most allowed."),
                rf"\alpha_{{{i + 1}}}",
                value=float(model.alphas[i]),
                ask=rf"$\alpha$ of the {ORDINALS[place]} support vector, in row order" * certain,
                key=f"alpha{place}",
                hint="A support vector with $\\alpha$ below its limit has $y f(x) = 1$. Write that out for each one.",
                slips=(
                    Slip(
                        "factor ½ left out",
                        float(model.alphas[i]) / 2,
                        r"The dual has $\tfrac12$ before its double sum.",
                    ),
                    Slip("label multiplied in", float(model.alphas[i] * model.y[i]), r"$\alpha$ is never negative."),
                ),
            )
    if n <= 8:
        yield Step("Any other row has $\\alpha = 0$.", rf"\alpha = {text.vector(model.alphas)}")


def _terms(coefficients: Iterable[float], symbols: Iterable[str]) -> str:
    terms = zip(coefficients, symbols, strict=True)
    return text.total(
        (f"{number(c).removesuffix('1') if abs(c) == 1 else number(c)}{symbol}" for c, symbol in terms if c),
        BY_HAND + 1,
    )


def _equations(model: SVM) -> Step:
    support, y = model.support, model.y
    symbols = [rf"\alpha_{{{i + 1}}}" for i in support]
    lines = [
        f"{_terms([*row, y[i] * model.intercept], [*symbols, ' b'])} &= 1" if i in model.free else f"{symbol} &= C"
        for i, symbol, row in zip(support, symbols, model.signed_kernel(support), strict=True)
    ]
    if model.intercept:
        lines.append(f"{_terms(y[support], symbols)} &= 0")
    return Step(
        ("A support vector" if math.isinf(model.C) else r"A support vector with $\alpha_i < C$")
        + rf" lies on the margin: $y_i f(x_i) = \sum_j Q_{{ij}} \alpha_j{' + y_i b' * model.intercept} = 1$."
        + (r" The last line is $\sum_i \alpha_i y_i = 0$." if model.intercept else ""),
        r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}",
    )


def _boundary(model: SVM) -> Iterator[Step]:
    if model.weights is None:
        yield Step(
            "With a kernel, $w$ is never written out. The score is a sum over the support vectors.",
            rf"f(x) = \sum_i \alpha_i y_i K(x_i, x){' + b' * model.intercept}",
            heading="The boundary",
        )
    else:
        yield from (_weight(model, j) for j in range(min(len(model.weights), MOST_ASKED)))
        yield Step("The weight vector is", rf"w = {text.vector(model.weights)}")
    if model.intercept:
        yield bias_step(model)
    if math.isinf(model.margin):
        yield Step("$w = 0$: no direction is worth its price, so every row gets the same score.")
        return
    known = _asked_weights(model)
    yield Step(
        "The margin is the distance from the boundary to either edge of the street"
        + (
            "."
            if model.weights is not None
            else r", in the kernel's space, where $\lVert w \rVert^2 = \sum_{i,j} \alpha_i \alpha_j Q_{ij}$."
        ),
        r"\frac{1}{\lVert w \rVert}",
        rf"\frac{{1}}{{\sqrt{{{number(model.squared_norm)}}}}}",
        model.margin,
        ask="The margin: the distance from the boundary to where $f(x) = 1$",
        key="margin",
        hint="Walking one unit along $w$ changes $f$ by the length of $w$.",
        slips=(
            Slip("whole width for margin", 2 * model.margin, "That is the width of the whole street. Halve it."),
            Slip("square root left out", model.margin**2, "Divide by the length of $w$, not by its square."),
        ),
        follow=(lambda answers: 1 / (math.hypot(*(answers[key] for key in known)) or math.inf)) if known else None,
    )


def _asked_weights(model: SVM) -> list[str]:
    """The keys of w's entries, if all of them are asked."""
    entries = 0 if model.weights is None else len(model.weights)
    return [f"w{j + 1}" for j in range(entries)] if entries <= MOST_ASKED else []


def _weight(model: SVM, j: int) -> Step:
    assert model.weights is not None
    alphas, y, x = model.alphas[model.support], model.y[model.support], model.X[model.support, j]
    followed = len(alphas) <= MOST_ASKED and model.unique and model.converged
    terms = (rf"{number(a)} \cdot {factor(label)} \cdot {factor(v)}" for a, label, v in zip(alphas, y, x, strict=True))
    return Step(
        (r"$w = \sum_i \alpha_i y_i x_i$, one feature at a time. " if j == 0 else "")
        + f"For {text.name(model.columns[j])}:",
        rf"w_{j + 1} = \sum_i \alpha_i y_i x_{{i{j + 1}}}",
        text.total(terms, MOST_ASKED) if len(alphas) <= MOST_ASKED else "",
        float(model.weights[j]),
        heading="The boundary" * (j == 0),
        ask=f"The weight $w_{j + 1}$",
        key=f"w{j + 1}",
        hint="Add up the support vectors, each times its multiplier and its label.",
        slips=(Slip("labels left out", float(alphas @ x), "Rows of the negative class are subtracted."),),
        follow=partial(_linear, {f"alpha{k}": c for k, c in enumerate(y * x)}, 0.0) if followed else None,
    )


def _linear(coefficients: Mapping[str, float], constant: float, answers: Mapping[str, float]) -> float:
    return constant + sum(float(c) * answers[key] for key, c in coefficients.items())


def bias_step(model: SVM) -> Step:
    if not len(model.free):
        low, high = model.bias_range
        return Step(
            r"No $\alpha$ lies strictly between 0 and $C$, so no row pins $b$ down. Each row only bounds it. "
            f"Any $b$ from {cell(low)} to {cell(high)} is optimal; take the middle.",
            "b",
            value=model.bias,
        )
    i, known = int(model.free[0]), _asked_weights(model)
    label, row = float(model.y[i]), i + 1
    score = round(label * float(model.margins[i]) - model.bias, 14)
    inner = rf"w \cdot x_{{{row}}}" if model.weights is not None else rf"\sum_j \alpha_j y_j K(x_j, x_{{{row}}})"
    return Step(
        f"Row {row} is on the margin, so its score equals its label. Solve that for $b$.",
        rf"b = y_{{{row}}} - {inner}",
        f"{number(label)} - {factor(score)}",
        model.bias,
        ask="The bias $b$",
        key="b",
        hint="A support vector on the margin has a score of exactly $+1$ or $-1$.",
        slips=(
            Slip("sign reversed", -model.bias, "Here $b$ is added to the score, not subtracted."),
            Slip("row put on the boundary", -score, "A support vector's score is its label, not 0."),
        ),
        follow=partial(_linear, dict(zip(known, -model.X[i], strict=True)), label) if known else None,
    )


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
        r"Check the KKT conditions on each row's margin $z = y f(x)$. It needs $z \ge 1$ where $\alpha = 0$, "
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


def _predictions(examples: Examples, model: SVM) -> Iterator[Step]:
    queries, known = examples.queries.head(MOST_ROWS), _asked_weights(model)
    if not len(queries):
        return
    scores = model.decision_function(queries)
    scores[np.abs(scores) < 1e-12] = 0
    rows = [
        [text.row(query), cell(score), text.name(examples.class_names[int(score > 0)]) if score else "on the boundary"]
        for query, score in zip(queries.to_numpy(), scores, strict=True)
    ]
    terms = dict(zip(known, model.scaled(queries)[0], strict=False))
    bias_asked = model.intercept and len(model.free) > 0
    yield Step(
        "The sign of the score is the prediction. For the first row without a label:",
        "f(x)",
        value=float(scores[0]),
        grid=Grid.of(["$x$", "$f(x)$", "prediction"], rows, len(examples.queries)),
        heading="Predictions",
        ask=f"The score $f(x)$ at {text.row(queries.to_numpy()[0])}",
        key="score",
        hint="Put the row into the score that you found.",
        slips=(Slip("bias left out", float(scores[0]) - model.bias, "Add $b$."),) * model.intercept,
        follow=partial(_linear, terms | {"b": 1.0} if bias_asked else terms, 0.0 if bias_asked else model.bias)
        if known
        else None,
    )
