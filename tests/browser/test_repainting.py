"""Charts are updated in place, and then look like new ones."""

import io

import pytest
from PIL import Image, ImageColor

from workedml.charts.style import BLUE, ORANGE

LEGEND = """chart => [...chart.querySelectorAll('.role-legend-label text')]
  .map(label => [label.textContent, Math.round(label.getBoundingClientRect().x)]).sort()"""
STAMP = "all => all.forEach(chart => { chart.querySelector('svg').dataset.old = 'yes'; })"


@pytest.mark.parametrize("topic", ["discriminant", "trees"])
def test_new_classes_keep_the_chart_and_get_a_well_spaced_legend(topic, new_tab):
    tab, visitor = new_tab().open(topic), new_tab()
    tab.charts.evaluate_all(STAMP)
    for data in ("Wisconsin breast cancer", "Two blobs", "Iris flowers", "Palmer penguins", "Circles"):
        tab.select(f"{topic}__data", data)
        visitor.page.goto(tab.page.url)
        assert tab.charts.first.evaluate(LEGEND) == visitor.settle().charts.first.evaluate(LEGEND) != []
    assert tab.charts.locator("svg[data-old]").count() == tab.charts.count() == 3


def test_the_svm_keeps_its_charts_for_every_margin_and_kernel(tab):
    tab.open("svm").charts.evaluate_all(STAMP)
    for option in ("Hard", "RBF", "Soft", "Poly", "Linear"):
        assert tab.click(option).charts.locator("svg[data-old]").count() == 2
        assert tab.faults() == []


def test_the_surface_is_painted_in_the_colour_of_the_winning_class(tab):
    tab.open("svm").nudge("svm__c")
    plot = tab.charts.first.locator(".role-frame.root > g > path.background").bounding_box()
    picture = Image.open(io.BytesIO(tab.page.screenshot(clip=plot)))
    for colour, corner in ((BLUE, (5, picture.height - 5)), (ORANGE, (picture.width - 5, 5))):
        veiled = [255 - 0.34 * (255 - part) for part in ImageColor.getrgb(colour)]
        assert list(picture.getpixel(corner)[:3]) == pytest.approx(veiled, abs=4)


def test_a_chart_offers_only_full_screen(tab):
    tab.open("svm").charts.first.hover()
    tools = tab.page.locator("[data-testid=stElementToolbar]").first.locator("button:visible")
    assert [tool.get_attribute("aria-label").split(":")[0] for tool in tools.all()] == ["Fullscreen"]
