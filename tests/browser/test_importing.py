def dialog(tab):
    return tab.page.get_by_role("dialog")


def paste(tab, text):
    tab.click("Use your data")
    dialog(tab).locator("textarea").fill(text)
    tab.page.keyboard.press("Control+Enter")
    dialog(tab).get_by_text("The first row holds").wait_for()
    return tab.settle()


def test_an_upload_is_previewed_used_kept_private_and_survives_a_bad_one(tab, new_tab):
    content = "Survey\n\nid;größe;kind\n1;1,5;kätzchen\n2;2,5;kätzchen\n3;4,5;hund\n4;;hund\n".encode("cp1252")
    preview = dialog(tab.open("adaboost").offer(content)).inner_text()
    for understood in ("4 rows, 3 columns", "Windows-1252", "Survey", "decimal mark", "Ignored as", "1 of 4 rows"):
        assert understood in preview
    assert "größe ≤ 3.5" in tab.accept().text
    assert "table=" not in tab.page.url

    assert "not a CSV" in dialog(tab.offer(bytes(range(256)))).inner_text()
    assert dialog(tab).get_by_role("button", name="Use this table").is_disabled()
    tab.page.keyboard.press("Escape")
    assert "kätzchen" in tab.settle().text

    tab.click("Perceptron")
    tab.page.get_by_role("heading", name="Perceptron").wait_for()
    assert "kätzchen" in tab.settle().text
    assert "kätzchen" not in new_tab().open("adaboost", data="own").text
    assert tab.faults() == []


def test_pasted_text_asks_about_an_ambiguous_number_and_takes_corrections(tab):
    paste(tab.open("adaboost"), "a\t1,250\t7\na\t2,250\t7\nb\t4,250\t7")
    assert "could mean 1.250 or 1250" in dialog(tab).inner_text()
    tab.select("import_decimal", "Point")
    tab.select("import_role_2", "Ignored")
    assert "x1 > 3,250" in tab.accept().text.replace("3250", "3,250")
    assert "table=" in tab.page.url and "ignore=x2" in tab.page.url
    assert tab.faults() == []


def test_doubts_are_asked_and_a_line_is_put_back(tab):
    paste(tab.open("trees"), "red,big,yes\nblue,small,no\ngreen,tiny,no\ngrey,huge,yes\nSource: a poll")
    assert dialog(tab).get_by_role("button", name="Use this table").is_disabled()
    dialog(tab).get_by_role("button", name="Data", exact=True).click()
    assert "4 rows" in dialog(tab.settle()).inner_text()
    for rows in ("5 rows", "4 rows"):
        dialog(tab).get_by_text("Put back line 5").click()
        assert rows in dialog(tab.settle()).inner_text()
    dialog(tab).locator("textarea").fill("mpg,weight,year\n18.5,3504,70\n15.5,3693,71\n31.5,1773,72")
    tab.page.keyboard.press("Control+Enter")
    dialog(tab).get_by_role("button", name="mpg").click()
    assert "Which column" not in tab.settle().accept().text
    assert "label=mpg" in tab.page.url and tab.faults() == []
