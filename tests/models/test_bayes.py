import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import softmax

from workedml import InputError
from workedml.models import bayes

COUNTS = np.array([[23, 34], [41, 53]])
ENROLLED, SENIOR = np.array([[True], [False]]), np.array([False, True])


def test_b1_rare_disease():
    found = bayes.diagnostic_test(1e-4, 0.99, 0.99)
    assert found.posterior == 1 / 102
    assert found.positive.joints == (99e-6, 9999e-6)


def test_b2_joint_and_conditionals():
    assert bayes.estimate(COUNTS, ENROLLED & SENIOR).probability == 34 / 151
    assert bayes.estimate(COUNTS, ENROLLED, SENIOR).probability == 34 / 87
    assert bayes.estimate(COUNTS, ~ENROLLED, ~SENIOR).probability == 41 / 64
    assert bayes.estimate(COUNTS, SENIOR).probability == 87 / 151


@pytest.mark.parametrize("size", [151, 2416])
def test_b3_resampling_agrees_with_drawing_whole_tables(size):
    found = bayes.estimate(COUNTS, ENROLLED, SENIOR)
    tables = np.random.default_rng(1).multinomial(size, COUNTS.ravel() / 151, 20_000)
    slow, fast = tables[:, 1] / (tables[:, 1] + tables[:, 3]), bayes.resample(found, size, 20_000)
    assert fast.mean() == pytest.approx(34 / 87, abs=0.002)
    assert fast.std() == pytest.approx(slow.std(), rel=0.03)
    assert found.standard_error(size) == pytest.approx(slow.std(), rel=0.03)


def test_a_certain_prior_never_moves():
    assert bayes.diagnostic_test(0, 0.99, 0.99).posterior == 0
    assert bayes.diagnostic_test(1, 0.99, 0.99).posterior == 1
    assert bayes.diagnostic_test(1, 1, 0.5).negative.posteriors is None


@pytest.mark.parametrize("rates", [(0, 0.9, 1), (1, 0, 0.5), (0.3, 0, 1)])
def test_a_result_that_cannot_occur_has_no_posterior(rates):
    with pytest.raises(InputError, match="undefined"):
        bayes.diagnostic_test(*rates)
    assert [found.posteriors for found in bayes.after_results(*rates, [True, True])] == [None]


def test_a_condition_with_count_zero_is_undefined():
    found = bayes.estimate([[3, 0], [4, 0]], ENROLLED, SENIOR)
    assert found.probability is None
    with pytest.raises(InputError, match="count of 0"):
        bayes.resample(found, 10, 10)


def test_tiny_products_do_not_become_impossible():
    assert bayes.update([1, 3], [1e-200, 1e-200], [3e-200, 1e-200]).posteriors == (0.5, 0.5)


@pytest.mark.parametrize("bad", [-0.1, 1.1, math.nan, math.inf])
def test_impossible_rates_are_named(bad):
    with pytest.raises(InputError, match="sensitivity"):
        bayes.diagnostic_test(0.1, bad, 0.9)


@pytest.mark.parametrize("seed", range(30))
def test_update_agrees_with_a_softmax_of_logs(seed):
    rng = np.random.default_rng(seed)
    table = rng.uniform(size=(rng.integers(2, 6), rng.integers(2, 9))) ** 8
    assert bayes.update(*table.tolist()).posteriors == pytest.approx(softmax(np.log(table).sum(axis=0)), rel=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_repeated_tests_multiply_the_odds(seed):
    rng = np.random.default_rng(seed)
    p, s, c = (Fraction(int(k), 100) for k in rng.integers(1, 100, 3))
    results = (rng.random(8) < 0.5).tolist()
    odds = p / (1 - p) * (s / (1 - c)) ** sum(results) * ((1 - s) / c) ** (8 - sum(results))
    assert bayes.after_results(float(p), float(s), float(c), results)[-1].posteriors[0] == float(odds / (1 + odds))


def test_a_seed_gives_the_same_tables_on_every_machine():
    found = bayes.estimate(COUNTS, ENROLLED, SENIOR)
    assert bayes.resample(found, 2416, 3).tolist() == [0.3761869978086194, 0.3877995642701525, 0.399290780141844]


def test_results_print_as_a_few_lines():
    assert repr(bayes.diagnostic_test(1e-4, 0.99, 0.99)) == "Diagnostic test\n  posterior: 0.00980392"
    assert len(repr(bayes.update([1] * 500, [0.5] * 500))) < 200
    assert "probability: 0.390805" in repr(bayes.estimate(COUNTS, ENROLLED, SENIOR))
