"""A worked solution as a file."""

import re
from functools import partial

import streamlit as st

from workedml.core.steps import Solution
from workedml.export.document import to_markdown, worked

FORMATS = {"md": ("Markdown", "text/markdown"), "tex": ("LaTeX", "application/x-tex"), "html": ("HTML", "text/html")}


def solution_downloads(title: str, solution: Solution) -> None:
    """`title` is plain text. A file is only written when its button is pressed."""
    with st.container(horizontal=True, vertical_alignment="center", key="downloads"):
        st.caption("Download this solution", width="content")
        for suffix, (label, mime) in FORMATS.items():
            st.download_button(
                label,
                partial(_export, title, solution, suffix),
                file_name=f"{file_stem(title)}.{suffix}",
                mime=mime,
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )


def file_stem(title: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", title.lower()))[:60] or "workedml"


def _export(title: str, solution: Solution, suffix: str) -> str:
    # Imported here, so that no page waits for the converters.
    from workedml.export.html import to_html
    from workedml.export.latex import to_latex

    return {"md": to_markdown, "tex": to_latex, "html": to_html}[suffix](worked(title, solution))
