import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("topic", "example", "slider"),
    [("logistic", "descent", "iteration"), ("logistic", "sigmoid", "iteration"), ("perceptron", "updates", "update")],
)
def test_every_chart_follows_the_pointer_before_release(tab, topic, example, slider):
    def pictures():
        return [chart.locator("svg").first.screenshot() for chart in tab.charts.all()]

    tab.open(topic, example=example, **{slider: 1})
    widget = tab.widget(f"{topic}__{slider}")
    track, thumb = widget.bounding_box(), widget.locator("input[type=range]").bounding_box()
    y = thumb["y"] + thumb["height"] / 2
    before = pictures()
    tab.page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
    tab.page.mouse.down()
    tab.page.mouse.move(track["x"] + 0.7 * track["width"], y, steps=5)
    tab.settle()
    during = pictures()
    assert all(now != earlier for now, earlier in zip(during, before, strict=True))
    assert " 1\n" in tab.page.locator(".stMetric").inner_text()
    tab.page.mouse.up()
    tab.settle()
    assert " 1\n" not in tab.page.locator(".stMetric").inner_text()
    assert tab.faults() == []
