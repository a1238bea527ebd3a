"""A course: a name, the topics that it covers and the conventions that it follows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from workedml import catalogue
from workedml.core.settings import Choice
from workedml.core.switching import carried


@dataclass(frozen=True)
class Course:
    """One without a name is no course: it holds the conventions that a user chose along the way."""

    name: str = ""
    topics: tuple[str, ...] = tuple(catalogue.TOPICS)
    conventions: Mapping[str, str] = field(default_factory=dict)  # by setting name

    def wants(self, conventions: Iterable[Choice]) -> dict[Choice, str]:
        """Its value for each of these that it has a say in. What a course does not name, it wants at the default."""
        usual = {convention: convention.default if self.name else "" for convention in conventions}
        wanted = {convention: self.conventions.get(convention.name, value) for convention, value in usual.items()}
        return {convention: value for convention, value in wanted.items() if value in convention.options}


def conventions_of(topics: Iterable[str]) -> dict[Choice, list[str]]:
    """Each convention that a course on these topics can set, and the topics that have it."""
    found: dict[Choice, list[str]] = {}
    for name in topics:
        for convention in carried(catalogue.topic(name)):
            found.setdefault(convention, []).append(name)
    return found
