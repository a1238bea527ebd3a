from tests.browser.gestures import type_in_cell


def test_a_covariance_typed_once_is_shared_and_not_averaged_with_the_one_left_over(tab):
    tab.open("discriminant", example="own", parameters="given", query="x1=1,x2=2")
    assert "takes their average" in tab.text

    type_in_cell(tab, 0, 0.9, "2 0; 0 2")
    tab.page.get_by_text("the covariance that was typed for class").first.wait_for()
    assert "takes their average" not in tab.settle().text
    assert "takes their average" in tab.click("Average the covariances").text
    assert tab.faults() == []
