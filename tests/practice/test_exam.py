import io
import json
import os
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from workedml import InputError
from workedml.core import tidy
from workedml.exams.draft import Draft
from workedml.exams.exam import build_exam, numbers_of, to_zip
from workedml.exams.recipe import FORMS, Question, Recipe, read_recipe, write_recipe
from workedml.export.document import to_markdown
from workedml.practice import KINDS

SEED = "0123456789abcdef" * 2
PINS = Path(__file__).with_name("pinned_exams.jsonl")
RECIPE = Recipe("Midterm", 3, (Question("adaboost_round", 4, {"vote": "whole"}), Question("adaboost_round", 6)), SEED)


def pins():
    return dict(map(json.loads, PINS.read_text().splitlines()))


def unzipped(recipe):
    with zipfile.ZipFile(io.BytesIO(to_zip(build_exam(recipe)))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize("kind", dict.fromkeys([*pins(), *KINDS]))
def test_a_recipe_always_gives_these_questions_and_answers(kind):
    """A change here breaks every regrade. WORKEDML_REPIN=1 adds a new kind's line; no line is changed or removed."""
    drawn = [numbers_of(form[0]) for form in build_exam(Recipe("Pinned", 2, (Question(kind),), SEED)).forms.values()]
    if os.environ.get("WORKEDML_REPIN") and kind not in pins():
        with PINS.open("a") as file:
            file.write(json.dumps([kind, drawn]) + "\n")
    assert drawn == pins()[kind]


@pytest.mark.parametrize("kind", KINDS)
def test_forms_differ_in_numbers_but_not_in_steps_and_have_no_ties(kind):
    problems = [form[0] for form in build_exam(Recipe("Final", FORMS.high, (Question(kind),), SEED)).forms.values()]
    assert len({problem.statement for problem in problems}) == FORMS.high
    assert len({len(problem.solution.questions) for problem in problems}) == 1
    assert all(len(step.ties) <= 1 for problem in problems for step in problem.steps)


def test_the_recipe_in_the_zip_makes_the_same_zip():
    files = unzipped(RECIPE)
    stems = [f"{stem}-{form}" for stem in ("papers/form", "keys/key") for form in "ABC"]
    assert set(files) == {"recipe.json", *(stem + suffix for stem in stems for suffix in (".tex", ".html"))}
    again = read_recipe(files["recipe.json"].encode())
    assert unzipped(again) == files
    assert again.fingerprint == build_exam(again).fingerprint != build_exam(replace(again, seed="f" * 32)).fingerprint


def test_only_the_recipe_holds_the_seed():
    assert [name for name, content in unzipped(RECIPE).items() if SEED[:10] in content] == ["recipe.json"]
    assert Draft.sample().seed != Draft.sample().seed


def test_the_key_has_the_answers_and_slips_and_the_paper_has_neither():
    exam = build_exam(RECIPE)
    paper, key = to_markdown(exam.paper("B")), to_markdown(exam.key("B"))
    for problem in exam.forms["B"]:
        vote = next(step for step in problem.steps if step.key == "alpha1")
        assert problem.statement in paper and vote.question.prompt in paper and tidy.equation(vote) in key
        assert f"{vote.value:#.4g}" in key and f"{vote.value:#.4g}" not in paper
    assert "(factor ½ put in)" in key and "(factor ½ left out)" in key and "wrong answers" not in paper
    assert "2 questions, 10 points" in paper


def test_a_make_up_form_leaves_the_others_as_they_were():
    before, after = unzipped(RECIPE), unzipped(replace(RECIPE, forms=4))
    assert [name for name in before if before[name] != after[name]] == ["recipe.json"]


def test_reusing_an_earlier_exams_draws_changes_nothing():
    earlier = build_exam(RECIPE)
    for recipe in (replace(RECIPE, seed="f" * 32), replace(RECIPE, questions=RECIPE.questions[::-1], forms=4)):
        assert build_exam(recipe, earlier).fingerprint == build_exam(recipe).fingerprint != earlier.fingerprint


def test_a_convention_holds_for_questions_added_later():
    draft = Draft.of(Recipe("Quiz", 1, (Question("adaboost_round"),), SEED))
    draft.set_convention(*draft.conventions, "whole")
    draft.add()
    draft.set_kind(list(draft.questions)[1], "adaboost_two_rounds")
    assert [question.conventions for question in draft.recipe().questions] == [{"vote": "whole"}] * 2


def edited(**changes):
    return json.dumps(json.loads(write_recipe(RECIPE)) | changes)


def question(**changes):
    return [{"kind": "adaboost_round", "points": 1, "conventions": {}} | changes]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xff\xfePK", "not an exam recipe"),
        ("[" * 10_000, "not an exam recipe"),
        ("[]", "not an exam recipe"),
        (edited(title="x" * 30_000), "not an exam recipe"),
        (edited(version=2), "version 2"),
        (edited(forms=10**6), "1 to 12 forms"),
        (edited(forms="2"), "“forms” is missing or damaged"),
        (edited(seed="1"), "hexadecimal"),
        (edited(title=" "), "title"),
        (edited(questions=[]), "1 to 12 questions"),
        (edited(questions=[3]), "“kind” is missing or damaged"),
        (edited(questions=question(kind="essay")), "no kind of problem “essay”"),
        (edited(questions=question(points=0)), "1 to 100 points"),
        (edited(questions=question(conventions={"vote": []})), "no convention"),
    ],
    ids=range(14),
)
def test_a_damaged_recipe_is_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_recipe(content)
