"""What every format prints: a title and sections of Markdown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workedml.core import text, tidy
from workedml.core.steps import Solution, Step


@dataclass(frozen=True)
class Section:
    body: str
    questions: tuple[str, ...] = ()  # each is printed with a line for its answer


@dataclass(frozen=True)
class Document:
    title: str  # plain text, like `subtitle`
    subtitle: str
    sections: tuple[Section, ...]
    paper: bool = False  # to write on: a line for the name, and a page for each section


def worked(
    title: str, solution: Solution, in_force: Mapping[str, str] | None = None, more_digits: bool = False
) -> Document:
    steps = steps_markdown(solution.steps, more_digits=more_digits)
    settings = [text.in_force(in_force)] if in_force else []
    return Document(title, "Worked solution", (Section("\n\n".join([*settings, statement_markdown(solution), steps])),))


def to_markdown(document: Document) -> str:
    parts = [part for section in document.sections for part in (section.body, *section.questions)]
    return "\n\n".join([f"# {text.message(document.title)}", text.message(document.subtitle), *parts]) + "\n"


def statement_markdown(solution: Solution) -> str:
    return "\n\n".join([solution.statement, *(grid.markdown() for grid in solution.given)])


def step_markdown(step: Step, number: int | None = None, more_digits: bool = False) -> str:
    sentence = step.sentence if more_digits else tidy.rounded(step.sentence)
    if isinstance(step.value, str):
        sentence += f" Answer: **{text.name(step.value)}**"
    equation = tidy.equation(step, more_digits)
    parts = [
        step.heading and f"## {step.heading}",
        sentence if number is None else f"**{number}.** {sentence}",
        equation and f"$$\n{equation}\n$$",
        tidy.grid(step.grid, more_digits).markdown() if step.grid else "",
    ]
    return "\n\n".join(filter(None, parts))


def steps_markdown(steps: Sequence[Step], first: int = 1, more_digits: bool = False) -> str:
    return "\n\n".join(step_markdown(step, number, more_digits) for number, step in enumerate(steps, first))
