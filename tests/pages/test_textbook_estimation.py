"""Exercises from outside the syllabus, entered by link and held to a calculation made here."""

import math

import numpy as np
import pytest
from scipy import stats

from tests.helpers import inputs_of, open_page, shown, warnings
from workedml.models import mle
from workedml.models.mle import sampling
from workedml.topics.mle.derivations.assumptions import suited

LIFETIMES = [2.0, 3.5, 1.5, 6.0, 7.0]
BULBS = {"table": "\n".join(["years", *map(str, LIFETIMES)]), "family": "exponential"}


def solution(topic, **params):
    app = open_page(topic, view="solution", **params)
    assert warnings(app) == []
    return shown(app)


def test_a_cancer_screening():
    posterior = 0.008 * 0.98 / (0.008 * 0.98 + 0.992 * 0.03)
    assert f"{posterior:.6f}" in solution("bayes", prevalence="0.008", sensitivity="0.98", specificity="0.97")


def test_the_witness_and_the_blue_cab():
    posterior = 0.15 * 0.8 / (0.15 * 0.8 + 0.85 * 0.2)
    sheet = "cab,prior,says blue\nblue,15%,80%\ngreen,85%,20%"
    assert f"{posterior:.6f}" in solution("bayes", problem="hypotheses", hypotheses=sheet)


def test_the_lifetimes_of_bulbs():
    _, scale = stats.expon.fit(LIFETIMES, floc=0)
    page = solution("mle", **BULBS)
    assert rf"\frac{{5}}{{20}} = \frac{{1}}{{4}} = {1 / scale:g}" in page
    assert f"{stats.expon.logpdf(LIFETIMES, scale=scale).sum():.6f}" in page


def test_a_gamma_prior_on_the_bulbs():
    link = BULBS | {"fit": "prior", "a": "3", "b": "8"}
    rates = np.linspace(0.001, 2, 2000)
    product = stats.gamma.pdf(rates, 3, scale=1 / 8) * stats.expon.pdf(np.c_[LIFETIMES], scale=1 / rates).prod(axis=0)
    update = inputs_of("mle", **link).result
    assert update.posterior.density(rates) == pytest.approx(product / np.trapezoid(product, rates), abs=1e-6)
    assert update.likelihood.mode == update.mle == 0.25
    assert rf"\frac{{8 - 1}}{{28}} = \frac{{1}}{{4}} = {rates[product.argmax()]:.2f}" in solution("mle", **link)


def test_the_error_of_an_exponential_rate_nears_its_law():
    fit = mle.fit_exponential(LIFETIMES)
    error = sampling.refit(fit, np.array([10_000]), seed=0).errors[0]
    assert error == pytest.approx(sampling.spread(fit) / 100, rel=0.05)


def test_conjunctions_of_ten_literals():
    enough = math.ceil((10 * math.log(3) + math.log(20)) / 0.1)
    assert rf"\rceil = {enough}" in solution("pac", attributes="10", **{"class": "negations"})


def test_a_class_of_973_hypotheses():
    enough = math.ceil(math.log(973 / 0.05) / 0.1)
    assert rf"\rceil = {enough}" in solution("pac", problem="finite", hypotheses="973")


def test_the_distribution_menu_names_what_it_chose():
    assert open_page("mle", example="gaussian").selectbox("mle__family").label == "Distribution: **Gaussian**"


def test_sliders_move_a_table_that_stands_in():
    example, swap = suited(inputs_of("mle", row="4", shift="5"), "robust")
    assert "stands in" in swap
    assert (example.result.data.row, example.result.data.shift) == (4, 5)


def test_a_derivation_offers_only_controls_that_it_reads():
    app = open_page("mle", view="why", part="prior")
    keys = {widget.key for widget in (*app.selectbox, *app.select_slider)}
    assert "mle__a" in keys and "mle__fit" not in keys
