"""Numbers and users' text, written safely into Markdown and LaTeX."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

_TEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "{}&#_%"}
    # Words, not \$ or |: Markdown would end the formula or the table cell there.
    | {"$": r"\textdollar{}", "|": r"\textbar{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"}
    | {"`": r"\textasciigrave{}"}
)

# From here up, the leading digits may be an offset that all values share, as in timestamps, so the last ones count.
LARGE = 1e6
WHOLE_LIMIT = 1e16  # floats no longer hold every whole number
TIMESTAMP_LIMIT = 1e21  # past any count of nanoseconds


def _one_line(text: object) -> str:
    return " ".join(str(text).split())


def name(text: object) -> str:
    """A user's text in Markdown. A code span is the one place where no link, emoji or formula is made."""
    line = _one_line(text) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"{fence}{line}{fence}"


def message(text: object) -> str:
    """A plain message in Markdown. Models and readers put users' text in “curly quotes”."""
    parts = re.split(r"“(.*?)”(?!\w)", _one_line(text))
    return "".join(
        name(part) if quoted % 2 else re.sub(r"([\\`*_$<>\[\]~|#&:])", r"\\\1", part)
        for quoted, part in enumerate(parts)
    )


def tex(text: object) -> str:
    """A user's text in a formula."""
    return r"\text{" + _one_line(text).translate(_TEX_ESCAPES).replace("--", "-{}-") + "}"


def in_force(settings: Mapping[str, str], most: int = 60) -> str:
    """Markdown for settings that are not at their default, from each label and its value in plain words."""
    values = (value if len(value) <= most else f"{value[:most]}…" for value in settings.values())
    return "In force: " + " · ".join(f"{message(label)} {name(v)}" for label, v in zip(settings, values, strict=True))


def listing(items: Iterable[str], joint: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joint} {last}" if most else last


def plural(count: float, noun: str, many: str = "") -> str:
    return f"{count:,.0f} {noun if count == 1 else many or noun + 's'}"


def rows_named(numbers: Iterable[int | str]) -> str:
    """Such as “rows 1, 2 and 5”, from `Examples.numbers`."""
    named = list(map(str, numbers))
    return f"{'rows' if len(named) > 1 else 'row'} {listing(named)}"


def are(count: float) -> str:
    return "is" if count == 1 else "are"


def tie(names: Iterable[str], most: int = 8) -> str:
    """A sentence to append if several `names` are equally good; otherwise empty."""
    tied = list(names)
    listed = [*map(name, tied[:most]), *["more"] * (len(tied) > most)]
    return f" There is a **tie** between {listing(listed)}." if len(tied) > 1 else ""


def short(value: float, digits: int = 4) -> str:
    """Plain text to `digits` significant digits, for headlines and sentences."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if LARGE <= abs(value) < WHOLE_LIMIT and round(value, 2) == value:
        text = f"{value:,.2f}".rstrip("0").rstrip(".")  # a threshold may lie halfway between two whole numbers
    elif 10 ** (digits - 1) <= abs(value) < WHOLE_LIMIT:
        text = f"{value:,.0f}"
    else:
        text = plain(value, digits)
    return text.replace("-", "−")


def plain(value: float, digits: int = 10) -> str:
    """A value of a feature, to `digits` significant digits; in full where those could hide how it differs."""
    if LARGE <= abs(value) < TIMESTAMP_LIMIT:
        digits = 16
    return f"{value + 0.0:.{digits}g}"


def _is_exact(value: float, digits: int) -> bool:
    """Whether so many significant digits say all of it, as they do of a typed number."""
    return math.isclose(float(f"{value:.{digits}g}"), value, rel_tol=1e-15)


def _to_digits(value: float, digits: int) -> str:
    """LaTeX to at most so many significant digits."""
    if value == 0 or 1e-4 <= abs(value) < WHOLE_LIMIT:
        return np.format_float_positional(value + 0.0, digits, fractional=False, trim="-")
    mantissa, exponent = np.format_float_scientific(value, digits - 1).split("e")
    return rf"{mantissa.rstrip('0').rstrip('.')} \times 10^{{{int(exponent)}}}"


def percent(share: float) -> str:
    return f"{short(100 * share, 3)}%"


def decimal(value: float) -> str:
    """LaTeX to six decimals, fewer where that is exact; a power of ten for the very small or large.

    More digits are kept where a difference could hang on them.
    """
    if math.isinf(value):
        return r"\infty" if value > 0 else r"-\infty"
    if math.isnan(value):
        return r"\text{undefined}"
    if 1e10 <= abs(value) < TIMESTAMP_LIMIT:  # six decimals would be more than a float holds
        return _to_digits(value, 15 if abs(value) < 1e14 else 16)
    if value != 0 and not 1e-4 <= abs(value) < TIMESTAMP_LIMIT:
        extreme = not 1e-7 <= abs(value) < 1
        return _to_digits(value, 12 if extreme and _is_exact(value, 12) else 5)
    text = f"{value + 0.0:.{6 if abs(value) >= 1e-3 else 7}f}"
    if math.isclose(float(text), value, rel_tol=1e-12):
        return text.rstrip("0").rstrip(".")
    nearly_round = re.search(r"\.\d*(0000|9999)", text)  # its last digits are all that sets it apart
    return _to_digits(value, 12) if nearly_round and _is_exact(value, 12) else text


def fraction(value: float) -> Fraction | None:
    """The simple fraction that `value` equals to rounding, where it says more than the decimal."""
    if not 1e-5 < abs(value) < 1e3:
        return None
    guess = Fraction(value).limit_denominator(20_000 if abs(value) < 1 else 1_000)
    plain_decimal = 10**6 % guess.denominator == 0 and (
        guess.denominator > 32 or guess.denominator in (1, 10, 20, 25) or abs(value) > 1
    )
    return guess if not plain_decimal and math.isclose(guess, value, rel_tol=1e-13) else None


def number(value: float) -> str:
    """LaTeX for use inside a formula: the fraction where it is exact, else the decimal."""
    exact = fraction(value)
    if exact is None:
        return decimal(value)
    return ("-" if exact < 0 else "") + rf"\frac{{{abs(exact.numerator)}}}{{{exact.denominator}}}"


def factor(value: float) -> str:
    """`number`, in brackets where a sign would be misread."""
    return rf"\left({number(value)}\right)" if value < 0 else number(value)


def product(*values: float) -> str:
    """LaTeX for factors multiplied. A large factor magnifies the others' rounding, so they then keep every digit."""
    written = []
    for place, value in enumerate(values):
        magnified = any(abs(other) >= LARGE for other in values[:place] + values[place + 1 :])
        if magnified and math.isfinite(value) and fraction(value) is None:
            digits = _to_digits(value, 16)
            written.append(rf"\left({digits}\right)" if value < 0 else digits)
        else:
            written.append(factor(value))
    return r" \cdot ".join(written)


