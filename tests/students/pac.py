import math
from itertools import product

import numpy as np

from tests.models.test_shattering import can_make
from tests.students import rows_of


def eliminate(inputs):
    rows, _ = rows_of(inputs)
    signs = {"": "1", "¬": "0"} if inputs.params["class"] == "negations" else {"": "1"}
    literals = {f"{sign}x{j + 1}": (j, bit) for j in range(len(rows[0]) - 1) for sign, bit in signs.items()}
    standing, count = list(literals), len(literals)
    for number, row in enumerate(rows, 1):
        if row[-1] == "1":
            struck = [name for name in standing if row[literals[name][0]] != literals[name][1]]
            standing = [name for name in standing if name not in struck]
            count = yield f"left{number}", count - len(struck)
    monomial = yield "monomial", " ∧ ".join(standing) or "always true"
    required = [literals[name] for name in monomial.split(" ∧ ") if name in literals]
    yield "wrong", sum(row[-1] == "0" and all(row[j] == bit for j, bit in required) for row in rows)


def bound(inputs):
    given = inputs.params
    size = yield "size", (3 if given["class"] == "negations" else 2) ** int(given["attributes"])
    log_size = yield "log_size", math.log(size)
    if given["find"] == "confidence":
        delta = yield "delta", math.exp(log_size - int(given["m"]) * float(given["epsilon"]))
        yield "confidence", 1 - delta
        return
    cost = yield "cost", log_size + math.log(1 / float(given["delta"]))
    if given["find"] == "error":
        yield "error", cost / int(given["m"])
    else:
        yield "examples", math.ceil(cost / float(given["epsilon"]))


def hoeffding(inputs):
    given = inputs.params
    log_size = yield "log_size", math.log(int(given["hypotheses"]))
    cost = yield "cost", log_size + math.log((2 if given["bound"] == "hoeffding" else 1) / float(given["delta"]))
    yield "examples", math.ceil(cost / (2 * float(given["epsilon"]) ** 2))


def shatter(inputs):
    regions = inputs.params["regions"]
    X = np.array([line.split(",") for line in inputs.params["points"].splitlines()[1:]], dtype=float)
    every = yield "all", 2 ** len(X)
    made = yield "made", sum(can_make(regions, X, np.array(signs)) for signs in product((True, False), repeat=len(X)))
    yield "shattered", "yes" if made >= every else "no"
    d = yield "dimension", {"interval": 2, "lines": 3}.get(regions, 4)
    yield "sauer", sum(math.comb(len(X), i) for i in range(int(d) + 1))


def from_dimension(inputs):
    d, epsilon, delta = (float(inputs.params[name]) for name in ("dimension", "epsilon", "delta"))
    first = yield "confidence", 4 * math.log2(2 / delta)
    second = yield "size", 8 * d * math.log2(13 / epsilon)
    yield "examples", math.ceil((first + second) / epsilon)


WORK = {
    "pac_elimination": eliminate,
    **dict.fromkeys(("pac_examples", "pac_error", "pac_confidence"), bound),
    "pac_hoeffding": hoeffding,
    "pac_shatter": shatter,
    "pac_vc": from_dimension,
}
