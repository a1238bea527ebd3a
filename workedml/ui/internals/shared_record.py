"""A value in localStorage that several tabs change at once. shared_record.js is the other half.

A `Slot` of storage.py is read once, and the last tab to write wins. Here the browser reports every text that
another tab leaves, and this session's unwritten changes are made again on top of it. One record to a page.
"""

import secrets
from collections.abc import Callable
from typing import Generic, TypeVar

import streamlit as st

from workedml.errors import InputError
from workedml.ui.internals.unseen import mount

T = TypeVar("T")


class SharedRecord(Generic[T]):
    def __init__(self, name: str, empty: T, read: Callable[[str], T], write: Callable[[T], str]) -> None:
        """`read` raises an InputError if it cannot read a text. That text is then left alone until `erase`."""
        self.value = empty
        self.is_read = st.context.url is None  # any other client than a browser has no storage
        self.refused = False  # whether the browser refused the last write
        self.unreadable: tuple[str, InputError] | None = None  # what the browser holds, and why it cannot be read
        self._name = name
        self._empty = empty
        self._read = read
        self._write = write
        self._session = secrets.token_hex(8)
        self._edition = 0  # of the browser's last report
        self._revision = 0  # of the last change
        self._changes: dict[int, Callable[[T], T]] = {}  # by revision; those that may not be written yet

    def change(self, change: Callable[[T], T]) -> None:
        self._revision += 1
        self._changes[self._revision] = change
        self.value = change(self.value)

    def erase(self) -> None:
        self.unreadable = None
        self._changes.clear()
        self.change(lambda _: self._empty)

    def listen(self) -> None:
        """Once on the page, outside its fragment. Each report of the browser reruns the page."""
        data = {"name": self._name, "session": self._session, "edition": self._edition}
        mount("shared_record", "record_reader", data, report=self._receive)

    def send(self) -> None:
        """Once a run, after the last change."""
        if self._changes and self.unreadable is None:
            text = None if self.value == self._empty else self._write(self.value)
            data = {"session": self._session, "edition": self._edition, "revision": self._revision, "text": text}
            mount("shared_record", "record_writer", data)

    def _receive(self, report: object) -> None:
        match report:
            case {"edition": int(edition), "text": str() | None as text, "written": int(written), "refused": refused}:
                self._edition = edition
                self.is_read = True
                self.refused = bool(refused)
                self._changes = {revision: change for revision, change in self._changes.items() if revision > written}
                self._start_from(text)

    def _start_from(self, text: str | None) -> None:
        self.value = self._empty
        self.unreadable = None
        if text is not None:
            try:
                self.value = self._read(text)
            except InputError as why_not:
                self.unreadable = (text, why_not)
        for change in self._changes.values():
            self.value = change(self.value)
