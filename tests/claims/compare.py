import numpy as np

from tests.claims import NUMBER, Claim, number, random_table, rounds_to
from workedml.core.experiments import design
from workedml.models import learning_curve
from workedml.models.learners import LEARNERS
from workedml.topics.compare.experiments import sizes
from workedml.topics.compare.result import entrants, needs

CASES = 40
NAME = "|".join(who.name for who in LEARNERS.values())


def cases(rng):
    keys = rng.permutation(list(LEARNERS))[: rng.integers(1, 4)]
    link = {"table": random_table(rng, rng.integers(2, 4), rows=rng.choice([9, 24])), "learners": ",".join(keys)}
    if rng.random() < 0.4:
        race = {"view": "experiments", "part": "race", "repeats": rng.choice([1, 3]), "largest": 6}
        return link | race | {"learners": "tree,naive_bayes", "table": random_table(rng, rows=24)}
    return link | {"rows": rng.choice([4, 100])}


def mistakes(inputs):
    test = inputs.result.test
    return {o.learner.name: (o.model.predict(test.rows) != test.y).sum() for o in inputs.result.outcomes}


def are_best(inputs, names):
    made = mistakes(inputs)
    return names.replace(" and", ",").split(", ") == [who for who in made if made[who] == min(made.values())]


def are_apart(inputs, trained, tested):
    train, test = (set(part.numbers) for part in (inputs.result.train, inputs.result.test))
    return (len(train), len(test)) == (int(trained), int(tested)) and not train & test


def take_part(inputs, *pair):
    return set(inputs.result.train.y) | set(inputs.result.test.y) == set(pair) < set(inputs.table.cells["y"])


def errors(inputs):
    """Each learner's test errors, (repeats, sizes), and the sizes."""
    plan = design(inputs, tuple(sizes(inputs)), needs=needs(inputs))
    trials, chosen = plan.trials(), entrants(inputs)
    done = [learning_curve.run(chosen, next(trials), plan.sizes).errors for _ in range(int(inputs.params["repeats"]))]
    return dict(zip([who.name for who in chosen], np.swapaxes(done, 0, 1), strict=True)), list(plan.sizes)


def lead(inputs, who):
    """How far its mean is below its rival's, and its own two standard errors, by size."""
    found, _ = errors(inputs)
    own = found.pop(who)
    (rival,) = found.values()
    band = 2 * own.std(axis=0) / np.sqrt(max(len(own) - 1, 1))
    return (rival.mean(axis=0) - own.mean(axis=0)).round(9), band


def within_band(inputs, who):
    ahead, band = lead(inputs, who)
    return (ahead < 0).any() and (ahead + band > -1e-8).all()


def overtakes(inputs, size, first, shown, who):
    found, ms = errors(inputs)
    at, (ahead, _) = ms.index(int(size)), lead(inputs, who)
    return rounds_to(found[first][:, at].mean(), shown) and ahead[at] < 0 < ahead[at:].max()


def none_called(inputs, label):
    return any(label not in o.model.predict(inputs.result.test.rows) for o in inputs.result.outcomes)


CLAIMS = (
    Claim(r"Trained on the (\d+) rows drawn here and tested on (\d+) other", are_apart),
    Claim(r"others?, (.*?) (?:wins|tie)\.", are_best),
    Claim(rf"({NAME}) makes (\d+) mistake", lambda inputs, who, made: mistakes(inputs)[who] == number(made)),
    Claim("Another sample could change the order"),
    Claim(r"Only `(\w)` and `(\w)` take part", take_part),
    Claim(r"There are no test rows that it calls `(\w)`", none_called),
    Claim(rf"No other curve is ever below that of ({NAME})", lambda inputs, who: (lead(inputs, who)[0] >= 0).all()),
    Claim(rf"leads, but no lead over ({NAME}) is ever outside its band", within_band),
    Claim(rf"With (\d+) rows ({NAME}) leads, ({NUMBER}) against {NUMBER}\. Then ({NAME}) overtakes", overtakes),
)
