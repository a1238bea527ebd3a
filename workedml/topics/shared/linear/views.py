"""Controls that the pages of linear classifiers share."""

from workedml.core.settings import Whole
from workedml.topics.shared import linear
from workedml.ui.page import Page


def schedule(page: Page, title: str, *sliders: Whole) -> None:
    """How long to train and where to start, folded away until wanted."""
    if fold := page.fold(title, f"{page.name}_schedule"):
        with fold:
            for setting in sliders:
                page.slider(setting)
            page.line(linear.START, placeholder="all 0")
