import math
from statistics import NormalDist

import numpy as np
import pandas as pd

from tests.claims import NUMBER, Claim, number, rounds_to

VALUES = ("sun", "rain", "fog")


def cases(rng):
    rows = rng.choice([4, 6, 9])
    table = pd.DataFrame({name: rng.choice(VALUES[: rng.integers(1, 4)], rows) for name in ("u", "v")})
    if rng.random() < 0.4:
        table["x"] = 2 + rng.integers(0, rng.choice([1, 2, 6]), rows)
    table["y"] = rng.permutation(np.resize(list("abc")[: rng.choice([2, 2, 3])], rows))
    query = f"u={rng.choice(VALUES)},v={rng.choice(VALUES)}" + (",x=3" if "x" in table else "")
    return {"table": table.to_csv(index=False), "query": query, "smoothing": rng.choice([0, 0, 1])}


def asked(inputs):
    return dict(entry.split("=") for entry in inputs.params["query"].split(","))


def log(p):
    return math.log(p) if p else -math.inf


def log_factors(inputs):
    """A row for the prior and for each feature, and a column per class, straight from the definitions."""
    table, a, found = inputs.table.frame, float(inputs.params["smoothing"]), {}
    for label, own in table.groupby("y"):
        found[label] = factors = {"prior": math.log(len(own) / len(table))}
        for name, value in asked(inputs).items():
            values = table[name].nunique()
            if name == "x" and values > 1:
                variance = max(own.x.var(ddof=0), 1e-9 * table.x.var(ddof=0))
                peak = NormalDist(0, variance**0.5).pdf(0)
                factors[name] = math.log(peak) - (3 - own.x.mean()) ** 2 / (2 * variance)
            elif name != "x" and (values == 1 or value in set(table[name])):
                factors[name] = log(((own[name] == value).sum() + a) / (len(own) + a * max(values, 2)))
            else:
                factors[name] = 0.0
    return pd.DataFrame(found)


def best(inputs):
    joints = log_factors(inputs).sum()
    return list(joints.index[np.isclose(joints, joints.max(), rtol=0, atol=1e-9)])


def against(inputs, other):
    """Each feature's log ratio for the winner, if `other` is the runner-up."""
    factors = log_factors(inputs)
    (winner,) = best(inputs)
    assert np.isclose(factors.sum()[other], factors.sum().drop(winner).max())
    return (factors[winner] - factors[other]).drop("prior")


def multiplies(inputs, feature, other, factor):
    ratios = against(inputs, other)
    as_said = (
        ratios[feature] > math.log(1e8) if factor.startswith("over") else rounds_to(math.exp(ratios[feature]), factor)
    )
    return math.isclose(ratios[feature], ratios.max()) and as_said


def counted(inputs, label, rows, count, name, value):
    own = inputs.table.frame.query("y == @label")
    holds = own[name] != own[name].iloc[0] if value == "(anything else)" else own[name] == value
    return (len(own), holds.sum()) == (number(rows), number(count))


def has_one_value(inputs, name):
    return inputs.table.frame[name].nunique() == 1


CLAIMS = (
    Claim(r"Predict `(\w)`\.", lambda inputs, label: best(inputs) == [label]),
    Claim(r"There is a \*\*tie\*\* between ([`\w, ]+)\.", lambda inputs, tied: tied.split("`")[1::2] == best(inputs)),
    Claim(r"No feature favours it over `(\w)`", lambda inputs, other: against(inputs, other).max() < 1e-9),
    Claim(
        r"is `(\w) = \w+`, which rules out `(\w)`", lambda inputs, name, other: against(inputs, other)[name] == np.inf
    ),
    Claim(rf"is `(\w) = \w+`, which multiplies its odds against `(\w)` by (over|{NUMBER})", multiplies),
    Claim("Every class gives this row likelihood zero", lambda inputs: np.isneginf(log_factors(inputs).sum()).all()),
    Claim("A prediction falls back on the priors"),
    Claim("Smoothing keeps an estimate from being 0", lambda inputs: inputs.params["smoothing"] == "0"),
    Claim(r"Class `(\w)` has (\d+) rows?, (\d+) with `(\w) = ([^`]+)`", counted),
    Claim(
        r"Class `(\w)` has (\d+) of the (\d+) rows",
        lambda inputs, label, count, n: (inputs.table.frame.y == label).mean() == int(count) / int(n),
    ),
    Claim(
        r"does not know is skipped as evidence: `(\w) = (\w+)`",
        lambda inputs, name, value: value not in set(inputs.table.frame[name]),
    ),
    Claim(r"which stands for anything else: `(\w)`", has_one_value),
    Claim(r"one value in all rows is skipped as evidence: `(\w)`", has_one_value),
    Claim("A variance of zero within a class", lambda inputs: inputs.table.frame.groupby("y").x.nunique().min() == 1),
    Claim(r"`(\w) = \w+` is no evidence", lambda inputs, name: not log_factors(inputs).loc[name].any()),
)
