"""Every error-against-n chart: run the repeats with progress, let the user stop, and draw the mean."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from workedml import pacing
from workedml.charts.curves import Curve, curves
from workedml.core import experiments, text
from workedml.core.experiments import Design
from workedml.data.examples import Examples, Needs
from workedml.errors import InputError
from workedml.models import learning_curve
from workedml.models.learning_curve import Learner, Repeat
from workedml.models.trials import TEST_ROWS, Population
from workedml.ui import server
from workedml.ui.internals import runtime
from workedml.ui.memory import Renewable
from workedml.ui.page import Page

PAUSE_AFTER_SECONDS = 30
REDRAW_SECONDS = 0.4


class _Run:
    """Kept between reruns, so that touching another control does not lose the work done."""

    def __init__(self, design: Design, learners: tuple[Learner, ...]) -> None:
        self.design = design
        self.learners = learners
        self.done: list[Repeat] = []
        self.share_of_next = 0.0
        self.paused = False
        self.failed = False
        self._fits = _fits(design, learners)
        self._lock = threading.Lock()  # a run that was cut short may still be in its last fit

    def extend(self, repeats: int, seconds: float) -> None:
        until = time.monotonic() + seconds
        while len(self.done) < repeats and time.monotonic() < until:
            pacing.give_way()
            with self._lock:
                self._fit_once()

    def _fit_once(self) -> None:
        try:
            with pacing.paced_by(pacing.UNHINDERED):  # being stopped inside a fit would end the generator
                step = next(self._fits)
        except Exception:
            self.failed = True
            raise
        if isinstance(step, Repeat):
            self.done.append(step)
        self.share_of_next = 0.0 if isinstance(step, Repeat) else step


def _fits(design: Design, learners: tuple[Learner, ...]) -> Iterator[float | Repeat]:
    """After each fit, the share of its repeat that is done. After each repeat, the repeat."""
    for trial in design.trials():
        for repeat in learning_curve.fit_by_fit(learners, trial, design.sizes):
            yield repeat.share_done
        yield repeat


@dataclass
class _Latest(Renewable):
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
    if latest.run is None or latest.run.failed or (latest.run.design, latest.run.learners) != (design, tuple(learners)):
        latest.run = _Run(design, tuple(learners))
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
        with server.experimenting():
            _go_on(run, repeats, slot, progress, draw)
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(run.done) < repeats:
            label = f"Go on to {text.plural(repeats, 'repeat')}"
            st.button(label, key=f"{slot}_go", on_click=setattr, args=(run, "paused", False))
        if not run.done:
            raise InputError(
                f"The first repeat is {run.share_of_next:.0%} done, so there is no curve yet. "
                "Go on, or make the experiment smaller."
            )
        summary = draw()
        st.caption(design.caption(summary))
    if top is not None:
        with top:
            _headline(page, summary, lesson)
    return summary


def _go_on(run: _Run, repeats: int, slot: str, progress: DeltaGenerator, draw: Callable[[], object]) -> None:
    """Until it is done, its time is up, or the user touches a control."""
    run.extend(repeats, REDRAW_SECONDS)
    if len(run.done) >= repeats:
        return
    with progress.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.button("Stop", key=f"{slot}_stop", on_click=setattr, args=(run, "paused", True))
        bar = st.progress(0)
    until = time.monotonic() + PAUSE_AFTER_SECONDS
    drawn = 0
    while len(run.done) < repeats and not run.paused and not runtime.rerun_is_waiting():
        if len(run.done) > drawn:
            drawn = len(run.done)
            draw()
        bar.progress(min((drawn + run.share_of_next) / repeats, 1.0), f"{drawn} of {text.plural(repeats, 'repeat')}")
        run.extend(repeats, REDRAW_SECONDS)
        run.paused = len(run.done) < repeats and time.monotonic() > until
    progress.empty()


def _headline(page: Page, errors: pd.DataFrame, lesson: str) -> None:
    last = errors[errors["size"] == errors["size"].max()]
    each = (f"{who} {text.percent(error)}" for who, error in zip(last["learner"], last["error"], strict=True))
    label = f"Least test error at {text.plural(last['size'].max(), 'row')}"
    page.headline(label, text.percent(last["error"].min()), f"{lesson} At the end: {text.listing(each)}.")
