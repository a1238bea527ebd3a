"""A user's present and previous table, and which of them an address in the browser's history stands for."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from workedml.core.links import TABLE_PARAMETERS
from workedml.data.table import Table
from workedml.ui.weighing import Scales

MOST_UNDOS = 30
MOST_UNDO_BYTES = 30 * 2**20  # but the last step is always kept
MOST_MARKS = 500
UNLINKED = ""  # the mark of a link that could not hold its table


def mark(link: Mapping[str, str]) -> str:
    """A short stand-in for the table in `link`."""
    if "table" not in link:
        return UNLINKED
    return hashlib.sha256(json.dumps([link.get(name) for name in TABLE_PARAMETERS]).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Undo:
    """The table before a change, and the settings of `page` that the change rewrote."""

    table: Table
    page: str
    params: dict[str, str]


@dataclass(eq=False)
class Held:
    """One table through all its edits."""

    table: Table
    marks: tuple[str, ...] = ()  # of each address that has shown it, the latest last
    undos: list[Undo] = field(default_factory=list)

    def shown_at(self, link: Mapping[str, str]) -> None:
        latest = mark(link)
        self.marks = (*(other for other in self.marks[-MOST_MARKS:] if other != latest), latest)

    def remember(self, undo: Undo) -> None:
        self.undos.append(undo)
        room = MOST_UNDO_BYTES // Scales().weigh(undo.table)
        del self.undos[: -max(1, min(MOST_UNDOS, room))]

    @property
    def is_in_a_link(self) -> bool:
        return bool(self.marks) and self.marks[-1] != UNLINKED


@dataclass
class Shelf:
    present: Held | None = None
    previous: Held | None = None

    @property
    def tables(self) -> list[Held]:
        return [held for held in (self.present, self.previous) if held is not None]

    def take(self, held: Held) -> None:
        """Make `held` the present table."""
        if held is not self.present:
            others = [other for other in self.tables if other is not held]
            self.present, self.previous = held, next(iter(others), None)

    def take_from_link(self, held: Held) -> None:
        """As `take`, but a link never pushes out an upload in favour of a table that its own link can bring back."""
        if held is not self.present:
            others = [other for other in self.tables if other is not held]
            self.present, self.previous = held, min(others, key=lambda other: other.is_in_a_link, default=None)

    def once_at(self, link: Mapping[str, str]) -> Held | None:
        """The table that `link` showed, with any edits since."""
        return next((held for held in self.tables if mark(link) in held.marks), None)

    def put_over(self, stored: "Shelf") -> None:
        """Take in the tables of an earlier session. One that a link has brought meanwhile stays on show."""
        for held in reversed(self.tables):
            twins = [other for other in stored.tables if other.is_in_a_link and other.marks[-1] in held.marks]
            stored.take_from_link(twins[0] if twins and not held.undos else held)
        self.present, self.previous = stored.present, stored.previous
