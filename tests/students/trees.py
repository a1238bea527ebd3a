import csv
import math
from itertools import pairwise

from tests.students import rows_of


def impurity(inputs, counts):
    shares = [count / sum(counts) for count in counts if count]
    return {
        "entropy": -sum(p * math.log(p, math.e if inputs.params.get("log") == "e" else 2) for p in shares),
        "gini": 1 - sum(p * p for p in shares),
        "misclassification": 1 - max(shares),
    }[inputs.params["impurity"]]


def splits_of(names, rows):
    """By name: the column, and what sends a row to its branch."""
    found = {}
    for j, name in enumerate(names):
        values = {row[j] for row in rows}
        if all(value.isdigit() for value in values):
            for low, high in pairwise(sorted(map(float, values))):
                cut = (low + high) / 2
                found[f"{name} ≤ {cut:g}"] = j, lambda row, j=j, cut=cut: float(row[j]) > cut
        elif len(values) > 1:
            found[name] = j, lambda row, j=j: row[j]
    return found


def divided(rows, side):
    return [[row for row in rows if side(row) == branch] for branch in sorted(set(map(side, rows)))]


class Table:
    def __init__(self, inputs):
        self.inputs = inputs
        self.rows, self.queries = rows_of(inputs)
        self.names = [name for name in inputs.table.cells.columns[:-1] if name != "count"]
        if inputs.table.counts:
            self.rows = [row for row in self.rows for _ in range(int(row[-2]))]
        self.classes = sorted({row[-1] for row in self.rows}, key=lambda label: label.replace("-", " "))

    def counts(self, rows):
        return [sum(row[-1] == label for row in rows) for label in self.classes]

    def impurity(self, rows):
        return impurity(self.inputs, self.counts(rows))

    def remainder(self, rows, side):
        return sum(len(part) / len(rows) * self.impurity(part) for part in divided(rows, side))

    def best(self, rows, offered):
        return min(offered, key=lambda name: round(self.remainder(rows, offered[name][1]), 10))

    def error(self, leaves):
        return sum(len(leaf) - max(self.counts(leaf)) for leaf in leaves) / len(self.rows)

    def predict(self, rows, sides):
        """Grow the query's branch to its end. `sides` has the splits already chosen, by their node's rows."""
        query = self.queries[0]
        while self.impurity(rows) and (offered := splits_of(self.names, rows)):
            side = sides.get(repr(rows)) or offered[self.best(rows, offered)][1]
            if not (branch := [row for row in rows if side(row) == side(query)]):
                break
            rows = branch
        label = self.classes[self.counts(rows).index(max(self.counts(rows)))]
        return {"+": "+1", "-": "−1"}.get(label, label)


def first_split(table, remainders_asked):
    offered, gains = splits_of(table.names, table.rows), {}
    before = yield "impurity1", table.impurity(table.rows)
    for j in range(len(table.names)):
        leader = table.best(table.rows, {name: split for name, split in offered.items() if split[0] == j})
        remainder = table.remainder(table.rows, offered[leader][1])
        if remainders_asked:
            remainder = yield f"remainder1_{j + 1}", remainder
        gains[leader] = yield f"gain1_{j + 1}", before - remainder
    taken = yield "split1", max(gains, key=lambda name: round(gains[name], 10))
    return offered[taken][1]


def stump(inputs):
    table = Table(inputs)
    side = yield from first_split(table, remainders_asked=True)
    yield "error", table.error(divided(table.rows, side))


def two_splits(inputs):
    table = Table(inputs)
    side = yield from first_split(table, remainders_asked=len(table.names) == 2)
    sides = {repr(table.rows): side}
    node = next(part for part in divided(table.rows, side) if table.impurity(part))
    offered = splits_of(table.names, node)
    before = yield "impurity2", table.impurity(node)
    taken = yield "split2", table.best(node, offered)
    if taken in offered:
        sides[repr(node)] = offered[taken][1]
    remainder = yield "remainder2", table.remainder(node, offered[taken][1]) if taken in offered else before
    yield "gain2", before - remainder
    yield "prediction1", table.predict(table.rows, sides)


def given_splits(inputs):
    table, mine = Table(inputs), inputs.params["mine"].split(",")
    leaves = [table.rows]
    for n, (place, cut) in enumerate([(0, float(mine[2])), (int(mine[3][-1]) - 1, float(mine[5]))], 1):
        node = leaves.pop(place)

        def side(row, column=n - 1, cut=cut):
            return float(row[column]) > cut

        before = yield f"impurity{n}", table.impurity(node)
        remainder = yield f"remainder{n}", table.remainder(node, side)
        yield f"gain{n}", before - remainder
        leaves += divided(node, side)
    yield "error", table.error(leaves)


def sheet(typed):
    return list(csv.reader(typed.splitlines()))[1:]


def from_tallies(inputs):
    branches = [list(map(int, row[1:])) for row in sheet(inputs.params["tallies"])]
    before = yield "impurity", impurity(inputs, list(map(sum, zip(*branches, strict=True))))
    weighted = 0
    for b, counts in enumerate(branches, 1):
        weighted += sum(counts) * (yield f"branch{b}", impurity(inputs, counts))
    remainder = yield "remainder", weighted / sum(map(sum, branches))
    yield "gain", before - remainder


def with_a_given_tree(inputs):
    lines = [line.replace(":", "").split() for line in inputs.params["tree"].splitlines()]
    rows, wrong = sheet(inputs.params["rows"]), 0
    for i, row in enumerate(rows, 1):
        x = {"x1": int(row[0]), "x2": int(row[1])}
        below, above = lines[1:3] if x[lines[0][0]] < int(lines[0][2]) else lines[4:6]
        said = yield f"prediction{i}", below[3] if x[below[0]] < int(below[2]) else above[3]
        wrong += said != row[2]
    yield "error", wrong / len(rows)


def regression(inputs):
    rows, (query,) = rows_of(inputs)

    def mean(part):
        return sum(float(y) for _, y in part) / len(part)

    def squares(part, centre):
        return sum((float(y) - centre) ** 2 for _, y in part)

    offered = splits_of(["x"], rows)
    left = {name: sum(squares(part, mean(part)) for part in divided(rows, side)) for name, (_, side) in offered.items()}
    side = offered[(yield "split1", min(left, key=lambda name: round(left[name], 10)))][1]
    means, total = [], 0
    for node, part in enumerate(divided(rows, side), 2):
        means.append((yield f"mean{node}", mean(part)))
        total += yield f"squares{node}", squares(part, means[-1])
    yield "error", total
    yield "prediction1", means[side(query)]


WORK = {
    "tree_counts": stump,
    "tree_thresholds": two_splits,
    "tree_signs": two_splits,
    "tree_given": given_splits,
    "tree_tallies": from_tallies,
    "tree_predict": with_a_given_tree,
    "tree_regression": regression,
}
