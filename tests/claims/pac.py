import itertools
import math
import re

import numpy as np
import pandas as pd

from tests.claims import NUMBER, Claim, number
from tests.models.test_shattering import can_make
from workedml.topics.pac import experiments
from workedml.topics.pac.result.bound import solved_bound

CASES = 160
DIMENSIONS = {"thresholds": 1, "interval": 2, "two_intervals": 4, "lines": 3, "rectangles": 4}


def cases(rng):
    link = {
        "problem": rng.choice(["monomials", "finite", "table", "table", "table"]),
        "find": rng.choice(["examples", "error", "confidence"]),
        "class": rng.choice(["monomials", "negations"]),
        "attributes": rng.integers(1, 12),
        "hypotheses": rng.choice([1, 2, 973, 10**12]),
        "m": rng.choice([1, 30, 400]),
        "epsilon": rng.choice([0.01234, 0.07, 0.5, 1]),
        "delta": rng.choice([1e-9, 0.025, 0.9]),
    }
    if rng.random() < 0.2:
        points = "\n".join(["x1,x2", *(f"{x},{y}" for x, y in rng.integers(0, 3, (rng.integers(1, 6), 2)))])
        link |= {"regions": rng.choice(list(DIMENSIONS)), "points": points, "dimension": rng.integers(1, 9)}
        return link | {"problem": rng.choice(["shatter", "shatter", "shatter", "vc"])}
    if link["problem"] != "table":
        if rng.random() < 0.1:
            return link | {"epsilon": 0.07, "delta": 0.025, "find": "examples", "view": "experiments", "part": "trials"}
        link["bound"] = rng.choice(["consistent", "consistent", "hoeffding", "one_sided"])
        shown = {"view": "experiments", "part": rng.choice(["trials", "slack"])} if rng.random() < 0.4 else {}
        return link | shown
    table = pd.DataFrame(rng.random((6, 3)) < 0.7, columns=["x1", "x2", "x3"]).astype(int).astype(str)
    table["y"] = rng.permutation(["0", "1", "1", "1", "0", "?"])
    if rng.random() < 0.4:
        table["x1"] = table["y"].replace("?", "1")  # so that a monomial fits
    table = pd.concat([table.iloc[:1].assign(x1="NA"), table])
    return link | {"table": table.to_csv(index=False), "row": rng.choice([0, 2, 3, 99, 99, 99])}


def size(inputs):
    link = inputs.params
    attributes = 3 if link["problem"] == "table" else int(link["attributes"])
    return float(link["hypotheses"]) if link["problem"] == "finite" else (2 + negations(inputs)) ** attributes


def negations(inputs):
    return inputs.params["class"] == "negations"


def failure(inputs, m, epsilon):
    bound = inputs.params.get("bound", "consistent")
    rate = epsilon if bound == "consistent" else 2 * epsilon**2
    return (2 if bound == "hoeffding" else 1) * size(inputs) * math.exp(-rate * m)


def promised(inputs, confidence, m, epsilon):
    return failure(inputs, number(m), number(epsilon)) <= 1 - number(confidence) + 1e-12


def promises_nothing(inputs):
    link = inputs.params
    m = 5 if link["problem"] == "table" else int(link["m"])
    if link["find"] == "error":
        return failure(inputs, m, 1) >= float(link["delta"])
    epsilon = float(link["epsilon"])
    return epsilon >= 1 or (link["find"] == "confidence" and failure(inputs, m, epsilon) >= 1)


def makes(inputs, signs):
    X = np.array([line.split(",") for line in inputs.params["points"].splitlines()[1:]], dtype=float)
    return can_make(inputs.params["regions"], X, np.array([sign == "+" for sign in signs]))


def vc_promised(inputs, delta, m, epsilon):
    terms = 4 * math.log2(2 / number(delta)) + 8 * int(inputs.params["dimension"]) * math.log2(13 / number(epsilon))
    return 0 <= number(m) - terms / number(epsilon) < 1


def rows(inputs, label):
    """The literals that are true in each complete row of this label, by the table's row number."""
    cells = inputs.table.cells.to_numpy().tolist()
    return {
        row: {f"x{j}" if bit == "1" else f"¬x{j}" for j, bit in enumerate(bits, 1)} & literals(inputs)
        for row, (*bits, y) in enumerate(cells, 1)
        if y == label and set(bits) <= {"0", "1"}
    }


