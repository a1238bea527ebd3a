import pytest

from tests.helpers import TOPIC_NAMES, inputs_of, open_page, shown, warnings
from workedml import catalogue, pictures, practice
from workedml.core import tidy
from workedml.course import Course
from workedml.practice import KINDS
from workedml.practice.link import picture

WALKED = [kind for kind in KINDS if practice.topic_of(kind).name in TOPIC_NAMES]
SIX_ROWS = "x,y\n1,a\n2,a\n3,b\n4,a\n5,b\n6,b"


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app


def open_view(app, view):
    app.segmented_control(key="practice_view").set_value(view).run()
    assert not app.exception
    return app


def link_of(app):
    return dict(app.session_state["desk"].params)


@pytest.mark.parametrize("kind", WALKED)
def test_a_link_opens_its_problem_and_it_can_be_solved(kind):
    conventions = {convention.name: list(convention.options)[-1] for convention in KINDS[kind].conventions}
    problem = practice.draw(kind, 7, conventions)
    app = open_page("practice", kind=kind, seed="7", **conventions)
    assert warnings(app) == [] and problem.statement in shown(app)
    assert bool(app.get("vega_lite_chart")) == (pictures.problem_figure(problem.inputs) is not None)
    for number, step in enumerate(problem.solution.questions, 1):
        box = app.selectbox if step.question.options else app.text_input
        box(key=f"practice_answer_{number}").set_value(str(step.value))
    assert [message.value for message in app.run().success] == ["Every step is right."]
    assert "as solved unaided" in shown(app)


@pytest.mark.parametrize("kind", WALKED)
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
    for revealed in (vote.question.hint, vote.formula, tidy.equation(vote, False)):
        assert revealed not in shown(app)
        assert revealed in shown(app.button(key="practice_help_3").click().run())


def test_another_problem_starts_on_a_clean_sheet():
    app = open_page("practice", kind="adaboost_round", seed="5")
    app.text_input(key="practice_answer_2").set_value("7").run()
    assert "First wrong step" in shown(app)
    press(app, "Another like this")
    assert app.number_input(key="practice_seed").value != 5
    assert app.text_input(key="practice_answer_2").value == "" and "First wrong step" not in shown(app)


@pytest.mark.parametrize("topic", TOPIC_NAMES)
def test_check_my_work_asks_questions_on_every_preset(topic):
    for preset in catalogue.topic(topic).presets:
        app = open_page(topic, example=preset.name, view="check")
        assert warnings(app) == [] and app.button(key=f"{topic}_help_1"), preset.name


def test_check_my_work_marks_the_students_own_table():
    app = open_page("adaboost", view="check", rounds="1", table=SIX_ROWS)
    app.text_input(key="adaboost_answer_2").set_value("1/6")
    app.text_input(key="adaboost_answer_3").set_value("ln 5").run()
    assert "factor ½ left out" in shown(app) and "**step 3**" in shown(app)


def test_check_my_work_keeps_a_sheet_for_each_problem_whatever_the_convention():
    app = open_page("adaboost", view="check", rounds="1", table=SIX_ROWS)
    app.text_input(key="adaboost_answer_3").set_value("ln 5")
    app.button(key="adaboost_help_2").click().run()

    def sheet_after(**link):
        app.session_state["session"].page = ""  # as if the link were opened from another page
        app.query_params.clear()
        app.query_params.update({"view": "check", "rounds": "1", "table": SIX_ROWS, **link})
        return app.run().text_input(key="adaboost_answer_3").value, "*Hint.*" in shown(app)

    assert sheet_after(vote="whole") == ("ln 5", True) and "**Right.**" in shown(app)
    assert sheet_after(rounds="2") == ("ln 5", True)
    assert sheet_after(table=SIX_ROWS.replace("6,b", "7,b")) == ("", False)
    assert sheet_after() == ("ln 5", True)


def test_check_my_work_gives_new_numbers_a_clean_sheet():
    app = open_page("bayes", view="check")
    app.text_input(key="bayes_answer_1").set_value("0.3").run()
    app.session_state["session"].change("bayes", {"prevalence": "0.123"})
    assert app.run().text_input(key="bayes_answer_1").value == ""


@pytest.mark.parametrize(
    ("typed", "reading"),
    [("0,25", "**0.25**"), ("1/2 ln 4", "= **0.693147**"), ("1,250", "**1.25** or **1250**"), ("-inf", "**−∞**")],
)
def test_a_box_shows_how_it_was_read(typed, reading):
    app = open_page("practice")
    app.text_input(key="practice_answer_1").set_value(typed).run()
    assert [line.value.endswith(reading) for line in app.caption if line.value.startswith("Read as")] == [True]


