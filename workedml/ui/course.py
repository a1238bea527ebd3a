"""The course that the user is in, and the conventions that follow them from page to page."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import cast

import streamlit as st

from workedml.core import text
from workedml.core.settings import Choice
from workedml.course import Course, link
from workedml.ui.internals.storage import Slot, storage

JOINED = Slot("course", version=1, lasting=True)
CHOSEN = Slot("conventions", version=1)


def current() -> Course:
    """Outside a course: every topic, and the conventions that the user last chose."""
    joined = _get(JOINED)
    return joined if joined.name else Course(conventions=_get(CHOSEN).conventions)


def choose(name: str, value: str) -> None:
    """The user has picked a convention. Outside a course it follows them; a course's own stay as they are."""
    if not (course := current()).name:
        _set(CHOSEN, replace(course, conventions={**course.conventions, name: value}))


def join(course: Course) -> None:
    _set(JOINED, course)


def leave() -> None:
    _set(JOINED, Course())
    if link.NAME in st.query_params:  # or a reload would join it again
        st.query_params.clear()


def said(conventions: Mapping[Choice, str]) -> str:
    """Markdown for each convention and its value."""
    return " · ".join(f"{text.message(c.label)} {text.name(c.said(value))}" for c, value in conventions.items())


def differences(subject: str, used: Mapping[Choice, str], take: Callable[[dict[Choice, str]], None]) -> None:
    """Say where `subject`, such as "This page", departs from the user's conventions, and offer to follow them."""
    course = current()
    wanted = {convention: value for convention, value in course.wants(used).items() if value != used[convention]}
    if not wanted:
        return
    ours = said({convention: used[convention] for convention in wanted})
    theirs = text.listing(text.name(convention.said(value)) for convention, value in wanted.items())
    who, label = ("Your course has", "Use the course's") if course.name else ("You chose", "Use mine")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="differences"):
        st.markdown(f":orange[:material/difference:] {subject} has {ours}. {who} {theirs}.", width="content")
        st.button(label, key="take_conventions", on_click=take, args=(wanted,))


def _courses() -> dict[Slot, Course]:
    """A slot is missing until the user sets it or the browser has reported."""
    return cast(dict[Slot, Course], st.session_state.setdefault("courses", {}))


def _get(slot: Slot) -> Course:
    courses = _courses()
    if slot not in courses and storage().is_read:
        found = storage().found(slot)
        is_a_link = isinstance(found, dict) and all(isinstance(value, str) for value in found.values())
        courses[slot] = link.read(found if is_a_link else {})[0]
    return courses.get(slot, Course())


def _set(slot: Slot, course: Course) -> None:
    """The page sends it to the browser at the end of its run."""
    _courses()[slot] = course
    storage().put(slot, None if course == Course() else link.write(course))
