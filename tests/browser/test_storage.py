"""Tables and the exam draft outlive a reload, Back and the server."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.browser import driver
from tests.browser.gestures import type_in_cell
from workedml.ui.state import ADDRESS_LAG_SECONDS

UPLOAD = b"height,kind\n1,short\n2,short\n8,tall\n9,tall\n"
LINKED = "u,v,kind\n0,0,a\n2,8,a\n6,2,b\n8,6,b"
# Notes every text that the page shows from the moment it loads.
WATCH = """window.seen = new Set();
new MutationObserver(() => seen.add(document.querySelector('.stMain')?.textContent ?? ''))
  .observe(document, { subtree: true, childList: true, characterData: true });"""
REFUSE = "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); };"


def reload(tab):
    tab.page.reload()
    return tab.settle()


def travel(tab, steps):
    tab.page.wait_for_timeout(1000 * ADDRESS_LAG_SECONDS)
    tab.page.evaluate("steps => history.go(steps)", steps)
    return tab.settle()


def ever_showed(tab, words):
    return tab.page.evaluate("words => [...seen].some(text => text.includes(words))", words)


@pytest.mark.slow
def test_an_upload_outlives_reloads_and_stays_in_its_tab(tab):
    tab.page.add_init_script(WATCH)
    tab.open("adaboost").offer(UPLOAD).accept()
    assert "height >" in reload(tab).text and "short" not in tab.page.url
    assert not ever_showed(tab, "Bring the table again")

    assert "Your table" in reload(tab.select("adaboost__data", "Moons")).options("adaboost__data")
    assert "height >" in reload(tab.click("Worked ML")).click("AdaBoost").text
    assert tab.faults() == []

    link, tab.page = tab.page.url, tab.context.new_page()
    tab.page.goto(link)
    assert "Bring the table again" in tab.settle().text


def test_an_edit_and_its_undo_outlive_back_across_topics(tab):
    tab.page.set_viewport_size({"width": 1366, "height": 1500})
    tab.open("perceptron", table=LINKED).click("AdaBoost").click("See, edit or download the table")
    type_in_cell(tab, 2, 0.25, "7.5")
    assert "/perceptron" in travel(tab, -1).page.url and "7.5,2,b" in unquote(tab.page.url)
    assert "u > 4.75" in tab.click("AdaBoost").text
    assert "6,2,b" in unquote(tab.click("Draw").click("Undo").page.url)


def test_back_after_an_upload_keeps_it(tab):
    tab.open("adaboost", table=LINKED).offer(UPLOAD).accept()
    assert "u > 4" in travel(tab, -1).text
    assert "Your previous table" in reload(tab).options("adaboost__data")
    assert "height >" in travel(tab, 1).text


@pytest.mark.slow
def test_a_table_and_an_exam_outlive_the_server(new_tab, monkeypatch):
    with driver.server() as (address, _):
        student = new_tab(address=address).open("adaboost").offer(UPLOAD).accept()
        teacher = new_tab(address=address).open("exams").click("Add a question")
        idle = new_tab(address=address).open("exams")
        paper, idle_paper = (tab.widget("exam_preview").inner_text() for tab in (teacher, idle))
        teacher.page.evaluate(WATCH)
    monkeypatch.setattr(driver, "free_port", lambda: urlsplit(address).port)
    with driver.server():
        for tab in (student, teacher, idle):
            tab.page.locator("[data-test-connection-state=CONNECTED]").wait_for()
        assert "height" in student.settle().click("Worked solution").text
        teacher.settle().click("Key").page.get_by_text("Key to form A").wait_for()
        assert teacher.click("Paper").widget("exam_preview").inner_text() == paper
        assert not ever_showed(teacher, "3 questions")
        idle.settle().click("Key").page.get_by_text("Key to form A").wait_for()
        assert idle.click("Paper").widget("exam_preview").inner_text() == idle_paper


@pytest.mark.parametrize("damage", ["{", '{"version": 1, "value": {"table": "AAAA", "marks": [], "recipe": 3}}'])
def test_damaged_storage_is_as_good_as_none(tab, damage):
    tab.page.add_init_script(f"for (const name of ['table', 'exam']) sessionStorage['workedml.' + name] = {damage!r}")
    assert "Bring the table again" in tab.open("adaboost", data="own").text
    assert "3 questions" in tab.click("Exams").text and tab.faults() == []


def test_refused_storage_is_announced_and_the_page_works(tab):
    tab.page.add_init_script(REFUSE)
    tab.open("exams").page.get_by_text("would not keep your work").wait_for()
    assert "4 questions" in tab.click("Add a question").text and tab.faults() == []


def test_ordinary_reruns_carry_no_table_and_a_first_visit_runs_once(tab):
    sent, received = [], []

    def listen(socket):
        socket.on("framesent", lambda frame: sent.append(frame))
        socket.on("framereceived", lambda frame: received.append(frame))

    tab.page.on("websocket", listen)
    tab.open("adaboost")
    assert len(sent) == 1
    tab.offer(UPLOAD).accept()
    packed = tab.page.evaluate("JSON.parse(sessionStorage['workedml.table']).value.table").encode()
    assert any(packed in frame for frame in received)
    sent.clear()
    received.clear()
    tab.click("Worked solution")
    assert len(sent) == 1 and not any(packed in frame for frame in sent + received)


def test_controls_that_load_slowly_keep_their_values_when_storage_reports(tab):
    tab.page.add_init_script("sessionStorage['workedml.table'] = 'something'")
    held = []
    tab.page.route("**/static/js/TextInput*", lambda route: held.append(route))
    tab.page.goto(f"{tab.address}/adaboost?rounds=7")
    tab.charts.first.wait_for()
    tab.page.wait_for_timeout(1000)
    assert held
    for route in held:
        route.continue_()
    assert tab.settle().widget("exact_adaboost__rounds").locator("input").input_value() == "7"


@pytest.mark.slow
def test_controls_that_load_after_the_tab_has_reported_still_show_their_values(tab):
    tab.open("adaboost").offer(UPLOAD).accept()
    held_back = []
    tab.page.route(re.compile(r"/(Slider|Selectbox|TextInput)\.[^/]*\.js"), lambda route: held_back.append(route))
    tab.page.goto(f"{tab.page.url}&rounds=7")
    tab.page.get_by_text("height >").wait_for()  # the second run, which has the stored table
    for route in held_back:
        route.continue_()
    tab.page.unroute_all()
    assert tab.settle().widget("adaboost__rounds").locator("input[type=range]").input_value() == "7"
    assert tab.page.get_by_label("Rounds to run, exactly").input_value() == "7"
    assert "rounds=7" in tab.nudge("adaboost__flipped").page.url and "data=own" in tab.page.url
