"""How a student stands on each kind of problem, and which to practise next: Leitner's boxes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from workedml.practice.progress import Attempt, Outcome, Progress

WAITS = (0, 1, 3, 7, 14, 30)  # days until a kind is due again, by its level
TOP_LEVEL = len(WAITS) - 1


@dataclass(frozen=True)
class Standing:
    kind: str
    outcomes: Counter[Outcome]
    slips: Counter[str]  # in how many problems each was made
    level: int
    days_left: int  # until it is due; negative when overdue

    @property
    def tried(self) -> int:
        return self.outcomes.total()

    @property
    def is_due(self) -> bool:
        return self.tried > 0 and self.days_left <= 0


def standings(progress: Progress, kinds: Iterable[str], today: date) -> list[Standing]:
    """In the order to practise them: those that are due, weakest first; then the untried; then the rest by date."""
    by_kind: dict[str, list[Attempt]] = {kind: [] for kind in kinds}
    for attempt in sorted(progress.attempts.values(), key=lambda attempt: attempt.day):
        if attempt.kind in by_kind:
            by_kind[attempt.kind].append(attempt)
    return sorted((_standing(kind, attempts, today) for kind, attempts in by_kind.items()), key=_urgency)


def recurring_slips(kinds: Iterable[Standing]) -> list[tuple[str, int, list[str]]]:
    """Each slip that was made in several problems, commonest first: its name, their number and their kinds."""
    made = [standing for standing in kinds if standing.slips]
    counts = sum((standing.slips for standing in made), Counter[str]())
    return [(slip, n, [s.kind for s in made if slip in s.slips]) for slip, n in counts.most_common() if n > 1]


def _standing(kind: str, attempts: Sequence[Attempt], today: date) -> Standing:
    """Solving a kind unaided raises its level only when it is due, so ten in one evening count as one."""
    level = 0
    due = 0  # a day's ordinal
    for attempt in attempts:
        day = attempt.day.toordinal()
        if attempt.outcome != "unaided":
            level = 0
            due = day
        elif day >= due:
            level = min(level + 1, TOP_LEVEL)
            due = day + WAITS[level]
    outcomes = Counter(attempt.outcome for attempt in attempts)
    slips = Counter(slip for attempt in attempts for slip in attempt.slips)
    return Standing(kind, outcomes, slips, level, due - today.toordinal() if attempts else 0)


def _urgency(standing: Standing) -> tuple[float, ...]:
    if standing.is_due:
        return 0, standing.level, standing.outcomes["unaided"] / standing.tried, standing.days_left
    if not standing.tried:
        return (1,)
    return 2, standing.days_left, standing.level
