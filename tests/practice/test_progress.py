import json
import random
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

import pytest

from workedml import practice
from workedml.errors import InputError
from workedml.practice.checker import check
from workedml.practice.identity import problem_id
from workedml.practice.progress import Attempt, Progress, take_attempt
from workedml.practice.progress_file import MAX_FILE, read_progress, write_progress
from workedml.practice.schedule import recurring_slips, standings
from workedml.practice.sheet import Sheet

VERSION_1 = Path(__file__).with_name("progress_v1.json").read_text(encoding="utf-8")
FIRST_DAY = date(2026, 3, 1)


def day(number):
    return FIRST_DAY + timedelta(number)


def progress_of(*attempts):
    """Each is a kind, a day's number and an outcome, on a problem of its own."""
    return Progress().adding(Attempt(str(i), kind, day(n), outcome) for i, (kind, n, outcome) in enumerate(attempts))


class Student:
    def __init__(self):
        self.problem = practice.draw("adaboost_round", 3)
        self.steps = self.problem.solution.questions
        self.sheet = Sheet()
        self.progress = Progress()

    def enter(self, step, typed=None):
        self.sheet.enter(step.key, str(step.value if typed is None else typed))
        return self.attempts()

    def attempts(self):
        marking = check(self.problem.kind.solve, self.problem.inputs, self.sheet.typed)
        if attempt := take_attempt(self.sheet, marking, "p", "adaboost_round", FIRST_DAY):
            self.progress = self.progress.adding([attempt])
        return [(attempt.outcome, *attempt.slips) for attempt in self.progress.attempts.values()]

    def finish(self):
        return [self.enter(step) for step in self.steps][-1]


def test_a_problem_counts_once_and_its_first_solving_stands():
    student = Student()
    assert student.enter(student.steps[1]) == student.enter(student.steps[2], "two") == []
    assert student.finish() == [("unaided",)]
    student.sheet.toggle_solution()
    assert student.enter(student.steps[1], 9) == student.finish() == [("unaided",)]


def test_a_slip_is_remembered_after_it_is_put_right():
    student = Student()
    vote = student.steps[2]
    assert student.enter(vote, 2 * vote.value) == [("unsolved", "factor ½ left out")]
    assert student.finish() == [("helped", "factor ½ left out")]


@pytest.mark.parametrize("help_", [Sheet.toggle_solution, Sheet.see_answer, lambda sheet: sheet.reveal("any", 1)])
def test_help_is_not_forgotten_on_a_clean_sheet(help_):
    student = Student()
    help_(student.sheet)
    assert student.attempts() == [("unsolved",)]
    student.sheet.clear()
    assert student.finish() == [("helped",)]


def test_an_answer_that_a_convention_made_wrong_is_no_slip():
    student = Student()
    student.enter(student.steps[2])
    student.problem = practice.draw("adaboost_round", 3, {"vote": "whole"})
    assert student.enter(student.steps[1]) == []


def test_a_kind_waits_longer_each_time_and_cramming_does_not_count():
    days, attempts = [0], []
    for _ in range(6):
        attempts += [("a", days[-1], "unaided")] * 3
        [standing] = standings(progress_of(*attempts), ["a"], day(days[-1]))
        days.append(days[-1] + standing.days_left)
    assert [later - earlier for earlier, later in pairwise(days)] == [1, 3, 7, 14, 30, 30]
    [standing] = standings(progress_of(*attempts, ("a", 60, "helped")), ["a"], day(60))
    assert standing.is_due and standing.level == 0


def test_the_weakest_due_kind_comes_first_then_the_untried_then_those_not_due():
    progress = progress_of(
        *[("resting", 9, "unaided"), ("known", 0, "unaided"), ("elsewhere", 0, "unsolved")],
        *[("shaky", 0, "unaided"), ("shaky", 1, "helped"), ("weak", 8, "unsolved")],
    )
    ranked = standings(progress, ["resting", "new", "known", "shaky", "weak"], day(9))
    assert [standing.kind for standing in ranked] == ["weak", "shaky", "known", "new", "resting"]


def test_a_file_of_version_1_is_read_and_its_unknown_kinds_are_kept():
    progress = read_progress(VERSION_1)
    assert json.loads(write_progress(progress)) == json.loads(VERSION_1)
    assert progress.attempts[problem_id(practice.draw("adaboost_round", 3))].outcome == "helped"
    ranked = standings(progress, practice.KINDS, date(2026, 3, 2))
    assert (ranked[0].kind, ranked[-1].kind, ranked[-1].days_left) == ("adaboost_round", "bayes_test", 1)
    assert recurring_slips(ranked) == [("factor ½ left out", 2, ["adaboost_round"])]


@pytest.mark.parametrize("seed", range(20))
def test_loading_an_earlier_copy_changes_nothing(seed):
    dice, copies = random.Random(seed), [Progress()]
    for step in range(15):
        outcome = dice.choice(["unaided", "helped", "unsolved", "unsolved"])
        attempt = Attempt(dice.choice("pqrs"), "a", day(step // 3), outcome, (dice.choice("xyz"),))
        copies.append(copies[-1].adding([attempt]))
    for copy in copies:
        assert write_progress(copies[-1].adding(copy.attempts.values())) == write_progress(copies[-1])
        assert copy.adding(copies[-1].attempts.values()).attempts.keys() == copies[-1].attempts.keys()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xff\x00\xfe", "damaged"),
        ("[" * 100_000, "damaged"),
        (VERSION_1[:-20], "damaged"),
        (" " * (MAX_FILE + 1), "larger than 6 MB"),
        ('{"format": "workedml-exam", "version": 1}', "not progress"),
        (VERSION_1.replace('"version": 1', '"version": 2'), "newer release"),
        (VERSION_1.replace("2026-03-03", "2026-02-30"), "number 4"),
        (VERSION_1.replace('"helped"', '["helped"]'), "number 1"),
        (VERSION_1.replace("weights not", "\\ud800"), "number 2"),
        (VERSION_1.replace('"attempts": [', '"attempts": [null,'), "number 1"),
    ],
    ids=range(10),
)
def test_anything_else_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read_progress(content)


def test_the_last_day_of_the_calendar_can_be_scheduled():
    progress = Progress().adding([Attempt("p", "a", date.max, "unaided")])
    assert not standings(progress, ["a"], FIRST_DAY)[0].is_due
