"""The dual problem, and its multipliers."""

import math
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.steps import Grid, Question, Slip, Step
from workedml.core.text import cell, factor, number
from workedml.models.arrays import Floats
from workedml.models.svm.by_hand import eliminated
from workedml.topics.svm.result.street import Street, unfinished
from workedml.topics.svm.solution.rules import BY_HAND, MOST_ASKED, Rules
from workedml.topics.svm.solution.wording import on_rows, products

MOST_LISTED = 8  # multipliers in one vector
CORNER = 5  # rows of Q that are shown
ORDINALS = ("first", "second", "third", "fourth")


def dual(rules: Rules) -> Iterator[Step]:
    street, model = rules.street, rules.street.model
    bounds = r"\alpha_i \ge 0" if math.isinf(model.C) else r"0 \le \alpha_i \le C"
    balance = r"The bias adds the constraint $\sum_i \alpha_i y_i = 0$."
    yield Step(
        f"The dual has one multiplier per row, with ${bounds}$. Write ${_entry(street, 'i', 'j')}$. "
        + (balance if model.intercept else "Without a bias there is no other constraint.")
        + " Any such $\\alpha$ makes $D$ a lower bound on the SVM's objective, so find the largest $D$.",
        r"D = \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j Q_{ij}",
        heading="The dual",
    )
    first, second = street.names[:2]
    unsigned = float(rules.q12 * model.y[0] * model.y[1])
    product = factor(unsigned) if model.weights is None else rf"\left({products(*model.X[:2])}\right)"
    slip = Slip("labels left out", unsigned, f"Multiply by $y_{{{first}}} y_{{{second}}}$.")
    yield Step(
        f"The rows enter only through $Q$. Its entry ${_entry(street, first, second)}$ is",
        _entry(street, first, second).partition(" = ")[0],
        rf"{factor(model.y[0])} \cdot {factor(model.y[1])} \cdot {product}",
        key="q12",
        rule=lambda _: rules.q12,
        question=Question(
            f"The dual's entry ${_entry(street, first, second)}$",
            hint=f"Take the inner product of rows {first} and {second}, then multiply by both labels.",
            slips=(slip,) if model.y[0] != model.y[1] else (),
        ),
        focus=on_rows(street.examples, [0, 1]),
    )
    shown = np.arange(len(model.y) if len(model.y) <= BY_HAND else CORNER)
    names = street.names[: len(shown)]
    rows = [[f"**{name}**", *map(cell, row)] for name, row in zip(names, model.signed_kernel(shown), strict=True)]
    yield Step(
        "The whole matrix is" if len(shown) == len(model.y) else f"Its corner for the first {CORNER} rows is",
        grid=Grid.of(["$Q$", *names], rows),
        needed_by=("alpha",),
        focus=on_rows(street.examples, shown),
    )


def _entry(street: Street, i: str, j: str) -> str:
    product = rf"{street.point(i)} \cdot {street.point(j)}"
    if street.model.weights is None:
        product = f"K(x_{{{i}}}, x_{{{j}}})"
    both = i + j if len(i + j) == 2 else f"{i},{j}"
    return rf"Q_{{{both}}} = y_{{{i}}} y_{{{j}}}\, {product}"


def multipliers(rules: Rules) -> Iterator[Step]:
    street, model, heading = rules.street, rules.street.model, "The multipliers"
    count, lit = len(model.support), on_rows(street.examples, model.support)
    if not model.converged:
        yield Step(f"**{unfinished(street.options)}**", r"\text{support vectors}", value=count, heading=heading)
        return
    yield _support(rules, heading)
    if model.weights is None and rules.guesses:
        yield Step("Count them.", r"\text{support vectors}", value=count, focus=lit)
    yield _stationary(street)
    if count <= BY_HAND:
        yield from _by_hand(rules)
    if len(model.y) <= MOST_LISTED:
        sentence = "Together:" if count == len(model.y) else r"Any other row has $\alpha = 0$."
        yield Step(sentence, rf"\alpha = {text.vector(model.alphas)}", focus=lit)


def _support(rules: Rules, heading: str) -> Step:
    """Of a few rows, which are support vectors; of more, how many."""
    street, model = rules.street, rules.street.model
    sentence = (
        "Find the support vectors. By hand, guess the rows nearest the other class; the KKT check at the end tells "
        "if the guess was right."
    )
    if not model.unique:
        sentence += r" With so many rows on the margin, or such alike ones, other $\alpha$ may give the same $w$."
    hint = "Sketch the rows. Which ones lie on the edges of the widest margin, or fall short of them?"
    question = Question("The number of support vectors", hint=hint, whole=True)
    if rules.guesses:
        question = Question("The support vectors are", hint=hint, options=tuple(rules.guesses))
    return Step(
        sentence,
        "" if rules.guesses else r"\text{support vectors}",
        heading=heading,
        key="support",
        rule=lambda _: street.listed(model.support) if rules.guesses else len(model.support),
        question=question if model.unique else None,
        focus=on_rows(street.examples, model.support),
    )


