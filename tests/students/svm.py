import itertools
import math
from fractions import Fraction

from tests.students import rows_of


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def eliminate(rows):
    """The solution of an augmented system, or None if it is singular."""
    rows = [[Fraction(v) for v in row] for row in rows]
    for j in range(len(rows)):
        rows[j:] = sorted(rows[j:], key=lambda row: row[j] == 0)
        if (pivot := rows[j])[j] == 0:
            return None
        rows = [
            [v / pivot[j] if r is pivot else v - r[j] * p / pivot[j] for v, p in zip(r, pivot, strict=True)]
            for r in rows
        ]
    return [row[-1] for row in rows]


def by_trying_every_support_set(X, y, bias):
    for S in itertools.chain.from_iterable(itertools.combinations(range(len(y)), size) for size in (1, 2, 3)):
        system = [[*(y[i] * y[j] * dot(X[i], X[j]) for j in S), y[i], 1] for i in S]
        if solved := eliminate([*system, [*(y[j] * bias for j in S), not bias, 0]]):
            *alphas, b = solved
            w = [sum(a * y[i] * X[i][j] for a, i in zip(alphas, S, strict=True)) for j in (0, 1)]
            if min(alphas) > 0 and all(label * (dot(w, x) + b) >= 1 for x, label in zip(X, y, strict=True)):
                return S, alphas, w, b
    raise AssertionError("not separable")


def table(inputs):
    rows, queries = rows_of(inputs)
    X, asked = ([[int(cell) for cell in row[:-1]] for row in part] for part in (rows, queries))
    return X, [1 if row[-1] == "+" else -1 for row in rows], asked


def named(inputs, setting):
    return {name: float(Fraction(n)) for name, n in (entry.split("=") for entry in inputs.params[setting].split(","))}


def points(inputs):
    return [[int(n) for n in point.strip(" ()").split(",")] for point in inputs.params["points"].split(";")]


def hinge(inputs):
    X, y, _ = table(inputs)
    *w, b, C = (float(inputs.params[name]) for name in ("w1", "w2", "b", "c"))
    z = []
    for i, x in enumerate(X):
        z.append((yield f"z{i + 1}", y[i] * (dot(w, x) + b)))
    yield "inside", sum(0 < margin < 1 for margin in z)
    yield "error", sum(margin <= 0 for margin in z) / 4
    mean = yield "hinge", sum(max(0, 1 - margin) for margin in z) / 4
    total = 4 * mean + dot(w, w) / (2 * C)
    yield "objective", total / 4 if inputs.params.get("gradient") == "mean" else total


def descent(inputs):
    X, y, _ = table(inputs)
    *w, b, C, rate = (float(inputs.params[name]) for name in ("w1", "w2", "b", "c", "rate"))
    for t, x in enumerate(X):
        z = yield f"z{t}", round(y[t] * (dot(w, x) + b), 12)
        pull = y[t] if z < 1 else 0
        for j in (0, 1):
            w[j] = yield f"w{j}_{t}", w[j] * (1 - rate / (2 * C)) + rate * pull * x[j]
        b = yield f"b{t}", b + rate * pull


def dual(inputs):
    X, y, (query,) = table(inputs)
    bias = inputs.params.get("bias") != "origin"
    if "map" in inputs.params:
        *X, query = ([x, x * x] for (x,) in (*X, query))
    Q = [[y[i] * y[j] * dot(X[i], X[j]) for j in range(len(y))] for i in range(len(y))]
    Q[0][1] = Q[1][0] = yield "q12", Q[0][1]
    right, *_ = by_trying_every_support_set(X, y, bias)
    guess = yield "support", "rows " + ", ".join(str(i + 1) for i in right)
    S = [int(number) - 1 for number in guess.partition(" ")[2].split(",")]
    system = [[*(Q[i][j] for j in S), y[i], 1] for i in S]
    solved = eliminate([*system, [*(y[j] * bias for j in S), not bias, 0]])
    if solved is None:
        raise ArithmeticError("The equations are dependent.")
    alphas = dict(zip(S, map(float, solved), strict=False))
    for place, i in itertools.zip_longest(range(len(right)), S):
        if bias and i == S[-1]:  # the last one balances the others
            alphas[i] = -y[i] * sum(alphas[j] * y[j] for j in S[:-1])
        written = yield f"alpha{place}", alphas.get(i, 0.0)
        if i is not None:
            alphas[i] = written
    yield from boundary(X, y, alphas, bias, query)


def multipliers(inputs):
    X, y, (query,) = table(inputs)
    alphas = {int(name.split()[1]) - 1: alpha for name, alpha in named(inputs, "alphas").items()}
    yield from boundary(X, y, alphas, True, query)


def boundary(X, y, alphas, bias, query):
    w, b, last = [], 0, max(alphas)
    for j in (0, 1):
        w.append((yield f"w{j + 1}", sum(alpha * y[i] * X[i][j] for i, alpha in alphas.items())))
    if bias:
        b = yield "b", y[last] - dot(w, X[last])
    yield "margin", 1 / math.sqrt(dot(w, w))
    yield "score", dot(w, query) + b


def weights(inputs):
    *w, b = named(inputs, "weights").values()
    norm = yield "norm", math.sqrt(dot(w, w))
    yield "margin", 1 / norm
    for k, x in enumerate(points(inputs), 1):
        score = yield f"score{k}", dot(w, x) + b
        yield f"class{k}", "+1" if score > 0 else "−1"
        yield f"distance{k}", abs(score) / norm


def kernel(inputs):
    K, constant = {}, inputs.params["poly"] == "plus-one"
    for (i, a), (j, b) in itertools.combinations_with_replacement(enumerate(points(inputs), 1), 2):
        K[i, j] = yield f"k{i}{j}", (dot(a, b) + constant) ** 2
    yield "distance", K[1, 1] + K[2, 2] - 2 * K[1, 2]


WORK = {
    "svm_hinge": hinge,
    "svm_origin": dual,
    "svm_bias": dual,
    "svm_descent": descent,
    "svm_multipliers": multipliers,
    "svm_weights": weights,
    "svm_kernel": kernel,
    "svm_map": dual,
    "svm_objective": hinge,
    "svm_updates": descent,
}
