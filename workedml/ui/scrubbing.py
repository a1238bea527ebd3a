"""Moving through the rounds or updates of a run."""

import streamlit as st

from workedml.core.settings import Whole
from workedml.ui.page import Page


def scrubber(page: Page, setting: Whole, last: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        page.slider(setting, high=last)
        page.stepper(setting, setting.low, last)
