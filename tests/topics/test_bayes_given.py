"""Marking that follows a slip, probabilities from raw rows, and odds."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

import workedml
from tests.helpers import AWKWARD_NAMES, inputs_of, open_page
from workedml import InputError
from workedml.core import tidy
from workedml.models import odds
from workedml.topics.bayes.result.rows import from_pasted
from workedml.topics.bayes.settings import ROW_EVENT


def test_the_chance_of_a_negative_test_follows_from_that_of_a_positive_one():
    problem = workedml.draw("bayes_test", 0)
    typed = dict(zip(problem.answers, [".07", "0.81", "0.88", "0.07/0.88", "1-0.88"], strict=False))
    assert [mark.verdict for mark in problem.check(typed)] == ["right", "wrong", *["follows"] * 3, "blank"]


@pytest.mark.parametrize(
    ("rates", "key", "value"),
    [
        ((1e-200, 1e-200, 1), "posterior", 1),
        ((1e-20, 0.5, 0), "evidence_negative", 5e-21),
        ((0.3, 1, 0), "evidence_negative", 0),
    ],
)
def test_steps_keep_what_floats_would_lose(rates, key, value):
    settings = dict(zip(("prevalence", "sensitivity", "specificity"), rates, strict=True))
    assert workedml.solve("bayes", **settings).answers[key] == pytest.approx(value, abs=0)


def test_a_second_posterior_names_both_results():
    assert r"P(\text{ill} \mid {+}, {+})" in workedml.solve("bayes", problem="repeated", results="++").steps[3].formula


def test_raw_rows_are_counted_as_pandas_counts_them():
    rng = np.random.default_rng(0)
    for _ in range(20):
        frame = pd.DataFrame(rng.choice(AWKWARD_NAMES[-3:], (15, 3)), columns=["a", "b", "c"])
        a, b, c = frame.iloc[0]
        given = ROW_EVENT.spell((f"b = {b}", f"c = {c}"))
        asked = inputs_of(
            "bayes", problem="rows", rows=frame.to_csv(index=False), rows_event=f"a={a}", rows_given=given
        )
        assert asked.result.headline.value == pytest.approx((frame.a[(frame.b == b) & (frame.c == c)] == a).mean())


def test_a_condition_on_two_columns_is_written_whole():
    last = workedml.solve("bayes", example="rows", rows_given="rain,strong").steps[-1]
    assert last.formula in tidy.equation(last) and last.value == 2 / 3


def test_a_count_column_weighs_its_rows():
    link = from_pasted("sky\tplay\tcount\nsun\tyes\t5\nsun\tno\t2\nrain\tyes\t3")
    assert inputs_of("bayes", problem="rows", **link).result.headline.value == 5 / 7


def test_pasted_rows_replace_the_table_and_ask_a_first_question():
    app = open_page("bayes", example="rows")
    app.text_area[0].set_value("fever;flu\nyes;yes\nyes;no\nyes;no\nno;no")
    next(button for button in app.button if button.label == "Use these rows").click().run()
    assert app.metric[0].value == "0.333"


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"problem": "rows", "rows": "sky,bus\nrain,late\nrain,?"}, "Row 2 has no value under “bus”"),
        ({"problem": "rows", "rows": "a,b\nyes,yes", "rows_event": "yes"}, "no value “yes”"),
        ({"problem": "rows", "rows": "a,b"}, "no rows"),
        ({"problem": "odds", "stated": "for", "odds": "3 to 0"}, "Each side"),
        ({"problem": "odds", "stated": "for", "odds": "1:2:3"}, "is not a number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(params, cause):
    with pytest.raises(InputError, match=cause):
        workedml.solve("bayes", **params)


@pytest.mark.parametrize("p", [1e-9, 0.16, 0.5, 0.999])
def test_odds_agree_with_the_logit(p):
    belief = odds.from_probability(p)
    assert belief.log_odds == pytest.approx(logit(p))
    assert odds.from_odds(belief.odds).probability == pytest.approx(p)
    assert belief.updated(7).probability == pytest.approx(expit(logit(p) + np.log(7)))
    assert len(repr(belief).splitlines()) == 4
