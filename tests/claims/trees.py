import re

import numpy as np
import pytest

from tests.claims import NUMBER, Claim, number, random_table, rounds_to
from tests.tree_oracle import all_splits, gain_of, impurity_of
from workedml.models import trees
from workedml.topics.trees import experiments

CASES = 110
RARE = [
    {"table": "x1,y\n1,a\n1,b\n1,b"},
    {"table": "x1,x2,y\n0,0,a\n0,1,b\n1,0,b\n1,1,a"},
    {"table": "c,y\np,a\nq,b\nr,c", "mine": "root,c,", "branches": "binary"},
    {"table": "c,y\np,a\nq,b\nq,b\nr,?", "group": "p,q"},
]


def other_problem(rng):
    problem = rng.choice(["counts", "given", "regression"])
    if problem == "counts":
        lines = [f"b{b},{rng.integers(1, 9)},{rng.integers(0, 9)},2" for b in range(rng.choice([1, 3]))]
        return {"problem": problem, "tallies": "\n".join(["branch,p,q,r", *lines])}
    if problem == "given":
        lines = [f"{rng.integers(0, 6)},{rng.choice(['A', 'B'])}" for _ in range(3)]
        tree = "x1 <= 2: A\nx1 > 2\n x1 <= 4: B\n x1 > 4: A"
        return {"problem": problem, "tree": tree, "rows": "\n".join(["x1,label", *lines])}
    lines = [",".join(map(str, rng.integers(0, 6, 3))) for _ in range(8)]
    return {"problem": problem, "table": "\n".join(["x1,x2,y", *lines]), "splits": rng.choice([0, 2])}


def cases(rng):
    link = {"impurity": rng.choice(["entropy", "gini", "misclassification"]), "log": rng.choice(["2", "e"])}
    if rng.random() < 0.25:
        return link | other_problem(rng)
    if rng.random() < 0.25:
        return RARE[rng.integers(len(RARE))]
    if rng.random() < 0.1:
        part = rng.choice(["depth", "pruning"])
        return link | {"table": random_table(rng, rows=24), "view": "experiments", "part": part, "depth": 2, "price": 1}
    if rng.random() < 0.07:
        return link | {"table": random_table(rng, features=3, rows=14), "view": "why", "part": "gain"}
    changes = {"node": 3, "column": "x2", "threshold": rng.choice([2.2, 9]), "splits": 1, "price": 1, "query": "row 2"}
    link |= {name: value for name, value in changes.items() if rng.random() < 0.3}
    return link | {"table": random_table(rng, classes=rng.integers(2, 4))}


def measure(inputs):
    return inputs.params.get("impurity", "entropy"), np.e if inputs.params.get("log") == "e" else 2


def node_rows(inputs):
    examples, rows = inputs.examples(), inputs.result.here.rows
    return examples.X.iloc[rows], examples.y[rows]


def gains(inputs):
    X, y = node_rows(inputs)
    binary = inputs.params.get("branches") == "binary"
    return np.array([gain_of(parts, *measure(inputs)) for name in X for parts in all_splits(X[name], y, binary)])


def gain(inputs, split):
    X, y = node_rows(inputs)
    column, _, threshold = split.replace(" = ", " ≤ ").partition(" ≤ ")
    if " ≤ " in split:
        side = X[column] <= number(threshold)
    else:
        side = X[column].isin(threshold.split(" or ")) if threshold else X[column]
    return gain_of([y[side == value] for value in set(side)], *measure(inputs))


def on_trial(inputs):
    return inputs.result.headline.value


def changes_impurity(inputs, split, before, after=None):
    impurity, gained = impurity_of(node_rows(inputs)[1], *measure(inputs)), gain(inputs, split)
    told_apart = (before != after) if after else gained < 1e-12
    right = rounds_to(impurity, before) and rounds_to(impurity - gained, after or before)
    return told_apart and right and on_trial(inputs) == pytest.approx(gained)


