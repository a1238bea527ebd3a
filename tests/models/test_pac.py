import itertools
import math

import numpy as np
import pytest

from tests.helpers import awkward_table
from workedml import InputError
from workedml.models import pac, pac_trials

NINE = "11000101 10000000 00011110 01001000 10000101 01101101 11010101 01010100 00000011"
X = np.array([list(map(int, row)) for row in NINE.split()])
Y = [1, 0, 0, 0, 0, 1, 1, 1, 0]


def test_c1_elimination():
    model = pac.fit(X, Y)
    assert [model.columns[literal.column] for literal in model.monomial] == ["x2", "x6"]
    assert [len(model.after(rows)) for rows in range(10)] == [8, 4, 4, 4, 4, 4, 3, 3, 2, 2]
    assert model.predict(X).tolist() == Y
    assert pac.fit(2 * X - 1, Y).monomial == model.monomial


def test_c2_to_c4():
    assert (pac.count_monomials(8), pac.count_monomials(8, negations=True)) == (256, 6561)
    assert pac.error_bound(256, 9, 0.05) == pytest.approx(0.948990, abs=5e-7)
    assert (pac.sample_size(256, 0.1, 0.05), pac.sample_size(6561, 0.1, 0.05)) == (86, 118)


@pytest.mark.parametrize("seed", range(30))
def test_sample_size_is_the_least_that_meets_the_bound(seed):
    rng = np.random.default_rng(seed)
    size, (epsilon, delta) = int(rng.integers(2, 10**6)), rng.uniform(0.01, 0.9, 2)
    m = pac.sample_size(size, epsilon, delta)
    assert size * math.exp(-epsilon * m) <= delta < size * math.exp(-epsilon * (m - 1))
    assert pac.failure_bound(size, m, pac.error_bound(size, m, delta)) == pytest.approx(delta)


def test_a_class_too_large_for_a_float():
    assert pac.sample_size(2**5000, 0.1, 0.05) == math.ceil(10 * (5000 * math.log(2) + math.log(20)))


@pytest.mark.parametrize("bad", [(0, 0.1, 0.1), (math.inf, 0.1, 0.1), (8, 0, 0.1), (8, math.nan, 0.1), (8, 0.1, 1)])
def test_unusable_numbers_get_a_message(bad):
    with pytest.raises(InputError):
        pac.sample_size(*bad)


@pytest.mark.parametrize("negations", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_elimination_finds_a_monomial_whenever_one_exists(seed, negations):
    rng = np.random.default_rng(seed)
    bits, y = (rng.random((6, 4)) < 0.7).astype(int), np.array([0, 1, *rng.integers(0, 2, 4)])
    fitting = [
        {(j, bool(want)) for j, want in enumerate(wants) if want is not None}
        for wants in itertools.product([None, 1, 0][: 2 + negations], repeat=4)
        if [all(want in (None, bit) for want, bit in zip(wants, row, strict=True)) for row in bits] == y.tolist()
    ]
    model = pac.fit(bits, y, negations)
    assert (len(model.wrong) == 0) == bool(fitting)
    if fitting:
        assert {(literal.column, literal.wants) for literal in model.monomial} == max(fitting, key=len)


@pytest.mark.parametrize("negations", [False, True])
@pytest.mark.parametrize(("ones", "examples"), [(0.8, 8), (0.4, 6)])
def test_simulation_agrees_with_learning_from_drawn_rows(ones, examples, negations):
    every_row = np.array(list(itertools.product([False, True], repeat=4)))
    chance = np.where(every_row, ones, 1 - ones).prod(axis=1)
    drawn = np.random.default_rng(5).random((20_000, examples, 4)) < ones
    negative = ~drawn[:, :, :1]
    required, forbidden = (drawn | negative).all(axis=1), (~drawn | negative).all(axis=1) & negations
    accepted = ~np.where(every_row, forbidden[:, None], required[:, None]).any(axis=2)
    slow = (accepted != every_row[:, 0]) @ chance
    fast = pac_trials.simulate(pac_trials.World(4, 1, ones, negations), examples, 20_000)
    for epsilon in (0.01, 0.17, 0.25, 0.3, 0.39):
        assert (fast > epsilon).mean() == pytest.approx((slow > epsilon).mean(), abs=0.02)


@pytest.mark.parametrize("ones", [0.05, 0.5, 0.85, 0.95])
def test_c4_the_learner_fails_no_more_than_promised(ones):
    errors = pac_trials.simulate(pac_trials.World(8, 2, ones), pac.sample_size(256, 0.1, 0.05), 5_000)
    assert pac_trials.failures(errors, 0.1) <= 0.05 * 5_000


def test_a_column_that_is_not_bits_is_named():
    for column in ([0, 2, 1], [0, -1, 1]):
        with pytest.raises(InputError, match="“x1” holds"):
            pac.fit(np.array([column]).T, [0, 1, 1])


@pytest.mark.parametrize("seed", range(100))
def test_awkward_tables_give_a_monomial_or_a_clear_message(seed):
    features, y = awkward_table(seed)
    try:
        model = pac.fit(features if seed % 2 else features == features.iloc[0], y, negations=True)
    except InputError:
        pass
    else:
        assert pac.accepts(model.monomial, model.bits)[model.positive].all()


def test_a_fitted_monomial_prints_a_few_lines():
    assert repr(pac.fit(X, Y)).splitlines()[2:] == ["  monomial: [x2, x6]", "  consistent: True"]


@pytest.mark.parametrize(("examples", "needed", "ones"), [(10**9, 7, 0.05), (40, 2, 0.3), (1, 1, 0.5)])
def test_runs_without_a_positive_example_are_as_common_as_they_should_be(examples, needed, ones):
    errors = pac_trials.simulate(pac_trials.World(needed, needed, ones, negations=True), examples, 20_000)
    assert (errors > 0).mean() == pytest.approx((1 - ones**needed) ** examples, abs=0.01)


def test_a_seed_gives_the_same_runs_on_every_machine():
    errors = [pac_trials.simulate(pac_trials.World(8, 2, 0.85), m, 1000) for m in (10, 43, 86)]
    assert [pac_trials.failures(each, 0.1) for each in errors] == [873, 47, 0]
