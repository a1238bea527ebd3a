"""What a student has tried: one attempt for each problem, however often it is opened."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from workedml.practice.checker import Marking
from workedml.practice.final_answer import is_finished
from workedml.practice.sheet import Sheet

# "helped": solved after a hint, a look at the answer or a wrong answer. "unsolved": one of those, and not solved yet.
Outcome = Literal["unaided", "helped", "unsolved"]


@dataclass(frozen=True)
class Attempt:
    problem: str  # its `problem_id`
    kind: str
    day: date  # the student's own date
    outcome: Outcome
    slips: tuple[str, ...] = ()  # by name, sorted

    def then(self, later: "Attempt") -> "Attempt":
        """Both on one problem. The first solving stands."""
        if self.outcome != "unsolved":
            return self
        outcome: Outcome = "unsolved" if later.outcome == "unsolved" else "helped"
        return replace(later, outcome=outcome, slips=tuple(sorted({*self.slips, *later.slips})))


@dataclass(frozen=True)
class Progress:
    attempts: Mapping[str, Attempt] = field(default_factory=dict)  # by problem; within a day, in the order made

    def adding(self, attempts: Iterable[Attempt]) -> "Progress":
        merged = dict(self.attempts)
        for attempt in attempts:
            known = merged.get(attempt.problem, attempt)
            both = attempt.then(known) if attempt.day < known.day else known.then(attempt)
            if both != known:
                del merged[attempt.problem]  # it is now the latest of its day
            merged[attempt.problem] = both
        return Progress(merged)


def take_attempt(sheet: Sheet, marking: Marking, problem: str, kind: str, day: date) -> Attempt | None:
    """What has happened on `sheet` since this was last asked, if it is worth keeping.

    An answer that only a change of convention made wrong is no slip.
    """
    if not sheet.changed:
        return None
    wrong = [mark for mark in marking if mark.verdict == "wrong" and mark.step.key in sheet.entered]
    sheet.changed = False
    sheet.entered = set()
    if is_finished(marking):
        return Attempt(problem, kind, day, "helped" if sheet.aided else "unaided")
    if wrong or sheet.aided:
        return Attempt(problem, kind, day, "unsolved", tuple(sorted({mark.slip.name for mark in wrong if mark.slip})))
    return None
