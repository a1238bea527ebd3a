"""A problem's statement, table and picture, with nothing given away."""

from dataclasses import dataclass, field, replace

import streamlit as st

from workedml import pictures
from workedml.charts.figure import Figure
from workedml.core.inputs import Inputs
from workedml.errors import InputError
from workedml.export.document import statement_markdown
from workedml.practice.problems import Problem
from workedml.ui.internals.chart_slot import ChartSlot
from workedml.ui.state import session

PICTURE_HEIGHT = 280


@dataclass
class _Picture:
    problem: Problem | None = None
    figure: Figure | None = None
    slot: ChartSlot = field(default_factory=ChartSlot)


def givens(problem: Problem) -> None:
    picture = session().kept(_Picture)
    if picture.problem is not problem:
        picture.figure = small_figure(problem.inputs)
        picture.problem = problem
    with st.container(border=True, key="problem"):
        st.markdown(statement_markdown(problem.solution))
        if picture.figure:
            picture.slot.draw(picture.figure, False, "practice__")


def small_figure(inputs: Inputs) -> Figure | None:
    try:
        figure = pictures.problem_figure(inputs)
    except InputError:  # a problem can be worked without its picture
        return None
    return figure and replace(figure, height=min(figure.height, PICTURE_HEIGHT))
