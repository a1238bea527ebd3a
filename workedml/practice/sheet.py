"""One student's work on one problem."""

import re
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Sheet:
    typed: dict[str, str] = field(default_factory=dict)  # by step key
    revealed: dict[str, int] = field(default_factory=dict)  # how many stages of help, by step key
    steps_open: bool = False  # after a wrong answer, even if only the final answer is asked for
    solution_open: bool = False
    saw_answer: bool = False  # in the whole solution or in the topic's picture
    # Since the progress last heard of this sheet: whether anything happened, and which answers were entered.
    changed: bool = field(default=False, compare=False)
    entered: set[str] = field(default_factory=set, compare=False)

    @property
    def aided(self) -> bool:
        return bool(self.revealed) or self.saw_answer

    def enter(self, key: str, typed: str | None) -> None:
        self.typed[key] = typed or ""
        self.entered.add(key)
        self.changed = True

    def reveal(self, key: str, stages: int) -> None:
        self.revealed[key] = stages
        self.changed = True

    def see_answer(self) -> None:
        self.saw_answer = True
        self.changed = True

    def toggle_solution(self) -> None:
        self.solution_open = not self.solution_open
        self.see_answer()

    def clear(self) -> None:
        vars(self).update(vars(Sheet()))

    def record(self) -> dict[str, Any]:
        flags = {name: getattr(self, name) for name in ("steps_open", "solution_open", "saw_answer")}
        return {"typed": dict(self.typed), "revealed": dict(self.revealed), **flags}

    @classmethod
    def of_record(cls, record: object) -> "Sheet | None":
        """None if the record is damaged."""
        match record:
            case {
                "typed": dict(typed),
                "revealed": dict(revealed),
                "steps_open": bool(steps_open),
                "solution_open": bool(solution_open),
                "saw_answer": bool(saw_answer),
            } if all(map(is_text, typed.values())) and all(isinstance(n, int) and n > 0 for n in revealed.values()):
                return cls(dict(typed), dict(revealed), steps_open, solution_open, saw_answer)
        return None


def is_text(value: object) -> bool:
    """JSON can spell half of a surrogate pair, which no page can show."""
    return isinstance(value, str) and re.search(r"[\ud800-\udfff]", value) is None
