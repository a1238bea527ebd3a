"""Put an exam together, look at it, and download its forms. The tab keeps it; the address bar does not."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from workedml import catalogue
from workedml.core import text
from workedml.core.settings import Choice
from workedml.errors import InputError
from workedml.exams.draft import Draft
from workedml.exams.exam import Exam, build_exam, to_zip
from workedml.exams.recipe import FORMS, MAX_TITLE, MOST_QUESTIONS, POINTS, Recipe, read_recipe
from workedml.export.document import to_markdown
from workedml.practice import full_title
from workedml.ui import course, server
from workedml.ui.downloads import Downloads, downloads, file_stem
from workedml.ui.frame import explained, frame
from workedml.ui.internals.storage import Slot, storage
from workedml.ui.state import session
from workedml.ui.tool_page import arrive, bound
from workedml.ui.uploads import taken

DRAFT, UPLOAD = "exam_draft", "exam_recipe"
STORED = Slot("exam", version=1)


@dataclass
class Built:
    exam: Exam | None = None
    original: Exam | None = None  # what the opened recipe makes, before any edit
    upload_error: str = ""


def questions(draft: Draft) -> None:
    for number, (id_, question) in enumerate(draft.questions.items(), 1):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
            kind = bound(f"exam_kind_{id_}", question.kind, partial(draft.set_kind, id_))
            offered = list(dict.fromkeys([*draft.kinds, question.kind]))
            st.selectbox(f"Question {number}", offered, format_func=full_title, **kind)
            points = bound(f"exam_points_{id_}", question.points, partial(draft.set_points, id_))
            st.number_input("Points", POINTS.low, POINTS.high, width=70, **points)
            st.button(
                "Up", f"exam_up_{id_}", on_click=partial(draft.move_up, id_), disabled=number == 1, type="tertiary"
            )
            st.button("Remove", f"once_exam_remove_{id_}", on_click=partial(draft.remove, id_), type="tertiary")


def choose(draft: Draft, convention: Choice, value: str) -> None:
    draft.set_convention(convention, value)
    if convention in draft.carried:
        course.choose(convention.name, value)


def take(draft: Draft, wanted: dict[Choice, str]) -> None:
    for convention, value in wanted.items():
        draft.set_convention(convention, value)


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
            wiring = bound(f"exam_{choice.name}_{place}", value, partial(choose, draft, choice))
            st.selectbox(
                choice.label, list(choice.options), format_func=choice.options.__getitem__, width=230, **wiring
            )
    with st.container():
        course.differences("This exam", draft.carried, partial(take, draft))
    with st.expander("Make an earlier exam again"):
        st.file_uploader("The `recipe.json` from its zip", type="json", key=UPLOAD, on_change=reopen, max_upload_size=1)
        if upload_error := session().kept(Built).upload_error:
            st.warning(upload_error)


def reopen() -> None:
    built = session().kept(Built)
    built.upload_error = ""
    if (upload := st.session_state.get(UPLOAD)) is None:
        return
    try:
        recipe = read_recipe(taken(upload))
    except InputError as error:
        built.upload_error = text.message(error)
    else:
        st.session_state[DRAFT] = Draft.of(recipe)


def is_faithful(origin: Recipe) -> bool:
    """Whether the recipe still makes the exam that it came with."""
    built = session().kept(Built)
    if built.original is None or built.original.recipe != origin:
        try:
            built.original = build_exam(origin, built.exam)
        except InputError:
            return False
    return built.original.fingerprint == origin.fingerprint


def provenance(draft: Draft) -> None:
    if draft.origin is not None and not is_faithful(draft.origin):
        st.warning(
            "This is **not** the exam that the recipe made. The file was edited, or another release of Worked ML "
            "made it. Do not regrade from these keys."
        )
    elif draft.origin == draft.recipe():
        st.success("This is the exam that the recipe made: every number and answer is the same.")
    else:
        st.empty()  # holds the place, or an edit would rebuild the button that is being pressed


def actions(draft: Draft, exam: Exam, files: Downloads) -> None:
    with st.container(horizontal=True):
        name = f"{file_stem(draft.title)}.zip"
        files.button(
            "Download the exam", name, partial(to_zip, exam), "zip", type="primary", icon=":material/download:"
        )
        st.button("New numbers", on_click=draft.reseed, icon=":material/casino:")
    st.caption(
        "The zip has each form's paper and key, as LaTeX and as HTML to print, and a recipe that makes the same "
        "exam again. Keep the recipe as secret as the keys. This tab keeps the exam until you close it."
    )


def preview(exam: Exam) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        form = st.selectbox(
            "Form", list(exam.forms), format_func="Form {}".format, label_visibility="collapsed", width=130
        )
        side = st.segmented_control(
            "Show", ["Paper", "Key"], default="Paper", required=True, label_visibility="collapsed"
        )
    document = exam.key(form) if side == "Key" else exam.paper(form)
    st.container(border=True, key="exam_preview").markdown(to_markdown(document).partition("\n")[2], anchors=False)


def outcome(draft: Draft) -> None:
    built, exam = session().kept(Built), None
    with downloads("exam") as files, st.container(), explained():
        with st.spinner("Drawing the problems"):
            exam = built.exam = build_exam(draft.recipe(), built.exam)
        provenance(draft)
        actions(draft, exam, files)
    if exam is not None:
        preview(exam)


@st.fragment
@server.shared()
def body() -> None:
    draft = st.session_state[DRAFT]
    draft.course = course.current()
    left, right = st.columns([1.1, 1], gap="medium")
    with left:
        controls(draft)
        storage().put(STORED, draft.record())
        storage().send()
    with right:
        outcome(draft)


frame(catalogue.TOOLS["exams"].title)
storage().wait("Looking for your exam in this tab …")
arrive("exams")
session().show_address({})
if DRAFT not in st.session_state:
    st.session_state[DRAFT] = Draft.of_record(storage().found(STORED)) or Draft.sample(course.current())
body()
