"""Every error-against-n chart: run the repeats with progress, let the user stop, and draw the mean."""

import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.core import experiments, text
from workedml.core.experiments import Design
from workedml.data.examples import Examples, Needs
from workedml.models import learning_curve
from workedml.models.learning_curve import Learner, Repeat
from workedml.models.trials import TEST_ROWS, Population, Trial
from workedml.ui.page import Page

PAUSE_AFTER_SECONDS = 30
REDRAW_SECONDS = 0.4
# All users' long runs take turns, a repeat at a time, so that together they slow other pages only as one does.
_TURN = threading.Lock()


@dataclass
class _Run:
    """Kept between reruns, so that touching another control does not lose the work done."""

    design: Design
    learners: tuple[Learner, ...]
    trials: Iterator[Trial]
    done: list[Repeat] = field(default_factory=list)
    paused: bool = False

    def extend(self, repeats: int, seconds: float) -> None:
        until = time.monotonic() + seconds
        while len(self.done) < repeats and (not self.done or time.monotonic() < until):
            with _TURN:
                self.done.append(learning_curve.run(self.learners, next(self.trials), self.design.sizes))


@dataclass
class _Latest:
    run: _Run | None = None


def error_against_n(
    page: Page,
    learners: Sequence[Learner],
    sizes: Iterable[int],
    repeats: int,
    *,
    examples: Examples | None = None,
    population: Population | None = None,
    needs: Needs | None = None,
    test_rows: int = TEST_ROWS,
    levels: Mapping[str, float] | None = None,
    height: int = 360,
    lesson: str = "",
) -> pd.DataFrame:
    """Draw the chart and return its numbers, over as many repeats as have been run. A `lesson` heads the chart."""
    top = st.container() if lesson else None
    design = experiments.design(page.inputs, tuple(map(int, sizes)), population or examples, test_rows, needs)
    slot = f"error_curves_{len(page.figures)}"
    latest = page.session.kept(_Latest, slot)
    if (
        latest.run is None
        or not latest.run.done
        or (latest.run.design, latest.run.learners) != (design, tuple(learners))
    ):
        latest.run = _Run(design, tuple(learners), design.trials())
    run = latest.run
    chart, progress, drawn = st.empty(), st.empty(), len(page.figures)

    def draw() -> pd.DataFrame:
        summary = learning_curve.summarise(run.learners, design.sizes, run.done[:repeats])
        lines = [
            Curve(str(name), part["size"], part["error"], (part["low"], part["high"]))
            for name, part in summary.groupby("learner", sort=False)
        ]
        alt_text = "Mean test error of each learner against the number of training rows."
        del page.figures[drawn:]
        with chart:
            page.draw(curves(lines, "training rows", "test error", alt_text, levels=levels, x_log=True, height=height))
        return summary

    if len(run.done) < repeats and not run.paused:
        run.extend(repeats, REDRAW_SECONDS)
    if len(run.done) < repeats and not run.paused:
        with progress.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button("Stop", key=f"{slot}_stop", on_click=setattr, args=(run, "paused", True))
            bar = st.progress(0)
        started = time.monotonic()
        while len(run.done) < repeats and time.monotonic() - started < PAUSE_AFTER_SECONDS:
            draw()
            bar.progress(len(run.done) / repeats, f"{len(run.done)} of {repeats} repeats")
            run.extend(repeats, REDRAW_SECONDS)
        run.paused = len(run.done) < repeats
        progress.empty()
    summary = draw()
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(run.done) < repeats:
            label = f"Go on to {repeats} repeats"
            st.button(label, key=f"{slot}_go", on_click=setattr, args=(run, "paused", False))
        st.caption(design.caption(summary))
    if top is not None:
        with top:
            _headline(page, summary, lesson)
    return summary


def _headline(page: Page, errors: pd.DataFrame, lesson: str) -> None:
    last = errors[errors["size"] == errors["size"].max()]
    each = (f"{who} {text.percent(error)}" for who, error in zip(last["learner"], last["error"], strict=True))
    label = f"Least test error at {text.plural(last['size'].max(), 'row')}"
    page.headline(label, text.percent(last["error"].min()), f"{lesson} At the end: {text.listing(each)}.")
