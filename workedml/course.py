"""A course: a name, the topics that it covers and the conventions that it follows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from workedml import catalogue


@dataclass(frozen=True)
class Course:
    name: str = ""
    topics: tuple[str, ...] = tuple(catalogue.TOPICS)
    conventions: Mapping[str, str] = field(default_factory=dict)  # by setting name; any other is at its default
