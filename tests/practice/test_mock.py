import json
from datetime import date

import pytest

from workedml.practice import KINDS, topic_of
from workedml.practice.mock import MOST_PROBLEMS, Mock, points

TODAY = date(2026, 3, 1)


@pytest.mark.parametrize("seed", range(5))
def test_no_topic_comes_twice_while_another_is_unused(seed):
    kinds = [part.params["kind"] for part in Mock.mixed(list(KINDS), MOST_PROBLEMS, {}, seed).problems]
    assert len({topic_of(kind).name for kind in kinds}) == MOST_PROBLEMS


def test_it_takes_only_the_kinds_and_conventions_on_offer():
    offered = ["adaboost_round", "adaboost_two_rounds", "bayes_test"]
    problems = Mock.mixed(offered, 5, {"vote": "whole"}, 0).problems
    assert sorted((part.params["kind"], part.params.get("vote")) for part in problems) == [
        ("adaboost_round", "whole"),
        ("adaboost_two_rounds", "whole"),
        ("bayes_test", None),
    ]


def test_one_slip_costs_one_point_and_a_blank_problem_is_no_attempt():
    mock = Mock.mixed(["adaboost_round", "bayes_test", "pac_error"], 3, {}, 0)
    by_kind = {part.params["kind"]: part for part in mock.problems}
    solved, slipped = by_kind["bayes_test"], by_kind["adaboost_round"]
    for step in solved.problem.solution.questions:
        solved.sheet.enter(step.key, str(step.value))
    stump, error, vote, weight, *_ = slipped.problem.solution.questions
    for step, value in ((stump, stump.value), (error, error.value), (vote, 2 * vote.value), (weight, 1)):
        slipped.sheet.enter(step.key, str(value))

    mock = Mock.of_record(json.loads(json.dumps(mock.record())))
    attempts = {attempt.kind: (attempt.outcome, *attempt.slips) for attempt in mock.hand_in(TODAY)}
    assert attempts == {"bayes_test": ("unaided",), "adaboost_round": ("unsolved", "factor ½ left out")}
    assert points(slipped.marking()) == 3


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("bayes_test", "essay"),
        ('"place": 0', '"place": 1'),
        ('"typed": {}', '"typed": {"a": 1}'),
        ('"revealed": {}', '"revealed": {"a": "b"}'),
        ('"kind": "bayes_test"', '"kind": []'),
    ],
)
def test_a_damaged_record_is_no_exam(good, bad):
    record = json.dumps(Mock.mixed(["bayes_test"], 1, {}, 0).record())
    assert Mock.of_record(json.loads(record)) and Mock.of_record(json.loads(record.replace(good, bad))) is None
