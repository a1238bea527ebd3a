import csv
import io
import itertools
import math

import numpy as np
import pytest

from tests.helpers import as_csv, awkward_table, inputs_of
from tests.seeds import SEEDS
from tests.tree_oracle import all_splits, gain_of, impurity_of
from workedml.core import links
from workedml.core.plane import plane
from workedml.models import trees
from workedml.practice.problems import draw_problem
from workedml.topics.trees import TOPIC, experiments
from workedml.topics.trees.charts.regions import leaf_boxes
from workedml.topics.trees.result.growth import grown, with_own_split, without_last_split

TENNIS = """outlook,temperature,humidity,wind,play
Sunny,Hot,High,Weak,No
Sunny,Hot,High,Strong,No
Overcast,Hot,High,Weak,Yes
Rain,Mild,High,Weak,Yes
Rain,Cool,Normal,Weak,Yes
Rain,Cool,Normal,Strong,No
Overcast,Cool,Normal,Strong,Yes
Sunny,Mild,High,Weak,No
Sunny,Cool,Normal,Weak,Yes
Rain,Mild,Normal,Weak,Yes
Sunny,Mild,Normal,Strong,Yes
Overcast,Mild,High,Strong,Yes
Overcast,Hot,Normal,Weak,Yes
Rain,Mild,High,Strong,No
Fog,Hot,High,Weak,?"""


def key_of(solution):
    return {step.key: step.value for step in solution.questions}


def read_rows(text):
    """The feature names, the labelled rows, and the rows to predict. A row's label is under "label"."""
    header, *lines = csv.reader(io.StringIO(text))
    rows = []
    for line in lines:
        row = {name: float(x) if x[0].isdigit() else x for name, x in zip([*header[:-1], "label"], line, strict=True)}
        rows += [row] * int(row.get("count", 1))
    names = [name for name in header[:-1] if name != "count"]
    return names, [row for row in rows if row["label"] != "?"], [row for row in rows if row["label"] == "?"]


def labels(rows):
    return [{"+": "+1", "-": "−1"}.get(row["label"], row["label"]) for row in rows]


def divided(rows, question):
    column, _, threshold = question.partition(" ≤ ")
    side = (lambda row: row[column] > float(threshold)) if threshold else (lambda row: row[column])
    return [list(part) for _, part in itertools.groupby(sorted(rows, key=side), side)], side


@pytest.mark.parametrize("kind", TOPIC.kinds[:4], ids=lambda kind: kind.name)
def test_keys_agree_with_an_independent_calculation(kind):
    for seed in SEEDS:
        impurity = ("entropy", "gini", "misclassification")[seed % 3] if kind.conventions else "misclassification"
        problem = draw_problem(TOPIC, kind, seed, {"impurity": impurity, "log": "2e"[seed % 2]})
        key, rule = key_of(problem.solution), (impurity, (2, math.e)[seed % 2])
        names, rows, queries = read_rows(problem.inputs.table.to_csv())
        mine, leaves, expected = problem.inputs.params.get("mine", "").split(","), [rows], {}
        for n in (1, 2)[: 1 + ("impurity2" in key)]:
            if kind.conventions:
                (node,) = (leaf for leaf in leaves if len(set(labels(leaf))) > 1)
                question = expected[f"split{n}"] = key[f"split{n}"]
            else:
                node = leaves[0 if n == 1 else int(mine[3][-1]) - 1]
                question = f"{mine[3 * n - 2]} ≤ {mine[3 * n - 1]}"
            before, (parts, side) = impurity_of(labels(node), *rule), divided(node, question)
            gains = {"": gain_of(list(map(labels, parts)), *rule)}
            for j, name in enumerate(names, 1):
                splits = all_splits([row[name] for row in node], labels(node))
                gains[f"_{j}"] = max((gain_of(split, *rule) for split in splits), default=0)
            assert not kind.conventions or gains[""] == pytest.approx(max(gains.values()))
            expected[f"impurity{n}"] = before
            for tag, gain in gains.items():
                expected |= {f"gain{n}{tag}": gain, f"remainder{n}{tag}": before - gain}
            for query in queries:
                if query.get("at", node) is node:
                    query["at"] = next(part for part in parts if side(part[0]) == side(query))
            leaves = [leaf for leaf in leaves if leaf is not node] + parts
        right = sum(max(map(labels(leaf).count, labels(leaf))) for leaf in leaves)
        expected |= {"error": 1 - right / len(rows), "prediction1": queries and labels(queries[0]["at"])[0]}
        assert key == pytest.approx({name: expected[name] for name in key}, abs=1e-9), seed


