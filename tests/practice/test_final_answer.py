import pytest

from tests.helpers import inputs_of
from workedml import practice
from workedml.core.steps import Question, Solution, Step
from workedml.practice.checker import check
from workedml.practice.final_answer import final_marks, is_finished

NUMBER, PICK = Question(""), Question("", options=("a", "b"))


def step(key, rule, question=NUMBER, **more):
    return Step("", key=key, rule=rule, question=question, **more)


def final_keys(*steps):
    marking = check(lambda _: Solution("", steps), inputs_of("bayes"), {})
    return [mark.step.key for mark in final_marks(marking)]


def test_it_is_every_result_that_no_question_uses():
    assert final_keys(
        step("gradient", lambda _: 2),
        step("move", lambda a: a["gradient"] / 2, question=None),
        step("weight", lambda a: 1 - a["move"]),
        step("bias", lambda _: 3),
        step("remark", lambda a: a["bias"], question=None),
    ) == ["weight", "bias"]


def test_a_pick_comes_with_a_number_and_a_tie_is_asked():
    assert final_keys(
        step("split", lambda _: ("a", "b"), PICK, ties={"a": {}, "b": {}}),
        step("joint", lambda a: len(a["split"])),
        step("posterior", lambda a: a["joint"] / 2),
        step("class", lambda a: "a" if a["posterior"] > 0 else "b", PICK),
    ) == ["split", "posterior", "class"]


@pytest.mark.parametrize("kind", practice.KINDS)
def test_the_final_answer_alone_finishes_every_kind(kind):
    problem = practice.draw(kind, 0)
    blank = check(problem.kind.solve, problem.inputs, {})
    typed = {mark.step.key: str(mark.step.value) for mark in final_marks(blank)}
    assert not is_finished(blank) and is_finished(check(problem.kind.solve, problem.inputs, typed))
