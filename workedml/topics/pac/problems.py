"""PAC learning problems that can be done by hand."""

from collections.abc import Container
from itertools import product

from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv, numbered_header
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.models import pac
from workedml.topics.pac.result.bound import solved_bound
from workedml.topics.pac.result.elimination import run
from workedml.topics.pac.settings import CLASS
from workedml.topics.pac.solution import solve, solve_elimination

_DELTAS = ("0.01", "0.02", "0.05", "0.1", "0.2")
_EPSILONS = ("0.05", "0.1", "0.2", "0.25")


def _table(dice: Dice) -> dict[str, str]:
    """Seven different rows. Each positive one strikes something out, and at least half the tables have a fit."""
    n, consistent = dice.whole(5, 7), dice.pick((True, False))
    first, second, *doomed = dice.sample(range(n), 5)
    rows: dict[tuple[str, ...], str] = {}
    for label in dice.sample("1110000", 7):
        if label == "1":
            fixed = {doomed.pop(): "0"} | dict.fromkeys((first, second, *doomed), "1")
        else:
            fixed = {dice.pick((first, second)): "0"} if consistent else {}
        rows[_new_row(dice, n, fixed, rows)] = label
    return {"problem": "table", "table": as_csv(numbered_header(n), ([*bits, label] for bits, label in rows.items()))}


def _new_row(dice: Dice, n: int, fixed: dict[int, str], taken: Container[tuple[str, ...]]) -> tuple[str, ...]:
    """A row that is not yet taken, if a few tries find one."""
    tries = (tuple(fixed.get(j) or dice.pick("011") for j in range(n)) for _ in range(10))
    for row in tries:
        if row not in taken:
            break
    return row


def _eliminate(inputs: Inputs) -> Solution:
    if len(run(inputs)) < 7:
        raise Degenerate("Two rows were the same.")
    return solve_elimination(inputs).asking()


def _examples(dice: Dice) -> dict[str, str]:
    return {
        "attributes": str(dice.whole(4, 12)),
        "m": str(10 * dice.whole(4, 20)),
        "epsilon": dice.pick(_EPSILONS),
        "delta": dice.pick(_DELTAS),
        "find": "examples",
    }


def _error(dice: Dice) -> dict[str, str]:
    return _examples(dice) | {"find": "error"}


def _confidence(dice: Dice) -> dict[str, str]:
    return _examples(dice) | {"find": "confidence"}


def _bound(inputs: Inputs) -> Solution:
    found = solved_bound(inputs)
    if found.vacuous or not 0.01 <= found.delta <= 0.45:
        raise Degenerate("The bound promises nothing, or as good as everything.")
    exact = pac.unrounded_sample_size(found.hypotheses, found.epsilon, found.delta, found.inequality)
    if found.unknown == "examples" and not 0.15 < exact % 1 < 0.85:
        raise Degenerate("Rounding on the way could change the whole number.")
    return solve(inputs).asking()


def _hoeffding(dice: Dice) -> dict[str, str]:
    return {
        "problem": "finite",
        "bound": dice.pick(("hoeffding", "one_sided")),
        "hypotheses": str(dice.pick((5, 8, 10, 20, 50, 64, 100, 250, 1000))),
        "epsilon": dice.pick(_EPSILONS),
        "delta": dice.pick(_DELTAS),
    }


def _points(dice: Dice) -> dict[str, str]:
    regions = dice.pick(("interval", "two_intervals", "lines", "rectangles"))
    if regions in ("lines", "rectangles"):
        points = as_csv("x1,x2", sorted(dice.sample(list(product(range(5), repeat=2)), dice.whole(3, 4))))
    else:
        points = as_csv("x1", ([x] for x in sorted(dice.sample(range(10), dice.whole(3, 5)))))
    return {"problem": "shatter", "regions": regions, "points": points}


def _dimension(dice: Dice) -> dict[str, str]:
    asked = {"epsilon": dice.pick(_EPSILONS), "delta": dice.pick(_DELTAS)}
    return {"problem": "vc", "dimension": str(dice.whole(2, 12)), **asked}


def _whole_solution(inputs: Inputs) -> Solution:
    return solve(inputs).asking()


KINDS = (
    Kind("pac_elimination", "Find a monomial by elimination", _table, _eliminate, (CLASS,)),
    Kind("pac_examples", "How many examples are enough?", _examples, _bound, (CLASS,)),
    Kind("pac_error", "The PAC bound on the error", _error, _bound, (CLASS,)),
    Kind("pac_confidence", "The confidence that the PAC bound gives", _confidence, _bound, (CLASS,)),
    Kind("pac_hoeffding", "The sample size from Hoeffding's bound", _hoeffding, _bound),
    Kind("pac_shatter", "Shattering and the VC dimension", _points, _whole_solution),
    Kind("pac_vc", "The sample size from a VC dimension", _dimension, _whole_solution),
)
