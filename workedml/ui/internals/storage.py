"""Named values that the user's browser keeps. storage.js is the other half.

The browser reports what it holds once a session, and only if it holds something or a page is waiting to know.
A value goes to the browser once a change. Neither costs an ordinary rerun anything.
"""

import json
import secrets
from dataclasses import dataclass, field
from typing import Any, cast

import streamlit as st

from workedml.ui.internals.unseen import mount

REFUSED = "This browser would not keep your work, so a reload may lose it. Download what you need."


@dataclass(frozen=True)
class Slot:
    """Raise `version` when the value's format changes: a value of any other version reads as missing."""

    name: str
    version: int
    lasting: bool = False  # in localStorage, which outlives the tab and which all tabs share

    @property
    def key(self) -> str:
        return f"{'local' if self.lasting else 'session'}Storage/{self.name}"


@dataclass
class Storage:
    """Values are anything that JSON can hold. Those that are found are the user's input: check them."""

    is_read: bool
    _id: str = field(default_factory=lambda: secrets.token_hex(8))  # tells the browser that the session is new
    _found: dict[str, Any] = field(default_factory=dict)
    _written: dict[str, Any] = field(default_factory=dict)
    _revisions: dict[str, int] = field(default_factory=dict)
    _unsent: set[str] = field(default_factory=set)
    _refused: bool = False
    _warned: bool = False

    def listen(self) -> None:
        """Once on every page. If the browser holds anything, the page reruns with it."""
        self._ask("storage_reader", waiting=False)

    def wait(self, message: str) -> None:
        """End the run here unless the browser has reported. Its report starts the next."""
        if not self.is_read:
            st.caption(message)
            self._ask("storage_waiter", waiting=True)
            st.stop()

    def found(self, slot: Slot) -> Any:
        """What the browser held when this session began, or None."""
        record = self._found.get(slot.key)
        return record.get("value") if isinstance(record, dict) and record.get("version") == slot.version else None

    def put(self, slot: Slot, value: Any) -> None:
        """None removes the value. Pass a new object for each change, and call `send` later in the run."""
        record = None if value is None else {"version": slot.version, "value": value}
        if record != self._written.get(slot.key, self._found.get(slot.key)):
            self._written[slot.key] = record
            self._revisions[slot.key] = self._revisions.get(slot.key, 0) + 1
            self._unsent.add(slot.key)

    def send(self) -> None:
        """Once a run, last in the fragment that puts values."""
        if not self._revisions:
            return
        texts = {key: self._written[key] and json.dumps(self._written[key]) for key in self._unsent}
        data = {"session": self._id, "read": self.is_read, "revisions": self._revisions, "texts": texts}
        mount("storage", "storage_writer", data, missed=self._resend, refused=self._note_refusal)
        self._unsent.clear()
        if self._refused and not self._warned:
            st.toast(REFUSED, icon=":material/warning:", duration="long")
            self._warned = True

    def _ask(self, key: str, waiting: bool) -> None:
        mount("storage", key, {"session": self._id, "read": self.is_read, "waiting": waiting}, found=self._receive)

    def _receive(self, texts: object) -> None:
        if not self.is_read and isinstance(texts, dict):
            self._found = {key: _parsed(text) for key, text in texts.items()}
        self.is_read = True

    def _resend(self, _: object) -> None:
        """A later run replaced the message before the browser had acted on it."""
        self._unsent = set(self._written)

    def _note_refusal(self, _: object) -> None:
        self._refused = True


def storage() -> Storage:
    if "storage" not in st.session_state:
        # Only a browser says where it is. Any other client has no storage, and would be waited for in vain.
        st.session_state["storage"] = Storage(is_read=st.context.url is None)
    return cast(Storage, st.session_state["storage"])


def _parsed(text: Any) -> Any:
    try:
        return json.loads(text)
    except (TypeError, ValueError, RecursionError):
        return None
