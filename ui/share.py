"""Take the page elsewhere: its link, and its result as code."""

import streamlit as st

from ui.frame import explained
from ui.page import Page


def menu(page: Page, left_out: str) -> None:
    share = st.popover("Share", type="tertiary", icon=":material/share:", key="share", on_change="rerun")
    if not share.open:
        return
    with share, explained():
        st.markdown(left_out or "The address bar holds everything on this page.")
        st.markdown("**Show the code**")
        st.code(page.inputs.topic.code(page.inputs), wrap_lines=True)
