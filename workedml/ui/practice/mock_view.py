"""A mock exam: set it up, sit it, and see its marks."""

import secrets
from functools import partial

import streamlit as st

from workedml import practice
from workedml.core import text
from workedml.core.steps import Grid
from workedml.practice.checker import Marking
from workedml.practice.mock import MOST_PROBLEMS, Mock, points
from workedml.ui import course
from workedml.ui.practice.answer_sheet import AnswerSheet
from workedml.ui.practice.desk import Desk, kinds_on_offer, today
from workedml.ui.practice.givens import givens
from workedml.ui.practice.progress_view import NO_KINDS
from workedml.ui.practice.whole_solution import solution_button, whole_solution
from workedml.ui.tool_page import bound

USUAL_PROBLEMS = 4
COUNT = "mock_count"


def mock_view(work: Desk) -> None:
    mock = work.mock
    if mock is None:
        _setup(work)
        return
    with st.container():
        if mock.handed_in:
            _results(work, mock)
    part = mock.problems[mock.place]
    marking = part.marking()
    with st.container(horizontal=True, vertical_alignment="center"):
        wiring = bound("mock_place", mock.place + 1, lambda number: setattr(mock, "place", number - 1))
        numbers = range(1, len(mock.problems) + 1)
        st.segmented_control("Problem", numbers, required=True, label_visibility="collapsed", **wiring)
        st.markdown(f"**Problem {mock.place + 1}.** {practice.full_title(part.problem.kind.name)}", width="stretch")
        if not mock.handed_in:
            _hand_in(work, mock)
    given, answers = st.columns([1, 1.35], gap="medium")
    with given:
        givens(part.problem)
    with answers:
        AnswerSheet(f"mock_{mock.place}", part.sheet, marking, "handed in" if mock.handed_in else "exam").draw()
        with st.container(horizontal=True):
            if mock.place + 1 < len(mock.problems):
                st.button("Next problem", "once_mock_next", on_click=partial(setattr, mock, "place", mock.place + 1))
            if mock.handed_in:
                solution_button(part.sheet)
    if mock.handed_in and part.sheet.solution_open:
        whole_solution(part.problem.kind, marking)


def _setup(work: Desk) -> None:
    kinds = kinds_on_offer()
    if not kinds:
        st.info(NO_KINDS)
        return

    def start() -> None:
        work.mock = Mock.mixed(kinds, st.session_state[COUNT], course.current().conventions, secrets.token_hex(8))

    st.markdown(
        "Fresh problems from different topics, with no hints and no marks until you hand them in. "
        "Each step is worth one point. This tab keeps your answers through a reload."
    )
    most = min(MOST_PROBLEMS, len(kinds))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Problems", 1, most, min(USUAL_PROBLEMS, most), key=COUNT, width=130)
        st.button("Start the exam", "once_mock_start", on_click=start, type="primary")


def _hand_in(work: Desk, mock: Mock) -> None:
    def hand_in() -> None:
        work.add(mock.hand_in(today()))
        mock.place = 0

    # The count needs every problem marked, so it is made only while the menu is open.
    menu = st.popover("Hand in", type="primary", key="mock_hand_in", on_change="rerun")
    if menu.open:
        missing = sum(mark.answer is None for part in mock.problems for mark in part.marking())
        left = f"{text.plural(missing, 'answer')} {text.are(missing)} missing or unreadable. " if missing else ""
        menu.markdown(f"{left}No answer can be changed afterwards.")
        menu.button("Hand in and mark", on_click=hand_in, type="primary")


def _results(work: Desk, mock: Mock) -> None:
    markings = [part.marking() for part in mock.problems]
    rows = tuple(
        (
            f"{number}. {practice.full_title(part.problem.kind.name)}",
            f"{points(marks)} of {len(marks)}",
            _first_wrong(marks),
        )
        for number, (part, marks) in enumerate(zip(mock.problems, markings, strict=True), 1)
    )
    score, table = st.columns([1, 3.5], gap="medium")
    score.metric("Your points", f"{sum(map(points, markings))} of {sum(map(len, markings))}")
    score.button("New mock exam", "once_mock_new", on_click=partial(setattr, work, "mock", None))
    table.markdown(Grid(("Problem", "Points", "First wrong step"), rows).markdown())


def _first_wrong(marking: Marking) -> str:
    if marking.first_wrong is None:
        return ""
    slip = marking[marking.first_wrong].slip
    return f"step {marking.first_wrong + 1}" + (f": {slip.name}" if slip else "")
