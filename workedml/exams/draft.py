"""An exam while it is being put together."""

from dataclasses import dataclass, field, replace

from workedml.core.settings import Choice
from workedml.exams.recipe import FORMS, POINTS, Question, Recipe, new_seed
from workedml.practice import KINDS, topic_of


@dataclass
class Draft:
    """Unlike a recipe, it may be unfinished."""

    title: str
    forms: int
    questions: list[Question]
    seed: str = field(default_factory=new_seed)
    origin: Recipe | None = None  # the recipe that it was opened from

    @classmethod
    def of(cls, recipe: Recipe) -> "Draft":
        return cls(recipe.title, recipe.forms, list(recipe.questions), recipe.seed, recipe)

    @classmethod
    def sample(cls) -> "Draft":
        """One question from each of the first three topics."""
        draft = cls("Midterm exam", FORMS.default, [])
        for _ in range(3):
            draft.add()
        return draft

    def recipe(self) -> Recipe:
        return Recipe(self.title, self.forms, tuple(self.questions), self.seed)

    def add(self) -> None:
        """A question on the topic that has the fewest so far."""
        topics = [topic_of(question.kind) for question in self.questions]
        kinds = [question.kind for question in self.questions]
        kind = min(KINDS, key=lambda kind: (topics.count(topic_of(kind)), kinds.count(kind)))
        self.questions.append(self._question(kind, POINTS.default))

    def set_kind(self, place: int, kind: str) -> None:
        self.questions[place] = self._question(kind, self.questions[place].points)

    def set_points(self, place: int, points: int) -> None:
        self.questions[place] = replace(self.questions[place], points=points)

    def set_convention(self, convention: Choice, value: str) -> None:
        """A course has one convention, so it holds for every question."""
        for place, question in enumerate(self.questions):
            if convention in KINDS[question.kind].conventions:
                chosen = {**question.conventions, convention.name: value}
                self.questions[place] = replace(question, conventions=chosen)

    def move_up(self, place: int) -> None:
        self.questions.insert(max(place - 1, 0), self.questions.pop(place))

    def remove(self, place: int) -> None:
        del self.questions[place : place + 1]

    def reseed(self) -> None:
        self.seed = new_seed()

    @property
    def conventions(self) -> dict[Choice, str]:
        return {c: q.conventions[c.name] for q in self.questions for c in KINDS[q.kind].conventions}

    def _question(self, kind: str, points: int) -> Question:
        chosen = self.conventions
        return Question(kind, points, {c.name: chosen[c] for c in KINDS[kind].conventions if c in chosen})
