import contextlib
import math
import random

import pytest

from workedml import InputError
from workedml.practice.answers import readings

SPELLINGS = {
    "1/102": 1 / 102,
    "0.0098": 0.0098,
    "0,0098": 0.0098,
    "0.98%": 0.0098,
    "0,98 %": 0.0098,
    "9.8e-3": 0.0098,
    "9.8E-3": 0.0098,
    "9.8 × 10^-3": 0.0098,
    ".0098": 0.0098,
    " = 007 ": 7,
    "−16.88": -16.88,
    "+1": 1,
    "-2^2": -4,
    "ln(4)/2": math.log(2),
    "1/2 ln 4": math.log(2),
    "½ln(4)": math.log(2),
    "log(e)": 1,
    "log2(8)": 3,
    "log_2 8": 3,
    "log₁₀(100)": 2,
    "2√2": math.sqrt(8),
    "3(1+1)²": 12,
    "e^{-1}": 1 / math.e,
    "2e": 2 * math.e,
    "exp(-1/2)/sqrt(2pi)": math.exp(-0.5) / math.sqrt(2 * math.pi),
    "1,000,000": 1e6,
    "1,234.5": 1234.5,
    "0,125": 0.125,
    "∞": math.inf,
}


@pytest.mark.parametrize("typed", SPELLINGS)
def test_reads_what_people_type(typed):
    assert readings(typed) == pytest.approx((SPELLINGS[typed],), rel=1e-12)


def test_a_comma_before_three_digits_has_two_readings():
    assert readings("9,999") == (9.999, 9999)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("9**9**9", "too large"),
        ("9^9^9^9", "too large"),
        ("1e999", "too large"),
        ("1e308*10", "too large"),
        ("1/0", "no value"),
        ("ln(0)", "no value"),
        ("(-8)^(1/3)", "no value"),
        ("1" * 201, "at most 200"),
        *(
            (typed, "cannot be read")
            for typed in (
                "",
                "half",
                "1 1/2",
                "1.2.3",
                "(1",
                "()",
                "ln",
                "ln()",
                "ln(*2)",
                "nan",
                "x=1",
                "'a'*9",
                "1;2",
            )
        ),
    ],
)
def test_refuses_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        readings(typed)


@pytest.mark.filterwarnings("error")
def test_any_typing_gives_a_number_or_a_clear_message():
    rng, keys = random.Random(0), [*"0199.,%+-*/^()() e", "ln", "sqrt", "**", "pi", "体"]
    for _ in range(5_000):
        typed = "".join(rng.choices(keys, k=rng.randint(1, 9)))
        with contextlib.suppress(InputError):
            assert all(map(math.isfinite, readings(typed))), typed
