import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image

from tests.helpers import TOPIC_NAMES
from workedml import catalogue


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPIC_NAMES)
def test_one_switch_fills_the_projector(topic, new_tab):
    tab = new_tab(width=1920, height=1080).open(topic)
    before = tab.charts.first.bounding_box()
    tab.click("Display").click("Present")
    after = tab.charts.first.bounding_box()
    assert after["height"] > 1.4 * before["height"] and after["width"] > before["width"]
    assert after["y"] + after["height"] <= 1080
    assert not tab.page.locator(".stSidebar").is_visible()
    assert tab.faults() == []


def test_the_answer_waits_for_the_class(tab):
    answer = tab.open("adaboost").page.get_by_test_id("stMetricValue").inner_text()
    assert answer not in tab.open("adaboost", hide="yes").text
    tab.page.keyboard.press("a")
    assert answer in tab.settle().text


def test_what_slides_can_be_typed(tab):
    tab.open("adaboost", typed="yes")
    assert tab.sliders() == []
    box = tab.widget("exact_adaboost__flipped").locator("input")
    box.fill("0.123")
    box.press("Enter")
    assert "flipped=0.123" in tab.settle().page.url


def test_a_sliders_box_takes_a_number_as_meant_or_keeps_it_and_says_why_not(tab):
    box = tab.open("adaboost").page.get_by_label("Labels flipped, exactly")
    for typed, in_force in (("8%", "8%"), ("1/3", "1/3"), ("a third", "1/3"), ("0,5", "1/3")):
        box.fill(typed)
        box.press("Enter")
        assert f"Labels flipped {in_force}" in tab.settle().widget("in_force").inner_text()
        assert box.input_value() == typed
        assert ("The page still uses" in tab.text) == (typed != in_force)
    assert "The page still uses" not in tab.nudge("adaboost__flipped", "ArrowLeft").text
    assert 0.3 <= float(box.input_value()) < 1 / 3


def test_figures_save_as_svg_and_png(tab):
    tab.open("adaboost").click("Share")
    files = []
    for label in ("SVG", "PNG"):
        with tab.page.expect_download() as download:
            tab.page.get_by_role("button", name=label, exact=True).last.click()
        files.append(download.value.path())
    svg = files[0].read_text()
    assert "data:image/png" in svg and svg.count("<path") > 150 and ">x1<" in svg
    assert len(Image.open(files[1]).convert("RGB").getcolors(10**6)) > 100


@pytest.mark.slow
@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_of_ours(dark, new_tab):
    tab, found = new_tab(dark=dark), set()
    pages = [(page, {}) for page in ("", *TOPIC_NAMES, *catalogue.TOOLS)]
    for page, link in [*pages, *(("adaboost", {"view": view}) for view in ("solution", "why", "check"))]:
        for rule in Axe().run(tab.open(page, **link).page).response["violations"]:
            for node in rule["nodes"]:
                # axe does not read MathML, so it takes a header that is all formula for an empty one.
                if not (rule["id"] == "empty-table-header" and tab.page.locator(f"{node['target'][0]} math").count()):
                    found.add((rule["id"], page, node["html"][:160]))
    assert sorted(found) == []