def test_a_convention_keeps_the_answers_unless_it_changes_the_numbers():
    app = open_page("practice", kind="adaboost_round", seed="3")
    app.text_input(key="practice_answer_3").set_value("ln 6").run()
    app.radio(key="practice_vote_choice").set_value("whole").run()
    assert "**Right.**" in shown(app) and not app.info

    app = open_page("practice", kind="perceptron_run")
    app.text_input(key="practice_answer_1").set_value("7").run()
    app.radio(key="practice_bias_choice").set_value("origin").run()
    assert "new problem" in shown(app) and app.text_input(key="practice_answer_1").value == ""
    app.radio(key="practice_bias_choice").set_value("free").run()
    assert app.text_input(key="practice_answer_1").value == "7" and not app.info


def test_a_wrong_final_answer_opens_the_steps_and_they_stay_open():
    steps = practice.draw("pac_examples", 0).solution.questions
    last = f"practice_answer_{len(steps)}"
    app = open_page("practice", kind="pac_examples", final="yes")
    assert last in [box.key for box in app.text_input] and not app.success
    app.text_input(key=last).set_value("-1").run()
    assert "the steps are open" in shown(app) and len(app.text_input) == len(steps)
    app.text_input(key=last).set_value(str(steps[-1].value)).run()
    assert len(app.text_input) == len(steps)


def test_the_whole_solution_can_show_more_digits():
    app = press(open_page("practice", kind="adaboost_round", seed="3"), "Whole solution")
    assert "0.895880" not in shown(app)  # half of ln 6
    assert "0.895880" in shown(app.toggle(key="practice_digits").set_value(True).run())


def test_progress_offers_the_kind_that_went_wrong():
    app = open_page("practice", kind="adaboost_round", seed="3")
    app.text_input(key="practice_answer_3").set_value("ln 6").run()
    assert "`factor ½ left out` ×1" in shown(open_view(app, "progress"))
    link = link_of(press(app, "Start"))
    assert link["kind"] == "adaboost_round" and link["seed"] != "3" and "view" not in link


def test_a_course_picks_new_problems_but_a_link_means_the_same_to_everyone(monkeypatch):
    monkeypatch.setattr("workedml.ui.course.current", lambda: Course("ML", ("adaboost",), {"vote": "whole"}))
    assert link_of(open_page("practice")).items() >= {"kind": "adaboost_round", "vote": "whole"}.items()
    assert link_of(open_page("practice", seed="3"))["kind"] == "bayes_test"
    app = open_page("practice", kind="adaboost_round")
    assert link_of(app)["vote"] == "half" and link_of(press(app, "Another like this"))["vote"] == "whole"
    assert "Bayes" not in shown(open_view(app, "progress"))
    mock = press(open_view(app, "mock"), "Start the exam").session_state["desk"].mock
    assert {(part.problem.inputs.topic.name, part.params["vote"]) for part in mock.problems} == {("adaboost", "whole")}


@pytest.mark.parametrize("view", ["problem", "progress", "mock"])
def test_a_course_without_problems_breaks_no_view(monkeypatch, view):
    monkeypatch.setattr("workedml.ui.course.current", lambda: Course("ML", ("compare",)))
    assert ("no practice problems" in shown(open_page("practice", view=view))) == (view != "problem")


def test_a_mock_exam_gives_nothing_away_until_it_is_handed_in():
    app = press(open_page("practice", view="mock"), "Start the exam")
    app.text_input[0].set_value("-1234/5").run()
    assert "**−246.8**" in shown(app) and "First wrong step" not in shown(app)
    assert not {"Hint", "Formula", "This step", "Whole solution"} & {button.label for button in app.button}
    assert not app.session_state["progress"].value.attempts
    app.session_state["mock_hand_in"] = True
    press(app.run(), "Hand in and mark")
    assert "Your points 0 of" in shown(app) and "**First wrong step**" in shown(app) and app.text_input[0].disabled
    assert len(app.session_state["progress"].value.attempts) == 1


def test_an_exam_without_questions_gets_a_message():
    app = open_page("exams")
    for question in range(3):
        app.button(key=f"once_exam_remove_{question}").click().run()
    assert not app.exception and "1 to 12 questions" in warnings(app)[0]
