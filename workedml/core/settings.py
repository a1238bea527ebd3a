"""The inputs of a page, declared once. A setting's name and text form are what links and presets hold."""

import csv
import io
import math
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from workedml.errors import InputError

T = TypeVar("T")
MAX_TEXT = 4_000


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    name: str
    label: str
    default: T
    _: KW_ONLY
    help: str = ""

    def parse(self, text: str) -> T:
        """The value that `text` stands for, or an InputError that says what is allowed."""
        raise NotImplementedError

    def spell(self, value: T) -> str:
        return str(value)


@dataclass(frozen=True, eq=False)
class Number(Setting[float]):
    """Any value from `low` to `high` can be typed. The slider moves by `step`, or along `stops` if given."""

    low: float
    high: float
    step: float = 0.01
    stops: tuple[float, ...] = ()

    def parse(self, text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high:
            raise InputError(f"a number from {self.low:g} to {self.high:g}")
        return value

    def spell(self, value: float) -> str:
        return f"{value:.12g}"


@dataclass(frozen=True, eq=False)
class Whole(Setting[int]):
    low: int
    high: int
    stops: tuple[int, ...] = ()

    def parse(self, text: str) -> int:
        if not (text.removeprefix("-").isdecimal() and len(text) < 20 and self.low <= int(text) <= self.high):
            raise InputError(f"a whole number from {self.low} to {self.high}")
        return int(text)


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    options: Mapping[str, str]  # the word in links -> the label

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise InputError("one of " + ", ".join(self.options))
        return text


@dataclass(frozen=True, eq=False)
class Flag(Setting[bool]):
    def parse(self, text: str) -> bool:
        if text not in ("yes", "no"):
            raise InputError("yes or no")
        return text == "yes"

    def spell(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True, eq=False)
class Text(Setting[str]):
    """Free text, or a pick from options that depend on the data, such as a column's name."""

    def parse(self, text: str) -> str:
        if len(text) > MAX_TEXT:
            raise InputError(f"at most {MAX_TEXT:,} characters")
        return text


@dataclass(frozen=True, eq=False)
class Sheet(Text):
    """A small editable table that belongs to one page, as CSV with a header."""


@dataclass(frozen=True, eq=False)
class Names(Setting[tuple[str, ...]]):
    """A list of texts, as one CSV line."""

    def parse(self, text: str) -> tuple[str, ...]:
        if len(text) > MAX_TEXT:
            raise InputError(f"at most {MAX_TEXT:,} characters")
        return tuple(next(csv.reader(io.StringIO(text, newline="")), ()))

    def spell(self, value: tuple[str, ...]) -> str:
        line = io.StringIO()
        csv.writer(line).writerow(value)
        return line.getvalue().removesuffix("\r\n")


def log_stops(low: int, high: int, marks: Iterable[float] = (1, 2, 5)) -> tuple[float, ...]:
    """Round numbers from 10**low to 10**high, about evenly spaced on a log scale."""
    return (*(float(f"{mark}e{power}") for power in range(low, high) for mark in marks), 10.0**high)


def read_fraction(typed: str) -> float:
    """A decimal, or a fraction such as 2/9; NaN for anything else."""
    top, slash, bottom = typed.replace("−", "-").partition("/")
    try:
        return float(top) / (float(bottom) if slash else 1)
    except (ValueError, ZeroDivisionError):
        return math.nan
