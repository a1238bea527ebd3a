def test_rounds_follow_the_pointer_before_release(tab):
    tab.open("adaboost", round=1)
    track = tab.widget("adaboost__round").bounding_box()
    thumb = tab.thumb("adaboost__round")
    y = thumb["y"] + thumb["height"] / 2
    before = tab.charts.first.inner_html()
    tab.page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
    tab.page.mouse.down()
    tab.page.mouse.move(track["x"] + track["width"] / 2, y, steps=5)
    tab.settle()
    during = tab.charts.first.locator("svg").inner_html()
    assert tab.charts.first.inner_html() != before
    assert "after round 1\n" in tab.text
    tab.page.mouse.up()
    tab.settle()
    assert "after round 1\n" not in tab.text
    assert tab.charts.first.locator("svg").inner_html() == during
    assert tab.faults() == []
