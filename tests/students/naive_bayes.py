import math
from fractions import Fraction
from statistics import NormalDist, fmean

from tests.students import rows_of


def sheet(inputs, name):
    return [line.split(",") for line in inputs.params[name].splitlines()[1:]]


def typed(inputs):
    return dict(entry.split("=") for entry in inputs.params["query"].split(","))


def prior(inputs, size, rows):
    a = float(inputs.params.get("smoothing", 1)) if inputs.params.get("prior") == "smoothed" else 0
    return (size + a) / (rows + 2 * a)


def verdict(labels, factors):
    joints = []
    for k, own in enumerate(factors):
        joints.append((yield f"joint{k}", math.prod(own)))
    posterior = yield "posterior", joints[1] / sum(joints)
    yield "class", labels[posterior > 0.5]


def from_rows(inputs):
    rows, (asked,) = rows_of(inputs)
    labels = sorted({row[-1] for row in rows})
    groups = [[row for row in rows if row[-1] == label] for label in labels]
    a = float(inputs.params.get("smoothing", 1))
    factors = [[prior(inputs, len(own), len(rows))] for own in groups]
    if not asked[0].isdigit():  # the problems with numbers do not ask for the priors
        for k in (0, 1):
            factors[k][0] = yield f"prior{k}", factors[k][0]
    for j, value in enumerate(asked[:-1]):
        for k, own in enumerate(groups):
            column = [row[j] for row in own]
            if value.isdigit():
                likelihood = yield from gaussian(inputs, f"{j}_{k}", list(map(float, column)), float(value))
            else:
                likelihood = (column.count(value) + a) / (len(own) + a * len({row[j] for row in rows}))
            factors[k].append((yield f"likelihood{j}_{k}", likelihood))
    yield from verdict(labels, factors)


def gaussian(inputs, key, column, x):
    mean = yield f"mean{key}", fmean(column)
    if "fixed" in inputs.params:
        variance = float(sheet(inputs, "fixed")[0][-1])
    else:
        divisor = len(column) - (inputs.params["divisor"] == "n-1")
        variance = yield f"variance{key}", sum((value - mean) ** 2 for value in column) / divisor
    return NormalDist(mean, math.sqrt(variance)).pdf(x)


def from_counts(inputs):
    (_, _, *sizes), *lines = sheet(inputs, "tallies")
    sizes = list(map(int, sizes))
    a = float(inputs.params["smoothing"])
    factors = []
    for k in (0, 1):
        factors.append([(yield f"prior{k}", prior(inputs, sizes[k], sum(sizes)))])
    for j, (feature, value) in enumerate(typed(inputs).items()):
        counts = {line[1]: line[2:] for line in lines if line[0] == feature}
        for k in (0, 1):
            factors[k].append((yield f"likelihood{j}_{k}", (int(counts[value][k]) + a) / (sizes[k] + a * len(counts))))
    yield from verdict(("cold", "flu"), factors)


def from_parameters(inputs):
    given = {tuple(line[:3]): float(Fraction(line[3])) for line in sheet(inputs, "given")}
    factors = [[given[label, "", "prior"]] for label in ("-1", "+1")]
    for j, (x, value) in enumerate(typed(inputs).items()):
        for k, label in enumerate(("-1", "+1")):
            density = NormalDist(given[label, x, "mean"], math.sqrt(given[label, x, "variance"]))
            factors[k].append((yield f"likelihood{j}_{k}", density.pdf(float(value))))
    yield from verdict(("−1", "+1"), factors)


def linear(inputs):
    def logit(p):
        return math.log(p / (1 - p))

    rows = [list(map(int, row)) for row in rows_of(inputs)[0]]
    share = yield "prior1", fmean(row[-1] for row in rows)
    theta = {}
    for j in (0, 1):
        for k in (1, 0):
            theta[j, k] = yield f"likelihood{j}_{k}", fmean(row[j] for row in rows if row[-1] == k)
    for j in (0, 1):
        yield f"weight{j}", logit(theta[j, 1]) - logit(theta[j, 0])
    yield "bias", logit(share) + sum(math.log((1 - theta[j, 1]) / (1 - theta[j, 0])) for j in (0, 1))


WORK = {
    "naive_bayes_counts": from_rows,
    "naive_bayes_linear": linear,
    "naive_bayes_mixed": from_rows,
    "naive_bayes_given": from_parameters,
    "naive_bayes_table": from_counts,
    "naive_bayes_fixed": from_rows,
}
