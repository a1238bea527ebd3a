"""A practice problem's worked solution, under its answer sheet."""

import streamlit as st

from workedml.core.common import DIGITS
from workedml.core.topic import Kind
from workedml.export.document import steps_markdown
from workedml.practice.checker import Marking
from workedml.practice.sheet import Sheet
from workedml.ui.downloads import solution_downloads
from workedml.ui.state import session
from workedml.ui.tool_page import bound
from workedml.worked import Worked


def solution_button(sheet: Sheet) -> None:
    st.button("Hide the solution" if sheet.solution_open else "Whole solution", on_click=sheet.toggle_solution)


def whole_solution(kind: Kind, marking: Marking) -> None:
    user = session()
    more_digits = user.params["practice"].get(DIGITS.name) == DIGITS.spell(True)
    st.divider()
    wiring = bound("practice_digits", more_digits, lambda on: user.change("practice", {DIGITS.name: DIGITS.spell(on)}))
    st.toggle(DIGITS.label, help=DIGITS.help, **wiring)
    st.markdown(steps_markdown(marking.solution.steps, more_digits=more_digits), anchors=False)
    inputs = marking.inputs.changed({DIGITS.name: DIGITS.spell(more_digits)})
    solution_downloads(Worked(kind.title, inputs, kind.solve))
