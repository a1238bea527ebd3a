"""The dual problem, and its multipliers."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from workedml.core import text
from workedml.core.steps import Grid, Question, Slip, Step
from workedml.core.text import cell, factor, number
from workedml.models.svm import SVM
from workedml.topics.svm.result.street import Street, unfinished
from workedml.topics.svm.solution.boundary import MOST_ASKED

BY_HAND = 6  # rows or equations that are written out in full
MOST_LISTED = 8  # multipliers in one vector
ORDINALS = ("first", "second", "third", "fourth")


def dual(street: Street) -> Iterator[Step]:
    model = street.model
    bounds = r"\alpha_i \ge 0" if math.isinf(model.C) else r"0 \le \alpha_i \le C"
    balance = r"The bias adds the constraint $\sum_i \alpha_i y_i = 0$."
    yield Step(
        f"The dual has one variable per row, with ${bounds}$, and the matrix $Q$ of the next step. "
        + (balance if model.intercept else "No bias, no other constraint."),
        r"\max_\alpha\ \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j Q_{ij}",
        heading="The dual",
    )
    names = street.names[:BY_HAND]
    first, second = names[:2]
    Q = model.signed_kernel(np.arange(len(names)))
    unsigned = float(Q[0, 1] * model.y[0] * model.y[1])
    product = factor(unsigned) if model.weights is None else rf"\left({text.dot(*model.X[:2])}\right)"
    corner = f" Here is its corner for the first {len(names)} rows." if len(names) < len(model.y) else ""
    yield Step(
        f"The data enter only through ${_entry(model, 'i', 'j')}$.{corner}",
        _entry(model, first, second),
        rf"{factor(model.y[0])} \cdot {factor(model.y[1])} \cdot {product}",
        float(Q[0, 1]),
        Grid.of(["$Q$", *names], [[f"**{name}**", *map(cell, row)] for name, row in zip(names, Q, strict=True)]),
        key="q12",
        question=Question(
            f"The dual's entry ${_entry(model, first, second)}$",
            hint=f"Take the inner product of rows {first} and {second}, then multiply by both labels.",
            slips=(Slip("labels left out", unsigned, f"Multiply by $y_{{{first}}} y_{{{second}}}$."),),
        ),
    )


def _entry(model: SVM, i: str, j: str) -> str:
    product = f"K(x_{{{i}}}, x_{{{j}}})" if model.weights is None else rf"x_{{{i}}} \cdot x_{{{j}}}"
    both = i + j if len(i + j) == 2 else f"{i},{j}"
    return rf"Q_{{{both}}} = y_{{{i}}} y_{{{j}}}\, {product}"


def multipliers(street: Street) -> Iterator[Step]:
    model, heading = street.model, "The multipliers"
    count = len(model.support)
    if not model.converged:
        yield Step(f"**{unfinished(street.options)}**", r"\text{support vectors}", value=count, heading=heading)
        return
    support = _support(street, heading)
    yield support
    if model.weights is None and isinstance(support.value, str):
        yield Step("Count them.", r"\text{support vectors}", value=count)
    if count <= BY_HAND:
        yield _equations(street)
    if count <= MOST_ASKED:
        yield from (_alpha(street, place) for place in range(count))
    if len(model.y) <= MOST_LISTED:
        sentence = "Together:" if count == len(model.y) else r"Any other row has $\alpha = 0$."
        yield Step(sentence, rf"\alpha = {text.vector(model.alphas)}")


def _support(street: Street, heading: str) -> Step:
    """Of a few rows, which are support vectors; of more, how many."""
    model, names = street.model, street.names
    sentence = (
        "Find the support vectors. By hand, guess the rows nearest the other class; the check below tells if the guess "
        "was right."
    )
    if not model.unique:
        sentence += r" With so many rows on the margin, or such alike ones, other $\alpha$ may give the same $w$."
    hint = "Sketch the rows. Which ones would the widest street touch or cover?"
    value: int | str
    if len(names) < BY_HAND:
        subsets = (subset for size in range(1, len(names) + 1) for subset in itertools.combinations(names, size))
        formula, value = "", _rows([names[i] for i in model.support])
        question = Question("The support vectors are", hint=hint, options=tuple(map(_rows, subsets)))
    else:
        formula, value = r"\text{support vectors}", len(model.support)
        question = Question("The number of support vectors", hint=hint, whole=True)
    asked = question if model.unique else None
    return Step(sentence, formula, value=value, heading=heading, key="support", question=asked)


def _rows(names: Sequence[str]) -> str:
    return f"{'rows' if len(names) > 1 else 'row'} {', '.join(names)}"


def _alpha(street: Street, place: int) -> Step:
    model, i = street.model, street.model.support[place]
    row, alpha = street.names[i], float(model.alphas[i])
    question = Question(
        rf"$\alpha$ of the {ORDINALS[place]} support vector, in row order",
        hint=r"A support vector with $\alpha$ below its limit has $y f(x) = 1$. Write that out for each one.",
        slips=(
            Slip("factor ½ left out", alpha / 2, r"The dual has $\tfrac12$ before its double sum."),
            Slip("label multiplied in", alpha * float(model.y[i]), r"$\alpha$ is never negative."),
        ),
    )
    return Step(
        f"Row {row} is on the margin. The equations give" if i in model.free else f"Row {row} has the most allowed.",
        rf"\alpha_{{{row}}}",
        value=alpha,
        key=f"alpha{place}",
        question=question if model.unique else None,
    )


def _terms(coefficients: Iterable[float], symbols: Iterable[str]) -> str:
    terms = zip(coefficients, symbols, strict=True)
    written = (f"{number(c).removesuffix('1') if abs(c) == 1 else number(c)}{symbol}" for c, symbol in terms if c)
    return text.total(written, BY_HAND + 1)


def _equations(street: Street) -> Step:
    model = street.model
    support, y = model.support, model.y
    symbols = [rf"\alpha_{{{street.names[i]}}}" for i in support]
    lines = [
        f"{_terms([*row, y[i] * model.intercept], [*symbols, ' b'])} &= 1" if i in model.free else f"{symbol} &= C"
        for i, symbol, row in zip(support, symbols, model.signed_kernel(support), strict=True)
    ]
    which = "A support vector" if math.isinf(model.C) else r"A support vector with $\alpha_i < C$"
    bias = " + y_i b" if model.intercept else ""
    sentence = rf"{which} lies on the margin: $y_i f(x_i) = \sum_j Q_{{ij}} \alpha_j{bias} = 1$."
    if model.intercept:
        lines.append(f"{_terms(y[support], symbols)} &= 0")
        sentence += r" The last line is $\sum_i \alpha_i y_i = 0$."
    return Step(sentence, r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}")
