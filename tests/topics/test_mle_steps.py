"""Every family under every kind of prior, the regression's conventions, and centred normal equations."""

import math

import pytest

import workedml
from tests.helpers import inputs_of, open_page, shown, warnings
from tests.topics.test_one_result import check_code
from tests.topics.test_reading import calculated
from workedml import InputError, pictures
from workedml.models import mle
from workedml.topics.mle.result.column import SYMBOLS

FITS = ({"fit": "column"}, {"fit": "prior"}, {"fit": "prior", "prior": "jeffreys"}, {"fit": "listed"})
LINE = "x,y\n0,1\n1,3\n2,2\n3,6"


@pytest.mark.parametrize("family", SYMBOLS)
def test_every_family_is_worked_and_drawn_under_every_prior(family):
    worked = 0
    for fit in FITS:
        for cells in ("3 1 6 2", "1", "0 0", "10 10"):
            link = {"table": "\n".join(["x", *cells.split()]), "candidates": "v,p\n1/3,1\n1,2", "family": family}
            inputs = inputs_of("mle", **link, **fit)
            try:
                steps = inputs.topic.solve(inputs).steps
            except InputError:
                continue
            worked += 1
            check_code(inputs, inputs.result.headline)
            for place, step in enumerate(steps, 1):
                values = pictures.step_figure(inputs, steps[:place]).values.values()
                assert all(math.isfinite(v) for v in (step.value, *values) if isinstance(v, float)), (cells, fit)
                if step.numbers and isinstance(step.value, float) and r"\ln 0" not in step.numbers:
                    assert calculated(step.numbers) == pytest.approx(step.value, rel=2e-3), step.equation()
    assert worked


@pytest.mark.parametrize("example", ["binomial", "geometric", "uniform", "listed", "jeffreys"])
def test_the_error_experiment_takes_each_family(example):
    app = open_page("mle", example=example, view="experiments", part="error")
    assert warnings(app) == [] and "With 10,000 observations the error is" in shown(app)


def test_the_problems_picture_does_not_show_the_estimated_probabilities():
    assert pictures.problem_figure(inputs_of("mle", example="bernoulli")).data["bars"]["y"] == pytest.approx([3, 7])


def test_the_bias_stands_first_or_last_throughout():
    last, first = (workedml.solve("mle", LINE, bias_place=place) for place in ("last", "first"))
    assert last.answers == first.answers and list(last.answers) != list(first.answers)
    assert "y = b + c_{1} x_{1}" in first.statement and "y = c_{1} x_{1} + b" in last.statement
    (equations,) = (step for step in first.steps if "first column of ones" in step.sentence)
    assert equations.formula.startswith(r"\begin{pmatrix} 4 & 6 \\[6pt] 6 & 14 \end{pmatrix}\begin{pmatrix} b ")


def test_the_mean_loss_is_asked_for_and_changes_no_other_answer():
    summed, mean = (workedml.solve("mle", LINE, gradient=loss).answers for loss in ("sum", "mean"))
    assert mean.pop("mean_loss") == pytest.approx(4.2 / 4)
    assert mean == pytest.approx(summed)


def test_timestamps_are_centred_and_a_slip_is_carried_back_to_the_bias():
    worked = workedml.solve("mle", "t,y\n1700000000000,1\n1700000000001,3\n1700000000002,2\n1700000000003,6")
    found = [worked.answers[key] for key in ("sum00", "coefficient0", "coefficient_centred", "coefficient1")]
    assert found == pytest.approx([6, 1.4, 2.3, 2.3 - 1.4 * 1700000000001], rel=1e-12)
    marks = worked.check({"coefficient0": 2, "coefficient1": 2.3 - 2 * 1700000000001})
    assert (marks["coefficient0"].verdict, marks["coefficient1"].verdict) == ("wrong", "follows")


@pytest.mark.parametrize("wild", [-50, 30, 3e6])
def test_a_row_of_high_leverage_drags_least_absolute_deviations_without_limit(wild):
    assert mle.fit_regression([[1], [1], [3]], [1, 1, wild], "laplace").weights == pytest.approx([wild / 3])
