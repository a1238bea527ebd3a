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
    "1½": 1.5,
    "-1 1/2": -1.5,
    "9.8 e-3": 0.0098,
    "10²³": 1e23,
    "2⁻¹ × 3": 1.5,
    "log(8,2)": 3,
    "log(81, 3)": 4,
    "log(0,5)": math.log(0.5),
    "ln(8,2)": math.log(8.2),
    "log4": math.log(4),
    "log3(9)": 2,
    "log₂8": 3,
    "log_{2}(8)": 3,
    "-3/8 log2 3/8 - 5/8 log2 5/8": -3 / 8 * math.log2(3 / 8) - 5 / 8 * math.log2(5 / 8),
    "-3/8*log2 3/8": -3 / 8 * math.log2(3 / 8),
    "1/2 ln 7/3": math.log(7 / 3) / 2,
    "ln 3/ln 2": math.log2(3),
    "ln 2^10": 10 * math.log(2),
    "1/2 sqrt(2)": math.sqrt(0.5),
    "1/2 (3 + 5)": 4,
    "ln(5!)": math.log(120),
    "0.607 bits": 0.607,
    "C = 16.85": 16.85,
    "P(a|b) = 1/4 ≈ 0.25": 0.25,
    "1.685 x 10^1": 16.85,
    r"$\frac{1}{4} \cdot 2$": 0.5,
    "2^3^2": 512,
    "2^3/4": 2,
    "8 - 3 - 2": 3,
    "8/4/2": 1,
}


@pytest.mark.parametrize("typed", SPELLINGS)
def test_reads_what_people_type(typed):
    (reading,) = readings(typed)
    assert reading.value == pytest.approx(SPELLINGS[typed], rel=1e-12)
    assert readings(reading.text)[0].value == pytest.approx(reading.value), "the reading shown means the same"


def test_the_reading_shows_what_was_assumed():
    assert readings("-3/8 log 3/8")[0].text == "(−3/8) × ln(3/8)"


def test_a_comma_before_three_digits_has_two_readings():
    assert [reading.value for reading in readings("9,999")] == [9.999, 9999]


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
        ("999!", "too large"),
        ("2.5!", "no value"),
        *(
            (typed, "could mean two things")
            for typed in (
                "log25",
                "log100",
                "log(2,5)",
                "ln 4/2",
                "sqrt 2/2",
                "2^1/2",
                "1/2pi",
                "1/2 e",
                "6/2(1+2)",
                "sqrt 2pi",
                "1 2",
                "1.2.3",
                "1 000",
                "9.8 e -3",
            )
        ),
        *(
            (typed, "cannot be read")
            for typed in (
                "",
                "half",
                "(1",
                "()",
                "ln",
                "ln()",
                "ln(*2)",
                "nan",
                "x=",
                "2k",
                "3 million",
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
            assert all(math.isfinite(reading.value) for reading in readings(typed)), typed


def test_random_calculations_have_pythons_value():
    rng = random.Random(1)

    def term(depth):
        if depth == 0 or rng.random() < 0.3:
            return str(rng.randint(2, 40) / rng.choice([1, 4, 10]))
        left, right = term(depth - 1), term(depth - 1)
        return rng.choice([f"({left} + {right})", f"{left} * {right}", f"{left} / {right}", f"sqrt({left})"])

    for _ in range(500):
        typed = f"{term(3)} - {term(3)}"
        assert readings(typed)[0].value == pytest.approx(eval(typed, {"sqrt": math.sqrt})), typed
