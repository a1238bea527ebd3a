"""Well-known exercises on trees and AdaBoost, entered as a student would."""

import math

import pytest

from tests.helpers import inputs_of, open_page, shown, warnings
from workedml.topics.adaboost import TOPIC as ADABOOST

TEN_POINTS = "x,y\n" + "\n".join(f"{x},{y}" for x, y in enumerate("+++---+++-"))
TENNIS = """outlook,temperature,humidity,wind,play
sunny,hot,high,weak,no
sunny,hot,high,strong,no
overcast,hot,high,weak,yes
rain,mild,high,weak,yes
rain,cool,normal,weak,yes
rain,cool,normal,strong,no
overcast,cool,normal,strong,yes
sunny,mild,high,weak,no
sunny,cool,normal,weak,yes
rain,mild,normal,weak,yes
sunny,mild,normal,strong,yes
overcast,mild,high,strong,yes
overcast,hot,normal,weak,yes
rain,mild,high,strong,no
sunny,cool,high,strong,?"""


def worked(topic, **link):
    app = open_page(topic, view="solution", **link)
    assert warnings(app) == []
    return shown(app)


def entropy(*counts):
    return -sum(count / sum(counts) * math.log2(count / sum(counts)) for count in counts)


def test_id3_and_the_gain_ratio_on_play_tennis():
    said = worked("trees", table=TENNIS, ratio="yes")
    gain, information = entropy(9, 5) - 10 / 14 * entropy(2, 3), entropy(5, 4, 5)
    assert f"| `outlook` | {gain:.6f} | {information:.6f} | {gain / information:.6f} |" in said
    assert "goes by `outlook = sunny`, `humidity = high`" in said


def test_three_rounds_on_ten_points():
    said = worked("adaboost", table=TEN_POINTS, rounds="3")
    for error in (3 / 10, 3 / 14, 2 / 11):
        assert f"{math.log((1 - error) / error) / 2:.6f}" in said
    assert r"\text{training error} = 0" in said


@pytest.mark.parametrize(
    ("thresholds", "says"),
    [("between", "no stump is constant"), ("outside", r"\text{training error} = 0")],
)
def test_an_interval_needs_a_constant_stump(thresholds, says):
    link = {"table": "x,y\n-1,+\n0,-\n1,+", "rounds": "3", "thresholds": thresholds}
    assert says in worked("adaboost", **link)
    explored = shown(open_page("adaboost", **link))
    assert ("Round 3 says `+1` everywhere. It is wrong on 16.7%" in explored) == (thresholds == "outside")


def test_any_round_can_be_worked_in_full_but_is_not_asked():
    link = {"table": TEN_POINTS, "rounds": "20", "round": "12"}
    assert r"D_{13}" in worked("adaboost", **link)
    solution = ADABOOST.solve(inputs_of("adaboost", **link))
    assert any(step.formula.startswith(r"\varepsilon_{12} =") for step in solution.steps)
    assert solution.questions[-1].key == "weight5"
