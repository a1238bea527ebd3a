"""Controls that the pages of linear classifiers share."""

import streamlit as st

from lessons import linear
from lessons.settings import Whole
from ui.page import Page


def schedule(page: Page, title: str, *sliders: Whole) -> None:
    """How long to train and where to start, folded away until wanted."""
    drawer = st.expander(title, type="compact", key=page.key(linear.START) + "_drawer", on_change="rerun")
    if drawer.open:
        with drawer:
            for setting in sliders:
                page.slider(setting)
            page.line(linear.START, placeholder="all 0")
