import math

import numpy as np

from tests.claims import NUMBER, Claim, number, random_table, rounds_to
from workedml.topics.adaboost.result.stumps import boosted

CASES = 80


def cases(rng):
    link = {"table": random_table(rng), "rounds": rng.integers(1, 5), "vote": rng.choice(["half", "whole"])}
    if rng.random() < 0.25:
        marks = (f"{i},{rng.integers(1, 5)},{rng.choice(['x', ''])},{rng.choice(['X', 'ok'])}" for i in "abcde")
        given = {"mistakes": "\n".join(["row,weight,h1,h2", *marks]), "error": rng.choice(["1/3", "0.5", "90%"])}
        return {"problem": rng.choice(["error", "mistakes"]), "vote": link["vote"], **given}
    if rng.random() < 0.1:
        return link | {"table": "x1,x2,y\n0,0,a\n0,1,b\n1,0,b\n1,1,a", "thresholds": "between"}
    if rng.random() < 0.3:
        link |= {"table": random_table(rng, rows=24), "view": "experiments", "part": "noise"}
    return link | {"flipped": rng.choice([0, 0.25]), "thresholds": rng.choice(["between", "outside"])}


def stump_errors(inputs, weights):
    """Every stump's weighted error, by brute force."""
    examples = boosted(inputs).run.examples
    positive, errors = examples.codes == 1, []
    for _, column in examples.X.items():
        for cut in np.unique(column)[:-1]:
            errors.append(weights[(column > cut) != positive].sum())
    if inputs.params["thresholds"] == "outside":
        errors.append(weights[positive].sum())
    return np.minimum(errors, 1 - np.array(errors))


def last(inputs):
    return boosted(inputs).model.rounds[-1]


def says(inputs, label, column, side, threshold):
    examples = boosted(inputs).run.examples
    above = examples.X[column] > number(threshold)
    wrong = (above if side == ">" else ~above) != (examples.y == label)
    return math.isclose(
        last(inputs).weights[wrong].sum(), stump_errors(inputs, last(inputs).weights).min(), abs_tol=1e-9
    )


def says_everywhere(inputs, label):
    wrong = boosted(inputs).run.examples.y != label
    return math.isclose(last(inputs).weights[wrong].sum(), stump_errors(inputs, last(inputs).weights).min())


def earns(inputs, share, vote):
    error = stump_errors(inputs, last(inputs).weights).min()
    factor = 0.5 if inputs.params["vote"] == "half" else 1
    return rounds_to(error, share) and rounds_to(factor * math.log((1 - error) / error), vote)


def ties(inputs, others):
    errors = stump_errors(inputs, last(inputs).weights)
    return np.isclose(errors, errors.min()).sum() == int(others) + 1


def is_perfect(inputs):
    return stump_errors(inputs, last(inputs).weights).min() < 1e-12 and boosted(inputs).error == 0


def all_at_chance(inputs):
    model = boosted(inputs).model
    weights = last(inputs).next_weights if model.rounds else np.full(len(model.y), 1 / len(model.y))
    return np.allclose(stump_errors(inputs, weights), 0.5)


def listed(rows):
    return [int(row) for row in rows.replace(" and", ",").split(",")]


def flipped_rows(inputs, rows):
    examples = boosted(inputs).run.examples
    in_table = inputs.table.cells["y"].to_numpy()[examples.rows.index]
    return listed(rows) == (examples.rows.index[in_table != examples.y] + 1).tolist()


def wrong_rows(inputs, t, rows):
    boosting = boosted(inputs)
    examples, stump = boosting.run.examples, boosting.model.rounds[int(t) - 1].stump
    wrong = (stump(examples.X.to_numpy()) > 0) != (examples.y == "b")
    return listed(rows) == (examples.rows.index[wrong] + 1).tolist()


def flipped_gain(inputs, share, negated):
    clean = inputs.train_and_test()[0]
    boosting = boosted(inputs, clean)
    flipped = boosting.run.examples.y != clean.y
    gained = boosting.model.rounds[-1].weights[flipped].sum() > flipped.mean() + 1e-9
    return rounds_to(flipped.mean(), share) and gained != bool(negated)


def last_given_error(inputs):
    if inputs.params["problem"] == "error":
        return {"1/3": 1 / 3, "0.5": 0.5, "90%": 0.9}[inputs.params["error"]]
    _, weights, *marks = zip(*(line.split(",") for line in inputs.params["mistakes"].splitlines()[1:]), strict=True)
    weights, (first, second) = np.array(weights, dtype=float), np.isin(marks, ["x", "X"])
    weights = np.where(first, weights / weights[first].sum(), weights / weights[~first].sum()) / 2
    return weights[second].sum()


def multiplied(inputs, share, up, down):
    error = last_given_error(inputs)
    return rounds_to(error, share) and rounds_to(0.5 / error, up) and rounds_to(0.5 / (1 - error), down)


CLAIMS = (
    Claim(
        rf"weighted error of ({NUMBER}), .*? multiplied by ({NUMBER}) .*? by ({NUMBER}), so the mistakes", multiplied
    ),
    Claim("The weak learner is worse than chance", lambda inputs: last_given_error(inputs) > 0.5),
    Claim(rf"Round \d+ says `(\w)` where `(\w+) (>|≤) ({NUMBER})`", says),
    Claim(r"Round \d+ says `(\w)` everywhere", says_everywhere),
    Claim(rf"It is wrong on ({NUMBER}) of the weight, which earns a vote of ({NUMBER})", earns),
    Claim(r"It ties with (\d+) other", ties),
    Claim("the formula for the vote is infinite", is_perfect),
    Claim("stands in for it, and gives the same classifier", is_perfect),
    Claim("That stump makes no mistake", is_perfect),
    Claim("Every stump is now wrong on exactly half the weight", all_at_chance),
    Claim(r"^Boosting stops\.$"),
    Claim(r"flipped on purpose in rows? ([\d, and]+)\*", flipped_rows),
    Claim(r"rows that \$h_\{(\d)\}\$ gets wrong: rows? ([\d, and]+)\.", wrong_rows),
    Claim(rf"They are ({NUMBER}) of the rows, and have (not )?gained weight", flipped_gain),
    Claim("No label is flipped", lambda inputs: float(inputs.params["flipped"]) == 0),
)
