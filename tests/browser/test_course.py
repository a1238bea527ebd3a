"""A course outlasts the tab, and a figure works in a frame and with no server."""

import pytest

from tests.browser.gestures import download
from tests.helpers import TOPIC_NAMES
from workedml.ui.alone import HEIGHT, WIDTH

SPILL = "main => Math.max(main.scrollHeight - main.clientHeight, main.scrollWidth - main.clientWidth)"


def test_a_course_holds_in_a_later_tab_until_it_is_left(tab):
    name = "**ML** <b>1</b> $x$"
    assert name in tab.open(course=name, topics="mle,discriminant", divisor="n-1").text
    earlier, tab.page = tab.page, tab.context.new_page()
    earlier.close()
    tab.open("discriminant").page.wait_for_url("**divisor=n-1**")
    menu = tab.settle().page.locator(".stSidebar").inner_text()
    assert name in menu and "AdaBoost" not in menu
    tab.click("Leave the course").page.wait_for_function("!localStorage.getItem('workedml.course')")
    assert "divisor" not in tab.open("mle").page.url and tab.faults() == []


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPIC_NAMES)
def test_a_figure_alone_fills_its_frame(topic, new_tab):
    tab = new_tab(width=WIDTH, height=HEIGHT).open(topic, alone=1, embed="true")
    box = tab.charts.locator("svg").first.bounding_box()
    assert box["width"] > 0.9 * WIDTH and box["height"] > 0.7 * HEIGHT
    assert tab.page.locator(".stMain").evaluate(SPILL) <= 0 and tab.faults() == []


def test_a_saved_figures_slider_works_with_no_network(tab, tmp_path):
    file = tmp_path / "figure.html"
    file.write_bytes(download(tab.open("adaboost", rounds=7).click("Share"), "HTML, with sliders").read_bytes())
    tab.context.set_offline(True)
    tab.page.goto(file.as_uri())
    slider, picture = tab.page.get_by_label("Show round", exact=True), tab.page.locator("#figure svg")
    seen = []
    for key, value in (("Home", "1"), ("End", "7")):
        picture.wait_for()
        slider.press(key)
        tab.page.wait_for_timeout(200)
        assert tab.page.locator("output").inner_text() == value
        seen.append(picture.inner_html())
    assert seen[0] != seen[1] and tab.outside == []