def test_a_textbook_table_with_an_unseen_category():
    solution = TOPIC.solve(inputs_of("trees", table=TENNIS, query=""))
    key = key_of(solution)
    assert [key[f"gain1_{j}"] for j in (1, 2, 3, 4)] == pytest.approx([0.2467, 0.0292, 0.1518, 0.0481], abs=1e-4)
    assert [key[name] for name in ("split1", "split2", "split3", "prediction1")] == [
        "outlook",
        "wind",
        "humidity",
        "Yes",
    ]
    assert "No training row there has its value of `outlook`" in solution.steps[-1].sentence
    binary = key_of(TOPIC.solve(inputs_of("trees", table=TENNIS, branches="binary")))
    assert binary["split1"] == "outlook = Overcast"


def test_either_side_of_the_tie_predicts_the_same():
    inputs = inputs_of("trees", example="tie")
    tie = next(step for step in TOPIC.solve(inputs).steps if step.key == "split1")
    for first, second in (("x1", "x3"), ("x3", "x1")):
        key = key_of(TOPIC.solve(inputs.changed(tie.ties[first])))
        assert [key["split1"], key["split2"]] == [first, second]
        assert [key[f"prediction{i}"] for i in (1, 2, 3)] == ["+1"] * 3


def test_the_kicks_gains_agree_with_a_direct_count():
    inputs = inputs_of("trees", example="kicks")
    key = key_of(TOPIC.solve(inputs))
    _, node, _ = read_rows(inputs.table.to_csv())
    node = [row | {"across (m)": float(row["across (m)"])} for row in node]
    cuts = ["height (m) ≤ 1.4", *(f"across (m) ≤ {at}" for at in (-2.4, 2.4, -0.5, 0.5))]
    for n, cut in enumerate(cuts, 1):
        parts, _ = divided(node, cut)
        assert key[f"gain{n}"] == pytest.approx(gain_of(list(map(labels, parts)), "misclassification"), abs=1e-12)
        assert n > 1 or (key["gain1"] == 0 and set(labels(parts[1])) == {"scored"})
        node = parts[1 - n % 2]


def test_an_own_split_overrules_those_below_and_undo_restores_them():
    inputs = inputs_of("trees", example="kicks")
    changed = inputs.changed({"mine": with_own_split(inputs, (0,), ("height (m)", 0.7))})
    assert [node.split.threshold for node in grown(changed).tree.nodes if node.split] == [1.4, 0.7]
    undone = changed.changed({"mine": without_last_split(changed)})
    assert TOPIC.solve(undone) == TOPIC.solve(inputs)


@pytest.mark.parametrize("mine", ["root,x1,many", "root,x1,99", "root.9,x1,0", "root,gone,1"])
def test_an_own_split_that_cannot_be_made_is_said_to_be_left_out(mine):
    inputs = inputs_of("trees", mine=mine)
    assert not any(node.chosen for node in grown(inputs).tree.nodes)
    assert "Of your own splits, 1 cannot be made" in TOPIC.solve(inputs).statement


@pytest.mark.parametrize("mine", ["root", "root.0,x1,0", "x,y,z,,"])
def test_a_link_with_damaged_own_splits_says_so(mine):
    assert "Each split needs a node" in links.read(TOPIC, {"mine": mine})[1][0]


def test_renaming_a_column_renames_only_the_columns_of_own_splits():
    mine = TOPIC.parameters["mine"]
    assert mine.renamed("root,root,root,root.1,b,2", "root", "a,b") == 'root,"a,b",root,root.1,b,2'


@pytest.mark.parametrize("query", ["sunny, hot, HIGH, weak", "Sunny;Hot;High;Weak"])
def test_a_typed_category_is_matched_whatever_its_case(query):
    assert key_of(TOPIC.solve(inputs_of("trees", table=TENNIS, query=query)))["prediction1"] == "No"


