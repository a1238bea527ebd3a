import pytest

from tests.browser.gestures import download
from tests.browser.test_storage import REFUSE, reload
from tests.helpers import TOPIC_NAMES
from tests.practice.documents import awkward, documents_of
from workedml import practice
from workedml.export.html import to_html
from workedml.practice import KINDS
from workedml.practice.progress_file import read_progress
from workedml.ui.practice.desk import PROGRESS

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
    assert f"{vote.value:.4g}" in download(tab.click("Whole solution"), "Markdown").read_text(encoding="utf-8")
    assert tab.faults() == []

    table = tab.click("Another like this").widget("problem").locator("table").inner_text()
    classmate = new_tab()
    classmate.page.goto(tab.page.url)
    assert classmate.settle().widget("problem").locator("table").inner_text() == table


def solve_unaided(tab, seed):
    for number, step in enumerate(practice.draw("bayes_test", seed).solution.questions, 1):
        tab.page.get_by_label(f"Answer {number}", exact=True).fill(str(step.value))
    tab.page.keyboard.press("Enter")
    tab.page.get_by_text("Every step is right").wait_for()
    tab.settle()


def erase(tab):
    tab.page.get_by_role("button", name="Erase").click()
    return tab.click("Yes, erase it all")


def stored(tab):
    return tab.page.evaluate("name => localStorage.getItem(name)", PROGRESS)


@pytest.mark.slow
def test_two_tabs_share_their_progress_and_a_reload_keeps_the_answers(tab):
    first = tab.open("practice", kind="bayes_test", seed=1).page
    second = tab.page = tab.context.new_page()
    tab.open("practice", kind="bayes_test", seed=2)
    for tab.page, seed in ((first, 1), (second, 2)):
        solve_unaided(tab, seed)
    assert "Every step is right" in reload(tab).text
    assert [attempt.outcome for attempt in read_progress(stored(tab)).attempts.values()] == ["unaided"] * 2

    saved = download(tab.click("Progress"), "Save to a file").read_bytes()
    erase(tab)
    tab.page = first
    assert "Not tried yet" in tab.click("Progress").text and "tomorrow" not in tab.text and stored(tab) is None
    upload = {"name": "saved.json", "mimeType": "application/json", "buffer": saved}
    tab.click("Load a file").page.locator("input[type=file]").set_input_files(upload)
    tab.page.get_by_text("2 are new here").wait_for()
    assert stored(tab.settle()) == saved.decode()

    tab.click("Mock exam").click("Start the exam").page.locator(".stTextInput input").first.fill("3/8")
    sitting = tab.click("Next problem").click("1").text
    assert "Read as 3/8 = 0.375" in sitting and reload(tab).text == sitting
    assert "Your points" in reload(tab.click("Hand in").click("Hand in and mark")).text
    assert len(read_progress(stored(tab)).attempts) == 3 and tab.faults() == []


def test_progress_that_cannot_be_read_or_written_is_left_as_it_is(tab):
    newer = '{"format": "workedml-progress", "version": 2}'
    tab.open("practice", kind="bayes_test", seed=1)
    tab.page.evaluate("([name, text]) => localStorage.setItem(name, text)", [PROGRESS, newer])
    solve_unaided(reload(tab), 1)
    assert "A newer release" in tab.text and stored(tab) == newer

    erase(tab.click("Progress")).click("Problem")
    solve_unaided(tab, 1)
    kept = stored(tab)
    tab.page.add_init_script(REFUSE)
    solve_unaided(tab.open("practice", kind="bayes_test", seed=2), 2)
    assert "would not keep your progress" in tab.text and stored(tab) == kept
    assert len(read_progress(download(tab.click("Progress"), "Save to a file").read_bytes()).attempts) == 2
    assert tab.faults() == []


def test_the_picture_opens_on_the_problems_numbers(tab):
    table = tab.open("practice", kind="adaboost_two_rounds", seed=1).page.locator("table").inner_text()
    with tab.context.expect_page() as opened:
        tab.page.get_by_role("link", name="See it in the picture").click()
    tab.page = opened.value
    assert tab.settle().charts.count() and not tab.page.locator(".stAlert").count()
    assert tab.click("Worked solution").widget("givens").locator("table").first.inner_text().split() == table.split()


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_typeset(tab, kind):
    assert tab.open("practice", kind=kind).click("Whole solution").faults() == []


@pytest.mark.slow
@pytest.mark.parametrize("topic", [None, *TOPIC_NAMES])
def test_html_fits_the_page_offline(tab, topic):
    for document in documents_of(topic).values() if topic else [awkward()]:
        tab.page.set_content(to_html(document))
        assert tab.page.evaluate(STICKS_OUT) == []
    assert tab.outside == tab.errors == []
