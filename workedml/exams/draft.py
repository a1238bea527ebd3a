"""An exam while it is being put together."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from workedml.core.settings import Choice
from workedml.core.switching import carried
from workedml.course import Course
from workedml.errors import InputError
from workedml.exams.recipe import (
    FORMS,
    MAX_TITLE,
    MOST_QUESTIONS,
    POINTS,
    Question,
    Recipe,
    new_seed,
    read_recipe,
    write_recipe,
)
from workedml.practice import KINDS, topic_of


@dataclass
class Draft:
    """Unlike a recipe, it may be unfinished. A question goes by an id, since a late click may name one that is gone."""

    title: str
    forms: int
    questions: dict[int, Question]  # by id, in the exam's order
    seed: str = field(default_factory=new_seed)
    origin: Recipe | None = None  # the recipe that it was opened from
    course: Course = field(default_factory=Course, compare=False)  # new questions follow it
    _ids: Iterator[int] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self._ids = count(len(self.questions))

    @classmethod
    def of(cls, recipe: Recipe) -> "Draft":
        return cls(recipe.title, recipe.forms, dict(enumerate(recipe.questions)), recipe.seed, recipe)

    @classmethod
    def sample(cls, course: Course | None = None) -> "Draft":
        """One question from each of the first three topics."""
        draft = cls("Midterm exam", FORMS.default, {}, course=course or Course())
        for _ in range(3):
            draft.add()
        return draft

    @classmethod
    def of_record(cls, record: Any) -> "Draft | None":
        """The draft that gave `record`, or None if it is missing or damaged."""
        try:
            draft = cls.of(read_recipe(record["recipe"]))
            draft.title = record["title"].encode(errors="replace").decode()[:MAX_TITLE]
            draft.origin = read_recipe(record["origin"]) if record["origin"] else None
            if record["empty"]:
                draft.questions.clear()
        except (InputError, TypeError, LookupError, AttributeError):
            return None
        return draft

    def record(self) -> dict[str, Any]:
        """For JSON. It holds a recipe, which is checked when read, with stand-ins for what is unfinished."""
        questions = tuple(self.questions.values()) or (Question(next(iter(KINDS))),)
        return {
            "recipe": write_recipe(Recipe("Draft", self.forms, questions, self.seed)),
            "title": self.title,
            "empty": not self.questions,
            "origin": write_recipe(self.origin) if self.origin else None,
        }

    def recipe(self) -> Recipe:
        return Recipe(self.title, self.forms, tuple(self.questions.values()), self.seed)

    def add(self) -> None:
        """A question on the topic that has the fewest so far, if there is room."""
        kinds = [question.kind for question in self.questions.values()]
        topics = [topic_of(kind) for kind in kinds]
        kind = min(self.kinds, key=lambda kind: (topics.count(topic_of(kind)), kinds.count(kind)))
        if len(kinds) < MOST_QUESTIONS:
            self.questions[next(self._ids)] = self._question(kind, POINTS.default)

    def set_kind(self, id_: int, kind: str) -> None:
        if id_ in self.questions:
            self.questions[id_] = self._question(kind, self.questions[id_].points)

    def set_points(self, id_: int, points: int) -> None:
        if id_ in self.questions:
            self.questions[id_] = replace(self.questions[id_], points=points)

    def set_convention(self, convention: Choice, value: str) -> None:
        """A course has one convention, so it holds for every question."""
        for id_, question in self.questions.items():
            if convention in KINDS[question.kind].conventions:
                chosen = {**question.conventions, convention.name: value}
                self.questions[id_] = replace(question, conventions=chosen)

    def move_up(self, id_: int) -> None:
        order = list(self.questions)
        if id_ in order[1:]:
            place = order.index(id_)
            order.insert(place - 1, order.pop(place))
            self.questions = {other: self.questions[other] for other in order}

    def remove(self, id_: int) -> None:
        self.questions.pop(id_, None)

    def reseed(self) -> None:
        """With new numbers it is no longer a copy of any earlier exam."""
        self.seed = new_seed()
        self.origin = None

    @property
    def kinds(self) -> list[str]:
        """Those of the course's topics; all, if these have none."""
        return [kind for kind in KINDS if topic_of(kind).name in self.course.topics] or list(KINDS)

    @property
    def carried(self) -> dict[Choice, str]:
        """Those of its conventions that a course has a say in."""
        possible = {c for question in self.questions.values() for c in carried(topic_of(question.kind))}
        return {convention: value for convention, value in self.conventions.items() if convention in possible}

    @property
    def conventions(self) -> dict[Choice, str]:
        return {c: q.conventions[c.name] for q in self.questions.values() for c in KINDS[q.kind].conventions}

    def _question(self, kind: str, points: int) -> Question:
        chosen = self.course.wants(carried(topic_of(kind))) | self.conventions
        return Question(kind, points, {c.name: chosen[c] for c in KINDS[kind].conventions if c in chosen})
