"""The home page: what this is, a card for each page, and an index of every exercise."""

from itertools import groupby

import streamlit as st

from workedml import catalogue
from workedml.core import text
from workedml.ui import search as index
from workedml.ui.frame import asset, frame
from workedml.ui.state import session

frame("")
session().arrive("home")
st.html(f"<style>{asset('internals/home.css')}</style>")

pitch, finder = st.columns([1.7, 1], gap="large", vertical_alignment="center")
pitch.markdown(
    "# Worked ML\nClassical machine learning on **your table**, worked step by step in your course's conventions, "
    "with a live picture, and your first wrong step found.",
    anchors=False,
)
query = finder.text_input(
    "Find an exercise", key="search", type="search", live=True, max_chars=100, placeholder="entropy, Poisson, margin …"
)

if not query.strip():
    with st.container(horizontal=True, key="cards"):
        for name, entry in catalogue.PAGES.items():
            with st.container(border=True, gap="xxsmall", key=f"card_{name}"):
                folder = f"topics/{name}" if name in catalogue.TOPICS else name
                st.image(asset(f"../{folder}/thumbnail.svg"), width="stretch", alt="")
                st.page_link(f"pages/{name}.py", label=f"**{entry.title}**")
                st.caption(entry.question)

found = index.search(query)
st.header(text.plural(len(found), "match", "matches") if query.strip() else "Every exercise", anchor=False)
if not found:
    st.markdown(f"Nothing matches {text.name(query)}. Try one word, such as *kernel* or *smoothing*.")
with st.container(horizontal=True, key="index"):
    for name, exercises in groupby(found, lambda exercise: exercise.topic):
        with st.container(gap="small"):
            st.subheader(catalogue.TOPICS[name].title, anchor=False)
            for exercise in exercises:
                st.page_link(f"pages/{name}.py", label=exercise.title, query_params=exercise.link, width="stretch")
