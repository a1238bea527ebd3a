"""AdaBoost problems that can be done by hand."""

from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.topics.adaboost.result import result
from workedml.topics.adaboost.settings import VOTE
from workedml.topics.adaboost.solution import solve


def _on_a_line(dice: Dice) -> dict[str, str]:
    rows = [(x, dice.pick("+-")) for x in sorted(dice.sample(range(1, 13), dice.whole(5, 8)))]
    return {"table": as_csv("x,y", rows), "rounds": "1"}


def _signs(dice: Dice) -> dict[str, str]:
    rows = [[dice.pick("+-") for _ in range(4)] for _ in range(dice.whole(6, 8))]
    return {"table": as_csv("x1,x2,x3,y", rows), "rounds": "2"}


def _rounds(inputs: Inputs) -> Solution:
    model = result(inputs).model
    if model.stopped != "rounds" or model.errors.max() > 0.45:
        raise Degenerate("A stump is perfect, or close to chance.")
    return solve(inputs).asking()


KINDS = (
    Kind("adaboost_round", "One round of AdaBoost on a line", _on_a_line, _rounds, (VOTE,)),
    Kind("adaboost_two_rounds", "Two rounds of AdaBoost", _signs, _rounds, (VOTE,)),
)
