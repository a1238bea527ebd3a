"""Check my work: the questions of a topic page's own inputs."""

from functools import partial

import streamlit as st

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.export.document import statement_markdown
from workedml.practice.checker import check
from workedml.practice.identity import Posed
from workedml.practice.link import FINAL_ONLY
from workedml.practice.sheet import Sheet
from workedml.ui.page import Page
from workedml.ui.practice.answer_sheet import AnswerSheet
from workedml.ui.practice.givens import small_figure
from workedml.ui.solution_view import solved

MOST_SHEETS = 4  # on each page, so that going back to earlier numbers brings their answers back


def check_my_work(page: Page) -> None:
    inputs = page.inputs
    marking = check(solved, inputs, (sheet := _sheet_for(page)).typed)
    figure = small_figure(inputs)
    words, picture = st.columns([1.2, 1], gap="medium") if figure else (st.container(), None)
    words.markdown(statement_markdown(marking.solution))
    if figure and picture:
        with picture:
            page.draw(figure)
    if marking.marks:
        final_only = st.toggle(FINAL_ONLY.label, help=FINAL_ONLY.help, key="check_final_only", persist_state="session")
        AnswerSheet(page.name, sheet, marking).draw(final_only)
    else:
        st.info("These inputs leave no step to work out. The worked solution says why.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Clear my answers", on_click=sheet.clear, disabled=sheet == Sheet())
        st.button("Whole solution", on_click=partial(page.change, _solution_link(inputs, marking.inputs)))
        link = _practice_link(inputs)
        st.page_link("pages/practice.py", label="Practise on fresh problems", icon=":material/edit:", query_params=link)


def _sheet_for(page: Page) -> Sheet:
    """The work so far on this problem, in whatever conventions, or a clean sheet. It outlives the page."""
    inputs, key = page.inputs, f"{page.name}_sheets"
    now = Posed.of(inputs, solved(inputs))
    used: list[tuple[Posed, Sheet]] = [entry for entry in st.session_state.get(key, []) if entry[1] != Sheet()]
    sheet = next((sheet for posed, sheet in used if posed.is_posed_by(inputs, solved)), Sheet())
    others = [entry for entry in used if entry[1] is not sheet]
    st.session_state[key] = [(now, sheet), *others][:MOST_SHEETS]
    return sheet


def _practice_link(inputs: Inputs) -> dict[str, str]:
    """The topic's first kind of problem, in the conventions of this page."""
    if not inputs.topic.kinds:
        return {}
    kind = inputs.topic.kinds[0]
    return {"kind": kind.name, **{convention.name: inputs[convention] for convention in kind.conventions}}


def _solution_link(inputs: Inputs, branch: Inputs) -> dict[str, str]:
    tie_breaks = dict(branch.params.items() - inputs.params.items())
    return tie_breaks | {common.VIEW.name: "solution", common.STEP.name: "0"}
