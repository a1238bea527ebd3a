from dataclasses import replace

import numpy as np
import pytest

from tests.helpers import as_csv, awkward_table
from tests.seeds import SEEDS
from workedml import InputError
from workedml.data.examples import Needs, prepare, stratified_sample
from workedml.data.reader import parse_csv


def table(text, **roles):
    return replace(parse_csv(text), **roles)


def test_every_row_is_accounted_for():
    examples = prepare(table("a,t,y\n1,u,p\nNA,v,q\n3,,q\n,,\n5,u,?\n6,U,", uploaded=True), Needs())
    assert examples.rows.index.tolist() == [0, 2] and examples.unlabelled.index.tolist() == [4, 5]
    assert examples.notes == (
        "Left out for lack of a number in “a”: 1 of 5 rows.",
        "Empty cells in “t” count as the category “(blank)”: 1 of the rows.",
        "Not learnt from, for lack of a value in “y”: 1 of the rows.",
        "In row 6, “U” is read as “u”.",
    )


def test_text_is_coded_alike_in_rows_and_queries():
    examples = prepare(table("t,s,y\nu,+,a\nv,-,b\nw,+,b\nnew,-,?"), Needs(numeric=True))
    assert examples.X.to_dict("list") == {"t = u": [1, 0, 0], "t = v": [0, 1, 0], "t = w": [0, 0, 1], "s": [1, -1, 1]}
    assert examples.queries.to_numpy().tolist() == [[0, 0, 0, -1]]


def test_counts_are_passed_on_or_repeated():
    counted = table("a,y,n\n1,p,2\n2,q,0\n3,q,1", counts="n")
    assert prepare(counted, Needs(counts=True)).counts.tolist() == [2, 1]
    assert prepare(counted, Needs()).X["a"].tolist() == [1, 1, 3]


def test_two_classes_are_chosen_by_name():
    examples = prepare(table("a,y\n1,p\n2,q\n3,r"), Needs(two_classes=True), classes=("r", "p"))
    assert examples.y.tolist() == ["p", "r"] and "“p” and “r”" in examples.notes[0]


def test_a_new_empty_column_waits_and_codes_are_categories():
    examples = prepare(table("a,new,y\n2,,p\n2.0,,q", categorical=("a",)), Needs())
    assert examples.X.to_dict("list") == {"a": ["2", "2"]} and "“new”" in examples.notes[0]


def test_a_text_target_can_be_modelled_alone():
    assert prepare(table("coin\nH\nH"), Needs(regression=True, text_target=True)).y.tolist() == ["H", "H"]


def test_a_sample_keeps_the_proportions_and_the_rare_class():
    codes = np.repeat([0, 1, 2], [800, 199, 1])
    assert np.bincount(codes[stratified_sample(codes, 101, seed=3)]).tolist() == [80, 20, 1]
    examples = prepare(table("a,y\n" + "1,p\n2,q\n" * 50), Needs(max_rows=10))
    assert np.bincount(examples.codes).tolist() == [5, 5] and "10 of 100 rows" in examples.notes[0]


@pytest.mark.parametrize(
    ("text", "roles", "needs", "cause"),
    [
        ("a,y", {}, Needs(), "empty"),
        ("a,y\n,\n,", {}, Needs(), "Fill in"),
        ("y\np\nq", {}, Needs(), "at least one feature"),
        ("a,y\n1,p\n2,p", {}, Needs(), "same label"),
        ("a,y\n1,p\nNA,p\n2o,q\n3,q", {}, Needs(), "row 3 has “2o”"),
        ("a,y\n1,1\n2,2\n3,x", {}, Needs(regression=True), "row 3 has “x”"),
        ("a,y\n1,p\n2,q", {}, Needs(regression=True), "holds text"),
        ("a,y\n1e200,p\n2,q", {}, Needs(), "larger unit"),
        ("a,y,n\n1,p,0.5\n2,q,1", {"counts": "n"}, Needs(), "whole numbers"),
        ("a,y,n\n1,p,1e9\n2,q,1", {"counts": "n"}, Needs(), "Scale them down"),
    ],
)
def test_an_unusable_table_names_its_cause(text, roles, needs, cause):
    with pytest.raises(InputError, match=cause):
        prepare(table(text, **roles), needs)


@pytest.mark.parametrize("seed", SEEDS)
def test_awkward_tables_give_finite_numbers_or_a_clear_error(seed):
    try:
        examples = prepare(table(as_csv(*awkward_table(seed))), Needs(numeric=True, two_classes=True))
        assert np.isfinite(examples.X.to_numpy(dtype=float)).all() and len(examples.classes) == 2
    except InputError:
        pass


@pytest.mark.parametrize("numeric", [False, True])
def test_a_row_to_predict_finds_its_category_whatever_the_case_and_spaces(numeric):
    rows, needs = "sky,y\nSunny,p\nLight rain,q\nFog,q\n", Needs(numeric=numeric)
    loose, exact = table(rows + "sunny,?\nlight  Rain,?\nSnow,?"), table(rows + "Sunny,?\nLight rain,?\nSnow,?")
    examples = prepare(loose, needs)
    assert examples.queries.equals(prepare(exact, needs).queries)
    assert examples.encode(loose.frame[["sky"]][3:]).equals(examples.queries)  # as the predictions take them
    assert "In row 4, “sunny” is read as “Sunny”." in examples.notes
    assert "Row 6 has “Snow” in “sky”, which no training row has." in examples.notes


def test_a_category_with_two_spellings_in_training_is_not_guessed():
    examples = prepare(table("t,y\nup,p\nUP,q\nUp,?"), Needs())
    assert examples.queries["t"].tolist() == ["Up"] and "count as different values" in examples.notes[0]


def test_a_column_that_is_being_filled_in_is_named_as_the_cause():
    with pytest.raises(InputError, match="2 of the 3 rows lack a number in “new”"):
        prepare(table("a,new,y\n1,7,p\n2,,q\n3,,q"), Needs())


@pytest.mark.parametrize(("cell", "why"), [("1,234", "could mean"), ("1/0", "divides by 0"), ("3/2020", "a date")])
def test_a_cell_that_is_not_read_says_why(cell, why):
    with pytest.raises(InputError, match=f"row 2 has .*{why}"):
        prepare(table(f'a,y\n1,p\n"{cell}",q\n3,q'), Needs())
