"""The public calls, as a program or a notebook uses them."""

from fractions import Fraction

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

import workedml
from tests.helpers import ROOT, open_page
from workedml import InputError, catalogue
from workedml.core.topic import Kind
from workedml.practice.problems import draw_problem

TEXT = "x,y\n1,a\n2,a\n3,b\n4,a\n5,b\n6,b\n7,b"


def test_a_table_is_text_a_frame_or_a_file_and_a_link_gives_the_same(tmp_path):
    (tmp_path / "t.csv").write_text(TEXT)
    tables = (TEXT, tmp_path / "t.csv", pd.read_csv(tmp_path / "t.csv").set_axis(list("abcdefg")))
    first, *others = (workedml.solve("adaboost", table, rounds=2) for table in tables)
    assert first.answers["error1"] == pytest.approx(1 / 7) and first.answers["error2"] == pytest.approx(1 / 12)
    assert all(other.answers == first.answers for other in others)
    assert workedml.solve(f"https://example.org/course{first.link}").answers == first.answers
    assert first.in_force == {"Rounds to run": "2"}


def test_settings_are_python_values_or_typed_text():
    for prevalence in (0.008, "0.8%", Fraction(1, 125)):
        solution = workedml.solve("bayes", prevalence=prevalence, sensitivity=0.9, specificity=0.93)
        assert solution.result.headline.value == pytest.approx(0.0072 / (0.0072 + 0.992 * 0.07))


def test_a_guess_about_the_table_is_said():
    solution = workedml.solve(
        "adaboost", "Tid,u,kind\n1,NA,a\n" + "\n".join(f"{i},{i % 4},{'ab'[i % 2]}" for i in range(2, 9))
    )
    assert "“Tid”" in solution.notes[0] and "1 of 8 rows" in solution.notes[1]
    assert "`Tid`" in solution.document.sections[0].body


def test_the_label_may_be_any_column():
    frame = pd.DataFrame({"kind": [0, 0, 1, 1], "x": [1, 2, 3, 4]})
    for named in ({"label": "kind"}, {"target": "kind"}):
        assert workedml.solve("adaboost", frame, **named).answers["stump1"] == "x > 2.5"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: workedml.solve("adabost"), "Did you mean “adaboost”"),
        (lambda: workedml.solve("adaboost", ronds=3), "Did you mean “rounds”"),
        (lambda: workedml.solve("svm", C=10), "Did you mean “c”"),
        (lambda: workedml.solve("/adaboost?ronds=3"), "Did you mean “rounds”"),
        (lambda: workedml.solve("adaboost", example="moon"), "Did you mean “moons”"),
        (lambda: workedml.solve("adaboost", rounds=2.5), "whole number from 1 to 200"),
        (lambda: workedml.solve("adaboost", vote="third"), "one of half, whole"),
        (lambda: workedml.solve("adaboost", TEXT, target="Y"), "no column “Y”.*Did you mean “y”"),
        (lambda: workedml.solve("adaboost", TEXT, data="moons"), "not both"),
        (lambda: workedml.solve("adaboost", [[1, 2]]), "DataFrame"),
        (lambda: workedml.solve("adaboost", "marks.csv"), "Path"),
        (lambda: workedml.solve("bayes", TEXT), "takes no table"),
        (lambda: workedml.draw("adaboost_rond", 0), "Did you mean “adaboost_round”"),
        (lambda: workedml.draw("adaboost_round", 0, rounds=3), "not a convention"),
        (lambda: workedml.draw("adaboost_round", 0).check({"eror1": 0.5}), "Did you mean “error1”"),
        (lambda: workedml.draw("adaboost_round", 0).save("answer.docx"), "End the name in"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_practice_problem_is_a_solution_too(tmp_path):
    problem = workedml.draw("adaboost_round", 3, vote="whole")
    assert workedml.solve("/practice?kind=adaboost_round&seed=3&vote=whole").answers == problem.answers
    marks = problem.check({"error1": problem.answers["error1"], "alpha1": problem.answers["alpha1"] / 2})
    assert [mark.verdict for mark in marks] == ["blank", "right", "wrong", "blank", "blank"]
    assert marks["alpha1"].slip.name == "factor ½ put in"
    for ending in ("md", "tex", "html"):
        assert f"{problem.answers['alpha1']:.4g}" in problem.save(tmp_path / f"a.{ending}").read_text(encoding="utf-8")


def test_a_bug_is_neither_advice_nor_drawn_again(monkeypatch):
    def bug(*arguments, **options):
        raise ValueError("operands could not be broadcast together")

    with pytest.raises(ValueError, match="operands"):
        draw_problem(catalogue.topic("adaboost"), Kind("buggy", "Buggy", lambda dice: {}, bug), 0)
    monkeypatch.setattr("workedml.models.adaboost.fit", bug)
    with pytest.raises(AssertionError):  # the page ends in an exception, and not in a warning
        open_page("adaboost")


def test_the_example_notebook_runs_and_shows_steps_and_figures(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "docs" / "example.ipynb", as_version=4)
    outputs = [output for cell in NotebookClient(notebook).execute().cells for output in cell.get("outputs", ())]
    pages = [output.data["text/html"] for output in outputs if "text/html" in output.get("data", ())]
    assert any("<math" in page and "data:image/svg+xml" in page for page in pages)
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert max(len(output.get("data", {}).get("text/plain", "")) for output in outputs) < 1000
