"""A typed formula is read as meant, or refused."""

import math

import numpy as np
import pytest

from tests.seeds import SEEDS
from workedml import InputError
from workedml.data.formula import LONGEST, read_formula

AT = {"x": 3.0, "x1": 2.0, "x2": 5.0, "体重": 7.0}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1 + x − 2x²", -14),
        ("x₁² + x₂² − 9", 20),
        ("-x^2", -9),
        ("x1^x1^x", 256),
        ("2^-x", 1 / 8),
        ("x1x2", 10),
        ("x1²x2", 20),
        ("3(x - 1)(x + 1)", 24),
        ("x/2/3", 0.5),
        ("1½x", 4.5),
        ("½x²", 4.5),
        ("2 * -x", -6),
        ("1e-1 x", 0.3),
        ("2e^x", 2 * math.exp(3)),
        ("exp(-x) + ln(x)", math.exp(-3) + math.log(3)),
        ("sin(πx/2)", -1),
        ("2 体重", 14),
        ("0.1x - 0.3", 0),
    ],
)
def test_it_is_read_as_meant(typed, value):
    assert read_formula(typed)(AT) == pytest.approx(value, rel=1e-14, abs=0)


@pytest.mark.parametrize(
    "typed",
    ["", "x +", "1/2x", "0,5x", "x 2", "1 000 x", "ln x", "(x", "x > 0", "x.real", "1e999x", "x+" * LONGEST + "x"],
)
def test_what_is_unclear_is_refused(typed):
    with pytest.raises(InputError):
        read_formula(typed)


def test_the_deepest_and_largest_formulas_come_to_an_end():
    assert read_formula("(" * 99 + "x" + ")" * 99)(AT) == 3
    assert read_formula("9^" * 99 + "x")(AT) == math.inf


def test_polynomials_agree_with_numpy():
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        coefficients, x = rng.integers(-9, 10, 4), rng.normal(size=5)
        typed = "".join(f"{c:+}x^{power}" for power, c in enumerate(coefficients))
        assert read_formula(typed)({"x": x}) == pytest.approx(np.polyval(coefficients[::-1], x))


def test_a_root_sign_is_read():
    assert read_formula("√2 x1 √(x2 + 1)") == read_formula("sqrt(2) x1 sqrt(x2 + 1)")
