"""Elimination on the current table, as it stands after the rows that are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Predictor, Result
from workedml.core.text import name
from workedml.data.examples import Examples
from workedml.models import pac
from workedml.models.pac import Elimination, Literal
from workedml.topics.pac.result.bound import Bound, with_negations

NOTHING = "always true"


@dataclass(frozen=True, eq=False)
class Run:
    """Elimination on all the rows. A `place` counts the rows used from 0; sentences give the table's numbers."""

    examples: Examples
    model: Elimination

    def __len__(self) -> int:
        return len(self.model.bits)

    def spell(self, literals: Sequence[Literal], joint: str = " ∧ ", most: int = 16) -> str:
        words = [self.model.named(literal) for literal in literals[:most]]
        if len(literals) > most:
            words.append(f"{len(literals) - most} more")
        return joint.join(words) or NOTHING

    @property
    def start(self) -> str:
        return f"Start with every literal, {len(self.model.literals):,} in all: the most specific monomial."

    def effect(self, place: int) -> str:
        row = f"Row {self.examples.numbers[place]}"
        if not self.model.positive[place]:
            return f"{row} is negative, so it strikes out nothing."
        if struck := self.model.struck_by(place):
            return f"{row} is positive, so what is false in it must go: {name(self.spell(struck, ', '))}."
        return f"{row} is positive, and is accepted already."

    @property
    def verdict(self) -> str:
        if self.model.consistent:
            return "It rejects every negative row, so it is consistent."
        first, *rest = self.examples.numbers[self.model.wrong]
        others = f" and {text.plural(len(rest), 'other')}" if rest else ""
        return (
            f"It accepts the negative row {first}{others}. Any monomial that fits the positive rows accepts "
            "at least as much, so **no monomial is consistent**, and the bound does not apply."
        )


@dataclass(frozen=True, eq=False)
class Eliminating(Result):
    run: Run
    read: int
    bound: Bound | None  # None until every row is read

    @property
    def monomial(self) -> tuple[Literal, ...]:
        return self.run.model.after(self.read)

    @property
    def headline(self) -> Headline:
        label = f"Literals left after {text.plural(self.read, 'row')}"
        left = f"The monomial is {name(self.run.spell(self.monomial, most=6))}."
        if self.bound is None:
            sentences = [self.run.effect(self.read - 1), left] if self.read else [self.run.start]
        elif self.run.model.consistent:
            sentences = [left, self.run.verdict, self.promise]
        else:
            sentences = [left, self.run.verdict]
        return Headline(label, len(self.monomial), f"{len(self.monomial):,}", " ".join(sentences))

    @property
    def promise(self) -> str:
        """The bound's promise, and what keeps it from applying to this table."""
        assert self.bound is not None
        if self.bound.vacuous:
            return self.bound.promise
        if not self.run.model.consistent:
            return f"{self.bound.promise} But no monomial fits this table, so there is nothing to apply it to."
        if self.bound.examples > len(self.run):
            return f"{self.bound.promise} This table has only {len(self.run):,} rows."
        return self.bound.promise

    @property
    def predictor(self) -> Predictor:
        model = self.run.model
        return Predictor(partial(model.predict, read=self.read), self.run.examples, model.error(self.read))


@derived
def run(inputs: Inputs) -> Run:
    examples = inputs.examples()
    return Run(examples, pac.fit(examples.X, examples.y, with_negations(inputs)))
