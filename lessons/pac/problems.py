"""PAC learning problems that can be done by hand."""

from dataclasses import replace

from lessons.dice import Dice
from lessons.inputs import Inputs
from lessons.pac.bound import bound
from lessons.pac.elimination import fitted
from lessons.pac.settings import CLASS
from lessons.pac.solution import solve, solve_elimination
from lessons.steps import Solution
from lessons.topic import Degenerate, Kind
from models import pac

_DELTAS = ("0.01", "0.02", "0.05", "0.1", "0.2")
_EPSILONS = ("0.05", "0.1", "0.2", "0.25")


def _table(dice: Dice) -> dict[str, str]:
    n = dice.whole(5, 7)
    target = dice.sample(range(n), 2)
    labels = dice.sample("1110000", 7)
    rows = [["1" if label == "1" and j in target else dice.pick("011") for j in range(n)] + [label] for label in labels]
    header = [f"x{j + 1}" for j in range(n)] + ["y"]
    return {"problem": "table", "table": "\n".join(map(",".join, [header, *rows]))}


def _eliminate(inputs: Inputs) -> Solution:
    _, model = fitted(inputs)
    if len(set(model.struck_at.tolist())) < 4 or len({row.tobytes() for row in model.bits}) < len(model.bits):
        raise Degenerate("A positive row strikes out nothing, or two rows are the same.")
    worked = solve_elimination(inputs)
    return replace(worked, steps=worked.questions)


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
    found = bound(inputs)
    if found.vacuous or not 0.01 <= found.delta <= 0.45:
        raise Degenerate("The bound promises nothing, or as good as everything.")
    exact = pac.unrounded_sample_size(found.hypotheses, found.epsilon, found.delta)
    if found.unknown == "examples" and not 0.15 < exact % 1 < 0.85:
        raise Degenerate("Rounding on the way could change the whole number.")
    worked = solve(inputs)
    return replace(worked, steps=worked.questions)


KINDS = (
    Kind("pac_elimination", "Find a monomial by elimination", _table, _eliminate, (CLASS,)),
    Kind("pac_examples", "How many examples are enough?", _examples, _bound, (CLASS,)),
    Kind("pac_error", "The PAC bound on the error", _error, _bound, (CLASS,)),
    Kind("pac_confidence", "The confidence that the PAC bound gives", _confidence, _bound, (CLASS,)),
)
