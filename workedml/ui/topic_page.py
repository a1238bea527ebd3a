"""The layout that all topics share: title, example, views, and controls beside the picture."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

import streamlit as st

from workedml import catalogue
from workedml.core import common, links, text
from workedml.core.settings import Setting
from workedml.core.topic import Topic
from workedml.ui import data_source, downloads, practice_panel, server, share, solution_view
from workedml.ui.frame import asset, explained, frame
from workedml.ui.page import Page
from workedml.ui.state import session

View = Callable[[Page], None]
SWITCHES = (common.PRESENT, common.HIDE, common.TYPED)


@dataclass(frozen=True)
class Experiment:
    title: str
    draw: View


@dataclass(frozen=True)
class Views:
    """Draw a view's own controls (`with page.side:`) before anything that can fail, so that they stay."""

    controls: View  # the model's inputs; drawn in the side column of every view
    explore: View
    pictures: Mapping[str, View] = field(default_factory=dict)  # by the name of their derivation
    experiments: Mapping[str, Experiment] = field(default_factory=dict)
    below: View | None = None  # inputs too wide for the side column; under every view


def topic_page(name: str) -> None:
    topic, views = catalogue.topic(name), import_module(f"workedml.topics.{name}.views").VIEWS
    frame(catalogue.TOPICS[topic.name].title)
    page = _open(topic)
    _header(page)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        page.choice(common.VIEW, label_visibility="collapsed", wrap=True)
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            sharing = _tools(page)
    page = _body(topic, views, _shown_above(page))
    if sharing.open:
        with sharing, explained():
            share.contents(page)
    if page[common.PRESENT]:
        st.html(f"<style>{asset('internals/presenting.css')}</style>")


def _open(topic: Topic) -> Page:
    user = session()
    page = Page(user, user.open(topic))
    page.figures = []
    page.link, page.left_out = links.write(page.inputs)
    return page


def _tools(page: Page) -> Any:
    if conventions := page.inputs.topic.conventions:
        with st.popover("Conventions", type="tertiary", icon=":material/tune:"):
            for convention in conventions:
                page.choice(convention)
    sharing = st.popover("Share", type="tertiary", icon=":material/share:", key="share", on_change="rerun")
    with st.popover("Display", type="tertiary", icon=":material/monitor:"):
        for switch in SWITCHES:
            page.toggle(switch)
    return sharing


def _shown_above(page: Page) -> list[object]:
    above: tuple[Setting[Any], ...] = (common.VIEW, *SWITCHES, *page.inputs.topic.conventions)
    return [page.inputs.preset, *(page[setting] for setting in above)]


@st.fragment
@server.RERUNS.take()
def _body(topic: Topic, views: Views, shown_above: list[object]) -> Page:
    """A control in here reruns only this, unless it also changed something that the header shows."""
    page = _open(topic)
    if _shown_above(page) != shown_above:
        st.rerun()
    if page[common.VIEW] == "experiments":  # they may run for a long time
        page.session.show_address(page.link)
    body = st.container(key="body")
    page.side = body.container(key="side")
    takes_table = bool(topic.sources) and topic.uses_table(page.inputs)
    with page.side, explained():
        if takes_table:
            data_source.picker(page)
        views.controls(page)
    with body.container(key="view", gap="xsmall"), explained():
        for problem in page.session.link_problems[:5]:
            st.warning(text.message(problem))
        _view(page, views)
    with body.container(key="backstage"):
        if views.below:
            with explained():
                views.below(page)
        if takes_table:
            data_source.panel(page)
        if page.left_out:
            st.caption(page.left_out)
        if page[common.VIEW] == "explore" and page.inputs.preset.tries:
            st.markdown("**Try this**\n" + "".join(f"\n- {prompt}" for prompt in page.inputs.preset.tries))
    if takes_table:
        with page.side, explained():
            data_source.details(page)
    if page.session.news:
        st.toast(page.session.news, icon=":material/info:")
        page.session.news = ""
    page.session.show_address(page.link)  # last, since it keeps the browser busy
    return page


def _header(page: Page) -> None:
    entry, topic = catalogue.TOPICS[page.name], page.inputs.topic
    with st.container(key="header"):
        st.markdown(f"# {entry.title}\n{entry.question}", anchors=False)
        titles = {preset.name: preset.title for preset in topic.presets}
        page.pick(common.EXAMPLE, titles, then=partial(page.session.use_preset, page.name))


def _view(page: Page, views: Views) -> None:
    topic, view = page.inputs.topic, page[common.VIEW]
    if view == "explore":
        views.explore(page)
    elif view == "solution":
        worked = topic.solve(page.inputs)
        solution_view.solution(page, worked)
        downloads.solution_downloads(catalogue.TOPICS[topic.name].title, worked)
    elif view == "check":
        practice_panel.check_my_work(page)
    elif view == "why":
        derivations = {derivation.name: derivation for derivation in topic.derivations}
        name = _pick_part(page, {name: derivation.title for name, derivation in derivations.items()})
        solution_view.derivation(page, derivations[name], views.pictures.get(name))
    elif view == "experiments":
        name = _pick_part(page, {name: experiment.title for name, experiment in views.experiments.items()})
        views.experiments[name].draw(page)


def _pick_part(page: Page, titles: dict[str, str]) -> str:
    def open_part(name: str) -> None:
        page.change({common.PART.name: name, common.STEP.name: None})

    return page.pick(common.PART, titles, then=open_part, label_visibility="collapsed")