def _stationary(street: Street) -> Step:
    model = street.model
    which = r"$\alpha_i > 0$" if math.isinf(model.C) else r"$0 < \alpha_i < C$"
    sentence = rf"At the maximum, $\partial D / \partial \alpha_i = 0$ wherever {which}."
    formula = r"\frac{\partial D}{\partial \alpha_i} = 1 - \sum_j Q_{ij} \alpha_j = 0"
    if model.intercept:
        sentence = (
            rf"At the maximum, the slope of $D - b \sum_j \alpha_j y_j$ in $\alpha_i$ is 0 wherever {which}. "
            "The Lagrange multiplier of the constraint is the bias $b$."
        )
        formula = r"\frac{\partial D}{\partial \alpha_i} - y_i b = 1 - \sum_j Q_{ij} \alpha_j - y_i b = 0"
    sentence += " This is the margin equation $y_i f(x_i) = 1$."
    return Step(sentence, formula, needed_by=("alpha",), focus=on_rows(street.examples, model.free))


def _by_hand(rules: Rules) -> Iterator[Step]:
    street, model = rules.street, rules.street.model
    system, lit = rules.equations({}), on_rows(street.examples, model.support)
    unknowns = [rf"\alpha_{{{street.names[i]}}}" for i in model.support]
    sentence = "Write one equation for each support vector."
    if len(model.free) < len(model.support):
        sentence += r" One that is at its limit has $\alpha = C$."
    if model.intercept:
        unknowns.append("b")
        sentence += r" The last line is $\sum_i \alpha_i y_i = 0$."
    left = text.matrix([map(number, row) for row in system[:, :-1]])
    right = text.matrix([number(value)] for value in system[:, -1])
    formula = f"{left} {text.matrix([unknown] for unknown in unknowns)} = {right}"
    yield Step(sentence, formula, needed_by=("alpha",), focus=lit)
    if len(model.support) > MOST_ASKED:
        return
    reduced = _reduced(system, model.alphas[model.support])
    if reduced is not None and len(system) > 1:
        lines = (f"{_terms(row[:-1], unknowns)} &= {number(row[-1])}" for row in reduced)
        yield Step(
            "Use Gaussian elimination, from the last unknown to the first. Each line then has one new unknown.",
            r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}",
            needed_by=("alpha",),
            focus=lit,
        )
    for place in range(len(model.support)):
        yield _alpha(rules, place, None if reduced is None else reduced[place])


def _reduced(system: Floats, alphas: Floats) -> Floats | None:
    """None where elimination does not lead to these alphas: others are as good, or rounding swamps it."""
    try:
        reduced = eliminated(system)[: len(alphas)]
    except np.linalg.LinAlgError:
        return None
    solved = np.linalg.solve(reduced[:, : len(alphas)], reduced[:, -1])
    return reduced if np.allclose(solved, alphas, rtol=1e-7, atol=0) else None


def _alpha(rules: Rules, place: int, equation: Floats | None) -> Step:
    street, model = rules.street, rules.street.model
    i = model.support[place]
    row, alpha = street.names[i], float(model.alphas[i])
    slips = [Slip("factor ½ left out", alpha / 2, r"The dual has $\tfrac12$ before its double sum.")]
    if model.y[i] < 0:
        slips.append(Slip("label multiplied in", -alpha, r"$\alpha$ is never negative."))
    question = Question(
        rf"$\alpha$ of the {ORDINALS[place]} support vector, in row order",
        hint=r"A support vector with $\alpha$ below its limit has $y f(x) = 1$. Write that out for each one.",
        slips=tuple(slips),
    )
    numbers = ""
    if equation is not None and i in model.free:
        numbers = _substitution(equation, model.alphas[model.support[:place]])
    return Step(
        f"Row {row} is on the margin. The equations give" if i in model.free else f"Row {row} has the most allowed.",
        rf"\alpha_{{{row}}}",
        numbers,
        key=f"alpha{place}",
        rule=partial(rules.alpha, place),
        question=question if model.unique else None,
        focus=on_rows(street.examples, [i]),
    )


def _substitution(equation: Floats, known: Floats) -> str:
    terms = [number(equation[-1])] if equation[-1] else []
    for c, alpha in zip(-equation, known, strict=False):
        if c:
            terms.append(number(c * alpha) if abs(c) == 1 else text.product(c, alpha))
    divisor = equation[len(known)]
    return text.total(terms) if divisor == 1 else rf"\frac{{{text.total(terms)}}}{{{number(divisor)}}}"


def _terms(coefficients: Iterable[float], symbols: Iterable[str]) -> str:
    terms = zip(coefficients, symbols, strict=True)
    written = (f"{number(c).removesuffix('1') if abs(c) == 1 else number(c)}{symbol}" for c, symbol in terms if c)
    return text.total(written)
