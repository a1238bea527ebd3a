"""The browser works out the log-likelihood during a drag. It must be the model's."""

import re

import pytest

from tests.helpers import inputs_of


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "parameter"),
    [
        ("ballots", "rate"),
        ("horse_kicks", "rate"),
        ("categorical", "p"),
        ("gaussian", "mean"),
        ("penguins", "sd"),
        ("exponential", "rate"),
    ],
)
def test_the_sum_follows_the_pointer_and_equals_the_model(tab, example, parameter):
    tab.open("mle", example=example)
    slider = tab.widget(f"mle__{parameter}")
    handle = slider.locator("input[type=range]")
    track, thumb, start = slider.bounding_box(), handle.bounding_box(), handle.get_attribute("aria-valuetext")
    headline, y = tab.widget("headline").inner_text(), thumb["y"] + thumb["height"] / 2
    tab.page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
    tab.page.mouse.down()
    tab.page.mouse.move(track["x"] + 0.8 * track["width"], y, steps=5)
    tab.settle()
    value = handle.get_attribute("aria-valuetext")
    assert value != start and tab.widget("headline").inner_text() == headline

    inputs = inputs_of("mle", example=example, **{parameter: value})
    drawn = re.search(r"sum (−?[\d,]+\.\d\d)", tab.charts.last.locator("svg").text_content())[1]
    expected = inputs.result.height
    assert float(drawn.replace("−", "-").replace(",", "")) == pytest.approx(expected, abs=0.0051)
    tab.page.mouse.up()
    assert tab.settle().faults() == []
