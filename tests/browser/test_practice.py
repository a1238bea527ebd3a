import pytest

from tests.browser.gestures import download
from tests.helpers import TOPIC_NAMES
from tests.practice.documents import awkward, documents_of
from workedml import practice
from workedml.export.html import to_html
from workedml.practice import KINDS

STICKS_OUT = """() => [...document.querySelectorAll('table, math')]
  .filter(part => part.getBoundingClientRect().right > document.querySelector('h1').getBoundingClientRect().right + 2)
  .map(part => part.textContent)"""


def answer(tab, number, typed):
    box = tab.page.get_by_label(f"Answer {number}", exact=True)
    box.fill(typed)
    box.press("Tab")
    tab.settle()


def test_solving_with_one_slip_names_it_and_nothing_is_lost_on_the_way(tab, new_tab):
    stump, error, vote, *_ = practice.draw("adaboost_round", 3).solution.questions
    tab.open("practice", kind="adaboost_round", seed=3).select("practice_answer_1", stump.value)
    answer(tab, 2, f"{100 * error.value:.1f}%".replace(".", ","))
    answer(tab, 3, f"ln({(1 - error.value) / error.value})")
    answer(tab, 4, "1")
    answer(tab, 5, str(1 - error.value))
    marked = tab.text
    assert "First wrong step: factor ½ left out" in marked and vote.question.slips[0].advice in marked
    assert marked.count("Right, given your earlier slip") == 2 and "Your first wrong step is step 3" in marked

    tab.page.get_by_role("link", name="Exams").click()
    tab.settle().page.get_by_role("link", name="Practice").click()
    tab.page.get_by_text("First wrong step").first.wait_for()
    assert tab.settle().text == marked

    for number, step in enumerate(practice.draw("adaboost_round", 3).solution.questions[2:], 3):
        answer(tab, number, f"{step.value:.3g}")
    assert "Every step is right." in tab.text
    assert f"{vote.value:.6f}" in download(tab.click("Whole solution"), "LaTeX").read_text(encoding="utf-8")
    assert tab.faults() == []

    table = tab.click("Another like this").widget("problem").inner_text()
    classmate = new_tab()
    classmate.page.goto(tab.page.url)
    assert classmate.settle().widget("problem").inner_text() == table


def test_the_picture_opens_on_the_problems_numbers(tab):
    table = tab.open("practice", kind="adaboost_two_rounds", seed=1).page.locator("table").inner_text()
    with tab.context.expect_page() as opened:
        tab.page.get_by_role("link", name="See it in the picture").click()
    tab.page = opened.value
    assert tab.settle().charts.count() and not tab.page.locator(".stAlert").count()
    assert tab.click("Worked solution").page.locator("table").first.inner_text() == table


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_typeset(tab, kind):
    assert tab.open("practice", kind=kind).click("Whole solution").faults() == []


@pytest.mark.parametrize("topic", [None, *TOPIC_NAMES])
def test_html_fits_the_page_offline(tab, topic):
    for document in documents_of(topic).values() if topic else [awkward()]:
        tab.page.set_content(to_html(document))
        assert tab.page.evaluate(STICKS_OUT) == []
    assert tab.outside == tab.errors == []
