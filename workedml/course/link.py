"""A course as the parameters of a link to the home page. docs/links.md describes the format."""

from collections.abc import Mapping

from workedml import catalogue
from workedml.core import links
from workedml.course import Course, conventions_of
from workedml.errors import InputError, suggestion

NAME, TOPICS = "course", "topics"
MAX_NAME = 60


def write(course: Course) -> dict[str, str]:
    """A course on every topic lists none, so that it takes in those that are added later."""
    topics = {} if set(course.topics) == set(catalogue.TOPICS) else {TOPICS: ",".join(course.topics)}
    return {NAME: course.name, **topics, **course.conventions}


def read(link: Mapping[str, str]) -> tuple[Course, list[str]]:
    """As much of `link` as makes sense, and a message for each part that does not."""
    listed = [name for name in link.get(TOPICS, "").split(",") if name]
    problems = [
        f"The link's topic “{name[:40]}” was skipped. There is no such topic.{suggestion(name, catalogue.TOPICS)}"
        for name in listed[: len(catalogue.TOPICS)]
        if name not in catalogue.TOPICS
    ]
    topics = tuple(name for name in catalogue.TOPICS if name in listed) or tuple(catalogue.TOPICS)
    named = {name: text for name, text in link.items() if name not in (NAME, TOPICS)}
    conventions, skipped = links.accepted(named, _checked)
    return Course(as_name(link.get(NAME, "")), topics, conventions), problems + skipped


def as_name(text: str) -> str:
    """One short line of characters that can be shown."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())[:MAX_NAME].strip()


def _checked(name: str, text: str) -> str:
    known = {convention.name: convention for convention in conventions_of(catalogue.TOPICS)}
    if name not in known:
        raise InputError(f"It must be a convention that a course can set.{suggestion(name, known)}")
    return known[name].parse(text)
