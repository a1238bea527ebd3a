import re
from fractions import Fraction
from functools import cache
from itertools import islice, permutations

import numpy as np
from scipy.optimize import linprog, nnls

from tests.claims import NUMBER, Claim, number, random_table, rounds_to
from tests.oracles_linear import perceptron_by_hand
from workedml.topics.perceptron.result import result

CASES = 90


def cases(rng):
    features = rng.integers(1, 4)
    link = {
        "table": random_table(rng, rng.choice([2, 3]), features, rng.choice([4, 6])),
        "rate": rng.choice(["1", "0.1"]),
        "passes": rng.choice([2, 30]),
        "order": rng.choice([0, 2]),
        "update": rng.choice([0, 3, 1000]),
        "bias": rng.choice(["free", "origin"]),
        "zero": rng.choice(["mistake", "positive", "negative"]),
        "start": rng.choice(["", " ".join(["-1"] * features)]),
    }
    draw = rng.random()
    if draw < 0.05:
        return link | {"table": random_table(rng, 2, features, 60), "passes": 200, "update": 1000}
    if draw < 0.2:
        return link | {"unit": "sigmoid", "passes": 2, "rule": rng.choice(["squared", "log"])}
    if draw < 0.4:
        return link | {"view": "why", "part": rng.choice(["inseparable", "any_line"])}
    if draw < 0.5:
        return link | {
            "problem": "counts",
            "order": 0,
            "table": random_table(rng, 2, features),
            "mistakes": "row 2=3,row 4=1",
        }
    if draw < 0.65:
        rows = "x1,y\n" + "".join(f"{rng.integers(low, low + 4)},{y}\n" for low, y in [(-4, "a"), (0, "b")] * 2)
        return link | {"problem": "separator", "order": 0, "table": rows, "separator": "x1=2"}
    return link


@cache
def table(inputs):
    """Straight from the cells: each row's number, its inputs and its sign, in the order of a pass."""
    cells = inputs.table.cells
    kept = cells[(cells["x1"] != "NA") & (cells["y"] != "c")]
    if "problem" not in inputs.params:
        kept = kept.iloc[result(inputs).model.training.order]
    x = kept.drop(columns="y").astype(int).to_numpy()
    x = np.c_[x, np.ones(len(x), int)] if inputs.params["bias"] == "free" else x
    return kept.index + 1, x, np.where(kept["y"] == "b", 1, -1)


def start(inputs):
    given = list(map(int, inputs.params["start"].split()))
    return given + [0] * (table(inputs)[1].shape[1] - len(given))


@cache
def by_hand(inputs):
    _, x, y = table(inputs)
    rate, passes = Fraction(inputs.params["rate"]), int(inputs.params["passes"])
    return list(islice(perceptron_by_hand(x.tolist(), y, start(inputs), rate, inputs.params["zero"], passes), 1001))


def sigmoid_by_hand(inputs):
    """Each update's place, score, factor and new weights."""
    _, x, y = table(inputs)
    w = np.array(start(inputs), float)
    for place in [*range(len(y))] * int(inputs.params["passes"]):
        score = x[place] @ w
        h = 1 / (1 + np.exp(-score))
        slope = h * (1 - h) if inputs.params["rule"] == "squared" else 1
        factor = float(inputs.params["rate"]) * ((y[place] > 0) - h) * slope
        w = w + factor * x[place]
        yield place, score, factor, w


def counted(inputs):
    numbers, x, y = table(inputs)
    counts = 3 * (numbers == 2) + (numbers == 4)
    return np.array(start(inputs)) + Fraction(inputs.params["rate"]) * ((counts * y) @ x)


def path(inputs):
    if inputs.params.get("problem") == "counts":
        return [counted(inputs)]
    updates = sigmoid_by_hand(inputs) if inputs.params.get("unit") == "sigmoid" else by_hand(inputs)
    return [start(inputs), *(update[-1] for update in updates)][:1001]


def scores_on_show(inputs):
    weights = path(inputs)
    return table(inputs)[1] @ np.array(weights[min(int(inputs.params["update"]), len(weights) - 1)])


def wrong(inputs, scores):
    zero_is_positive = inputs.params["zero"] == "positive" and "unit" not in inputs.params
    return (scores >= 0 if zero_is_positive else scores > 0) != (table(inputs)[2] > 0)


def next_mistake(inputs, row, score, moved):
    numbers, _, y = table(inputs)
    place, expected, _ = by_hand(inputs)[int(inputs.params["update"])]
    return numbers[place] == int(row) and rounds_to(float(expected), score) and (moved == "added") == (y[place] > 0)


def next_row(inputs, row, score, factor):
    place, expected, by, _ = list(sigmoid_by_hand(inputs))[int(inputs.params["update"])]
    return table(inputs)[0][place] == int(row) and rounds_to(expected, score) and rounds_to(by, factor)


def first_mistake(inputs, row):
    return table(inputs)[0][by_hand(inputs)[0][0]] == int(row)


def stops(inputs, made):
    _, x, y = table(inputs)
    more = any(perceptron_by_hand(x.tolist(), y, path(inputs)[-1], 1, inputs.params["zero"], 1))
    return len(by_hand(inputs)) == int(made) and not more


