"""The SVM on the current inputs, worked through its dual."""

import itertools
import math
from collections.abc import Iterable, Iterator

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, factor, number
from workedml.data.examples import Examples
from workedml.models.svm import SVM, NotSeparable
from workedml.topics.svm import line_work
from workedml.topics.svm import result as fits
from workedml.topics.svm.boundary import MOST_ASKED, boundary, predictions
from workedml.topics.svm.optimality import proof
from workedml.topics.svm.settings import TASK

BY_HAND = 6  # rows or equations that are written out in full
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
            key="separable",
            question=Question(
                "Is there a hard margin?",
                hint="It needs a boundary with every row on its own side.",
                options=("yes", "no"),
            ),
        )
        return Solution(statement, (refusal,), given)
    steps = (*_dual(model), *_alphas(model), *boundary(model), *proof(model), *predictions(examples, model))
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
        f"A row $x$ has the score {score} The SVM minimises {goal} for every row $i$. "
        + r"The slack $\xi_i$ is how far row $i$ may fall short. "
        * (not hard)
        + r"In the dual, $\alpha_i$ is the multiplier of row $i$'s margin constraint, and the rows with $\alpha_i > 0$ "
        "are the support vectors."
    )


def _product(model: SVM, a: str, b: str) -> str:
    return rf"x_{{{a}}} \cdot {b}" if model.weights is not None else f"K(x_{{{a}}}, {b})"


def _dual(model: SVM) -> Iterator[Step]:
    bounds = r"\alpha_i \ge 0" if math.isinf(model.C) else r"0 \le \alpha_i \le C"
    yield Step(
        f"The dual has one variable per row, with ${bounds}$, and the matrix $Q$ of the next step. "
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
    unsigned = float(Q[0, 1] * model.y[0] * model.y[1])
    product = factor(unsigned) if model.weights is None else rf"\left({text.dot(*model.X[:2])}\right)"
    yield Step(
        rf"The data enter only through $Q_{{ij}} = y_i y_j\, {_product(model, 'i', 'x_j')}$."
        + (f" Here is its corner for the first {shown} rows." if shown < len(model.y) else ""),
        rf"Q_{{12}} = y_1 y_2\, {_product(model, '1', 'x_2')}",
        rf"{factor(model.y[0])} \cdot {factor(model.y[1])} \cdot {product}",
        float(Q[0, 1]),
        Grid.of(["$Q$", *map(str, range(1, shown + 1))], [[f"**{i}**", *map(cell, row)] for i, row in enumerate(Q, 1)]),
        key="q12",
        question=Question(
            rf"The dual's entry $Q_{{12}} = y_1 y_2\, {_product(model, '1', 'x_2')}$",
            hint="Take the inner product of rows 1 and 2, then multiply by both labels.",
            slips=(Slip("labels left out", unsigned, "Multiply by $y_1 y_2$."),),
        ),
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
        key="support",
        question=Question(
            ("The support vectors are" if listed else "The number of support vectors"),
            hint="Sketch the rows. Which ones would the widest street touch or cover?",
            whole=not listed,
            options=tuple(map(_rows, subsets)) if listed else (),
        )
        if certain
        else None,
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
                key=f"alpha{place}",
                question=Question(
                    rf"$\alpha$ of the {ORDINALS[place]} support vector, in row order",
                    hint="A support vector with $\\alpha$ below its limit has $y f(x) = 1$. "
                    "Write that out for each one.",
                    slips=(
                        Slip(
                            "factor ½ left out",
                            float(model.alphas[i]) / 2,
                            r"The dual has $\tfrac12$ before its double sum.",
                        ),
                        Slip(
                            "label multiplied in", float(model.alphas[i] * model.y[i]), r"$\alpha$ is never negative."
                        ),
                    ),
                )
                if certain
                else None,
            )
    if n <= 8:
        yield Step(
            "Together:" if len(support) == n else r"Any other row has $\alpha = 0$.",
            rf"\alpha = {text.vector(model.alphas)}",
        )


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
