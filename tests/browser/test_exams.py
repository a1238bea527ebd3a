import json
import zipfile

from tests.browser.gestures import download


def recipe_of(tab):
    with zipfile.ZipFile(download(tab, "Download the exam")) as archive:
        return json.loads(archive.read("recipe.json"))


def kinds(tab):
    return [box.input_value() for box in tab.page.locator("[class*=st-key-exam_kind_] input").all()]


def test_an_exam_is_made_again_from_its_recipe(tab, new_tab, tmp_path):
    tab.open("exams").click("Add a question").click("Key")
    with zipfile.ZipFile(download(tab, "Download the exam")) as archive:
        archive.extractall(tmp_path)
    recipe = json.loads((tmp_path / "recipe.json").read_text())
    assert len(recipe["questions"]) == 4 and tab.faults() == []
    assert tab.page.url.rstrip("?").endswith("/exams") and recipe["seed"] not in tab.page.content()

    colleague = new_tab().open("exams").click("Key").click("Make an earlier exam again")
    assert colleague.widget("exam_preview").inner_text() != tab.widget("exam_preview").inner_text()
    colleague.page.locator("input[type=file]").set_input_files(tmp_path / "recipe.json")
    colleague.page.get_by_text("every number and answer is the same").wait_for()
    assert colleague.settle().widget("exam_preview").inner_text() == tab.widget("exam_preview").inner_text()

    (tmp_path / "edited.json").write_text(json.dumps(recipe | {"seed": "f" * 32}))
    colleague.page.locator("input[type=file]").set_input_files(tmp_path / "edited.json")
    colleague.page.get_by_text("Do not regrade").wait_for()
    colleague.settle().widget("exam_forms").locator("input").fill("3")
    colleague.page.keyboard.press("Enter")
    assert "Do not regrade" in colleague.settle().text
    colleague.page.reload()
    colleague.page.get_by_text("Do not regrade").wait_for()
    assert "Do not regrade" not in colleague.settle().click("New numbers").text


def test_the_download_has_what_was_typed_just_before_the_click(tab):
    tab.open("exams").widget("exam_forms").locator("input").fill("4")
    assert recipe_of(tab)["forms"] == 4
    tab.settle().widget("exam_title").locator("input").fill("Final")
    assert recipe_of(tab)["title"] == "Final"
    tab.settle().widget("exam_title").locator("input").fill("")
    assert "The file was not made" in tab.click("Download the exam").text


def test_a_double_click_on_remove_removes_one_question(tab):
    left = kinds(tab.open("exams").click("Add a question"))
    for place, pause in ((0, 0), (0, 200), (-1, 0)):
        tab.page.get_by_role("button", name="Remove").nth(place).dblclick(delay=pause)
        del left[place]
        assert kinds(tab.settle()) == left
    assert tab.faults() == []
