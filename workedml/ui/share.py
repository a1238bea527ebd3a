"""Take the page elsewhere: its link, its figures as files, and its result as code."""

from urllib.parse import urlencode

import streamlit as st

from workedml.ui.downloads import Downloads
from workedml.ui.page import Page


def contents(page: Page, files: Downloads) -> None:
    st.markdown(f"**Link.** {page.left_out or 'It reopens this page as you see it, as does the address bar.'}")
    st.code(f"{st.context.url or page.name}?{urlencode(page.link)}", language=None)
    for number, figure in enumerate(page.figures, 1):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**Figure {number}**", width="content")
            for ending, convert in (("svg", figure.svg), ("png", figure.png)):
                files.button(ending.upper(), f"{page.name}-{number}.{ending}", convert)
    st.markdown("**Show the code**")
    st.code(page.inputs.topic.code(page.inputs), wrap_lines=True)