def squared(value: float) -> str:
    written = number(value)
    return rf"\left({written}\right)^2" if value < 0 or "\\" in written else f"{written}^2"


def result(value: float) -> str:
    """LaTeX for the end of a step: the fraction and the decimal."""
    return decimal(value) if fraction(value) is None else f"{number(value)} = {decimal(value)}"


def cell(value: float) -> str:
    """Markdown for a number in a table or a sentence."""
    exact = fraction(value)
    text = decimal(value) if exact is None else str(exact)
    return f"${text}$" if "\\" in text else text.replace("-", "−")


def vector(values: Iterable[float], most: int = 8) -> str:
    entries = list(values)
    shown = [number(entry) for entry in entries[:most]]
    if any("." in written for written in shown) and not any(_recurs(entry) for entry in entries[:most]):
        shown = [decimal(entry) for entry in entries[:most]]  # one kind of number, and nothing is lost
    shown += [r"\ldots"] if len(entries) > most else []
    return r"\left(" + r",\ ".join(shown) + r"\right)"


def _recurs(value: float) -> bool:
    exact = fraction(value)
    return exact is not None and 10**6 % exact.denominator != 0


def matrix(rows: Iterable[Iterable[str]]) -> str:
    """From entries that are LaTeX already."""
    return r"\begin{pmatrix} " + r" \\[6pt] ".join(" & ".join(row) for row in rows) + r" \end{pmatrix}"


def entry(value: object) -> str:
    """Markdown for one cell of a user's table."""
    return plain(value).replace("-", "−") if isinstance(value, float) else name(value)


def row(values: Iterable[object], most: int = 8) -> str:
    """Markdown for one row of a user's table."""
    entries = [plain(value) if isinstance(value, float) else str(value) for value in values]
    return name("(" + ", ".join(entries[:most] + ["…"] * (len(entries) > most)) + ")")


def total(terms: Iterable[str], most: int = 6) -> str:
    """LaTeX terms joined by plus signs; a long sum keeps its first terms and its last."""
    listed = list(terms)
    if len(listed) > most:
        listed = [*listed[: most - 2], r"\cdots", listed[-1]]
    return " + ".join(listed).replace("+ -", "- ") or "0"


def sum_of(write: Callable[..., str], *columns: ArrayLike, most: int = 6) -> str:
    """The `total` of `write` on each row of `columns`, without writing the terms that it leaves out."""
    abridged = (np.concatenate([column[:most], column[most:][-1:]]) for column in map(np.asarray, columns))
    return total(map(write, *abridged), most)


def dot(left: ArrayLike, right: ArrayLike) -> str:
    """A dot product with the numbers in."""
    return sum_of(product, left, right)