def is_beaten(inputs, split, shown):
    best = gains(inputs).max()
    return rounds_to(best, shown) and gain(inputs, split) == pytest.approx(best) and best > on_trial(inputs)


def ties(inputs, others=0):
    tied = np.isclose(gains(inputs), gains(inputs).max())
    return tied.sum() == int(others) + 1 and on_trial(inputs) == pytest.approx(gains(inputs).max())


def has(tree, examples, leaves, error):
    ends = tree.apply(examples.X)
    wrong = sum((ends == end).sum() - np.bincount(examples.codes[ends == end]).max() for end in set(ends))
    return len(set(ends)) == int(leaves) and rounds_to(wrong / len(ends), error)


def would_be_empty(inputs, threshold):
    values = node_rows(inputs)[0].iloc[:, inputs.result.tried.split.column]
    return (values <= number(threshold)).nunique() == 1


def cannot_be_split(inputs, node):
    tree, examples = inputs.result.growth.tree, inputs.examples()
    if int(node) > len(tree.nodes):
        return True
    rows = tree.rows_at(int(node) - 1)
    return len(set(examples.y[rows])) == 1 or len(examples.X.iloc[rows].drop_duplicates()) == 1


def conflict(examples):
    return len(examples.X.assign(label=examples.y).drop_duplicates()) > len(examples.X.drop_duplicates())


def root_holds(inputs, total, held):
    labels, counts = np.unique(inputs.examples().y, return_counts=True)
    return int(total) == counts.sum() and all(
        f"{n} of class `{k}`" in held for k, n in zip(labels, counts, strict=True)
    )


def goes_by(inputs, route):
    row = inputs.result.queries.rows.iloc[0]
    conditions = [condition.split() for condition in route.strip("`").split("`, `")]
    return all((row[column] <= number(at)) == (side == "≤") for column, side, at in conditions)


def cut_back(inputs, **size):
    """A tree fitted afresh at one size, and its test error."""
    held = experiments.held_out(inputs)
    impurity, base = measure(inputs)
    tree = trees.fit(held.train.X, held.train.y, impurity, max_depth=size.get("depth"), base=base)
    tree = tree.pruned(size["price"]) if size.get("price") else tree
    return tree, (tree.predict(held.test.X) != held.test.y).mean()


def swept_tree_has(inputs, leaves, error):
    size = {"depth": 2} if inputs.params["part"] == "depth" else {"price": 1}
    return has(cut_back(inputs, **size)[0], experiments.held_out(inputs).train, leaves, error)


def least_at_depth(inputs, error, depth):
    errors = [cut_back(inputs, depth=limit)[1] for limit in range(16)]
    return rounds_to(min(errors), error) and np.argmin(errors) == int(depth)


def least_with_leaves(inputs, error, leaves):
    fits = [cut_back(inputs, price=price) for price in inputs.topic.parameters["price"].stops]
    least, fewest = min((error, len(tree.leaves)) for tree, error in fits)
    return rounds_to(least, error) and fewest == int(leaves)


def branches_agree(inputs, column, threshold, negated):
    examples = inputs.examples()
    below = examples.X[column] <= number(threshold)
    first, second = (np.bincount(examples.codes[side]).argmax() for side in (below, ~below))
    return (first != second) == bool(negated)


def typed(inputs, name):
    return [line.split(",") for line in inputs.params[name].splitlines()[1:]]


def typed_branches(inputs):
    return [np.repeat(list("pqr"), list(map(int, row[1:]))) for row in typed(inputs, "tallies")]


def branches_average(inputs, before, after):
    parts = typed_branches(inputs)
    impurity = impurity_of(np.concatenate(parts), *measure(inputs))
    return rounds_to(impurity, before) and rounds_to(impurity - gain_of(parts, *measure(inputs)), after)


def given_says(inputs):
    return ["B" if 2 < int(x) <= 4 else "A" for x, _ in typed(inputs, "rows")]


