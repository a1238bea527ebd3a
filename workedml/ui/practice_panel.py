"""A solution's questions as an answer sheet, marked as the student goes."""

from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.export.document import statement_markdown, step_markdown
from workedml.practice.answers import MAX_ANSWER
from workedml.practice.checker import TOLERANCE_RULE, Mark, Marking, check, choices
from workedml.ui.frame import asset
from workedml.ui.page import Page
from workedml.ui.tool_page import bound

QUESTIONS_AT_ONCE = 15
HOW_TO_ANSWER = (
    "Each answer is marked when you enter it, and you may skip any. "
    f"Type a number or a calculation: `0.25`, `1/4`, `25%`, `ln(4)/2`. {TOLERANCE_RULE}"
)


@dataclass
class Work:
    """One student's work on one problem. It outlives the widgets, so switching page loses nothing."""

    page: str
    problem: object
    typed: dict[str, str] = field(default_factory=dict)  # by step key, like `helped`
    helped: dict[str, int] = field(default_factory=dict)
    shown: int = QUESTIONS_AT_ONCE
    solution_open: bool = False

    def clear(self) -> None:
        self.typed, self.helped, self.solution_open = {}, {}, False


def work_on(page: str, problem: object) -> Work:
    """The work so far on this page, or a clean sheet if it was on another `problem`."""
    work: Work | None = st.session_state.get(f"{page}_work")
    if work is None or work.problem != problem:
        work = st.session_state[f"{page}_work"] = Work(page, problem)
    return work


def check_my_work(page: Page) -> None:
    inputs, topic = page.inputs, page.inputs.topic
    work = work_on(page.name, (inputs.preset.name, inputs[common.DATA]))
    marking = check(topic.solve, inputs, work.typed)
    st.markdown(statement_markdown(marking.solution))
    if marking.marks:
        answer_sheet(work, marking)
    else:
        st.info("These inputs leave no step to work out. The worked solution says why.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Clear my answers", on_click=work.clear, disabled=not work.typed and not work.helped)
        st.button("Whole solution", on_click=partial(page.change, _solution_link(inputs, marking.inputs)))
        link = _practice_link(inputs)
        st.page_link("pages/practice.py", label="Practise on fresh problems", icon=":material/edit:", query_params=link)


def _practice_link(inputs: Inputs) -> dict[str, str]:
    """The topic's first kind of problem, in the conventions of this page."""
    if not inputs.topic.kinds:
        return {}
    kind = inputs.topic.kinds[0]
    return {"kind": kind.name, **{convention.name: inputs[convention] for convention in kind.conventions}}


def _solution_link(inputs: Inputs, branch: Inputs) -> dict[str, str]:
    tie_breaks = dict(branch.params.items() - inputs.params.items())
    return tie_breaks | {common.VIEW.name: "solution", common.STEP.name: "0"}


def answer_sheet(work: Work, marking: Marking) -> None:
    st.html(f"<style>{asset('internals/answers.css')}</style>")
    st.caption(HOW_TO_ANSWER)
    with st.container(key="answers", gap="xsmall"):
        for place, mark in enumerate(marking.marks[: work.shown]):
            _question(work, mark, place + 1, place == marking.first_wrong)
    if (left := len(marking.marks) - work.shown) > 0:
        more = partial(setattr, work, "shown", work.shown + QUESTIONS_AT_ONCE)
        st.button(f"Show more steps ({left} left)", on_click=more, type="tertiary")
    _summary(marking)


def _question(work: Work, mark: Mark, number: int, first_wrong: bool) -> None:
    """Always the same elements, so that marking one answer never takes the cursor out of the next box."""
    step, key = mark.step, f"{work.page}_answer_{number}"
    stages, helped = _help(step), work.helped.get(step.key, 0)
    with st.container(horizontal=True, vertical_alignment="center"):
        notes = [_feedback(mark, first_wrong), *(words for _, words in stages[:helped])]
        st.markdown(f"**{number}.** {step.asked.prompt}", width="stretch")
        _box(work, step, key, f"Answer {number}")
        st.button(
            stages[min(helped, len(stages) - 1)][0],
            key=f"{work.page}_help_{number}",
            on_click=partial(work.helped.__setitem__, step.key, helped + 1),
            disabled=helped >= len(stages),
            type="tertiary",
            width=70,
        )
    if any(notes):
        st.markdown("\n\n".join(filter(None, notes)))
    else:
        st.empty()


def _box(work: Work, step: Step, key: str, label: str) -> None:
    typed = work.typed.get(step.key, "")
    value = None if step.asked.options and typed not in step.asked.options else typed
    wiring = bound(key, value, lambda new: work.typed.update({step.key: new or ""}))
    wiring.update(label_visibility="collapsed", width=180)
    if step.asked.options:
        st.selectbox(label, choices(step), index=None, placeholder="Choose", **wiring)
    else:
        st.text_input(label, max_chars=MAX_ANSWER, autocomplete="off", **wiring)


def _help(step: Step) -> list[tuple[str, str]]:
    """Each stage's button, and what it reveals."""
    stages = [
        ("Hint", step.asked.hint and f"*Hint.* {step.asked.hint}"),
        ("Formula", step.formula and f"*Formula.* $\\displaystyle {step.formula}$"),
        ("This step", step_markdown(replace(step, heading=""))),
    ]
    return [(label, words) for label, words in stages if words]


def _feedback(mark: Mark, first_wrong: bool) -> str:
    if mark.verdict == "blank":
        return ""
    if mark.verdict == "wrong":
        verdict = f":red[:material/close: **{'First wrong step' if first_wrong else 'Not right'}**]"
        named = f": **{mark.slip.name}**." if mark.slip else "."
        read = f" Your answer reads as {text.short(mark.answer, 6)}." if isinstance(mark.answer, float) else ""
        return f"{verdict}{named} {mark.note or read}"
    verdict = {
        "right": ":green[:material/check: **Right.**]",
        "follows": ":orange[:material/subdirectory_arrow_right: **Right, given your earlier slip.**]",
        "unreadable": ":orange[:material/help:]",
    }[mark.verdict]
    return f"{verdict} {mark.note}"


def _summary(marking: Marking) -> None:
    right, total = sum(mark.verdict == "right" for mark in marking.marks), len(marking.marks)
    if marking.solved:
        st.success("Every step is right.", icon=":material/check_circle:")
    elif marking.first_wrong is not None:
        st.markdown(f"{right} of {total} right. Your first wrong step is **step {marking.first_wrong + 1}**.")
    else:
        st.markdown(f"{right} of {total} right so far.")
