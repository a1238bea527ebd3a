import math

from tests.students import rows_of


def given(inputs):
    """Rows with any constant 1, their labels as -1 or +1, and the places of the parameters as they are written."""
    rows, _ = rows_of(inputs)
    ones = [1.0] if inputs.params["bias"] == "free" else []
    X = [[*map(float, row[:-1]), *ones] for row in rows]
    places = [2, 0, 1] if ones and inputs.params.get("bias_place") == "first" else range(len(X[0]))
    return X, [1 if row[-1] in "+1" else -1 for row in rows], places


def dot(a, b):
    return round(sum(p * q for p, q in zip(a, b, strict=True)), 12)


def start(inputs, size):
    return [*map(float, inputs.params.get("start", "0,0").split(",")), 0.0][:size]


def next_mistake(inputs, X, y, w, first):
    for i in (*range(first, len(y)), *range(first)):
        s = dot(w, X[i])
        said = {"mistake": (s > 0) - (s < 0), "positive": 1 if s >= 0 else -1, "negative": 1 if s > 0 else -1}
        if said[inputs.params["zero"]] != y[i]:
            return i
    return None


def two_updates(inputs):
    X, y, places = given(inputs)
    w, after = start(inputs, len(X[0])), 0
    for n in (1, 2):
        if (found := next_mistake(inputs, X, y, w, after)) is None:
            raise ValueError("The slip leaves no row wrong.")
        row = yield f"row{n}", found + 1
        i = int(row) - 1 if row <= len(y) else found
        yield f"score{n}", dot(w, X[i])
        for j in places:
            w[j] = yield f"w{n}_{j}", w[j] + float(inputs.params["rate"]) * y[i] * X[i][j]
        after = i + 1


def whole_run(inputs):
    X, y, places = given(inputs)
    w, i, updates = start(inputs, len(X[0])), -1, 0
    while (i := next_mistake(inputs, X, y, w, i + 1)) is not None:
        w, updates = [a + y[i] * b for a, b in zip(w, X[i], strict=True)], updates + 1
    yield "updates", updates
    for j in places:
        yield f"final{j}", w[j]


def sigmoid_pass(inputs):
    X, y, places = given(inputs)
    w = start(inputs, len(X[0]))
    for n, (x, sign) in enumerate(zip(X, y, strict=True), 1):
        s = yield f"score{n}", dot(w, x)
        h = yield f"output{n}", 1 / (1 + math.exp(-s))
        delta = yield f"delta{n}", ((sign > 0) - h) * (h * (1 - h) if inputs.params["rule"] == "squared" else 1)
        for j in places:
            w[j] = yield f"w{n}_{j}", w[j] + float(inputs.params["rate"]) * delta * x[j]


def numbers(entries):
    return [float(entry.split("=")[1]) for entry in entries.split(",")]


def from_counts(inputs):
    X, y, places = given(inputs)
    counts = numbers(inputs.params["mistakes"])
    for j in places:
        yield f"final{j}", sum(count * sign * x[j] for count, sign, x in zip(counts, y, X, strict=True))


def bound(inputs):
    X, y, _ = given(inputs)
    u = [*numbers(inputs.params["separator"]), 0][: len(X[0])]
    radius = yield "radius", max(math.hypot(*x) for x in X)
    least = yield "functional", min(sign * dot(u, x) for sign, x in zip(y, X, strict=True))
    length = yield "length", math.hypot(*u)
    margin = yield "margin", least / length
    yield "bound", (radius / margin) ** 2


WORK = {
    "perceptron_updates": two_updates,
    "perceptron_run": whole_run,
    "sigmoid_unit": sigmoid_pass,
    "perceptron_counts": from_counts,
    "perceptron_bound": bound,
}