def differs_in(inputs, rows=""):
    pairs = zip(given_says(inputs), typed(inputs, "rows"), strict=True)
    return re.findall(r"\d", rows) == [str(i) for i, (said, row) in enumerate(pairs, 1) if said != row[1]]


def leaves_predict_means(inputs, leaves):
    fit = inputs.result
    ends, said = fit.tree.apply(fit.examples.X), fit.tree.predict(fit.examples.X)
    means = [fit.examples.y[ends == end].mean() for end in ends]
    return len(set(ends)) == int(leaves) and said == pytest.approx(means)


def targets(inputs):
    return inputs.table.cells["y"].astype(float).to_numpy()


CLAIMS = (
    Claim(rf"The node's [\w ]+ is ({NUMBER}), and its branches average ({NUMBER})", branches_average),
    Claim(r"The node has (\d+) rows", lambda inputs, n: len(typed_branches(inputs)[0]) == int(n)),
    Claim("Add its branches", lambda inputs: len(typed_branches(inputs)) == 1),
    Claim(r"Each of the tree's (\d+) leaves is one", lambda inputs, n: inputs.params["tree"].count(":") == int(n)),
    Claim(r"Row by row, it predicts (.+?)\.", lambda inputs, said: re.findall("[AB]", said) == given_says(inputs)),
    Claim(r"The prediction differs from the label in ([^.]+)", differs_in),
    Claim(r"Each of the (\d+) leaves predicts the mean", leaves_predict_means),
    Claim(rf"predicts the mean, ({NUMBER}),", lambda inputs, mean: rounds_to(targets(inputs).mean(), mean)),
    Claim(rf"squared errors would be ({NUMBER})", lambda inputs, error: rounds_to(8 * targets(inputs).var(), error)),
    Claim(rf"`([^`]+)` cuts the [\w ]+ from ({NUMBER}) to ({NUMBER})", changes_impurity),
    Claim(rf"`([^`]+)` leaves the [\w ]+ at ({NUMBER})", changes_impurity),
    Claim(rf"The best, `([^`]+)`, gains ({NUMBER})", is_beaten),
    Claim(r"It \*\*ties\*\* for best with (\d+) other", ties),
    Claim(r"It is the best of (\d+) candidates", lambda inputs, n: ties(inputs) and len(gains(inputs)) == int(n)),
    Claim("It is the only candidate", lambda inputs: len(gains(inputs)) == 1),
    Claim("and it beats them", lambda inputs: on_trial(inputs) > gains(inputs).max()),
    Claim("No split is possible", lambda inputs: len(gains(inputs)) == 0),
    Claim(
        rf"The tree has (\d+) lea\w+ and ({NUMBER}) training error",
        lambda inputs, *said: has(inputs.result.growth.tree, inputs.examples(), *said),
    ),
    Claim(rf"A threshold of ({NUMBER}) would leave a branch empty", would_be_empty),
    Claim(r"This tree has no node (\d+) that can be split", cannot_be_split),
    Claim(r"`(\w+)` cannot split this node", lambda inputs, name: len(set(node_rows(inputs)[0].get(name, [0]))) == 1),
    Claim("The group asked for cannot be set", lambda inputs: inputs.params.get("branches") != "binary"),
    Claim("Some rows are equal in every feature but differ in label", lambda inputs: conflict(inputs.examples())),
    Claim(r"The root holds (\d+) rows: ([^.]+)\.", root_holds),
    Claim(r"` goes by ((?:`x\d [≤>] [^`]+`(?:, )?)+)", goes_by),
    Claim("No training row there has its value of `c`", lambda inputs: "r" not in set(inputs.examples().X["c"])),
    Claim(rf"This tree has (\d+) lea\w+ and ({NUMBER}) training error", swept_tree_has),
    Claim(rf"the test error is least, ({NUMBER}), at depth (\d+)", least_at_depth),
    Claim(rf"the test error is least, ({NUMBER}), with (\d+) lea", least_with_leaves),
    Claim(rf"The first split is `(\w+) ≤ ({NUMBER})`. Its branches (do not )?all predict", branches_agree),
)
