from fractions import Fraction

import numpy as np
import pytest

from workedml import InputError
from workedml.data.number import read_number, read_numbers

MEANT = {
    "0.8%": 0.008, "0,8 %": 0.008, "1/3": 1 / 3, "2^10": 1024, "2**10": 1024, "0,5": 0.5, "0,125": 0.125,
    "−2": -2, "- 1/4": -0.25, "+3": 3, ".5": 0.5, "5.": 5, "1e-3": 0.001, "2,5E3": 2500, "10²³": 1e23,
    "10⁻²": 0.01, "1½": 1.5, "½": 0.5, "1 1/2": 1.5, "1.685 x 10^1": 16.85, "2×10^(-3)": 0.002, "1/2^3": 0.125,
    "1,234.5": 1234.5, "1.234,5": 1234.5, "1 000": 1000, "1,000,000": 1e6, "1.234": 1.234, "1/10,000": 1e-4,
    "-2^2": -4, "１２": 12,
}  # fmt: skip


@pytest.mark.parametrize("typed", MEANT)
def test_a_number_is_read_as_meant(typed):
    assert read_number(typed) == MEANT[typed]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,234", "could mean 1.234 or 1234"),
        ("1/0", "divides by 0"),
        ("9^999", "too large"),
        ("1e999", "too large"),
        *((typed, "not a number") for typed in ("", "nan", "inf", "1 2", "1.2.3", "3-4", "1/2/3", "2x", "1_0", "%")),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_number(typed)


def test_a_whole_number_may_group_its_thousands():
    assert read_number("10,000", whole=True) == 10_000


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("(1/2, −1, 0.3)", [0.5, -1, 0.3]), ("1,2,3", [1, 2, 3]), ("0,5 1,5", [0.5, 1.5]), ("0,5; 2", [0.5, 2]), ("", [])],
)
def test_lists(typed, meant):
    assert read_numbers(typed, "A weight") == meant


def test_random_text_is_a_number_or_a_message_and_fractions_are_exact():
    rng = np.random.default_rng(0)
    for _ in range(3000):
        top, bottom = rng.integers(1, 10**6, 2)
        assert read_number(f"-{top}/{bottom}") == float(-Fraction(int(top), int(bottom)))
        try:
            assert np.isfinite(read_number("".join(rng.choice(list("0019.,-e^/%² x½("), rng.integers(1, 8)))))
        except InputError as refusal:
            assert "“" in str(refusal)
