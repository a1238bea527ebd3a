"""Where long work may be held up for other users, or stopped. Outside the dashboard these calls do nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Pace:
    def expect_long(self) -> None:
        """The work ahead is large."""

    def give_way(self) -> None:
        """May wait, or raise whatever ends the run."""


UNHINDERED = Pace()
_pace: ContextVar[Pace] = ContextVar("pace", default=UNHINDERED)


@contextmanager
def paced_by(pace: Pace) -> Iterator[None]:
    token = _pace.set(pace)
    try:
        yield
    finally:
        _pace.reset(token)


def expect_long() -> None:
    _pace.get().expect_long()


def give_way() -> None:
    """Call it between pieces of work, where being stopped leaves nothing half changed."""
    _pace.get().give_way()
