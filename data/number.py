"""One number as people type it. Every box, sheet, link and cell is read by `read_number`."""

import math
import re
import unicodedata
from decimal import Decimal

from workedml.errors import InputError

LONGEST = 100  # characters
_SPELLINGS = str.maketrans(
    dict.fromkeys("−–‐‑﹣－", "-")
    | dict.fromkeys("×·⋅xX", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\u00a0\u202f\u2009", " ")
    | {"’": "'"}
)
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_ONE_CHARACTER_FRACTION = re.compile("[¼-¾⅐-⅞]")

_DIGITS = r"[0-9.,][0-9.,' ]*?(?:[eE][-+]?[0-9]+)?"
_EXPONENT = r"(?:\^|\*\*) *[({]?(?P<exponent>[-+]?[0-9]+(?:\.[0-9]+)?)[)}]?"
_DECIMAL = re.compile(_DIGITS)
_MIXED = re.compile("(?P<whole>[0-9]+) +(?P<top>[0-9]{1,2})/(?P<bottom>[0-9]+)")
_POWER = re.compile(rf"(?:(?P<factor>{_DIGITS}) *\* *)?(?P<base>{_DIGITS}) *{_EXPONENT}")
_WITH_POINT = re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[, '][0-9]{3})+)(?:\.[0-9]*)?|\.[0-9]+")
_WITH_COMMA = re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[. '][0-9]{3})+)(?:,[0-9]+)?")


class AmbiguousNumber(InputError):
    """Only the user can say which character is the decimal mark."""


class _Unreadable(Exception):
    pass


def read_number(typed: str, whole: bool = False) -> float:
    """The finite number that `typed` means: 0.25, 0,25, 25%, 40K, 1/4, 1½, 2^10, 10²³, 2.5e-3 or 2.5 × 10^-3.

    1,234 is refused as ambiguous, unless a `whole` number is wanted.
    """
    try:
        value = _signed(_respelt(typed), whole)
    except _Unreadable:
        raise InputError(f"“{typed[:40]}” is not a number. Type one such as 0.25, 1/4, 25% or 2^10.") from None
    except ZeroDivisionError:
        raise InputError(f"“{typed[:40]}” divides by 0. Correct it.") from None
    except OverflowError:
        value = math.inf
    if not math.isfinite(value):
        raise InputError(f"“{typed[:40]}” is too large. Check its power.")
    return value


def _respelt(typed: str) -> str:
    if len(typed) > LONGEST:
        raise _Unreadable
    # Normalising alone would turn 10² into 102, and 1½ into 11/2.
    marked = _RAISED.sub(r"^\g<0>", typed)
    marked = _ONE_CHARACTER_FRACTION.sub(r" \g<0>", marked)
    return unicodedata.normalize("NFKC", marked).translate(_SPELLINGS).strip()


def _signed(text: str, whole: bool) -> float:
    sign = -1 if text.startswith("-") else 1
    unsigned = text[1:].strip() if text.startswith(("-", "+")) else text
    if unsigned.endswith("%"):
        # Shifting the digits, since 0.7 / 100 is not the nearest float to 0.007.
        return sign * float(Decimal(repr(_unsigned(unsigned[:-1].strip(), whole=False))) / 100)
    if unsigned.endswith(("k", "K")):
        return sign * float(Decimal(repr(_decimal(unsigned[:-1], whole=False))) * 1000)
    return sign * _unsigned(unsigned, whole)


def _unsigned(text: str, whole: bool) -> float:
    if mixed := _MIXED.fullmatch(text):
        return int(mixed["whole"]) + int(mixed["top"]) / int(mixed["bottom"])
    top, slash, bottom = text.partition("/")
    if slash:
        return _term(top.strip(), top.strip().endswith(",000")) / _term(bottom.strip(), bottom.endswith(",000"))
    return _term(text, whole)


def _term(text: str, whole: bool) -> float:
    if power := _POWER.fullmatch(text):
        base, factor = _decimal(power["base"], whole), _decimal(power["factor"] or "1", whole=False)
        if base == 10 and "." not in power["exponent"]:
            return float(f"{Decimal(repr(factor)):f}e{power['exponent']}")
        return factor * float(base ** float(power["exponent"]))
    return _decimal(text, whole)


def _decimal(text: str, whole: bool) -> float:
    if not _DECIMAL.fullmatch(text):
        raise _Unreadable
    digits, _, exponent = text.lower().partition("e")
    with_point = re.sub("[, ']", "", digits) if _WITH_POINT.fullmatch(digits) else None
    with_comma = re.sub("[. ']", "", digits).replace(",", ".") if _WITH_COMMA.fullmatch(digits) else None
    if with_point and with_comma and "," in digits and not whole:
        raise AmbiguousNumber(f"“{text}” could mean {with_comma} or {with_point}. Type one of those.")
    if not (plain := with_point or with_comma):
        raise _Unreadable
    return float(f"{plain}e{exponent or 0}")


def read_named(typed: str, what: str) -> float:
    """`read_number`, with `what` it is for at the head of any message."""
    try:
        return read_number(typed)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None


def read_numbers(typed: str, what: str) -> list[float]:
    """A list such as (1/2, −1, 0.3), or 0,5 1,5. A comma parts entries unless spaces or semicolons do."""
    entries = re.sub(r"[()\[\]]", " ", typed).strip()
    parted = re.split(r"[\s;]+", entries)
    commas_part = len(parted) == 1 or any(entry.endswith(",") or entry.count(",") > 1 for entry in parted)
    if commas_part:
        parted = re.split(r"[\s;,]+", entries)
    return [read_named(entry, what) for entry in parted if entry]