def literals(inputs):
    return {f"{sign}x{j}" for j in (1, 2, 3) for sign in ("", "¬")[: 1 + negations(inputs)]}


def left_before(inputs, row):
    return literals(inputs).intersection(*(true for other, true in rows(inputs, "1").items() if other < row))


def named(spelt):
    return set(re.findall(r"¬?x\d", spelt))


def is_left(inputs, spelt):
    unread = sorted(rows(inputs, "0") | rows(inputs, "1"))[int(inputs.params["row"]) :]
    return named(spelt) == left_before(inputs, min(unread, default=99))


def strikes(inputs, row, spelt=""):
    return left_before(inputs, int(row)) - rows(inputs, "1")[int(row)] == named(spelt)


def accepted(inputs):
    return [row for row, true in rows(inputs, "0").items() if left_before(inputs, 99) <= true]


def accepts(inputs, first, others):
    return accepted(inputs)[0] == int(first) and len(accepted(inputs)) == 1 + int(others or 0)


def none_fits(inputs):
    monomials = (set(some) for count in range(7) for some in itertools.combinations(literals(inputs), count))
    return not any(
        all((monomial <= true) == (label == "1") for label in "01" for true in rows(inputs, label).values())
        for monomial in monomials
    )


def stand_in(inputs, attributes):
    base = 2 + negations(inputs)
    return base ** int(attributes) <= size(inputs) < base ** (int(attributes) + 1)


def asks_for(inputs, m):
    found = solved_bound(inputs)
    return (
        failure(inputs, number(m), found.epsilon)
        <= found.delta * (1 + 1e-9)
        < failure(inputs, number(m) - 1, found.epsilon)
    )


CLAIMS = (
    Claim(
        rf"at least ({NUMBER}), every \w+ in .H. that fits ({NUMBER}) random \w+ has .*? at most ({NUMBER})", promised
    ),
    Claim(
        rf"at least ({NUMBER}), every \w+ in .H. has a true error (?:within|at most) ({NUMBER}) .*? on ({NUMBER})",
        lambda inputs, confidence, epsilon, m: promised(inputs, confidence, m, epsilon),
    ),
    Claim(rf"Except with probability ({NUMBER}), .*? with ({NUMBER}) random .*? at most ({NUMBER})", vc_promised),
    Claim(
        r"makes every labelling, .*? at least (\d)",
        lambda inputs, n: all(makes(inputs, signs) for signs in itertools.product("+-", repeat=int(n))),
    ),
    Claim("No hypothesis makes `([^`]+)`", lambda inputs, signs: not makes(inputs, signs.split())),
    Claim(r"Some other set of (\d) is", lambda inputs, n: int(n) <= DIMENSIONS[inputs.params["regions"]]),
    Claim(r"Nor is any other set of (\d)", lambda inputs, n: int(n) > DIMENSIONS[inputs.params["regions"]]),
    Claim("so the bound promises nothing here", promises_nothing),
    Claim(r"Start with every literal, (\d+) in all", lambda inputs, count: int(count) == len(literals(inputs))),
    Claim("The monomial (?:so far )?is `([^`]+)`", is_left),
    Claim(r"Row (\d+) is negative, so it strikes out nothing", lambda inputs, row: int(row) in rows(inputs, "0")),
    Claim(r"Row (\d+) is positive, so what is false in it must go: `([^`]+)`", strikes),
    Claim(r"Row (\d+) is positive, and is accepted already", strikes),
    Claim("It rejects every negative row", lambda inputs: accepted(inputs) == []),
    Claim(r"It accepts the negative row (\d+)(?: and (\d+) other)?", accepts),
    Claim("no monomial is consistent|no monomial fits this table", none_fits),
    Claim(r"This table has only 5 rows", lambda inputs: solved_bound(inputs).examples > 5),
    Claim(r"the monomials on (\d+) attributes? stand in", stand_in),
    Claim(rf"The bound asks for ({NUMBER})", asks_for),
    Claim(
        "Here the share of failed runs is indeed at most δ",
        lambda inputs: experiments.failed_runs(inputs)["m"][1] <= 1000 * solved_bound(inputs).delta,
    ),
)
