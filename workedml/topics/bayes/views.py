"""Bayes rule: a test for an illness, repeated tests, several hypotheses, counts or raw rows, and odds."""

from contextlib import suppress

import streamlit as st

from workedml.core import common
from workedml.core.settings import Names
from workedml.errors import InputError
from workedml.topics.bayes.charts import figure
from workedml.topics.bayes.charts.count_table import MOST_DOTS, scatter_of_estimates
from workedml.topics.bayes.charts.posteriors import posterior_against_prior
from workedml.topics.bayes.experiments import REPEATS, resampled
from workedml.topics.bayes.result import Problem, result
from workedml.topics.bayes.result.counts import Counts, counted
from workedml.topics.bayes.result.diagnosis import OneTest, one_test, repeated_tests
from workedml.topics.bayes.result.hypotheses import Hypotheses, weighed
from workedml.topics.bayes.result.odds import Odds
from workedml.topics.bayes.result.rows import RowQuery, from_pasted, listed_rows
from workedml.topics.bayes.settings import (
    COUNTS,
    EVENT,
    GIVEN,
    HYPOTHESES,
    ODDS,
    PROBABILITY,
    PROBLEM,
    RATIO,
    RESULTS,
    ROW_EVENT,
    ROW_GIVEN,
    ROWS,
    STATED,
    TEST,
)
from workedml.ui.page import Page
from workedml.ui.sheet_columns import sheet_columns
from workedml.ui.topic_page import Experiment, Views

# Each derivation and experiment is about one problem, and shows that problem's controls. The first is the default.
ABOUT = {
    "why": {"rarity": "test", "rule": "hypotheses", "odds": "repeated", "hat": "counts"},
    "experiments": {"prior": "test", "resample": "counts"},
}
SHEETS = {"hypotheses": (HYPOTHESES, "1"), "counts": (COUNTS, "0"), "rows": (ROWS, "")}  # with what fills a new column
CAPTIONS: dict[type, str] = {
    OneTest: "A million people, to scale. Each result is magnified to 100 figures, and those on orange tiles are ill.",
    Hypotheses: "Multiply along each row, then scale the results to add up to 1.",
    RowQuery: "Each tile is a row of the table. Point at one to read it.",
    Odds: "The curve is p = o / (1 + o), for odds o. Even odds, 1 to 1, are a probability of one half.",
}


def problem_shown(page: Page) -> str:
    parts = ABOUT.get(page[common.VIEW])
    return parts.get(page[common.PART], "test") if parts else page[PROBLEM]


def controls(page: Page) -> None:
    problem = problem_shown(page)
    if page[common.VIEW] not in ABOUT:
        page.choice(PROBLEM)
    elif problem != page[PROBLEM]:
        shown, chosen = PROBLEM.options[problem], PROBLEM.options[page[PROBLEM]]
        st.caption(f"This question uses the numbers of **{shown}**. Explore shows **{chosen}**.")
    if problem == "odds":
        _odds_controls(page)
    elif problem not in SHEETS:
        for setting in TEST:
            page.slider(setting)
    elif page[common.PRESENT]:
        st.caption("To edit the table, turn off **Present** under Display.")
    else:
        sheet_columns(page, *SHEETS[problem])
        st.caption("The table to edit is under the result.")
    if problem == "repeated":
        page.line(RESULTS)
    if problem == "counts":
        with suppress(InputError):  # the view says what is wrong
            for side in (EVENT, GIVEN):
                _pick_values(page, side, counted(page.inputs))
    if problem == "rows":
        with suppress(InputError):
            for side in (ROW_EVENT, ROW_GIVEN):
                _pick_values(page, side, listed_rows(page.inputs))


def _odds_controls(page: Page) -> None:
    if page.choice(STATED) == "probability":
        page.slider(PROBABILITY)
    else:
        page.line(ODDS)
    page.slider(RATIO)


def _pick_values(page: Page, side: Names, table: Counts) -> None:
    """A name that the table lacks stays in the box, so that it can be removed."""
    chosen = {word: table.spelt(word) or word for word in page[side]}
    spellings = {value: word for word, value in chosen.items()}
    page.pick_several(side, {spellings.get(value, value): value for value in table.values} | chosen)


def sheet(page: Page) -> None:
    if (problem := problem_shown(page)) in SHEETS:
        page.sheet(SHEETS[problem][0])
    if problem == "rows":
        _paste_box(page)


def _paste_box(page: Page) -> None:
    key = f"{page.key(ROWS)}_pasted"

    def use() -> None:
        try:
            page.change(from_pasted(st.session_state[key]))
        except InputError as why_not:
            page.tell(why_not)

    with st.form(f"{key}_form", border=False):
        st.text_area("Or paste rows, under a line of column names", key=key)
        st.form_submit_button("Use these rows", on_click=use)


def picture(page: Page, problem: Problem) -> None:
    page.draw(figure(problem, page[common.HIDE]), CAPTIONS.get(type(problem), ""))


def explore(page: Page) -> None:
    page.key_number()
    picture(page, result(page.inputs))


def against_prior(page: Page) -> None:
    page.draw(posterior_against_prior(one_test(page.inputs).rates, page[common.HIDE]))


def prior_experiment(page: Page) -> None:
    headline = one_test(page.inputs).headline
    page.headline(headline.label, headline.shown, headline.sentence)
    against_prior(page)


def estimates(page: Page) -> None:
    with page.side:
        page.box(common.SEED)
    tables = resampled(page.inputs)
    page.draw(
        scatter_of_estimates(tables.estimates, tables.asked.found.defined()),
        f"Each dot is one new table, drawn at random in the proportions of yours. A strip shows up to {MOST_DOTS} of "
        f"{REPEATS:,}. {tables.note}",
    )


def resample_experiment(page: Page) -> None:
    tables = resampled(page.inputs)
    st.markdown(f"How far would ${tables.asked.symbol}$ move with other people in the table?")
    headline = tables.headline
    page.headline(headline.label, headline.shown, headline.sentence)
    estimates(page)


VIEWS = Views(
    controls,
    explore,
    pictures={
        "rarity": against_prior,
        "rule": lambda page: picture(page, weighed(page.inputs)),
        "odds": lambda page: picture(page, repeated_tests(page.inputs)),
        "hat": estimates,
    },
    experiments={
        "prior": Experiment("How does the posterior depend on the prior?", prior_experiment),
        "resample": Experiment("How much do estimates from counts scatter?", resample_experiment),
    },
    below=sheet,
)
