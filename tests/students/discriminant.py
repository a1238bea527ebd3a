import math
from fractions import Fraction
from statistics import NormalDist, fmean

from tests.students import rows_of
from tests.students.naive_bayes import sheet, typed


def numbers(cell):
    return [float(entry) for entry in cell.replace(";", "").split()]


def solved(matrix, u, v):
    """The inverse of a symmetric 2 by 2 matrix, times (u, v)."""
    a, b, _, d = matrix
    return (d * u - b * v) / (a * d - b * b), (a * v - b * u) / (a * d - b * b)


def line(prior, means, matrix):
    weights = []
    for j, weight in enumerate(solved(matrix, *(high - low for low, high in zip(*means, strict=True)))):
        weights.append((yield f"weight{j}", weight))
    middle = sum(weights[j] * (means[0][j] + means[1][j]) / 2 for j in (0, 1))
    yield "bias", math.log(prior / (1 - prior)) - middle


def fit(inputs):
    rows = [list(map(int, row)) for row in rows_of(inputs)[0]]
    prior = yield "prior", fmean(row[-1] for row in rows)
    means = [[], []]
    for k in (0, 1):
        for j in (0, 1):
            means[k].append((yield f"mean{k}_{j}", fmean(row[j] for row in rows if row[-1] == k)))
    if "fixed" in inputs.params:
        matrix = numbers(sheet(inputs, "fixed")[0][-1])
    else:
        divisor = len(rows) - 2 * (inputs.params["divisor"] == "n-1")
        matrix = []
        for i, j in ((0, 0), (0, 1), (1, 1)):
            total = sum((row[i] - means[row[-1]][i]) * (row[j] - means[row[-1]][j]) for row in rows)
            matrix.append((yield f"covariance_{i}{j}", total / divisor))
        matrix.insert(1, matrix[1])
    yield from line(prior, means, matrix)


def given(inputs):
    rows = [(float(Fraction(row[1])), numbers(row[2]), numbers(row[3])) for row in sheet(inputs, "given")]
    shared = inputs.params["covariance"] == "shared"
    if shared:
        yield from line(rows[1][0], [row[1] for row in rows], rows[0][2])
    scores = []
    for k, (prior, mean, matrix) in enumerate(rows):
        u, v = (float(x) - centre for x, centre in zip(typed(inputs).values(), mean, strict=True))
        p, q = solved(matrix, u, v)
        distance = yield f"distance{k}", u * p + v * q
        determinant = 1 if shared else matrix[0] * matrix[3] - matrix[1] ** 2
        scores.append((yield f"score{k}", math.log(prior) - (math.log(determinant) + distance) / 2))
    posterior = yield "posterior", 1 / (1 + math.exp(scores[0] - scores[1]))
    yield "class", "AB"[posterior > 0.5]


def count(inputs):
    d, K = int(inputs.params["d"]), int(inputs.params["k"])
    entries = yield "entries", d * (d + 1) / 2
    for kind, covariances in (("diagonal", K * d), ("shared", entries), ("full", K * entries)):
        yield kind, K * d + covariances + K - 1


def costs(inputs):
    rows = sheet(inputs, "densities")
    weights = [float(inputs.params[f"cost{k}"]) * float(Fraction(rows[k][1])) for k in (0, 1)]
    a, b = ([float(entry.split("=")[1]) for entry in row[3].split()] for row in rows)
    ratio = yield "ratio", weights[0] / weights[1]
    if rows[0][2] == "Gaussian":
        t = yield "threshold0", (a[0] + b[0]) / 2 + a[1] * math.log(ratio) / (b[0] - a[0])
        misses = 1 - NormalDist(a[0], a[1] ** 0.5).cdf(t), NormalDist(b[0], b[1] ** 0.5).cdf(t)
    elif rows[0][2] == "exponential":
        t = yield "threshold0", math.log(ratio * a[0] / b[0]) / (a[0] - b[0])
        misses = math.exp(-a[0] * t), 1 - math.exp(-b[0] * t)
    else:
        t = yield "threshold0", (b[0] + ratio * a[2]) / (1 + ratio)
        misses = 1 - triangle_up_to(t, *a), triangle_up_to(t, *b)
    first = yield "miss0", misses[0]
    second = yield "miss1", misses[1]
    yield "risk", weights[0] * first + weights[1] * second


def triangle_up_to(t, low, peak, high):
    """The area of a symmetric triangle."""
    tail = max(1 - abs(t - peak) / (peak - low), 0) ** 2 / 2
    return tail if t < peak else 1 - tail


WORK = {
    "discriminant_fit": fit,
    "discriminant_lda": given,
    "discriminant_qda": given,
    "discriminant_count": count,
    "discriminant_costs": costs,
    "discriminant_densities": costs,
    "discriminant_fixed": fit,
}
