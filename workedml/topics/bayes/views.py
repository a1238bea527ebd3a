"""Bayes rule: a test for an illness, repeated tests, several hypotheses, and a table of counts."""

from contextlib import suppress

import streamlit as st

from workedml.core import common, text
from workedml.errors import InputError
from workedml.topics.bayes import counts, diagnosis, hypotheses, solution
from workedml.topics.bayes.charts.count_table import MOST_DOTS, mosaic, scatter_of_estimates
from workedml.topics.bayes.charts.diagnosis import people_flow
from workedml.topics.bayes.charts.posteriors import belief_by_test, hypothesis_bars, posterior_against_prior
from workedml.topics.bayes.settings import COUNTS, EVENT, GIVEN, HYPOTHESES, PROBLEM, RESULTS, TEST
from workedml.ui.page import Page
from workedml.ui.sheet_columns import sheet_columns
from workedml.ui.topic_page import Experiment, Views

# Each derivation and experiment is about one problem, and shows that problem's controls. The first is the default.
ABOUT = {
    "why": {"rarity": "test", "rule": "hypotheses", "odds": "repeated", "hat": "counts"},
    "experiments": {"prior": "test", "resample": "counts"},
}
SHEETS = {"hypotheses": (HYPOTHESES, "1"), "counts": (COUNTS, "0")}  # each with what fills a new column


def problem_shown(page: Page) -> str:
    parts = ABOUT.get(page[common.VIEW])
    return parts.get(page[common.PART], "test") if parts else page[PROBLEM]


def controls(page: Page) -> None:
    if page[common.VIEW] not in ABOUT:
        page.choice(PROBLEM)
    problem = problem_shown(page)
    if problem in SHEETS:
        sheet_columns(page, *SHEETS[problem])
        st.caption("The table to edit is under the result.")
    if problem == "counts":
        with suppress(InputError):  # the view says what is wrong
            for side in (EVENT, GIVEN):
                page.pick_several(side, list(counts.counted(page.inputs).values))
    elif problem != "hypotheses":
        for setting in TEST:
            page.slider(setting)
        if problem == "repeated":
            page.line(RESULTS)


def sheet(page: Page) -> None:
    if (problem := problem_shown(page)) in SHEETS:
        page.sheet(SHEETS[problem][0])


def rates(page: Page) -> dict[str, float]:
    return {setting.name: page[setting] for setting in TEST}


def flow(page: Page) -> None:
    page.draw(
        people_flow(rates(page), diagnosis.PEOPLE, page[common.HIDE]),
        "A million people, to scale. Each result is magnified to 100 figures, and those on orange tiles are ill.",
    )


def retests(page: Page) -> None:
    page.draw(belief_by_test(rates(page), diagnosis.repeated(page.inputs)[0], page[common.HIDE]))


def several(page: Page) -> None:
    sheet, found = hypotheses.weighed(page.inputs)
    caption = "Multiply along each row, then scale the results to add up to 1."
    page.draw(hypothesis_bars(sheet.rows, found, page[common.HIDE]), caption)


def table(page: Page) -> None:
    page.draw(mosaic(counts.query(page.inputs)))


def explore(page: Page) -> None:
    page.headline(*solution.headline(page.inputs))
    {"test": flow, "repeated": retests, "hypotheses": several, "counts": table}[page[PROBLEM]](page)


def against_prior(page: Page) -> None:
    page.draw(posterior_against_prior(rates(page), page[common.HIDE]))


def prior_experiment(page: Page) -> None:
    page.headline(*diagnosis.read_once(page.inputs))
    against_prior(page)


def estimates(page: Page) -> None:
    with page.side:
        page.box(common.SEED)
    asked, draws = counts.resampled(page.inputs)
    lost = sum(counts.REPEATS - len(found) for found in draws.values())
    page.draw(
        scatter_of_estimates(draws, asked.found.defined()),
        f"Each dot is one new table, drawn at random in the proportions of yours. A strip shows {MOST_DOTS} of "
        f"{counts.REPEATS:,}."
        + (f" In {text.plural(lost, 'table')} nobody met the condition, so there was no estimate." if lost else "")
        + ("" if asked.whole else f" Your table holds fractions, so it is taken to be of {asked.size} people."),
    )


def resample_experiment(page: Page) -> None:
    asked, draws = counts.resampled(page.inputs)
    first, second, *_ = (text.short(float(found.std()), 2) for found in draws.values())
    st.markdown(f"How far would ${asked.symbol}$ move with other people in the table?")
    sentence = f"With four times the people it is {second}. The scatter shrinks like $1/\\sqrt{{n}}$."
    page.headline(f"Standard deviation at n = {asked.size:,}", first, sentence)
    estimates(page)


VIEWS = Views(
    controls,
    explore,
    pictures={"rarity": against_prior, "rule": several, "odds": retests, "hat": estimates},
    experiments={
        "prior": Experiment("How does the posterior depend on the prior?", prior_experiment),
        "resample": Experiment("How much do estimates from counts scatter?", resample_experiment),
    },
    below=sheet,
)