@pytest.mark.parametrize("query", ["1/2, -25%", "0,5; −0,25"])
def test_typed_numbers_are_taken_as_meant(query):
    assert inputs_of("trees", query=query).result.queries.rows.to_numpy().tolist() == [[0.5, -0.25]]


@pytest.mark.parametrize(
    "params",
    [
        {"node": "3", "column": "x1", "threshold": "0.123"},
        {"splits": "500", "price": "1", "node": "3"},
        {"splits": "0"},
        {"example": "votes", "branches": "binary", "group": "NAY"},
        {"table": "x,y\n1,a\n1,b"},
    ],
)
def test_the_solution_and_the_code_give_the_gain_on_trial(params, capsys):
    inputs = inputs_of("trees", **params)
    gain = pytest.approx(inputs.result.headline.value)
    exec(TOPIC.code(inputs), {})
    assert float(capsys.readouterr().out.split()[-1]) == gain
    assert gain in [step.value for step in TOPIC.solve(inputs).steps if step.formula.startswith("G")]


def test_a_threshold_between_huge_values_keeps_its_digits():
    table = "t,y\n1700000000001,a\n1700000000002,b"
    assert "t ≤ 1700000000001.5" in inputs_of("trees", table=table).result.headline.sentence


@pytest.mark.parametrize("params", [{}, {"node": "3", "column": "x1", "threshold": "0.123"}, {"threshold": "-1e9"}])
def test_every_stop_of_the_slider_has_its_own_gain(params):
    inputs = inputs_of("trees", **params)
    examples, here, tried = inputs.examples(), inputs.result.here, inputs.result.tried
    x, y = examples.X.to_numpy()[here.rows, tried.split.column], examples.y[here.rows]
    assert tried.gains == pytest.approx([gain_of([y[x <= t], y[x > t]], "entropy") for t in tried.stops])
    assert tried.stops[tried.at] == pytest.approx(tried.split.threshold)


@pytest.mark.parametrize("query", ["1", "a, b", "row 0", "1e400, 0", '"'])
def test_a_bad_row_to_follow_gets_a_clear_message(query):
    inputs = inputs_of("trees", query=query)
    assert inputs.result.queries.rows.empty
    assert "The row typed in Explore is left out. T" in TOPIC.solve(inputs).statement


@pytest.mark.parametrize(
    "params",
    [{"splits": "500"}, {"example": "votes", "splits": "500", "branches": "binary"}, {"table": TENNIS}]
    + [{"table": as_csv(*awkward_table(seed))} for seed in (3, 4, 7)],
)
def test_the_boxes_tile_the_picture_as_the_tree_predicts(params):
    inputs = inputs_of("trees", **params)
    picture, tree = plane(inputs), grown(inputs).tree
    places, boxes = zip(*leaf_boxes(picture, tree), strict=True)
    left, right, bottom, top = np.array(boxes).T
    area = (picture.x.high - picture.x.low) * (picture.y.high - picture.y.low)
    assert ((right - left) * (top - bottom)).sum() == pytest.approx(area)
    assert tree.apply(picture.rows_at((left + right) / 2, (bottom + top) / 2)).tolist() == list(places)


def test_the_experiments_show_overfitting_and_agree_with_separate_fits():
    inputs = inputs_of("trees", example="overfitting")
    train, test = experiments.held_out(inputs).train, experiments.held_out(inputs).test
    depth, price = experiments.by_depth(inputs), experiments.by_price(inputs.changed({"price": "2"}))
    assert depth.subtrees.test[depth.at] == pytest.approx(
        (trees.fit(train.X, train.y, max_depth=4).predict(test.X) != test.y).mean()
    )
    assert depth.subtrees.training[-1] == 0 and depth.subtrees.test[-1] > depth.subtrees.test.min()
    assert (
        price.subtrees.x[price.at] == len(price.tree.leaves) and price.subtrees.test[price.at] < price.subtrees.test[0]
    )
    counted = experiments.held_out(inputs_of("trees", example="counts"))
    assert len(counted.train.y) + len(counted.test.y) == 800
