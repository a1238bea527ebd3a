import math
import re

from tests.students import rows_of


def sigmoid(s):
    return 1 / (1 + math.exp(-s))


def one_step(inputs):
    link = inputs.params
    rows, _ = rows_of(inputs)
    ones = [1.0] if link["bias"] == "free" else []
    X = [[*map(float, row[:-1]), *ones] for row in rows]
    classes = sorted({row[-1] for row in rows})
    y = [classes.index(row[-1]) for row in rows]
    start = [float(weight) for weight in link["start"].split(",")]
    start = [0, 0, *start] if len(classes) == 2 else start
    W = [[*start[first : first + 2], 0][: len(X[0])] for first in range(0, len(start), 2)]
    l2, mean = float(link["l2"]), link["gradient"] == "mean"

    scores = [[sum(a * b for a, b in zip(w, x, strict=True)) for w in W] for x in X]
    scores[0][-1] = yield "score1", scores[0][-1]
    chances = [[math.exp(s) / sum(map(math.exp, row)) for s in row] for row in scores]
    chances[0][-1] = yield "p1", chances[0][-1]
    if len(classes) == 2:
        chances[0][0] = 1 - chances[0][-1]
    loss = sum(-math.log(p[own]) for p, own in zip(chances, y, strict=True))
    yield "summed_loss1" if mean else "loss1", loss + l2 / 2 * sum(w[0] ** 2 + w[1] ** 2 for w in W)
    for j, old in enumerate(W[-1]):
        total = sum((p[-1] - (own == len(W) - 1)) * x[j] for p, own, x in zip(chances, y, X, strict=True))
        slope = yield f"g1_{j}", (total + (l2 * old if j < 2 else 0)) / (len(y) if mean else 1)
        yield f"w1_{j}", old - float(link["rate"]) * slope


def named(entries):
    return {name: float(number) for name, number in (entry.split("=") for entry in entries.split(","))}


def coefficients(inputs):
    link = inputs.params
    w, x = named(link["coefficients"]), named(link["at"]) | {"bias": 1}
    s = yield "score", sum(w[name] * x[name] for name in w)
    yield "p", sigmoid(s)
    target = yield "log_odds", -math.log(1 / float(link["wanted"]) - 1)
    rest = yield "rest", sum(w[name] * x[name] for name in w if name != link["vary"])
    yield "value", (target - rest) / w[link["vary"]]


def polynomial(score, x):
    terms = re.findall(r"([-+]?)([\d.]*)(x\^2|x|)", score.replace(" ", ""))
    powers = {"": 1, "x": x, "x^2": x * x}
    return sum(float(sign + (size or "1")) * powers[power] for sign, size, power in terms if size or power)


def given_score(inputs):
    points = [line.split(",") for line in inputs.params["points"].splitlines()[1:]]
    positives, total = 0, 0
    for row, (x, y) in enumerate(points, 1):
        s = yield f"score{row}", polynomial(inputs.params["score"], float(x))
        p = yield f"p{row}", sigmoid(s)
        positives += s > 0
        total += math.log(p if y == "1" else 1 - p)
    yield "positives", positives
    total = yield "log_likelihood", total
    yield "loss", -total / (len(points) if inputs.params["gradient"] == "mean" else 1)


WORK = {
    "logistic_step": one_step,
    "logistic_softmax": one_step,
    "logistic_given": coefficients,
    "logistic_score": given_score,
}
