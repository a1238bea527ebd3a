"""What the Practice page remembers: this tab's link, sheets and mock exam, and the browser's progress."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from typing import cast

import streamlit as st

from workedml import practice
from workedml.core.common import SEED
from workedml.practice import link
from workedml.practice.mock import Mock
from workedml.practice.progress import Attempt, Progress
from workedml.practice.progress_file import read_progress, write_progress
from workedml.practice.sheet import Sheet
from workedml.ui import course
from workedml.ui.internals.shared_record import SharedRecord
from workedml.ui.internals.storage import Slot, storage
from workedml.ui.state import session

SHEETS, MOCK = Slot("sheets", version=1), Slot("mock-exam", version=1)
PROGRESS = "workedml-progress"  # without the prefix of a Slot, so that no other page reads it
MOST_SHEETS = 20
WAITING = "Looking for your work in this browser …"


@dataclass
class Desk:
    sheets: dict[str, Sheet]  # by problem id, the latest last
    mock: Mock | None
    progress: SharedRecord[Progress]
    params: dict[str, str] = field(default_factory=dict)  # the page's link
    notice: str = ""  # about the last change of the link

    def change(self, name: str, value: object) -> None:
        self._follow({**self.params, name: str(value)})

    def start(self, kind: str, seed: int | None = None) -> None:
        """Open a problem in the course's conventions; by default a fresh one."""
        if seed is None:
            seed = (int(self.params[SEED.name]) + 1 + secrets.randbelow(link.FRESH_SEEDS - 1)) % link.FRESH_SEEDS
        wanted = course.current().wants(practice.KINDS[kind].conventions)
        problem = link.new(kind, seed, self.params | {convention.name: value for convention, value in wanted.items()})
        self._follow(problem | {link.VIEW.name: link.VIEW.default})

    def _follow(self, params: Mapping[str, str]) -> None:
        self.params, _ = link.read(params)
        self.notice = ""
        session().change("practice", {})

    def sheet_for(self, problem_id: str) -> Sheet:
        sheet = self.sheets.pop(problem_id, None) or Sheet()
        used = [(name, other) for name, other in self.sheets.items() if other != Sheet()]
        self.sheets = dict([*used, (problem_id, sheet)][-MOST_SHEETS:])
        return sheet

    def add(self, attempts: Iterable[Attempt]) -> None:
        made = tuple(attempts)
        if self.progress.value.adding(made) != self.progress.value:
            self.progress.change(lambda progress: progress.adding(made))

    def erase(self) -> None:
        self.progress.erase()
        self.sheets = {}
        self.mock = None

    def save(self) -> None:
        """Last in a run."""
        used = {name: sheet.record() for name, sheet in self.sheets.items() if sheet != Sheet()}
        storage().put(SHEETS, used or None)
        storage().put(MOCK, self.mock and self.mock.record())
        storage().send()
        self.progress.send()


def open_desk() -> Desk:
    """Ends the run unless the browser has said what it holds. A rerun would undo widgets that are still loading."""
    progress = st.session_state.setdefault(
        "progress", SharedRecord(PROGRESS, Progress(), read_progress, write_progress)
    )
    progress.listen()
    storage().wait(WAITING)
    if not progress.is_read:
        st.caption(WAITING)
        st.stop()
    if "desk" not in st.session_state:
        found = storage().found(SHEETS)
        records = found if isinstance(found, dict) else {}
        sheets = {name: sheet for name, record in records.items() if (sheet := Sheet.of_record(record))}
        st.session_state["desk"] = Desk(sheets, Mock.of_record(storage().found(MOCK)), progress)
    return cast(Desk, st.session_state["desk"])


def kinds_on_offer() -> list[str]:
    topics = course.current().topics
    return [kind for kind in practice.KINDS if practice.topic_of(kind).name in topics]


def today() -> date:
    """Where the student is."""
    return (datetime.now(UTC) - timedelta(minutes=st.context.timezone_offset or 0)).date()
