import io
from urllib.parse import parse_qs, urlsplit

import pytest
from openpyxl import load_workbook

from tests.browser.gestures import download_from, type_in_cell
from workedml.data import read_table
from workedml.data.reader import parse_csv

PASTED = "size\tweight\tkind\n1\t2\tcat\n2\t1\tcat\n4\t5\tdog\n5\t4\tdog\n4\t4\t?"


@pytest.fixture
def editing(tab):
    tab.page.set_viewport_size({"width": 1366, "height": 1500})
    tab.open("adaboost", table=PASTED.replace("\t", ","))
    return tab.click("See, edit or download the table")


def test_bad_edits_give_a_message_and_are_kept(editing):
    tab = editing
    assert "row 1 has 1o" in type_in_cell(tab, 0, 0.25, "1o").text
    assert "row 1 has 1o" in type_in_cell(tab, 1, 0.55, "1.5").text
    assert "holds numbers" not in type_in_cell(tab, 0, 0.25, "1.25").text
    type_in_cell(tab, 2, 0.85, "cat")
    assert "Every row has the same label" in type_in_cell(tab, 3, 0.85, "cat").text
    assert "Every row has the same label" not in tab.click("Undo").text
    frame = read_table(download_from(tab, "Table", "table.csv")).frame
    assert frame.to_dict("list") == {
        "size": [1.25, 2, 4, 5, 4],
        "weight": [2, 1.5, 5, 4, 4],
        "kind": ["cat", "cat", "cat", "dog", "?"],
    }
    assert tab.faults() == []


def test_columns_change_and_predictions_download_as_text(editing):
    tab = type_in_cell(editing, 0, 0.85, "=1+1")
    type_in_cell(tab, 1, 0.85, "=1+1")
    tab.click("Columns")
    tab.widget("column_name").locator("input").fill("<b>")
    tab.click("Rename")
    tab.widget("column_name").locator("input").fill("colour")
    tab.click("Add a column")
    tab.page.keyboard.press("Escape")
    sheet = load_workbook(io.BytesIO(download_from(tab.settle(), "Predictions", "predictions.xlsx"))).active
    assert [cell.value for cell in sheet[1]] == ["<b>", "weight", "colour", "kind", "predicted kind"]
    assert [cell.value for cell in sheet["E"][1:]] == ["=1+1", "=1+1", "dog", "dog", "dog"]
    assert {cell.data_type for cell in sheet["E"]} == {"s"}
    assert tab.faults() == []


def test_an_empty_table_can_be_filled_in(tab):
    tab.page.set_viewport_size({"width": 1366, "height": 1500})
    tab.open("adaboost").click("Use your data").click("Start an empty table")
    assert "Fill in the table" in tab.settle().text
    for row, cells in enumerate([("1", "1", "a"), ("3", "1", "b")]):
        for across, text in zip((0.25, 0.55, 0.85), cells, strict=True):
            type_in_cell(tab, row, across, text)
    assert "x1 > 2" in tab.text
    assert tab.faults() == []


def test_a_sheet_of_the_page_is_edited_in_place(tab):
    tab.open("bayes", problem="hypotheses", view="explore")
    grid = tab.page.locator(".stMain .stDataFrame").first
    type_in_cell(tab, 0, 0.3, "mine", grid)
    type_in_cell(tab, 1, 0.9, "oops", grid)
    assert "oops" in tab.page.locator(".stAlert").inner_text()
    cells = parse_csv(parse_qs(urlsplit(tab.page.url).query)["hypotheses"][0]).cells
    assert cells.iat[0, 0] == "mine" and "oops" in cells.iloc[1].tolist()
    assert tab.faults() == []
