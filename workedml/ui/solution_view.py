"""Steps on the page: whole, or revealed one at a time."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from workedml.core import common, text
from workedml.core.steps import Solution, Step
from workedml.core.topic import Derivation
from workedml.export.document import statement_markdown, step_markdown
from workedml.ui.page import Page


def solution(page: Page, worked: Solution) -> None:
    st.markdown(statement_markdown(worked))
    _revealed(page, worked.steps)


def derivation(page: Page, argument: Derivation, picture: Callable[[Page], None] | None) -> None:
    words, drawing = st.columns([1.15, 1], gap="medium") if picture else (st.container(), None)
    with words:
        st.markdown(argument.claim)
        finished = _revealed(page, argument.steps)
    if picture and drawing:
        with drawing:
            picture(page)
    if finished and argument.check:
        with words, st.container(border=True):
            st.markdown("\n\n".join(["**On your numbers**", *map(step_markdown, argument.check(page.inputs))]))


def _revealed(page: Page, steps: Sequence[Step]) -> bool:
    """Draw the steps that the user has asked to see. True if that is all of them."""
    asked = page[common.STEP] or page[common.HIDE]
    shown = min(asked, len(steps)) or len(steps)
    with st.container(horizontal=True, vertical_alignment="center", key="stepper"):
        if asked:
            page.stepper(common.STEP, 1, len(steps), shown)
            everything = {common.STEP.name: "0", common.HIDE.name: None}
            st.button("Show all", type="tertiary", on_click=partial(page.change, everything))
            st.caption(f"Step {shown} of {len(steps)}", width="content")
        elif len(steps) > 1:
            st.button("Step by step", shortcut="Right", on_click=partial(page.change, {common.STEP.name: "1"}))
    # One element per run of steps: each element costs far more than its text does.
    run: list[str] = []
    for number, step in enumerate(steps[:shown], 1):
        run.append(step_markdown(step, number))
        if len(step.ties) > 1:
            st.markdown("\n\n".join(run), anchors=False)
            _other_branches(page, step, number)
            run = []
    st.markdown("\n\n".join(run), anchors=False)
    return shown == len(steps)


def _other_branches(page: Page, step: Step, number: int) -> None:
    others = [(answer, params) for answer, params in step.ties.items() if answer != step.value]
    with st.container(horizontal=True):
        for place, (answer, params) in enumerate(others[:8]):
            label = f"Take {text.name(answer)} instead"
            st.button(label, key=f"tie_{number}_{place}", on_click=partial(page.change, params))
