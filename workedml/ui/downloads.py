"""A worked solution as a file."""

import re
from functools import partial

import streamlit as st

from workedml.export.document import Document
from workedml.export.formats import FORMATS, write


def solution_downloads(document: Document) -> None:
    """A file is only written when its button is pressed."""
    with st.container(horizontal=True, vertical_alignment="center", key="downloads"):
        st.caption("Download this solution", width="content")
        for suffix, (label, mime) in FORMATS.items():
            st.download_button(
                label,
                partial(write, document, suffix),
                file_name=f"{file_stem(document.title)}.{suffix}",
                mime=mime,
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )


def file_stem(title: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", title.lower()))[:60] or "workedml"
