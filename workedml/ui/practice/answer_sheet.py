"""A solution's questions, each with a box, how the answer was read, and its mark."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import streamlit as st

from workedml.core import text
from workedml.core.steps import Step
from workedml.errors import InputError
from workedml.export.document import step_markdown
from workedml.practice.answers import MAX_ANSWER, readings
from workedml.practice.calculator import Reading
from workedml.practice.checker import TOLERANCE_RULE, Mark, Marking, choices
from workedml.practice.final_answer import final_marks, is_finished
from workedml.practice.sheet import Sheet
from workedml.ui.frame import asset
from workedml.ui.state import session
from workedml.ui.tool_page import bound

QUESTIONS_AT_ONCE = 15
HOW_TO_TYPE = f"Type a number or a calculation: `0.25`, `1/4`, `25%`, `ln(4)/2`. {TOLERANCE_RULE}"


@dataclass
class _Unfolded:
    questions: int = QUESTIONS_AT_ONCE


@dataclass(frozen=True)
class AnswerSheet:
    name: str  # starts the keys of its widgets
    sheet: Sheet
    marking: Marking
    # An exam gives no marks and no help while it is sat, and its answers are locked once it is handed in.
    use: Literal["practice", "exam", "handed in"] = "practice"

    def draw(self, final_only: bool = False) -> None:
        self.sheet.steps_open |= final_only and self.marking.first_wrong is not None
        folded = final_only and not self.sheet.steps_open
        st.html(f"<style>{asset('internals/answers.css')}</style>")
        st.caption(self._instructions(final_only, folded))
        self._questions(final_marks(self.marking) if folded else self.marking.marks, numbered=not folded)
        if self.use == "practice":
            self._summary(folded)

    def _instructions(self, final_only: bool, folded: bool) -> str:
        if self.use == "handed in":
            return "Each step is worth one point. A step that follows from an earlier slip earns its point."
        if self.use == "exam":
            return f"Nothing is marked until you hand the exam in. {HOW_TO_TYPE}"
        if folded:
            return f"Work the problem on paper, and enter only where you end up. {HOW_TO_TYPE}"
        if final_only:
            return "**An answer was wrong, so the steps are open.** Enter your working to find the first wrong step."
        return f"Each answer is marked when you enter it, and you may skip any. {HOW_TO_TYPE}"

    def _questions(self, marks: Sequence[Mark], numbered: bool) -> None:
        unfolded = session().kept(_Unfolded)
        places = {mark.step.key: place for place, mark in enumerate(self.marking)}
        with st.container(key="answers", gap="xsmall"):
            for mark in marks[: unfolded.questions]:
                self._question(mark, places[mark.step.key], numbered)
        if (left := len(marks) - unfolded.questions) > 0:
            more = partial(setattr, unfolded, "questions", unfolded.questions + QUESTIONS_AT_ONCE)
            st.button(f"Show more steps ({left} left)", on_click=more, type="tertiary")

    def _question(self, mark: Mark, place: int, numbered: bool) -> None:
        """Always the same elements, so that marking one answer never takes the cursor out of the next box."""
        step, number = mark.step, place + 1
        notes = [self._feedback(mark, place == self.marking.first_wrong)]
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{number}.** {step.asked.prompt}" if numbered else step.asked.prompt, width="stretch")
            self._box(step, number)
            if self.use == "practice":
                notes += self._help(step, number)
            if reading := _as_read(step, self.sheet.typed.get(step.key, "")):
                st.caption(reading)
            else:
                st.empty()
        if any(notes):
            st.markdown("\n\n".join(filter(None, notes)))
        else:
            st.empty()

    def _box(self, step: Step, number: int) -> None:
        typed = self.sheet.typed.get(step.key, "")
        value = None if step.asked.options and typed not in step.asked.options else typed
        wiring = bound(f"{self.name}_answer_{number}", value, partial(self.sheet.enter, step.key))
        wiring.update(label_visibility="collapsed", width=180, disabled=self.use == "handed in")
        if step.asked.options:
            st.selectbox(f"Answer {number}", choices(step), index=None, placeholder="Choose", **wiring)
        else:
            st.text_input(f"Answer {number}", max_chars=MAX_ANSWER, autocomplete="off", **wiring)

    def _help(self, step: Step, number: int) -> list[str]:
        """Draws the button for the next stage of help. Returns the stages revealed so far."""
        stages, revealed = _stages_of_help(step), self.sheet.revealed.get(step.key, 0)
        st.button(
            stages[min(revealed, len(stages) - 1)][0],
            key=f"{self.name}_help_{number}",
            on_click=partial(self.sheet.reveal, step.key, revealed + 1),
            disabled=revealed >= len(stages),
            type="tertiary",
            width=70,
        )
        return [words for _, words in stages[:revealed]]

    def _feedback(self, mark: Mark, first_wrong: bool) -> str:
        if mark.verdict == "unreadable":
            return f":orange[:material/help:] {mark.note}"
        if self.use == "exam":
            return ""
        if mark.verdict == "blank":
            return ":gray[:material/remove: **No answer.**]" if self.use == "handed in" else ""
        if mark.verdict == "wrong":
            verdict = f":red[:material/close: **{'First wrong step' if first_wrong else 'Not right'}**]"
            named = f": **{mark.slip.name}**." if mark.slip else "."
            return f"{verdict}{named} {mark.note}"
        if mark.verdict == "follows":
            return f":orange[:material/subdirectory_arrow_right: **Right, given your earlier slip.**] {mark.note}"
        return f":green[:material/check: **Right.**] {mark.note}"

    def _summary(self, folded: bool) -> None:
        marking = self.marking
        score = f"{sum(mark.verdict == 'right' for mark in marking)} of {len(marking)} right"
        if marking.solved:
            st.success("Every step is right.", icon=":material/check_circle:")
        elif folded and is_finished(marking):
            st.success("The final answer is right.", icon=":material/check_circle:")
        elif folded:
            st.empty()
        elif marking.first_wrong is not None:
            st.markdown(f"{score}. Your first wrong step is **step {marking.first_wrong + 1}**.")
        else:
            st.markdown(f"{score} so far.")


def _as_read(step: Step, typed: str) -> str:
    """Every meaning of a typed number, as Markdown. It must not depend on which one is right: an exam shows it."""
    if step.asked.options or isinstance(step.value, str) or not typed.strip():
        return ""
    try:
        return "Read as " + " or ".join(dict.fromkeys(map(_with_its_value, readings(typed))))
    except InputError:  # the mark says why
        return ""


def _with_its_value(reading: Reading) -> str:
    value = text.plain(reading.value).replace("-", "−").replace("inf", "∞")
    if reading.text.replace("−", "").replace(".", "").isdigit() or reading.text == value:
        return f"**{value}**"
    return f"{text.message(reading.text)} = **{text.plain(reading.value, 6).replace('-', '−')}**"


def _stages_of_help(step: Step) -> list[tuple[str, str]]:
    """Each stage's button, and what it reveals."""
    stages = [
        ("Hint", step.asked.hint and f"*Hint.* {step.asked.hint}"),
        ("Formula", step.formula and f"*Formula.* $\\displaystyle {step.formula}$"),
        ("This step", step_markdown(replace(step, heading=""))),
    ]
    return [(label, words) for label, words in stages if words]
