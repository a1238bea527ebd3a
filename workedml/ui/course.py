"""The course that the user is in, and the conventions that follow them from page to page."""

from dataclasses import replace

import streamlit as st

from workedml.course import Course


def current() -> Course:
    """Outside a course: every topic, and the conventions that the user last chose."""
    course: Course = st.session_state.get("course", Course())
    return course


def choose(name: str, value: str) -> None:
    """The user has picked a convention. Outside a course it follows them; a course's own stay as they are."""
    st.session_state["course"] = replace(current(), conventions={**current().conventions, name: value})
