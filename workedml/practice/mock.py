"""A mock exam: problems from different topics, marked only when it is handed in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import zip_longest
from typing import Any

from workedml.caching import cached_property
from workedml.core.dice import Dice
from workedml.practice import link, topic_of
from workedml.practice.checker import Marking, check
from workedml.practice.identity import problem_id
from workedml.practice.problems import Problem
from workedml.practice.progress import Attempt, take_attempt
from workedml.practice.sheet import Sheet

MOST_PROBLEMS = 10


@dataclass
class MockProblem:
    params: dict[str, str]  # its practice link
    sheet: Sheet

    @cached_property
    def problem(self) -> Problem:
        return link.problem(self.params)

    def marking(self) -> Marking:
        return check(self.problem.kind.solve, self.problem.inputs, self.sheet.typed)


@dataclass
class Mock:
    problems: list[MockProblem]
    place: int = 0  # of the problem on show
    handed_in: bool = False

    @classmethod
    def mixed(cls, kinds: Sequence[str], count: int, conventions: Mapping[str, str], seed: object) -> "Mock":
        """No kind comes twice, and no topic comes again until every other has come."""
        dice = Dice(seed)
        by_topic: dict[str, list[str]] = {}
        for kind in dice.sample(kinds, len(kinds)):
            by_topic.setdefault(topic_of(kind).name, []).append(kind)
        in_turn = [kind for turn in zip_longest(*by_topic.values()) for kind in turn if kind]
        links = (link.new(kind, dice.whole(0, link.FRESH_SEEDS - 1), conventions) for kind in in_turn[:count])
        return cls([MockProblem(params, Sheet()) for params in links])

    def hand_in(self, day: date) -> list[Attempt]:
        """An attempt for each problem that was begun."""
        self.handed_in = True
        attempts = []
        for part in self.problems:
            if any(typed.strip() for typed in part.sheet.typed.values()):
                name, kind = problem_id(part.problem), part.problem.kind.name
                whole = replace(part.sheet, changed=True, entered=set(part.sheet.typed))
                attempts.append(
                    take_attempt(whole, part.marking(), name, kind, day) or Attempt(name, kind, day, "unsolved")
                )
        return attempts

    def record(self) -> dict[str, Any]:
        problems = [{"link": dict(part.params), "sheet": part.sheet.record()} for part in self.problems]
        return {"problems": problems, "place": self.place, "handed_in": self.handed_in}

    @classmethod
    def of_record(cls, record: object) -> "Mock | None":
        """None if the record is missing or damaged."""
        match record:
            case {"problems": list(entries), "place": int(place), "handed_in": bool(handed_in)}:
                problems = [part for part in map(_problem_of, entries[:MOST_PROBLEMS]) if part]
                if 0 <= place < len(problems) == len(entries):
                    return cls(problems, place, handed_in)
        return None


def points(marking: Marking) -> int:
    """One for each step. A step that follows from an earlier slip earns its point, so one slip costs one."""
    return sum(mark.verdict in ("right", "follows") for mark in marking)


def _problem_of(entry: object) -> MockProblem | None:
    match entry:
        case {"link": dict(params), "sheet": record} if all(isinstance(text, str) for text in params.values()):
            params, faults = link.read(params)
            sheet = Sheet.of_record(record)
            if sheet is not None and not faults:
                return MockProblem(params, sheet)
    return None
