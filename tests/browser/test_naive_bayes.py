def test_typing_the_row_to_classify_moves_the_evidence(tab):
    tab.open("naive_bayes")
    assert "Predict Chinstrap" in tab.text
    before = tab.charts.first.inner_html()

    tab.click("Values to classify")
    bill = tab.widget("naive_bayes__query_number_0").locator("input")
    bill.fill("42")
    bill.press("Enter")
    tab.page.get_by_text("Predict Adelie").wait_for()
    assert tab.settle().charts.first.inner_html() != before

    tab.select("naive_bayes__query_category_4", "Torgersen")
    tab.page.get_by_text("Its best evidence is island = Torgersen").wait_for()
    assert bill.input_value() == "42"

    tab.select("naive_bayes__row", "Row 2: Adelie")
    tab.page.get_by_text("Its best evidence is bill length (mm) = 39.5").wait_for()
    assert bill.input_value() == "39.5"
    assert tab.faults() == []


def test_the_sheet_can_be_reached_while_presenting(tab):
    tab.open("naive_bayes", example="circle", present="yes")
    tab.page.get_by_role("button", name="Edit the sheet").click()
    tab.page.get_by_text("The given parameters").wait_for()
    tab.page.locator("[data-testid=stDataFrame]").wait_for()
    assert tab.settle().faults() == []
