"""Trees from what a question gives: class counts, a typed tree, or a numeric target. And marking a worse split."""

import numpy as np
import pytest

import workedml
from tests.helpers import inputs_of
from workedml import InputError, pictures
from workedml.data.reader import parse_csv
from workedml.topics.trees import TOPIC
from workedml.topics.trees.charts.regions import leaf_boxes
from workedml.topics.trees.charts.values import given_plane

WEATHER = """outlook = Sunny
|   humidity > 75: no
|   humidity ≤ 75 -> yes
outlook = Overcast or Fog: yes
outlook = Rain
|   wind = Strong: no
|   wind = Weak: yes"""


def answers(**params):
    return workedml.solve("trees", **params).answers


def test_three_classes_and_an_empty_branch_by_hand():
    key = answers(problem="counts", tallies="b,p,q,r\nu,4,0,0\nv,0,0,0\nw,0,2,2")
    assert key == pytest.approx({"impurity": 1.5, "branch1": 0, "branch3": 1, "remainder": 0.5, "gain": 1})
    assert answers(problem="counts", tallies="b,p,q\nall,1,3", impurity="gini") == {"impurity": 0.375}


@pytest.mark.parametrize(
    ("tallies", "cause"),
    [
        ("b,p,q\nnode,5,5\nl,2,2\nr,2,3", "hold 4 of class “p”, but “node” holds 5"),
        ("b,p,q\nl,1.5,2", "whole number"),
        ("b,p,q\nl,,2", "whole number"),
        ("b,p,q\nl,0,0", "Every count is 0"),
        ("b,p,q\nl,1,1\nl,1,2", "a name of its own"),
        ("b,p\nl,1", "two or more classes"),
        ("b,p,q,Total\nl,1,1,2", "would count as a class"),
    ],
)
def test_bad_counts_are_refused(tallies, cause):
    with pytest.raises(InputError, match=cause):
        answers(problem="counts", tallies=tallies)


def test_a_textbook_tree_predicts_by_the_names_of_the_columns():
    rows = "Wind,humidity,outlook,label\nweak,75,sunny,yes\nWeak,76,Sunny,YES\nStrong,0,Fog,?\nStrong,1,Rain,no"
    key = answers(problem="given", tree=WEATHER, rows=rows)
    assert list(key.values()) == ["yes", "no", "yes", "no", pytest.approx(1 / 3)]


def test_a_row_on_a_threshold_goes_as_the_test_is_written():
    for tree, side in (("x < 2: L\nx >= 2: R", "R"), ("x > 2: R\nx <= 2: L", "L")):
        assert answers(problem="given", tree=tree, rows="x\n2") == {"prediction1": side}


def test_leaves_that_hold_numbers_are_scored_by_squared_error(capsys):
    inputs = inputs_of("trees", problem="given", leaves="numbers", tree="x<2: 1/2\nx>=2: 3", rows="x,label\n0,1.5\n5,0")
    exec(TOPIC.code(inputs), {})
    assert inputs.result.headline.value == float(capsys.readouterr().out.split()[-1]) == 5


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        ("", "one per branch"),
        ("x < 2: a", "“x >= 2”"),
        ("x < 2: a\nx > 2: b", "“x >= 2”"),
        ("x < 2: a\ny >= 2: b", "both “x” and “y”"),
        ("x < 2: a\nx = p: b", "one kind of test"),
        ("x = p: a\nx = p or q: b", "no value twice"),
        ("x < 2\nx >= 2: b", "Line 1 of the tree needs either"),
        ("x < two: a", "“two” is not a number"),
        ("1 < x < 2: a", "not one test"),
        ("x < 2\n    y < 1: a\n  y >= 1: b\nx >= 2: c", "Line 3 of the tree lines up"),
    ],
)
def test_a_bad_tree_is_refused(tree, cause):
    with pytest.raises(InputError, match=cause):
        answers(problem="given", tree=tree)


@pytest.mark.parametrize(("rows", "cause"), [("u\n1", "no column `c`"), ("c\nr", "no branch for `r`")])
def test_rows_that_do_not_suit_the_tree_leave_it_drawn(rows, cause):
    inputs = inputs_of("trees", problem="given", tree="c = p: a\nc = q: b", rows=rows)
    assert cause in inputs.result.headline.sentence and cause in TOPIC.solve(inputs).statement
    assert len(pictures.figures(inputs)) == 2


@pytest.mark.parametrize("tree", [TOPIC.parameters["tree"].default, WEATHER, "x<2\n x<5: a\n x>=5: b\nx>=2: c"])
def test_a_given_trees_boxes_tile_the_picture_as_it_predicts(tree):
    use = inputs_of("trees", problem="given", tree=tree, rows="").result
    plane = given_plane(use)
    places, boxes = zip(*leaf_boxes(plane, use.tree), strict=True)
    left, right, bottom, top = np.array(boxes).T
    areas = (right - left) * (top - bottom)
    assert areas.min() >= 0 and areas.sum() == pytest.approx(
        (plane.x.high - plane.x.low) * (plane.y.high - plane.y.low)
    )
    ends = use.tree.apply(plane.rows_at((left + right) / 2, (bottom + top) / 2))
    assert (ends == places)[areas > 0].all()


def test_a_regression_tree_by_hand():
    key = answers(problem="regression", table="x,y\n1,1\n2,3\n3,8\n4,12\n3.7,?", splits=1)
    assert list(key.values()) == [6, 74, "x ≤ 2.5", 2, 2, 10, 8, 10, 10]


@pytest.mark.parametrize(("labels", "problem"), [("1.5,2.5,4", "regression"), ("1,2,3", "classification")])
def test_a_table_of_measurements_gets_a_regression_tree(labels, problem):
    table = parse_csv("x,y\n" + "\n".join(f"{x},{y}" for x, y in enumerate(labels.split(","))))
    assert TOPIC.for_a_table(table)["problem"] == problem


def test_a_question_names_its_node_without_the_split_above():
    steps = {step.key: step for step in TOPIC.solve(inputs_of("trees", example="regression")).questions}
    assert steps["mean3"].asked.prompt.endswith("the node at depth 1 that holds row 10")
    for step in TOPIC.solve(inputs_of("trees", example="thresholds")).questions:
        assert "≤" not in step.asked.prompt


def test_the_tree_beside_a_step_never_runs_ahead():
    inputs = inputs_of("trees", example="thresholds")
    steps = TOPIC.solve(inputs).steps
    drawn = {
        step.key: len(pictures.step_figure(inputs, steps[:end]).data["nodes"]["part"])
        for end, step in enumerate(steps, 1)
        if step.key.startswith(("impurity", "split"))
    }
    assert list(drawn.values()) == [1, 3, 3, 5, 5, 7]


def test_a_threshold_between_timestamps_is_drawn_where_it_lies():
    inputs = inputs_of("trees", table="t,y\n1700000004000,a\n1700000005000,b\n1700000005200,b")
    assert inputs.result.tried.stops.tolist() == [1700000004500, 1700000005100]
    assert pictures.figures(inputs)[0].values["threshold"] == 1700000004500
