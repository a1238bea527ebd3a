import csv
import io
import math
import re
from fractions import Fraction

import numpy as np

from tests.claims import NUMBER, Claim, number, rounds_to

CASES = 200
RATES = ("0", "0.2", "0.5", "0.5", "0.8", "1")


def cases(rng):
    if rng.random() < 0.08:
        stated = {"stated": rng.choice(["probability", "for", "against"]), "probability": "0.3", "odds": "7:2"}
        return {"problem": "odds", "ratio": rng.choice([1, 0.5, 6]), **stated}
    if rng.random() < 0.08:
        lines = [f"{rng.choice(['a', 'b'])},{rng.choice(['p', 'q'])}" for _ in range(rng.integers(5))]
        rows = "\n".join(["u,v", "a,q", "b,p", *lines])
        return {"problem": "rows", "rows": rows, "rows_event": "a", "rows_given": rng.choice(["", "v = p"])}
    problem = rng.choice(["test", "test", "repeated", "hypotheses", "counts", "counts"])
    if problem == "hypotheses":
        rows = [f"{h},{rng.integers(0, 3)},{rng.choice(RATES[:3])}" for h in "abc"[: rng.integers(2, 4)]]
        return {"problem": problem, "hypotheses": "\n".join(["h,prior,seen", *rows])}
    if problem == "counts":
        cells = rng.integers(0, 3, (2, 2)) * (rng.random() < 0.9)
        rows = [("a", *cells[0]), ("b", *cells[1]), (rng.choice(["Total", "c"]), *cells.sum(axis=0))]
        sheet = "\n".join(["v,p,q", *(",".join(map(str, row)) for row in rows[: rng.integers(2, 4)])])
        link = {"problem": problem, "counts": sheet, "event": "a", "given": rng.choice(["", "p", "p"])}
        return link | {"view": "experiments", "part": "resample"} if rng.random() < 0.25 else link
    rates = {name: rng.choice(RATES) for name in ("prevalence", "sensitivity", "specificity")}
    return {"problem": problem, "results": "".join(rng.choice(["+", "-"], rng.integers(1, 4))), **rates}


def joints(inputs, results="+"):
    """Of being ill, and of being healthy, with these results."""
    p, s, c = (Fraction(inputs.params[name]) for name in ("prevalence", "sensitivity", "specificity"))
    plus, minus = results.count("+"), results.count("-")
    return p * s**plus * (1 - s) ** minus, (1 - p) * (1 - c) ** plus * c**minus


def expected(inputs, *shown):
    return all(rounds_to(float(1e6 * joint), count) for joint, count in zip(joints(inputs), shown, strict=True))


def first_impossible(inputs, t, word):
    results = inputs.params["results"][: int(t)]
    named = results[-1] == "+-"[word == "negative"]
    return named and not any(joints(inputs, results)) and any(joints(inputs, results[:-1]))


def some_result_is_impossible(inputs):
    runs = ["+", "-"] if inputs.params["problem"] == "test" else [inputs.params["results"]]
    return any(not any(joints(inputs, results)) for results in runs)


def sheet(inputs):
    _, *rows = csv.reader(io.StringIO(inputs.params[inputs.params["problem"]]))
    return {name: [Fraction(cell) for cell in cells] for name, *cells in rows if name != "Total"}


def favourites(inputs):
    products = {name: math.prod(cells) for name, cells in sheet(inputs).items()}
    return [name for name, product in products.items() if product == max(products.values())]


def total_prior(inputs):
    return sum(prior for prior, _ in sheet(inputs).values())


def most_probable(inputs, name, prior):
    return favourites(inputs) == [name] and rounds_to(float(sheet(inputs)[name][0] / total_prior(inputs)), prior)


def met(inputs):
    """How many meet the condition, and how many of those are in the event."""
    counts = {name: cells[0] if inputs.params["given"] else sum(cells) for name, cells in sheet(inputs).items()}
    return sum(counts.values()), counts["a"]


