"""A fresh problem of any kind, marked step by step."""

import secrets
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from workedml import catalogue, practice
from workedml.core import common, text
from workedml.export.document import statement_markdown, step_markdown
from workedml.practice import KINDS, link
from workedml.practice.checker import Marking, check
from workedml.practice.problems import Problem
from workedml.ui.downloads import solution_downloads
from workedml.ui.frame import frame
from workedml.ui.practice_panel import Work, answer_sheet, work_on
from workedml.ui.state import session
from workedml.ui.tool_page import arrive, bound
from workedml.worked import Worked

PROBLEM = "practice_link"
FRESH_SEEDS = 100_000  # short enough to read out to a class


@dataclass
class Drawn:
    params: dict[str, str] | None = None
    problem: Problem | None = None


def change(name: str, value: object) -> None:
    """A convention that the new kind lacks is dropped."""
    st.session_state[PROBLEM], _ = link.read({**st.session_state[PROBLEM], name: str(value)})
    session().change("practice", {})


def another(seed: int) -> None:
    change("seed", (seed + 1 + secrets.randbelow(FRESH_SEEDS - 1)) % FRESH_SEEDS)


def pickers(params: dict[str, str]) -> None:
    topic = practice.topic_of(params["kind"])
    first_kinds = {practice.topic_of(kind).name: kind for kind in reversed(list(KINDS))}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Topic",
            [name for name in catalogue.TOPICS if name in first_kinds],
            format_func=lambda name: catalogue.TOPICS[name].title,
            width=210,
            **bound("practice_topic", topic.name, lambda name: change("kind", first_kinds[name])),
        )
        st.selectbox(
            "Problem",
            [kind.name for kind in topic.kinds],
            format_func=lambda kind: KINDS[kind].title,
            width=360,
            **bound("practice_kind", params["kind"], partial(change, "kind")),
        )
        seed = bound("practice_seed", int(params["seed"]), partial(change, "seed"))
        st.number_input("Seed", 0, common.SEED.high, width=110, help="The same seed gives the same problem.", **seed)
        if conventions := KINDS[params["kind"]].conventions:
            with st.popover("Conventions", type="tertiary", icon=":material/tune:"):
                for choice in conventions:
                    wiring = bound(f"practice_{choice.name}_choice", params[choice.name], partial(change, choice.name))
                    st.radio(choice.label, list(choice.options), format_func=choice.options.__getitem__, **wiring)


def next_moves(work: Work, marking: Marking, seed: int) -> None:
    picture = f"{marking.inputs.topic.name}?{urlencode(link.picture(marking.inputs))}"
    with st.container(horizontal=True):
        st.button(
            "Another like this", type="primary" if marking.solved else "secondary", on_click=another, args=(seed,)
        )
        label = "Hide the solution" if work.solution_open else "Whole solution"
        st.button(label, on_click=setattr, args=(work, "solution_open", not work.solution_open))
        # In a new tab, so that the problem's table does not replace one that the student brought.
        st.link_button("See it in the picture", picture)


@st.fragment
def body() -> None:
    user, address = session(), arrive("practice")
    if address is not None or PROBLEM not in st.session_state:
        st.session_state[PROBLEM], user.link_problems = link.read(address or {})
    params: dict[str, str] = st.session_state[PROBLEM]
    user.show_address(params)
    pickers(params)
    with st.container():
        for message in user.link_problems[:5]:
            st.warning(text.message(message))

    kind, seed, work = params["kind"], int(params["seed"]), work_on("practice", params)
    drawn = user.kept(Drawn)
    if drawn.problem is None or drawn.params != params:
        drawn.params, drawn.problem = params, practice.draw(kind, seed, params)
    marking = check(KINDS[kind].solve, drawn.problem.inputs, work.typed)
    given, answers = st.columns([1, 1.35], gap="medium")
    given.container(border=True, key="problem").markdown(statement_markdown(marking.solution))
    with answers:
        answer_sheet(work, marking)
        next_moves(work, marking, seed)
    if work.solution_open:
        steps = (step_markdown(step, number) for number, step in enumerate(marking.solution.steps, 1))
        st.markdown("\n\n".join(["---", *steps]), anchors=False)
        solution_downloads(Worked(KINDS[kind].title, marking.inputs, KINDS[kind].solve))


frame(catalogue.TOOLS["practice"].title)
body()
