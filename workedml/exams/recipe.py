"""The small file that makes the same exam again. docs/practice-and-exams.md describes the format."""

import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from workedml.core.settings import Whole
from workedml.errors import InputError
from workedml.practice import KINDS

T = TypeVar("T")
FORMAT, VERSION = "workedml-exam", 1
FORMS = Whole("forms", "Forms", 2, 1, 12)
POINTS = Whole("points", "Points", 10, 1, 100)
MOST_QUESTIONS = 12
MAX_TITLE = 80
MAX_FILE = 20_000  # bytes


def new_seed() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True)
class Question:
    kind: str
    points: int = POINTS.default
    conventions: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"There is no kind of problem “{self.kind[:40]}”. Pick one from the Practice page.")
        known = {convention.name: convention for convention in KINDS[self.kind].conventions}
        if not POINTS.low <= self.points <= POINTS.high:
            raise InputError(f"A question is worth {POINTS.low} to {POINTS.high} points. Change its points.")
        for name, choice in self.conventions.items():
            if name not in known or choice not in tuple(known[name].options):
                raise InputError(f"“{self.kind}” has no convention “{f'{name}={choice}'[:60]}”. Remove it.")
        # Defaults are written out, so that a recipe does not depend on them.
        object.__setattr__(self, "conventions", {name: c.default for name, c in known.items()} | dict(self.conventions))


@dataclass(frozen=True)
class Recipe:
    title: str
    forms: int
    questions: tuple[Question, ...]
    seed: str = field(default_factory=new_seed)
    fingerprint: str = field(default="", compare=False)  # of the exam that it made, once it has made one

    def __post_init__(self) -> None:
        if not self.title.strip() or len(self.title) > MAX_TITLE:
            raise InputError(f"Give the exam a title of at most {MAX_TITLE} characters.")
        if not FORMS.low <= self.forms <= FORMS.high:
            raise InputError(f"An exam has {FORMS.low} to {FORMS.high} forms. Change their number.")
        if not 1 <= len(self.questions) <= MOST_QUESTIONS:
            raise InputError(f"An exam has 1 to {MOST_QUESTIONS} questions. Add or remove some.")
        if not re.fullmatch("[0-9a-f]{32,64}", self.seed):
            raise InputError("The seed must be 32 to 64 hexadecimal digits. Use the recipe as it was downloaded.")


def write_recipe(recipe: Recipe) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, **asdict(recipe)}, indent=2, ensure_ascii=False) + "\n"


def read_recipe(content: bytes | str) -> Recipe:
    try:
        found = json.loads(content) if len(content) <= MAX_FILE else None
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise InputError("This is not an exam recipe. Pick the file “recipe.json” from the exam's zip.")
    if (version := _field(found, "version", int)) != VERSION:
        raise InputError(
            f"This recipe has version {version}, not {VERSION}. Use the release of Worked ML that made it."
        )
    questions = tuple(
        Question(_field(entry, "kind", str), _field(entry, "points", int), _field(entry, "conventions", dict))
        for entry in _field(found, "questions", list)
    )
    title, seed = _field(found, "title", str).encode(errors="replace").decode(), _field(found, "seed", str)
    return Recipe(title, _field(found, "forms", int), questions, seed, str(found.get("fingerprint", "")))


def _field(entry: Any, name: str, kind: type[T]) -> T:
    value = entry.get(name) if isinstance(entry, dict) else None
    if not isinstance(value, kind) or isinstance(value, bool):
        raise InputError(f"The recipe's “{name}” is missing or damaged. Use the recipe as it was downloaded.")
    return value