def lucky_zeros(inputs, count):
    lucky = (scores_on_show(inputs) == 0) & (table(inputs)[2] < 0)
    return inputs.params["zero"] == "mistake" and lucky.sum() == int(count)


def wrong_rows(inputs, rows):
    listed = [int(row) for row in rows.replace(" and", ",").split(",")]
    return listed == sorted(table(inputs)[0][wrong(inputs, scores_on_show(inputs))])


def separable(inputs):
    _, x, y = table(inputs)
    return linprog(np.zeros(x.shape[1]), -y[:, None] * x, -np.ones(len(y)), bounds=(None, None)).status == 0


def bounds_the_updates(inputs, shown):
    """The widest margin is the distance from 0 to the convex hull of the signed rows."""
    _, x, y = table(inputs)
    shares, _ = nnls(np.vstack([(y[:, None] * x).T, np.ones(len(y))]), np.r_[np.zeros(x.shape[1]), 1])
    nearest = (shares / shares.sum()) @ (y[:, None] * x)
    from_zero = np.floor((x**2).sum(axis=1).max() / (nearest @ nearest) + 1e-6)
    return len(by_hand(inputs)) <= number(shown) and (any(start(inputs)) or rounds_to(from_zero, shown))


def longest(inputs, row):
    numbers, x, _ = table(inputs)
    squares = (x**2).sum(axis=1)
    return squares[numbers == int(row)][0] == squares.max()


def pocket(inputs, last, when, least):
    counts = [wrong(inputs, table(inputs)[1] @ np.array(w)).sum() for w in path(inputs)]
    return (counts[-1], np.argmin(counts), min(counts)) == (int(last), number(when), int(least))


def counted_weights(inputs, vector):
    shown = [Fraction(re.sub(r"\\frac{(\d+)}{(\d+)}", r"\1/\2", entry)) for entry in vector.split(r",\ ")]
    return shown == list(counted(inputs))


def margins(inputs):
    """Of the separator x1 = 0, by row number."""
    numbers, x, y = table(inputs)
    return dict(zip(numbers, y * x[:, 0], strict=True))


def sizes(inputs, radius, margin):
    largest = np.sqrt((table(inputs)[1] ** 2).sum(axis=1).max())
    return rounds_to(largest, radius) and rounds_to(min(margins(inputs).values()), margin)


def holds_in_every_order(inputs, most):
    _, x, y = table(inputs)
    orders = map(list, permutations(range(len(y))))
    runs = (perceptron_by_hand(x[order].tolist(), y[order], [0] * x.shape[1], 1, "mistake", 99) for order in orders)
    exact = (x**2).sum(axis=1).max() // min(margins(inputs).values()) ** 2
    return max(len(list(run)) for run in runs) <= int(most) == exact


CLAIMS = (
    Claim(r"With 4 mistakes in all, .*? = \\left\((.*?)\\right\)", counted_weights),
    Claim(r"These weights misclassify (\d+)", lambda inputs, n: wrong(inputs, scores_on_show(inputs)).sum() == int(n)),
    Claim(rf"The radius is R = ({NUMBER}) and the margin is γ = ({NUMBER})", sizes),
    Claim(r"the perceptron's mistakes number at most (\d+)", holds_in_every_order),
    Claim(r"Row (\d+) is not strictly on its own side", lambda inputs, row: margins(inputs)[int(row)] <= 0),
    Claim(r"\$m\$ is at row (\d+)", lambda inputs, row: margins(inputs)[int(row)] == min(margins(inputs).values())),
    Claim(rf"The next mistake is row (\d+), with score ({NUMBER}), so η times that row is (\w+)", next_mistake),
    Claim(rf"Next, row (\d+) scores ({NUMBER}), and ({NUMBER}) times that row", next_row),
    Claim(r"Update 1\W+(?:\d\W+)?(?:Go on past [^.]*\. )?In pass 1, row (\d+),", first_mistake),
    Claim(r"After (\d+) updates? every row is right", stops),
    Claim(r"Training ends after \d+ pass\w* and (\d+) update", lambda inputs, n: len(path(inputs)) == int(n) + 1),
    Claim("Training is cut off after 1,000 updates", lambda inputs: len(by_hand(inputs)) > 1000),
    Claim(r"A score of exactly 0 predicts −1, which is right on (\d+) ", lucky_zeros),
    Claim(r"They are wrong on rows? ([\d, and]+)\.", wrong_rows),
    Claim(rf"The mistake bound on the number of updates is ({NUMBER})", bounds_the_updates),
    Claim(
        "so the perceptron never stops",
        lambda inputs: not separable(inputs) and not stops(inputs, len(by_hand(inputs))),
    ),
    Claim("Without a bias, no weights put every row strictly", lambda inputs: not separable(inputs)),
    Claim("separates these classes, so none is widest", lambda inputs: not separable(inputs)),
    Claim("These classes can be separated", separable),
    Claim(r"It is reached at row (\d+)", longest),
    Claim(r"The last weights get (\d+) rows? wrong. The best along the way, after update ([\d,]+), get (\d+)", pocket),
)
