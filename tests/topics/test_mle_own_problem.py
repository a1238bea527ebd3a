"""The maximum-likelihood page answers the question that the user asked."""

import contextlib
import io
import math
from dataclasses import replace

import numpy as np
import pytest

from tests.helpers import inputs_of, open_page, shown, warnings
from workedml import InputError
from workedml.core import switching
from workedml.data import reader
from workedml.export.document import to_markdown, worked
from workedml.topics.mle import TOPIC
from workedml.topics.mle.charts import figures
from workedml.topics.mle.experiments import refits

GAPS = "x,y\nNA,1\n1,2\n2,?\n3,7\n4,8\n5,9"


def pasted(example, text):
    inputs, table = inputs_of("mle", example=example), reader.read(text)
    return replace(inputs, params=switching.to_table(inputs, table), own=table)


def written(inputs):
    return to_markdown(worked("", TOPIC.solve(inputs)))


@pytest.mark.parametrize("example", ["least_squares", "ballots", "outlier", "prior"])
def test_a_pasted_line_gets_its_slope_and_bias(example):
    found = pasted(example, "x,y\n1,12\n2,14\n3,15\n4,18\n5,21").result
    assert found.model.coefficients == pytest.approx([2.2, 9.4])
    assert found.headline.shown == "2.2" and "The bias is 9.4" in found.headline.sentence


def test_the_fit_suits_the_table():
    assert pasted("cars", "name,height\nA,1.7\nB,1.8\nC,1.6").result.column.family == "gaussian"
    assert pasted("ballots", "x,sd,y\n1,2,2\n2,3,5\n3,1,5").result.model.variances.tolist() == [4, 9, 1]


def test_a_solution_on_some_observations_says_so_and_can_be_given_the_rest():
    app = open_page("mle", example="prior", view="solution", seen="9")
    assert "only the first 9 of 10 observations" in shown(app) and "With all 10 observations" in shown(app)
    app.slider(key="mle__seen").set_value(10).run()
    assert "only the first" not in shown(app) and "Observations seen" not in shown(app)


@pytest.mark.parametrize(
    ("link", "mode"),
    [
        ({"a": "2", "b": "0.5", "seen": "10"}, 8 / 10.5),
        ({"a": "0.5", "b": "0.5", "seen": "10"}, 6.5 / 9),
        ({"a": "0.5", "b": "0.5", "seen": "1"}, 1),
        ({"a": "0.5", "b": "0.5", "success": "tails"}, 0),
        ({"a": "0.5", "data": "colours", "success": "grey"}, math.nan),
        ({"a": "0.5", "data": "colours", "success": "grey", "seen": "12"}, 4.5 / 10),
        ({"a": "0.5", "table": "x\n0\n0", "family": "poisson"}, 0),
        ({"a": "1", "b": "1", "data": "horse_kicks", "seen": "200"}, 122 / 201),
    ],
)
def test_a_prior_below_one_is_used_as_typed(link, mode):
    inputs = inputs_of("mle", example="prior", **link)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(TOPIC.code(inputs), {})
    assert [inputs.result.map, float(printed.getvalue().split()[-1])] == pytest.approx([mode] * 2, nan_ok=True)
    assert "nan" not in written(inputs)
    assert all(np.isfinite(figure.data["curves"]["y"]).all() for figure in figures(inputs))


def test_error_against_n_keeps_the_prior():
    weak, strong = (refits(inputs_of("mle", example="prior", a=a, b=a)) for a in ("1", "500"))
    assert weak.estimators["MAP"].errors == pytest.approx(weak.estimators["MLE"].errors)
    assert strong.headline.value == pytest.approx(0.7 - 569 / 1098, rel=0.01)


@pytest.mark.parametrize(
    "link",
    [
        {"example": "ballots", "rate": "1e12"},
        {"example": "gaussian", "mean": "1e100", "sd": "1e-100"},
        {"example": "gaussian", "fit": "prior", "prior_mean": "1e100", "prior_sd": "1e-100", "known_sd": "1e100"},
        {"example": "outlier", "shift": "1e100"},
    ],
)
def test_a_far_value_is_not_pulled_in(link):
    app = open_page("mle", **link)
    assert warnings(app) == [] and "nan" not in shown(app)
    for name in link.keys() - {"example", "fit"}:
        assert app.slider(key=f"mle__{name}").value == float(link[name])


def test_rows_keep_their_numbers():
    inputs = inputs_of("mle", table=GAPS, fit="regression", errors="laplace", row="4", shift="10")
    assert inputs.result.model.y.tolist() == [2, 17, 8, 9]
    assert figures(inputs)[0].data["points"]["row"].tolist() == [2, 4, 5, 6]
    grids = [step.grid for step in TOPIC.solve(inputs).steps if step.grid]
    assert [[row[0] for row in grid.rows] for grid in grids] == [["2", "4", "5", "6"], ["3"]]
    assert "Row 3 is not among the rows" in written(inputs.changed({"row": "3"}))
    with pytest.raises(InputError, match="row 3 is -1"):
        TOPIC.solve(inputs_of("mle", table="x\nNA\n2\n-1", family="poisson"))


def test_the_success_is_matched_or_said_to_be_missing():
    assert inputs_of("mle", example="bernoulli", success="Heads ").result.headline.value == 0.7
    assert inputs_of("mle", table="toss\ntails\ntails", success="heads").result.headline.value == 0
    assert "no `edge`" in written(inputs_of("mle", example="bernoulli", success="edge"))


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"data": "waits", "part": "poisson"}, "the value in row 1 is 3.5"),
        ({"data": "ballots", "part": "least_squares"}, "Another table stands in"),
        ({"data": "ballots", "part": "gaussian"}, "fits **a Gaussian distribution** to your table"),
    ],
)
def test_a_derivation_says_what_it_swaps_before_its_first_step_is_revealed(link, words):
    assert words in shown(open_page("mle", view="why", step="1", **link))
