"""The Practice page: its link, and the switch between its views."""

from functools import partial

import streamlit as st

from workedml import catalogue
from workedml.core import text
from workedml.practice import KINDS, link
from workedml.ui import course, server
from workedml.ui.frame import frame
from workedml.ui.practice.desk import Desk, kinds_on_offer, open_desk
from workedml.ui.practice.mock_view import mock_view
from workedml.ui.practice.problem_view import problem_view
from workedml.ui.practice.progress_view import progress_view
from workedml.ui.state import session
from workedml.ui.tool_page import arrive, bound

VIEWS = {"problem": problem_view, "progress": progress_view, "mock": mock_view}


def practice_page() -> None:
    frame(catalogue.TOOLS["practice"].title)
    _body(open_desk())


@st.fragment
@server.shared()
def _body(work: Desk) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _follow_address(work, arrive("practice"))
        view = work.params.get(link.VIEW.name, link.VIEW.default)
        st.segmented_control(
            link.VIEW.label,
            list(link.VIEW.options),
            format_func=link.VIEW.options.__getitem__,
            required=True,
            label_visibility="collapsed",
            **bound("practice_view", view, partial(work.change, link.VIEW.name)),
        )
    session().show_address(work.params)
    with st.container():
        for message in session().link_problems[:5]:
            st.warning(text.message(message))
    with st.container(key=f"practice_{view}"):
        VIEWS[view](work)
    work.save()


def _follow_address(work: Desk, address: dict[str, str] | None) -> None:
    """A link that names a problem means the same to everyone. Otherwise the course picks the first."""
    if address is None and work.params:
        return
    address = address or {}
    if address.keys() <= {setting.name for setting in link.SHOWING}:
        first = next(iter(kinds_on_offer() or KINDS))
        address = (work.params or link.new(first, 0, course.current().conventions)) | address
    work.params, session().link_problems = link.read(address)
    work.notice = ""
