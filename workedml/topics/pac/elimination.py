"""Elimination on the current table, row by row."""

from collections.abc import Iterator, Sequence

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import MOST_ROWS, Grid, Question, Slip, Step
from workedml.core.text import name
from workedml.data.examples import Examples
from workedml.models import pac
from workedml.models.pac import Elimination, Literal
from workedml.topics.pac.settings import CLASS

ROWS_IN_FULL = 8
NOTHING = "always true"


def fitted(inputs: Inputs) -> tuple[Examples, Elimination]:
    examples = inputs.examples()
    return examples, inputs.remember(pac.fit, examples.X, examples.y, inputs[CLASS] == "negations")


def spell(model: Elimination, literals: Sequence[Literal], joint: str = " ∧ ", most: int = 16) -> str:
    words = [("" if literal.wants else "¬") + model.columns[literal.column] for literal in literals[:most]]
    return joint.join(words + [f"{len(literals) - most} more"] * (len(literals) > most)) or NOTHING


def verdict(model: Elimination) -> str:
    wrong = model.wrong
    if not len(wrong):
        return "It rejects every negative row, so it is consistent."
    others = f" and {text.plural(len(wrong) - 1, 'other')}" if len(wrong) > 1 else ""
    return (
        f"It accepts the negative row {wrong[0] + 1}{others}. Any monomial that fits the positive rows accepts "
        "at least as much, so **no monomial is consistent**, and the bound does not apply."
    )


def read_row(model: Elimination, read: int) -> str:
    """What the last of `read` rows did."""
    if read == 0:
        return f"Start with every literal, {len(model.literals):,} in all: the strictest monomial."
    if not model.positive[read - 1]:
        return f"Row {read} is negative, so it strikes out nothing."
    struck = model.struck_by(read - 1)
    return f"Row {read} is positive" + (
        f", so what is false in it must go: {name(spell(model, struck, ', '))}."
        if struck
        else ", and is accepted already."
    )


def task(examples: Examples) -> str:
    return (
        f"Find a monomial that is consistent with these {len(examples.y):,} rows, or show that there is none. "
        f"A row is positive if its label is {name(examples.class_names[1])}. Start with every literal, read the rows "
        "in order, and strike out each literal that is false in a positive row."
    )


def steps(examples: Examples, model: Elimination) -> Iterator[Step]:
    positives = np.flatnonzero(model.positive).tolist()
    opening = f"{read_row(model, 0)} Negative rows never change it, so go through the positive ones."
    yield Step(opening, heading="Elimination")
    yield from (_row(model, row) for row in positives[:ROWS_IN_FULL])
    later = [
        row for row in sorted(set(model.struck_at.tolist())) if positives[:ROWS_IN_FULL][-1] < row < len(model.bits)
    ]
    if later:
        rows = [[str(row + 1), name(spell(model, model.struck_by(row), ", "))] for row in later]
        yield Step("Of the later rows, only these strike anything out.", grid=Grid.of(["row", "strikes out"], rows))
    yield _result(model)
    yield Step(
        f"Try it on the negative rows. {verdict(model)}",
        r"\text{negative rows accepted}",
        value=len(model.wrong),
        key="wrong",
        question=Question(
            "The number of negative rows that it accepts (0 means that it is consistent)",
            hint="A monomial accepts a row only if every one of its literals is true there.",
            whole=True,
        ),
    )
    queries = examples.queries.head(MOST_ROWS)
    if len(queries):
        labels = dict(zip(model.classes, examples.class_names, strict=True))
        pairs = zip(queries.to_numpy(), model.predict(queries), strict=True)
        rows = [[text.row(query), name(labels[label])] for query, label in pairs]
        grid = Grid.of(["$x$", "prediction"], rows, len(examples.queries))
        yield Step("Apply it to the rows without a label.", grid=grid)


def _row(model: Elimination, row: int) -> Step:
    left, struck = model.after(row + 1), model.struck_by(row)
    step = Step(
        f"{read_row(model, row + 1)} That leaves {name(spell(model, left))}.",
        r"\text{literals left}",
        value=len(left),
        key=f"left{row + 1}",
        question=Question(
            f"The number of literals left after row {row + 1}",
            hint="Keep a literal only if it is true in every positive row so far.",
            whole=True,
        ),
    )
    alone = sum(bool(model.bits[row, literal.column]) == literal.wants for literal in model.literals)
    slips = (
        Slip("earlier rows forgotten", alone, "A literal that is struck out never comes back."),
        Slip("struck literals counted", len(struck), "Count the literals that stay."),
    )
    return step.with_question(slips=tuple(slip for slip in slips if slip.value != len(left)))


def _result(model: Elimination) -> Step:
    """The options are every mix of the last few literals standing, so that none looks special."""
    found = set(model.monomial)
    order = np.argsort(-model.struck_at, kind="stable")
    doubtful = [model.literals[k] for k in order[max(len(found) - 1, 0) :][:3]]
    variants = [found - set(doubtful)]
    for literal in doubtful:
        variants += [variant | {literal} for variant in variants]
    options = {spell(model, [each for each in model.literals if each in variant], most=40) for variant in variants}
    return Step(
        "What is left is the strictest monomial that accepts every positive row.",
        value=spell(model, model.monomial, most=40),
        key="monomial",
        question=Question(
            "The monomial that is left",
            hint="Which literals are true in every positive row?",
            options=tuple(sorted(options, key=lambda option: (len(option), option))),
        ),
    )
