"""One problem, marked as the student goes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from workedml import catalogue, practice
from workedml.core import common
from workedml.core.settings import Choice
from workedml.core.switching import carried
from workedml.practice import KINDS, link
from workedml.practice.checker import Marking, check
from workedml.practice.final_answer import is_finished
from workedml.practice.identity import problem_id
from workedml.practice.problems import Problem
from workedml.practice.progress import take_attempt
from workedml.practice.sheet import Sheet
from workedml.ui import course
from workedml.ui.practice.answer_sheet import AnswerSheet
from workedml.ui.practice.desk import Desk, kinds_on_offer, today
from workedml.ui.practice.givens import givens
from workedml.ui.practice.progress_view import storage_warning
from workedml.ui.practice.whole_solution import solution_button, whole_solution
from workedml.ui.state import session
from workedml.ui.tool_page import bound

OTHER_NUMBERS = (
    "This convention is set on other numbers, so this is a **new problem**, with its own sheet. "
    "Change the convention back to return to the earlier one and your answers."
)
COUNTED = {"unaided": "solved unaided", "helped": "solved with help"}


@dataclass
class _Drawn:
    params: dict[str, str] | None = None
    problem: Problem | None = None


def problem_view(work: Desk) -> None:
    problem = _open_problem(work)
    name = problem_id(problem)
    sheet = work.sheet_for(name)
    marking = check(problem.kind.solve, problem.inputs, sheet.typed)
    if attempt := take_attempt(sheet, marking, name, problem.kind.name, today()):
        work.add([attempt])
    _pickers(work)
    with st.container():
        _differences(work, problem)
        if work.notice:
            st.info(work.notice, icon=":material/info:")
    given, answers = st.columns([1, 1.35], gap="medium")
    with given:
        givens(problem)
    with answers:
        AnswerSheet("practice", sheet, marking).draw(link.FINAL_ONLY.name in work.params)
        _next_moves(work, sheet, marking)
        counted = work.progress.value.attempts.get(name)
        if counted and counted.outcome in COUNTED:
            st.caption(f"In your progress this problem counts once, as {COUNTED[counted.outcome]}.")
        storage_warning(work, "Open **Progress** to deal with it.")
    if sheet.solution_open:
        whole_solution(problem.kind, marking)


def _open_problem(work: Desk) -> Problem:
    drawn = session().kept(_Drawn)
    showing = [setting.name for setting in link.SHOWING]
    params = {name: text for name, text in work.params.items() if name not in showing}
    if drawn.problem is None or drawn.params != params:
        drawn.problem = link.problem(params)
        drawn.params = params
    return drawn.problem


def _pickers(work: Desk) -> None:
    kind, seed = work.params["kind"], int(work.params[common.SEED.name])
    topic = practice.topic_of(kind)
    first_kinds = {practice.topic_of(k).name: k for k in reversed([*kinds_on_offer(), kind])}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Topic",
            [name for name in catalogue.TOPICS if name in first_kinds],
            format_func=lambda name: catalogue.TOPICS[name].title,
            width=210,
            **bound("practice_topic", topic.name, lambda name: work.start(first_kinds[name], seed)),
        )
        st.selectbox(
            "Problem",
            [kind.name for kind in topic.kinds],
            format_func=lambda kind: KINDS[kind].title,
            width=340,
            **bound("practice_kind", kind, partial(work.start, seed=seed)),
        )
        wiring = bound("practice_seed", seed, partial(work.change, common.SEED.name))
        st.number_input("Seed", 0, common.SEED.high, width=100, help="The same seed gives the same problem.", **wiring)
        with st.container(horizontal=True, vertical_alignment="center", width="content", key="practice_switches"):
            final = link.FINAL_ONLY
            wiring = bound(
                "practice_final", final.name in work.params, lambda on: work.change(final.name, final.spell(on))
            )
            st.toggle(final.label, help=final.help, **wiring)
            if conventions := KINDS[kind].conventions:
                with st.popover("Conventions", type="tertiary", icon=":material/tune:"):
                    for choice in conventions:
                        _convention(work, choice)


def _differences(work: Desk, problem: Problem) -> None:
    used = {c: work.params[c.name] for c in problem.kind.conventions if c in carried(problem.inputs.topic)}
    course.differences("This problem", used, partial(_change_conventions, work))


def _change_conventions(work: Desk, conventions: Mapping[Choice, str]) -> None:
    before = problem_id(_open_problem(work))
    for convention, value in conventions.items():
        work.change(convention.name, value)
    after = problem_id(_open_problem(work))
    if after == before:
        work.sheet_for(after).changed = True  # its answers may be right now
    elif after not in work.sheets:
        work.notice = OTHER_NUMBERS


def _convention(work: Desk, choice: Choice) -> None:
    def choose(value: str) -> None:
        course.choose(choice.name, value)
        _change_conventions(work, {choice: value})

    wiring = bound(f"practice_{choice.name}_choice", work.params[choice.name], choose)
    st.radio(choice.label, list(choice.options), format_func=choice.options.__getitem__, **wiring)


def _next_moves(work: Desk, sheet: Sheet, marking: Marking) -> None:
    picture = f"{marking.inputs.topic.name}?{urlencode(link.picture(marking.inputs))}"
    with st.container(horizontal=True):
        another = partial(work.start, work.params["kind"])
        st.button("Another like this", type="primary" if is_finished(marking) else "secondary", on_click=another)
        solution_button(sheet)
        # In a new tab, so that the problem's table does not replace one that the student brought.
        st.link_button("See it in the picture", picture, on_click=sheet.see_answer)
