"""Mark a student's answers against the steps of a solution."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Slip, Solution, Step
from workedml.errors import InputError
from workedml.practice.answers import readings

TOLERANCE = 0.005
NEARLY = 0.05
ROUNDING_NOISE = 1e-12
TOLERANCE_RULE = (
    f"A number passes within {text.percent(TOLERANCE)} of the exact value, or, below 10, "
    "when rounded to two significant digits. Counts must be exact."
)

Answer = float | str
# "follows": wrong, but right given an earlier slip.
Verdict = Literal["blank", "unreadable", "right", "follows", "wrong"]


@dataclass(frozen=True)
class Mark:
    step: Step
    verdict: Verdict
    answer: Answer | None = None  # as it was read
    slip: Slip | None = None
    note: str = ""  # Markdown

    def __repr__(self) -> str:
        return f"{self.step.key}: {self.verdict}" + (f" ({self.slip.name})" if self.slip else "")


@dataclass(frozen=True)
class Marking:
    """`inputs` and `solution` are those of the branch that the student took at each tie."""

    inputs: Inputs
    solution: Solution
    marks: tuple[Mark, ...]

    def __iter__(self) -> Iterator[Mark]:
        return iter(self.marks)

    def __len__(self) -> int:
        return len(self.marks)

    def __getitem__(self, question: int | str) -> Mark:
        """By its place from 0, or by its key."""
        if isinstance(question, str):
            return {mark.step.key: mark for mark in self.marks}[question]
        return self.marks[question]

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.marks))

    @property
    def first_wrong(self) -> int | None:
        """The place of the first wrong answer among the questions, from 0."""
        return next((place for place, mark in enumerate(self.marks) if mark.verdict == "wrong"), None)

    @property
    def solved(self) -> bool:
        return all(mark.verdict == "right" for mark in self.marks)


def check(solve: Callable[[Inputs], Solution], inputs: Inputs, typed: Mapping[str, str]) -> Marking:
    """`typed` holds the student's answers by step key; any may be missing."""
    solution = solve(inputs)
    marks: list[Mark] = []
    theirs: dict[str, Any] = {}  # the values that the student is working with
    while len(marks) < len(solution.questions):
        step = solution.questions[len(marks)]
        answer = typed.get(step.key, "")
        if answer != step.value and answer in step.ties:
            inputs = inputs.changed(step.ties[answer])
            solution = solve(inputs)
            step = solution.questions[len(marks)]
        followed = _followed(step, theirs)
        slipped = any(mark.verdict == "wrong" for mark in marks)
        marks.append(_mark(step, answer, followed, slipped))
        theirs[step.key] = next(value for value in (marks[-1].answer, followed, step.value) if value is not None)
    return Marking(inputs, solution, tuple(marks))


def passes(answer: Answer | None, exact: Answer | None, whole: bool = False, two_digits: bool = True) -> bool:
    """TOLERANCE_RULE. `two_digits` is whether the answer shows that many: 1.0 is a rounding of 1.04, but 1 is not."""
    if answer is None or exact is None or isinstance(answer, str) or isinstance(exact, str):
        return answer == exact
    if answer == 0 or exact == 0:
        return bool(abs(answer - exact) < ROUNDING_NOISE)
    if whole or not math.isfinite(exact):
        return math.isclose(answer, exact, rel_tol=ROUNDING_NOISE)
    # Nudged both ways, so that 0.125 may round to 0.12 or 0.13.
    rounded = [float(f"{exact * (1 + nudge):.2g}") for nudge in (-1e-9, 1e-9)] if two_digits and abs(exact) < 10 else []
    return bool(abs(answer - exact) <= TOLERANCE * abs(exact)) or any(math.isclose(answer, r) for r in rounded)


def telling_slips(step: Step) -> tuple[Slip, ...]:
    """The slips that give a wrong answer on these numbers."""
    return tuple(
        slip
        for slip in step.asked.slips
        if (isinstance(slip.value, str) or math.isfinite(slip.value))
        and slip.value not in step.ties
        and not passes(slip.value, step.value, step.asked.whole)
    )


def choices(step: Step) -> list[str]:
    """A step's options in natural order, since the solver's own order may put the best first."""

    def natural(option: str) -> list[float | str]:
        return [float(part) if odd % 2 else part for odd, part in enumerate(re.split(r"(\d+\.?\d*)", option))]

    return sorted(dict.fromkeys(step.asked.options), key=natural)


def _followed(step: Step, theirs: Mapping[str, Any]) -> Answer | None:
    if step.asked.follow is None:
        return None
    try:
        with np.errstate(all="ignore"):
            value = step.asked.follow(theirs)
    except (ArithmeticError, ValueError):  # an earlier answer is out of range, such as a probability of 2
        return None
    return None if isinstance(value, complex) or (isinstance(value, float) and math.isnan(value)) else value


def _mark(step: Step, typed: str, followed: Answer | None, slipped: bool) -> Mark:
    if not typed.strip() or (step.asked.options and typed not in step.asked.options):
        return Mark(step, "blank")
    try:
        meanings: tuple[Answer, ...] = (typed,) if isinstance(step.value, str) else readings(typed)
    except InputError as error:
        return Mark(step, "unreadable", note=text.message(error))
    two_digits = re.search(r"[1-9][.,]?\d", typed) is not None
    marks = [_judge(step, answer, two_digits, followed, slipped) for answer in meanings]
    return min(marks, key=lambda mark: (mark.verdict != "right", mark.verdict != "follows", not mark.note))


def _judge(step: Step, answer: Answer, two_digits: bool, followed: Answer | None, slipped: bool) -> Mark:
    if passes(answer, step.value, step.asked.whole, two_digits):
        return Mark(step, "right", answer, note=_remark(step, answer))
    follows, near = passes(answer, followed, step.asked.whole, two_digits), _near(answer, step)
    if follows and slipped:
        return Mark(step, "follows", answer)
    slips = [slip for slip in telling_slips(step) if passes(answer, slip.value, step.asked.whole)]
    if follows and near and not slips:
        return Mark(step, "right", answer, note="It carries your earlier rounding.")
    if slips:
        return Mark(step, "wrong", answer, slips[0], slips[0].advice)
    if follows:
        slip = Slip("rounded too early", answer, "The method is right. Keep more digits in the earlier steps.")
        return Mark(step, "wrong", answer, slip, slip.advice)
    return Mark(step, "wrong", answer, note="It is close: check the arithmetic, and keep more digits." * near)


def _remark(step: Step, answer: Answer) -> str:
    """On a right answer."""
    if len(step.ties) > 1:
        return "This is a tie; the rest goes on from your choice."
    for slip in step.asked.slips:
        exactly_the_slip = passes(answer, slip.value, whole=True) and not passes(answer, step.value, whole=True)
        if exactly_the_slip and isinstance(step.value, float):
            exact = text.short(step.value, 6)
            return f"It passes as a rounding of {exact}, but it is also what a slip gives: {slip.name}."
    return ""


def _near(answer: Answer, step: Step) -> bool:
    if isinstance(answer, str) or step.value is None or isinstance(step.value, str) or step.asked.whole:
        return False
    return math.isclose(answer, step.value, rel_tol=NEARLY)
