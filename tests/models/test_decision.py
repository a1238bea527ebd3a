"""Decisions with costs, against SciPy's densities on a fine grid."""

import math
from itertools import product

import numpy as np
import pytest
from scipy import stats

from workedml import InputError
from workedml.models.decision import decide
from workedml.models.densities import Exponential, Normal, Triangular, Uniform

FAMILIES = ("normal", "uniform", "triangular", "exponential")
X = np.arange(-16, 45, 1 / 512) + 1 / 1024  # the middles of cells whose edges take in every corner


def drawn(family, rng):
    low, width = int(rng.integers(-2, 3)), int(rng.integers(1, 4))
    peak = int(rng.integers(0, width + 1))
    return {
        "normal": lambda: (Normal(low, width), stats.norm.pdf(X, low, width**0.5)),
        "uniform": lambda: (Uniform(low, low + width), stats.uniform.pdf(X, low, width)),
        "triangular": lambda: (Triangular(low, low + peak, low + width), stats.triang.pdf(X, peak / width, low, width)),
        "exponential": lambda: (Exponential(width / 2), stats.expon.pdf(X, scale=2 / width)),
    }[family]()


@pytest.mark.parametrize("families", list(product(FAMILIES, repeat=2)), ids="-".join)
def test_the_rule_takes_the_higher_weighted_density_and_the_risk_is_the_area_under_the_lower(families):
    rng = np.random.default_rng(0)
    for _ in range(12):
        densities, heights = zip(*(drawn(family, rng) for family in families), strict=True)
        prior = rng.choice([0.2, 0.5, 0.7])
        costs = rng.choice([1, 1, 2, 5], 2).tolist()
        rule = decide(densities, [prior, 1 - prior], costs)
        first, second = costs[0] * prior * heights[0], costs[1] * (1 - prior) * heights[1]
        assert rule.risk == pytest.approx(np.minimum(first, second).sum() / 512, abs=1e-5), densities
        clear = np.abs(first - second) > 1e-9 * np.maximum(first, second) + 1e-300
        said = (rule.regions.first + np.searchsorted(rule.thresholds, X)) % 2
        assert np.array_equal(said[clear], (second > first)[clear]), densities


def test_two_gaussians_with_a_costly_miss():
    classes = [Normal(0, 1), Normal(2, 1)]
    rule = decide(classes, [0.5, 0.5], [1, 2])
    assert (*rule.thresholds, rule.risk) == pytest.approx((0.653426, 0.217429), abs=5e-7)
    assert decide(classes, [0.5, 0.5]).risk == pytest.approx(0.158655, abs=5e-7)
    assert "risk: 0.217429" in repr(rule)


def test_an_offset_that_both_classes_share_changes_nothing():
    near, far = (decide([Normal(at, 1), Normal(at + 2, 4)], [0.5, 0.5]) for at in (0, 1.7e9))
    assert np.array(far.thresholds) - 1.7e9 == pytest.approx(near.thresholds, abs=1e-6)


def test_classes_of_very_different_widths():
    rule = decide([Exponential(1e-9), Exponential(1e9)], [0.5, 0.5])
    assert rule.thresholds == pytest.approx([math.log(1e18) / 1e9], rel=1e-9, abs=0)


def test_a_narrow_gaussian_is_found_under_a_wide_triangle():
    rule = decide([Triangular(0, 3, 1e12), Normal(1e9, 4)], [0.5, 0.5])
    assert sum(abs(t - 1e9) < 20 for t in rule.thresholds) == 2 and rule.risk < 1e-9


def test_a_far_tail_keeps_its_digits():
    assert decide([Normal(0, 1), Normal(20, 1)], [0.5, 0.5]).risk == pytest.approx(
        math.erfc(10 / 2**0.5) / 2, rel=1e-9, abs=0
    )


def test_a_cost_of_0_is_refused():
    with pytest.raises(InputError, match="above 0"):
        decide([Normal(0, 1), Normal(2, 1)], [0.5, 0.5], [0, 1])
