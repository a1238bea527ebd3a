"""A recipe's forms: their papers, their keys, and the zip that holds them."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase

from workedml import practice
from workedml.core import text, tidy
from workedml.core.steps import Step
from workedml.errors import InputError
from workedml.exams.recipe import Question, Recipe, write_recipe
from workedml.export.document import Document, Section, step_markdown
from workedml.export.html import to_html
from workedml.export.latex import to_latex
from workedml.practice.checker import TOLERANCE_RULE, choices, telling_slips
from workedml.practice.problems import Problem

MOST_REDRAWS = 60
MOST_CHOICES_PRINTED = 6
INSTRUCTIONS = "Show your working. Give each number as a fraction, or to at least three significant digits."


@dataclass(frozen=True)
class Exam:
    recipe: Recipe
    forms: dict[str, tuple[Problem, ...]]  # by letter
    drawn: dict[str, Problem]  # by the arguments of the draw

    @property
    def fingerprint(self) -> str:
        """Changes with any number that is given or asked, but not with the wording."""
        content = json.dumps([numbers_of(problem) for form in self.forms.values() for problem in form])
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def paper(self, form: str) -> Document:
        sections = [
            Section(f"{self._heading(number)}\n\n{problem.statement}", tuple(_questions(problem)))
            for number, problem in enumerate(self.forms[form], 1)
        ]
        sections[0] = replace(sections[0], body=f"{self._totals()} {INSTRUCTIONS}\n\n{sections[0].body}")
        return Document(self.recipe.title, f"Form {form}", tuple(sections), paper=True)

    def key(self, form: str) -> Document:
        sections = [Section(f"{self._totals()} {TOLERANCE_RULE}")]
        for number, problem in enumerate(self.forms[form], 1):
            answers = "; ".join(
                f"**({letter})**\N{NO-BREAK SPACE}{_value(step.value)}" for letter, step in _parts(problem) if letter
            )
            steps = [_marked(letter, step) for letter, step in _parts(problem)]
            parts = [self._heading(number), problem.statement, f"**Answers:** {answers}", *steps]
            sections.append(Section("\n\n".join(parts)))
        return Document(self.recipe.title, f"Key to form {form}", tuple(sections))

    def _heading(self, number: int) -> str:
        """Without the kind's title, which may name the method that is being examined."""
        return f"## Question {number} ({text.plural(self.recipe.questions[number - 1].points, 'point')})"

    def _totals(self) -> str:
        points = sum(question.points for question in self.recipe.questions)
        return f"{text.plural(len(self.recipe.questions), 'question')}, {text.plural(points, 'point')}."


def build_exam(recipe: Recipe, earlier: Exam | None = None) -> Exam:
    """No problem has a tie, and none comes twice. Adding a form leaves the others as they were.

    `earlier` changes nothing in the result: its draws are reused, so that editing a large exam is quick.
    """
    drawn: dict[str, Problem] = {}
    used: set[str] = set()

    def unused(question: Question, place: str) -> Problem:
        for attempt in range(MOST_REDRAWS):
            call = (question.kind, f"{recipe.seed}/{place}/{attempt}", question.conventions)
            known = earlier.drawn.get(repr(call)) if earlier else None
            problem = drawn[repr(call)] = known or practice.draw(*call, ties=False)
            if problem.statement not in used:
                used.add(problem.statement)
                return problem
        raise InputError(f"“{problem.kind.title}” has too few different problems. Ask it less, or make fewer forms.")

    forms = {
        form: tuple(unused(question, f"{form}/{number}") for number, question in enumerate(recipe.questions, 1))
        for form in ascii_uppercase[: recipe.forms]
    }
    return Exam(recipe, forms, drawn)


def to_zip(exam: Exam) -> bytes:
    files = {"recipe.json": write_recipe(replace(exam.recipe, fingerprint=exam.fingerprint))}
    for form in exam.forms:
        for stem, document in ((f"papers/form-{form}", exam.paper(form)), (f"keys/key-{form}", exam.key(form))):
            files |= {f"{stem}.tex": to_latex(document), f"{stem}.html": to_html(document)}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, source in files.items():
            archive.writestr(name, source)
    return content.getvalue()


def numbers_of(problem: Problem) -> dict[str, object]:
    """What is given and what is asked. Rounded, since the last digits depend on the processor."""
    own = problem.inputs.own
    given = dict(sorted(problem.inputs.params.items())) | ({"table": own.to_csv()} if own else {})
    answers = [
        step.value if isinstance(step.value, str | None) else float(f"{round(float(step.value), 11) + 0.0:.6g}")
        for step in problem.solution.questions
    ]
    return {"given": given, "answers": answers}


def _parts(problem: Problem) -> Iterator[tuple[str, Step]]:
    """Every step, with its letter if it is asked."""
    letters = iter(ascii_lowercase)
    return ((next(letters) if step.question else "", step) for step in problem.steps)


def _questions(problem: Problem) -> Iterator[str]:
    """Only the first choice lists its options: a later list, such as the columns left, can give it away."""
    first_choice = next((step for step in problem.solution.questions if step.asked.options), None)
    for letter, step in zip(ascii_lowercase, problem.solution.questions, strict=False):
        listed = step is first_choice and len(step.asked.options) <= MOST_CHOICES_PRINTED
        options = f" ({text.listing(map(text.name, choices(step)), 'or')})" if listed else ""
        yield f"**({letter})** {step.asked.prompt}{options}"


def _value(value: float | str | None) -> str:
    return text.name(value) if isinstance(value, str | None) else f"${tidy.rounded(text.result(value))}$"


def _marked(letter: str, step: Step) -> str:
    asked = f"**({letter})** *{step.asked.prompt.strip()}*\\\n" if letter else ""
    worked = step_markdown(replace(step, heading="", sentence=asked + step.sentence))
    slips = [f"{_value(slip.value)} ({slip.name})" for slip in telling_slips(step)] if letter else []
    return worked + (f"\n\nCommon wrong answers: {'; '.join(slips)}." if slips else "")
