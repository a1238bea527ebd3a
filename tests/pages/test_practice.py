import pytest

from tests.helpers import TOPIC_NAMES, inputs_of, open_page, shown, warnings
from workedml import catalogue, practice
from workedml.practice import KINDS
from workedml.practice.link import picture


@pytest.mark.parametrize("kind", KINDS)
def test_a_link_opens_its_problem_and_it_can_be_solved(kind):
    conventions = {convention.name: list(convention.options)[-1] for convention in KINDS[kind].conventions}
    problem = practice.draw(kind, 7, conventions)
    app = open_page("practice", kind=kind, seed="7", **conventions)
    assert warnings(app) == [] and problem.statement in shown(app)
    for number, step in enumerate(problem.solution.questions, 1):
        box = app.selectbox if step.question.options else app.text_input
        box(key=f"practice_answer_{number}").set_value(str(step.value))
    assert [message.value for message in app.run().success] == ["Every step is right."]


@pytest.mark.parametrize("kind", KINDS)
def test_every_problem_has_a_picture_of_its_own_numbers(kind):
    problem, topic = practice.draw(kind, 7), practice.topic_of(kind).name
    app = open_page(topic, **picture(problem.inputs))
    assert warnings(app) == [] and app.get("vega_lite_chart")
    assert KINDS[kind].solve(inputs_of(topic, **picture(problem.inputs))).given == problem.solution.given


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"kind": "essay"}, "no kind of problem"),
        ({"kind": "adaboost_round", "seed": "-1"}, "a whole number"),
        ({"kind": "adaboost_round", "vote": "third"}, "one of half, whole"),
        ({"colour": "x" * 9_000}, "no such setting"),
    ],
)
def test_a_damaged_link_opens_with_a_message(link, cause):
    app = open_page("practice", **link)
    assert [cause in warning and len(warning) < 200 for warning in warnings(app)] == [True]
    assert app.text_input


def test_help_comes_in_stages():
    app = open_page("practice", kind="adaboost_round")
    vote = practice.draw("adaboost_round", 0).solution.questions[2]
    for revealed in (vote.question.hint, vote.formula, vote.equation()):
        assert revealed not in shown(app)
        assert revealed in shown(app.button(key="practice_help_3").click().run())


def test_another_problem_starts_on_a_clean_sheet():
    app = open_page("practice", kind="adaboost_round", seed="5")
    app.text_input(key="practice_answer_2").set_value("7").run()
    assert "First wrong step" in shown(app)
    next(button for button in app.button if button.label == "Another like this").click().run()
    assert app.number_input(key="practice_seed").value != 5
    assert app.text_input(key="practice_answer_2").value == "" and "First wrong step" not in shown(app)


@pytest.mark.parametrize("topic", TOPIC_NAMES)
def test_check_my_work_asks_questions_on_every_preset(topic):
    for preset in catalogue.topic(topic).presets:
        app = open_page(topic, example=preset.name, view="check")
        assert warnings(app) == [] and app.button(key=f"{topic}_help_1"), preset.name


def test_check_my_work_marks_the_students_own_table():
    app = open_page("adaboost", view="check", rounds="1", table="x,y\n1,a\n2,a\n3,b\n4,a\n5,b\n6,b")
    app.text_input(key="adaboost_answer_2").set_value("1/6")
    app.text_input(key="adaboost_answer_3").set_value("ln 5").run()
    assert "factor ½ left out" in shown(app) and "**step 3**" in shown(app)


def test_an_exam_without_questions_gets_a_message():
    app = open_page("exams")
    for question in range(3):
        app.button(key=f"once_exam_remove_{question}").click().run()
    assert not app.exception and "1 to 12 questions" in warnings(app)[0]
