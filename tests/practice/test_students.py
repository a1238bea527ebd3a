"""One slip costs one mark, and rounding to three digits costs none, on every kind of problem."""

import importlib

import pytest

from tests.helpers import TOPIC_NAMES
from tests.seeds import SEEDS
from workedml import catalogue, practice
from workedml.practice import KINDS
from workedml.practice.checker import check, passes

KIND_NAMES = [kind.name for name in TOPIC_NAMES for kind in catalogue.topic(name).kinds]


def problems(kind, seeds):
    for seed in seeds:
        conventions = {
            c.name: list(c.options)[(seed >> i) % len(c.options)] for i, c in enumerate(KINDS[kind].conventions)
        }
        yield seed, practice.draw(kind, seed, conventions)


def marked(problem, write):
    """`write(key, value)` is what the student puts down for the value that they have worked out."""
    work = importlib.import_module(f"tests.students.{problem.inputs.topic.name}").WORK[problem.kind.name]
    student, typed, written = work(problem.inputs), {}, None
    while True:
        try:
            key, value = student.send(written)
        except StopIteration:
            break
        written = write(key, value)
        typed[key] = str(written)
    solutions = {}

    def solve(inputs):
        params = repr(inputs.params)
        if inputs.params != problem.inputs.params and params not in solutions:
            solutions[params] = problem.kind.solve(inputs)
        return solutions.get(params, problem.solution)

    return check(solve, problem.inputs, typed)


def slips_at(step):
    """Wrong answers that a student could carry on from."""
    if isinstance(step.value, str):
        return [option for option in step.asked.options if option != step.value and option not in step.ties][:4]
    if step.asked.whole or abs(step.value) < 1e-9:
        return [step.value + 1]
    return [wrong for wrong in (0.8 * step.value, 1.1 * step.value) if not passes(wrong, step.value)]


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_a_student_who_slips_once_loses_exactly_that_step(kind):
    for seed, problem in problems(kind, SEEDS[: max(2, len(SEEDS) // 5)]):
        assert marked(problem, lambda key, value: value).solved, seed
        for step in problem.solution.questions:
            finished = 0
            for wrong in slips_at(step):
                try:
                    marks = marked(
                        problem, lambda key, value, step=step, wrong=wrong: wrong if key == step.key else value
                    )
                except (ArithmeticError, ValueError):  # the slip led the student to the log of a negative number, say
                    continue
                finished += 1
                lost = {mark.step.key: mark.verdict for mark in marks if mark.verdict not in ("right", "follows")}
                assert lost == {step.key: "wrong"}, (seed, step.key, wrong)
            assert finished or not slips_at(step), (seed, step.key)


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_a_student_who_rounds_each_step_to_three_digits_is_always_right(kind):
    for seed, problem in problems(kind, range(len(SEEDS) + 1)):
        counts = {step.key for step in problem.solution.questions if step.asked.whole}

        def rounded(key, value, counts=counts):
            return value if isinstance(value, str) or key in counts else float(f"{value:.3g}")

        assert [mark for mark in marked(problem, rounded) if mark.verdict != "right"] == [], seed