def scatter_is(inputs, shown):
    people = [(name, j) for name, cells in sheet(inputs).items() for j in (0, 1) for _ in range(int(cells[j]))]
    drawn = np.random.default_rng(0).integers(len(people), size=(4000, 4 * len(people)))
    given = np.array([j == 0 or not inputs.params["given"] for _, j in people])[drawn]
    both = given & np.array([name == "a" for name, _ in people])[drawn]
    some = given.any(axis=1)
    return math.isclose((both[some].sum(axis=1) / given[some].sum(axis=1)).std(), number(shown), rel_tol=0.12)


def rows_met(inputs, among, both):
    lines = [line for line in inputs.params["rows"].split()[1:] if "p" in line or not inputs.params["rows_given"]]
    return (len(lines), sum("a" in line for line in lines)) == (int(among), int(both))


def odds(inputs):
    return {"probability": 3 / 7, "for": 7 / 2, "against": 2 / 7}[inputs.params["stated"]]


CLAIMS = (
    Claim(r"Of the (\d+) (?:with `v = p`|in all), (\d+) ha\w+ `u = a`", rows_met),
    Claim(
        rf"A probability of ({NUMBER}) is odds of ({NUMBER}) to 1",
        lambda inputs, p, o: rounds_to(odds(inputs) / (1 + odds(inputs)), p) and rounds_to(odds(inputs), o),
    ),
    Claim(
        rf"multiplies the odds by {NUMBER}, to ({NUMBER})",
        lambda inputs, o: rounds_to(odds(inputs) * float(inputs.params["ratio"]), o),
    ),
    Claim(rf"a positive test from \*\*({NUMBER})\*\* of the ill and \*\*({NUMBER})\*\*", expected),
    Claim("Most positives are real", lambda inputs: joints(inputs)[0] > joints(inputs)[1]),
    Claim("Most positives are false", lambda inputs: joints(inputs)[0] < joints(inputs)[1]),
    Claim("is a coin toss", lambda inputs: joints(inputs)[0] == joints(inputs)[1]),
    Claim("(Every|No)body is ill", lambda inputs, who: inputs.params["prevalence"] == "01"[who == "Every"]),
    Claim("Nobody tests positive", lambda inputs: not any(joints(inputs))),
    Claim("That result has probability 0", some_result_is_impossible),
    Claim(r"Test (\d) cannot be (\w+)", first_impossible),
    Claim(rf"Belief starts at ({NUMBER})", lambda inputs, p: rounds_to(float(inputs.params["prevalence"]), p)),
    Claim("Each posterior is the prior for the next", lambda inputs: len(inputs.params["results"]) > 1),
    Claim("^The evidence is `seen`"),
    Claim(rf"Now `(\w)` is the most probable; its prior was ({NUMBER})", most_probable),
    Claim(r"Now (.*) tie\.", lambda inputs, names: re.findall(r"`(\w)`", names) == favourites(inputs)),
    Claim(r"`(\w)`, whose joint probability no other exceeds", lambda inputs, name: name in favourites(inputs)),
    Claim(rf"The priors add up to ({NUMBER})", lambda inputs, total: total_prior(inputs) == number(total) != 1),
    Claim("No hypothesis with a prior above 0", lambda inputs: not any(map(math.prod, sheet(inputs).values()))),
    Claim(r"Of the (\d+) (?:that \w+ `p`|in all), (\d+) \w+ `a`", lambda inputs, *n: met(inputs) == tuple(map(int, n))),
    Claim("The condition has a count of 0", lambda inputs: met(inputs)[0] == 0),
    Claim("The table counts nobody", lambda inputs: not any(map(any, sheet(inputs).values()))),
    Claim("Totals are set aside: row `Total`", lambda inputs: "Total" in inputs.params["counts"]),
    Claim("`c` equals the sum of the others, but is counted", lambda inputs: "c" in sheet(inputs)),
    Claim(r"Your table gives (\d), so every", lambda inputs, p: met(inputs)[1] == int(p) * met(inputs)[0]),
    Claim(rf"With four times the people it is ({NUMBER})", scatter_is),
)
