import math
from fractions import Fraction

from tests.students import rows_of


def cells(inputs):
    return [row[0] for row in rows_of(inputs)[0]]


def columns(inputs):
    return [list(map(float, column)) for column in zip(*rows_of(inputs)[0], strict=True)]


def dot(*lists):
    return sum(map(math.prod, zip(*lists, strict=True)))


def poisson(inputs):
    (x,) = columns(inputs)
    total = yield "total", sum(x)
    rate = yield "estimate", total / len(x)
    constant = yield "constant", sum(math.log(math.factorial(int(count))) for count in x)
    yield "log_likelihood", total * math.log(rate) - len(x) * rate - constant


def coin(inputs):
    n = len(cells(inputs))
    heads = yield "total", cells(inputs).count("heads")
    yield "estimate", heads / n
    a = yield "a", int(inputs.params["a"]) + heads
    b = yield "b", int(inputs.params["b"]) + n - heads
    yield "map", (a - 1) / (a + b - 2)
    yield "mean", a / (a + b)


def jeffreys(inputs):
    (x,) = columns(inputs)
    total = yield "total", sum(x)
    yield "estimate", total / len(x)
    a = yield "a", total + 0.5
    b = yield "b", len(x)
    yield "map", (a - 1) / b
    yield "mean", a / b


def categorical(inputs):
    seen, shares = cells(inputs), {}
    for place, colour in enumerate(sorted(set(seen))):
        shares[colour] = yield f"p{place}", seen.count(colour) / len(seen)
    yield "log_likelihood", sum(math.log(shares[colour]) for colour in seen)


def gaussian(inputs):
    (x,) = columns(inputs)
    n = len(x)
    total = yield "total", sum(x)
    mean = yield "estimate", total / n
    squares = yield "squares", sum((value - mean) ** 2 for value in x)
    variance = yield "variance", squares / (n if inputs.params["divisor"] == "n" else n - 1)
    yield "sd", math.sqrt(variance)
    likeliest = variance if inputs.params["divisor"] == "n" else squares / n
    yield "log_likelihood", -n / 2 * math.log(2 * math.pi * likeliest) - n / 2


def binomial(inputs):
    (x,) = columns(inputs)
    m = int(inputs.params["trials"])
    total = yield "total", sum(x)
    p = yield "estimate", total / (len(x) * m)
    constant = yield "constant", sum(math.log(math.comb(m, int(count))) for count in x)
    yield "log_likelihood", total * math.log(p) + (len(x) * m - total) * math.log(1 - p) + constant


def geometric(inputs):
    (x,) = columns(inputs)
    total = yield "total", sum(x)
    trials = total if inputs.params["geometric"] == "trials" else total + len(x)
    p = yield "estimate", len(x) / trials
    yield "log_likelihood", len(x) * math.log(p) + (trials - len(x)) * math.log(1 - p)


def uniform(inputs):
    (x,) = columns(inputs)
    end = yield "estimate", max(x)
    yield "log_likelihood", -len(x) * math.log(end)


def listed(inputs):
    joints = {}
    for h, line in enumerate(inputs.params["candidates"].splitlines()[1:]):
        p, prior = map(float, line.split(","))
        joints[p] = yield f"joint{h}", prior * math.prod(p if toss == "heads" else 1 - p for toss in cells(inputs))
    evidence = yield "evidence", sum(joints.values())
    best = yield "best", f"p = {max(joints, key=joints.get)}"
    posteriors = {p: joint / evidence for p, joint in joints.items()}
    chosen = float(best.removeprefix("p = "))
    posteriors[chosen] = yield "posterior", posteriors[chosen]
    yield "mean", dot(posteriors, posteriors.values())


def two_coefficients(u, v, y, uu, uv, vv, uy, vy):
    first = yield "coefficient0", (uy * vv - uv * vy) / (uu * vv - uv**2)
    second = yield "coefficient1", (vy * uu - uv * uy) / (uu * vv - uv**2)
    return (yield "squares", sum((c - first * a - second * b) ** 2 for a, b, c in zip(u, v, y, strict=True)))


def least_squares(inputs):
    table = columns(inputs)
    sums = []
    for j, k in ((0, 0), (0, 1), (1, 1), (0, 2), (1, 2)):
        sums.append((yield f"sum{j}{k}", dot(table[j], table[k])))
    squares = yield from two_coefficients(*table, *sums)
    variance = yield "variance", squares / 4
    yield "log_likelihood", -2 * math.log(2 * math.pi * variance) - 2


def line(inputs):
    x, y = columns(inputs)
    xx = yield "sum00", dot(x, x)
    sum_x = yield "sum01", sum(x)
    xy = yield "sum02", dot(x, y)
    sum_y = yield "sum12", sum(y)
    squares = yield from two_coefficients(x, [1] * 4, y, xx, sum_x, 4, xy, sum_y)
    if inputs.params["gradient"] == "mean":
        yield "mean_loss", squares / 4


def weighted(inputs):
    x, noise, y = columns(inputs)
    weights = [value ** (-2 if inputs.params["spread"] == "sd" else -1) for value in noise]
    xx = yield "sum00", dot(weights, x, x)
    xy = yield "sum01", dot(weights, x, y)
    slope = yield "coefficient0", xy / xx
    residuals = [b - slope * a for a, b in zip(x, y, strict=True)]
    squares = yield "squares", dot(weights, residuals, residuals)
    yield "log_likelihood", -(sum(math.log(2 * math.pi / w) for w in weights) + squares) / 2


def laplace(inputs):
    rows = [(Fraction(x), Fraction(y)) for x, y in zip(*columns(inputs), strict=True)]

    def loss(slope):
        return float(sum(abs(y - slope * x) for x, y in rows))

    slope = yield "coefficient0", float(min((y / x for x, y in rows), key=loss))
    absolute = yield "absolute", loss(slope)
    scale = yield "scale", absolute / 5
    yield "log_likelihood", -5 * math.log(2 * scale) - 5


WORK = {
    f"mle_{work.__name__}": work
    for work in (
        *(poisson, coin, categorical, gaussian, binomial, geometric, listed, jeffreys, uniform),
        *(least_squares, weighted, laplace, line),
    )
}
