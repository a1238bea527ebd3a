"""What a page script holds in its hands: the inputs, their widgets, and ways to show a result."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from workedml.charts.figure import Figure
from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.ui.controls import Controls
from workedml.ui.internals.chart_slot import ChartSlot
from workedml.ui.state import Session


class Page(Controls):
    side: DeltaGenerator  # the column of controls: `with page.side:`
    data_tools: DeltaGenerator  # the place under the Data menu
    link: dict[str, str]
    left_out: str  # what the link cannot hold, if anything

    def __init__(self, session: Session, inputs: Inputs) -> None:
        super().__init__(session, inputs)
        self.figures: list[Figure] = []  # those drawn so far in this run

    def key_number(self) -> None:
        """The headline of the page's result."""
        headline = self.inputs.result.headline
        self.headline(headline.label, headline.shown, headline.sentence)

    def headline(self, label: str, value: str, sentence: str) -> None:
        """The key number in large type, and one sentence that reads the picture aloud. All are Markdown."""
        with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="headline"):
            hidden = self[common.HIDE]
            st.metric(label, "?" if hidden else value, width="content")
            if hidden:
                st.button("Reveal", shortcut="A", on_click=partial(self.change, {common.HIDE.name: None}))
            else:
                st.markdown(sentence, width="stretch")

    def fold(self, title: str, name: str) -> DeltaGenerator | None:
        """A place for controls that are seldom wanted. None while it is closed, so that they cost nothing."""
        fold = self.side.expander(title, type="compact", key=f"fold_{name}", on_change="rerun")
        return fold if fold.open else None

    def draw(self, figure: Figure, caption: str = "") -> None:
        self.figures.append(figure)
        self.session.kept(ChartSlot, len(self.figures)).draw(figure, self[common.PRESENT], f"{self.name}__")
        if caption:
            st.caption(caption)
