from urllib.parse import parse_qsl, urlsplit

from tests.helpers import inputs_of
from tests.tree_oracle import gain_of, impurity_of


def test_partition_gain_and_branches_follow_the_threshold_before_release(tab):
    tab.open("trees").click("The branches of the split on trial, and all candidates ranked")
    slider = tab.widget("trees__threshold")
    track, thumb = slider.bounding_box(), slider.locator("input[type=range]").bounding_box()
    y, before = thumb["y"] + thumb["height"] / 2, tab.charts.first.inner_html()
    headline = tab.widget("headline").inner_text()
    tab.page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
    tab.page.mouse.down()
    tab.page.mouse.move(track["x"] + track["width"] / 6, y, steps=4)
    tab.settle()

    threshold = float(slider.locator("input[type=range]").get_attribute("aria-valuetext"))
    examples = inputs_of("trees").examples()
    parts = [examples.y[(examples.X["x2"] > threshold) == above] for above in (False, True)]
    assert tab.widget("headline").inner_text() == headline
    assert tab.charts.first.inner_html() != before
    assert f"{gain_of(parts, 'entropy'):.3f}" in tab.charts.nth(1).text_content()
    assert all(f"{abs(impurity_of(part, 'entropy')):.3f}" in tab.charts.nth(3).text_content() for part in parts)

    tab.page.mouse.up()
    tab.settle().click("Use this split")
    link = dict(parse_qsl(urlsplit(tab.page.url).query))
    assert link["mine"].startswith("root,x2,") and f"{threshold:g}".replace("-", "−") in tab.text
    tab.click("Undo")
    assert tab.widget("headline").inner_text() == headline
    assert tab.faults() == []
