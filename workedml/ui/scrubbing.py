"""Moving through the rounds or updates of a run."""

from dataclasses import replace

import streamlit as st

from workedml.charts.figure import Figure
from workedml.core.settings import Whole
from workedml.ui.page import Page


def scrubber(page: Page, setting: Whole, last: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        page.slider(setting, high=last)
        page.stepper(setting, setting.low, last)


def at(figure: Figure, setting: Whole, value: int) -> Figure:
    """A figure that holds every frame, turned to this one."""
    return replace(figure, values={**figure.values, setting.name: value})
