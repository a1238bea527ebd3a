"""What holds for every kind of problem. Each topic's own tests hold the keys to an independent calculation."""

import itertools
import math

import pytest

from tests.helpers import TOPIC_NAMES
from tests.seeds import SEEDS
from workedml import catalogue
from workedml.practice.problems import draw_problem

KINDS = [
    pytest.param(topic, kind, id=f"{topic.name}-{kind.name}")
    for topic in map(catalogue.topic, TOPIC_NAMES)
    for kind in topic.kinds
]


@pytest.mark.parametrize(("topic", "kind"), KINDS)
def test_problems_are_well_formed(topic, kind):
    names = [convention.name for convention in kind.conventions]
    combinations = list(itertools.product(*(convention.options for convention in kind.conventions)))
    lengths, statements = {}, set()
    for seed in SEEDS:
        combination = combinations[seed % len(combinations)]
        problem = draw_problem(topic, kind, seed, dict(zip(names, combination, strict=True)), ties=seed % 3 > 0)
        questions = problem.solution.questions
        assert len(questions) == lengths.setdefault(combination, len(questions)) >= 2
        statements.add(problem.statement)
        key = {step.key: step.value for step in questions}
        assert len(key) == len(questions) and all(key)
        for step in questions:
            assert step.question.hint
            if isinstance(step.value, str):
                assert {step.value, *step.ties} <= set(step.question.options) and len(step.question.options) > 1
            else:
                assert math.isfinite(step.value) and (step.value == 0 or 1e-7 < abs(step.value) < 1e7)
            for answer, params in step.ties.items():
                branch = kind.solve(problem.inputs.changed(params))
                assert next(s.value for s in branch.questions if s.key == step.key) == answer
    assert len(statements) > min(len(SEEDS), 100) / 2
