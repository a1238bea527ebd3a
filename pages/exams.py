"""Put an exam together, look at it, and download its forms. Nothing of it goes into the address bar."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from workedml import catalogue
from workedml.core import text
from workedml.errors import InputError
from workedml.exams.draft import Draft
from workedml.exams.exam import Exam, build_exam, to_zip
from workedml.exams.recipe import FORMS, MAX_TITLE, MOST_QUESTIONS, POINTS, read_recipe
from workedml.export.document import to_markdown
from workedml.practice import KINDS, full_title
from workedml.ui.downloads import file_stem
from workedml.ui.frame import explained, frame
from workedml.ui.state import session
from workedml.ui.tool_page import arrive, bound

DRAFT, UPLOAD = "exam_draft", "exam_recipe"


@dataclass
class Built:
    exam: Exam | None = None
    upload_error: str = ""


def questions(draft: Draft) -> None:
    for place, question in enumerate(draft.questions):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
            kind = bound(f"exam_kind_{place}", question.kind, partial(draft.set_kind, place))
            st.selectbox(f"Question {place + 1}", list(KINDS), format_func=full_title, **kind)
            points = bound(f"exam_points_{place}", question.points, partial(draft.set_points, place))
            st.number_input("Points", POINTS.low, POINTS.high, width=70, **points)
            up, remove = partial(draft.move_up, place), partial(draft.remove, place)
            st.button("Up", key=f"exam_up_{place}", on_click=up, disabled=place == 0, type="tertiary")
            st.button("Remove", key=f"exam_remove_{place}", on_click=remove, type="tertiary")


def controls(draft: Draft) -> None:
    with st.container(horizontal=True):
        title = bound("exam_title", draft.title, partial(setattr, draft, "title"))
        st.text_input("Title", max_chars=MAX_TITLE, **title)
        forms = bound("exam_forms", draft.forms, partial(setattr, draft, "forms"))
        st.number_input(FORMS.label, FORMS.low, FORMS.high, width=130, **forms)
    questions(draft)
    st.button(
        "Add a question", on_click=draft.add, disabled=len(draft.questions) >= MOST_QUESTIONS, icon=":material/add:"
    )
    with st.container(horizontal=True):
        for place, (choice, value) in enumerate(draft.conventions.items()):
            wiring = bound(f"exam_{choice.name}_{place}", value, partial(draft.set_convention, choice))
            st.selectbox(
                choice.label, list(choice.options), format_func=choice.options.__getitem__, width=230, **wiring
            )
    with st.expander("Make an earlier exam again"):
        st.file_uploader("The `recipe.json` from its zip", type="json", key=UPLOAD, on_change=reopen)
        if upload_error := session().kept(Built).upload_error:
            st.warning(upload_error)


def reopen() -> None:
    built = session().kept(Built)
    built.upload_error = ""
    if (upload := st.session_state.get(UPLOAD)) is None:
        return
    try:
        recipe = read_recipe(upload.getvalue())
    except InputError as error:
        built.upload_error = text.message(error)
    else:
        st.session_state[DRAFT] = Draft.of(recipe)


def preview(draft: Draft) -> None:
    recipe, built = draft.recipe(), session().kept(Built)
    with st.spinner("Drawing the problems"):
        exam = built.exam = build_exam(recipe, built.exam)
    if draft.origin == recipe and draft.origin.fingerprint == exam.fingerprint:
        st.success("This is the exam that the recipe made: every number and answer is the same.")
    elif draft.origin == recipe:
        st.warning(
            "This is **not** the exam that the recipe made. The file was edited, or another release of Worked ML "
            "made it. Do not regrade from these keys."
        )
    with st.container(horizontal=True):
        name = f"{file_stem(recipe.title)}.zip"
        st.download_button(
            "Download the exam",
            partial(to_zip, exam),
            name,
            "application/zip",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
        st.button("New numbers", on_click=draft.reseed, icon=":material/casino:")
    st.caption(
        "The zip has each form's paper and key, as LaTeX and as HTML to print, and a recipe that makes the same "
        "exam again. Keep the recipe as secret as the keys. Reloading this page starts a new exam."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        form = st.selectbox(
            "Form", list(exam.forms), format_func="Form {}".format, label_visibility="collapsed", width=130
        )
        side = st.segmented_control(
            "Show", ["Paper", "Key"], default="Paper", required=True, label_visibility="collapsed"
        )
    document = exam.key(form) if side == "Key" else exam.paper(form)
    st.container(border=True, key="exam_preview").markdown(to_markdown(document).partition("\n")[2], anchors=False)


@st.fragment
def body() -> None:
    arrive("exams")
    session().show_address({})
    if DRAFT not in st.session_state:
        st.session_state[DRAFT] = Draft.sample()
    left, right = st.columns([1.1, 1], gap="medium")
    with left:
        controls(st.session_state[DRAFT])
    with right, explained():
        preview(st.session_state[DRAFT])


frame(catalogue.TOOLS["exams"].title)
body()
