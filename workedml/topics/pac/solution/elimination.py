"""Elimination as steps, row by row."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Answers, Focus, Grid, Question, Slip, Step
from workedml.core.text import name
from workedml.models.pac import Literal, accepts
from workedml.topics.pac.result.elimination import Eliminating, Run
from workedml.topics.pac.settings import ROW

ROWS_IN_FULL = 8
LEFT = r"\text{literals left}"


def task(shown: Eliminating) -> str:
    run = shown.run
    stop = f" Stop after {text.plural(shown.read, 'row')}." if shown.read < len(run) else ""
    return (
        f"Find a monomial that is consistent with these {len(run):,} rows, or show that there is none. "
        f"A row is positive if its label is {name(run.examples.class_names[1])}. Start with every literal, read the "
        f"rows in order, and strike out each literal that is false in a positive row.{stop}"
    )


def steps(shown: Eliminating) -> Iterator[Step]:
    run, model = shown.run, shown.run.model
    opening = f"{run.start} Negative rows never change it, so go through the positive ones."
    yield Step(opening, LEFT, value=len(model.literals), heading="Elimination", focus=_after(0))
    # A row with a count is read that many times, but only its first reading can strike anything out.
    first_readings = ~run.examples.rows.index.duplicated()
    in_full = np.flatnonzero((model.positive & first_readings)[: shown.read])[:ROWS_IN_FULL].tolist()
    yield from (_row(run, place, before) for before, place in pairwise([-1, *in_full]))
    later = [place for place in np.unique(model.struck_at).tolist() if place < shown.read and place not in in_full]
    if later:
        rows = [[str(run.examples.numbers[place]), name(run.spell(model.struck_by(place), ", "))] for place in later]
        grid = Grid.of(["row", "strikes out"], rows)
        yield Step(
            "Of the later rows, only these strike anything out.",
            LEFT,
            value=len(shown.monomial),
            grid=grid,
            focus=_after(shown.read, *run.examples.numbers[later]),
        )
    if shown.read < len(run):
        yield Step(f"The monomial so far is {name(run.spell(shown.monomial))}.", focus=_after(shown.read))
    else:
        yield _result(run)
        yield _on_negative_rows(run)
    if len(run.examples.queries):
        yield _predictions(shown)


def _after(read: int, *rows: int) -> Focus:
    return Focus(rows=rows, figure="bits", settings={ROW.name: str(read)})


def _row(run: Run, place: int, before: int) -> Step:
    """`before` is the place of the last positive row; -1 if there is none."""
    model, row = run.model, run.examples.numbers[place]
    left = model.after(place + 1)
    alone = sum(bool(model.bits[place, literal.column]) == literal.wants for literal in model.literals)
    slips = (
        Slip("earlier rows forgotten", alone, "A literal that is struck out never comes back."),
        Slip("struck literals counted", len(model.struck_by(place)), "Count the literals that stay."),
    )

    def count(answers: Answers) -> float:
        standing = answers[f"left{run.examples.numbers[before]}"] if before >= 0 else len(model.literals)
        return float(standing - len(model.struck_by(place)))

    return Step(
        f"{run.effect(place)} That leaves {name(run.spell(left))}.",
        LEFT,
        f"{len(left) + len(model.struck_by(place))} - {len(model.struck_by(place))}",
        rule=count,
        focus=_after(place + 1, row),
        key=f"left{row}",
        question=Question(
            f"The number of literals left after row {row}",
            hint="Keep a literal only if it is true in every positive row so far.",
            whole=True,
            slips=tuple(slip for slip in slips if slip.value != len(left)),
        ),
    )


def _on_negative_rows(run: Run) -> Step:
    negative, offered = ~run.model.positive, _offered(run)
    return Step(
        f"Try it on the negative rows. {run.verdict}",
        r"\text{negative rows accepted}",
        rule=lambda answers: int(accepts(offered[answers["monomial"]], run.model.bits[negative]).sum()),
        focus=Focus(rows=tuple(run.examples.numbers[negative])),
        key="wrong",
        question=Question(
            "The number of negative rows that it accepts (0 means that it is consistent)",
            hint="A monomial accepts a row only if every one of its literals is true there.",
            whole=True,
        ),
    )


def _predictions(shown: Eliminating) -> Step:
    examples = shown.run.examples
    queries = examples.queries.head(MOST_ROWS)
    names = dict(zip(examples.classes, examples.class_names, strict=True))
    pairs = zip(queries.to_numpy(), shown.predictor.predict(queries), strict=True)
    rows = [[text.row(query), name(names[label])] for query, label in pairs]
    grid = Grid.of(["$x$", "prediction"], rows, len(examples.queries))
    return Step("Apply it to the rows without a label.", grid=grid)


def _offered(run: Run) -> dict[str, tuple[Literal, ...]]:
    """Monomials by name: every mix of the last few literals standing, so that none looks special."""
    model = run.model
    found = set(model.monomial)
    order = np.argsort(-model.struck_at, kind="stable")
    doubtful = [model.literals[k] for k in order[max(len(found) - 1, 0) :][:3]]
    variants = [found - set(doubtful)]
    for literal in doubtful:
        variants += [variant | {literal} for variant in variants]
    monomials = [*(tuple(each for each in model.literals if each in variant) for variant in variants), model.monomial]
    return {run.spell(monomial, most=40): monomial for monomial in monomials}


def _result(run: Run) -> Step:
    return Step(
        "What is left is the most specific monomial that accepts every positive row.",
        rule=lambda answers: run.spell(run.model.monomial, most=40),
        focus=_after(len(run), *run.examples.numbers[run.model.positive]),
        key="monomial",
        question=Question(
            "The monomial that is left",
            hint="Which literals are true in every positive row?",
            options=tuple(sorted(_offered(run), key=lambda option: (len(option), option))),
        ),
    )
