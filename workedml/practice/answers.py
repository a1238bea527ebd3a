"""Read an answer as meant, or refuse it."""

import math
import re
import unicodedata

from lark.exceptions import UnexpectedInput

from workedml.errors import InputError
from workedml.practice.calculator import Doubtful, Reading, calculate

MAX_ANSWER = 200  # characters

_SPELLINGS = str.maketrans(
    dict(zip("−–×·⋅÷⁄[]{}≈", "--***//()()=", strict=True)) | {"√": "sqrt", "π": "pi", "∞": "inf", "$": "", "\\": " "}
)
# Each pattern, and how the grammar spells it. Raised and lowered digits go first: normalising would level them.
_MARKS = (("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0> "), ("[₀-₉]+", r"_\g<0> "), ("[¼-¾⅐-⅞]", r" \g<0> "))
_WORDS = (
    (r"\*\*", "^"),
    (r"\b(times|cdot)\b|(?<=[\d)]) *x *(?=[\d(.])", "*"),
    (r"\b(left|right)\b", ""),
    (r"\s+", " "),
)
_UNIT = re.compile(r"(?<=[\d)]) ?(bit|nat|row|example|sample|parameter|update|mistake|point)s?$")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")
_BASE_AFTER_COMMA = re.compile(r"(log ?\((?!0,\d)(?:[^(),]|\([^()]*\))+),( +[^(),]+|2|10|e) *\)")
_DOUBTS = (
    (r"log(2|10)[\d.]", "Its first digits may be the base. Write log2(5) or log(25)."),
    (r"log ?\([1-9]\d*,\d+\)", "The comma may mark decimals or a base. Write log(2.5) or log5(2)."),
    (r"\^ ?[-+]?1/", "The fraction may be the exponent. Write 2^(1/2) or (2^1)/2."),
    (r"\d e [-+]\d|\d e[-+] \d", "The e may be a power of ten or Euler's number. Write 2e-3 or 2*e - 3."),
)


def readings(typed: str) -> tuple[Reading, ...]:
    """What `typed` may mean. There are two readings where a comma may mark decimals or thousands, as in 9,999."""
    if len(typed) > MAX_ANSWER:
        raise InputError(f"An answer has at most {MAX_ANSWER} characters.")
    plain = _respelt(typed)
    if re.fullmatch(r"[-+]?inf(inity|ty)?", plain):
        return (Reading(-math.inf, "−∞") if plain.startswith("-") else Reading(math.inf, "∞"),)
    found, refusals = [], []
    for spelling in dict.fromkeys([plain, _THOUSANDS.sub(lambda digits: digits[0].replace(",", ""), plain)]):
        try:
            found.append(_read(spelling, typed.strip()))
        except InputError as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[-1]
    return tuple(found)


def _respelt(typed: str) -> str:
    """One spelling for each sign. Of `C = 1/4 = 0.25 bits` only the last value is left."""
    for pattern, spelling in _MARKS:
        typed = re.sub(pattern, spelling, typed)
    plain = unicodedata.normalize("NFKC", typed).lower().translate(_SPELLINGS).rpartition("=")[2]
    for pattern, spelling in _WORDS:
        plain = re.sub(pattern, spelling, plain)
    return _BASE_AFTER_COMMA.sub(r"\1;\2)", _UNIT.sub("", plain.strip()))


def _read(plain: str, typed: str) -> Reading:
    try:
        part = _calculated(plain)
    except UnexpectedInput:
        advice = "Type a number or a calculation, such as 0.25, 1/4, 25% or ln(4)/2."
        raise InputError(f"“{typed}” cannot be read. {advice}") from None
    except Doubtful as doubt:
        raise InputError(f"“{typed}” could mean two things. {doubt}") from None
    except InputError:
        raise
    except OverflowError:
        raise InputError(f"“{typed}” is too large. Check its powers.") from None
    except (ZeroDivisionError, ValueError):
        raise InputError(f"“{typed}” has no value. Look for a division by 0, or a log or root out of range.") from None
    return Reading(part.value, part.text.replace("-", "−"))


def _calculated(plain: str) -> Reading:
    for pattern, doubt in _DOUBTS:
        if re.search(pattern, plain):
            raise Doubtful(doubt)
    return calculate(plain.replace(",", "."))
