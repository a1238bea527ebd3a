import pytest

from tests.browser.test_drawing import TABLE, near, picture, pixel, rows


@pytest.mark.parametrize("topic", ["svm", "trees"])
def test_a_question_mark_is_drawn_at_its_place_and_can_be_dragged(topic, tab):
    tab.open(topic, table=f"{TABLE}\n1,5,?\n4,3,?").click("Draw")
    box = picture(tab).locator(".role-mark > path[fill='#1b2330']").last.bounding_box()
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert middle == pytest.approx(pixel(tab, 4, 3), abs=1.5)
    tab.page.mouse.move(*middle)
    tab.page.mouse.down()
    tab.page.mouse.move(*pixel(tab, 7, 8), steps=3)
    tab.page.mouse.up()
    assert rows(tab.settle())[4:] == [near(1, 5, "?"), near(7, 8, "?")]
