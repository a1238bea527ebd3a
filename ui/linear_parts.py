"""Controls that the pages of linear classifiers share."""

from dataclasses import replace

import streamlit as st

from lessons import linear
from lessons.settings import Whole
from ui.charts.figure import Figure
from ui.page import Page


def schedule(page: Page, title: str, *sliders: Whole) -> None:
    """How long to train and where to start, folded away until wanted."""
    drawer = st.expander(title, type="compact", key=page.key(linear.START) + "_drawer", on_change="rerun")
    if drawer.open:
        with drawer:
            for setting in sliders:
                page.slider(setting)
            page.line(linear.START, placeholder="all 0")


def scrubber(page: Page, setting: Whole, last: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        page.slider(setting, high=last)
        page.stepper(setting, setting.low, last)


def at(figure: Figure, setting: Whole, value: int) -> Figure:
    """A figure that holds every frame, turned to this one."""
    return replace(figure, values={**figure.values, setting.name: value})
