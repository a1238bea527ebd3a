from workedml.ui.state import ADDRESS_LAG_SECONDS

TABLE = "dose & time,$5-$9,label\n1,2,a\n2,1,a\n4,4,体\n5,1,体\n3,3,a\n3,5,?"


def test_a_link_holds_table_conventions_and_step(new_tab):
    tab = new_tab().open("adaboost", table=TABLE, view="solution", vote="whole", rounds=2)
    for _ in range(3):
        tab.page.keyboard.press("ArrowRight")
        tab.settle()
    assert "Step 3 of" in tab.text and "体" in tab.text
    visitor = new_tab()
    visitor.page.goto(tab.page.url)
    assert visitor.settle().text == tab.text
    visitor.page.keyboard.press("ArrowLeft")
    assert "Step 2 of" in visitor.settle().text


def test_reloading_switching_page_and_going_back_lose_nothing(tab):
    tab.open("adaboost").nudge("adaboost__flipped")
    seen, link = tab.lines, tab.page.url
    tab.click("Bayes rule").click("AdaBoost")
    assert (tab.lines, tab.page.url) == (seen, link)
    tab.page.reload()
    assert tab.settle().lines == seen
    assert tab.nudge("adaboost__flipped").lines != seen
    tab.page.wait_for_timeout(1000 * ADDRESS_LAG_SECONDS)
    tab.page.go_back()
    assert tab.settle().lines == seen


def test_a_damaged_link_opens_with_a_message(tab):
    tab.open("adaboost", rounds="<b>many</b>", noise=0.5, table='a,b\n"1')
    assert "rounds=<b>many</b>" in tab.text and "table was skipped" in tab.text
    assert "noise=0.5" in tab.page.url and tab.charts.count() == 2
    assert "longer than" in tab.open("adaboost", table="x,y\n" + "1,2\n" * 2000).text
    assert tab.faults() == []
