"""The inputs of a page, declared once. A setting's name and text form are what links and presets hold."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from workedml.data.number import read_number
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
    # Left out of what is said to be in force: it changes no answer, or the page shows it whole as the problem.
    quiet: bool = False

    def parse(self, text: str) -> T:
        """The value that `text` stands for, or an InputError that says why not."""
        raise NotImplementedError

    def spell(self, value: T) -> str:
        return str(value)

    def said(self, text: str) -> str:
        """A value in plain words, for the line that lists what is in force."""
        return text

    def renamed(self, text: str, old: str, new: str) -> str:
        """`text` once the table's column `old` is called `new`."""
        return text

    def columns(self, text: str) -> tuple[str, ...]:
        """The table's columns that `text` names."""
        return ()


@dataclass(frozen=True, eq=False)
class Number(Setting[float]):
    """Any value from `low` to `high` can be typed. The slider moves by `step`, or along `stops` if given."""

    low: float
    high: float
    step: float = 0.01
    stops: tuple[float, ...] = ()

    def parse(self, text: str) -> float:
        value = read_number(text)
        if not self.low <= value <= self.high:
            raise InputError(f"It must be a number from {self.low:g} to {self.high:g}.")
        return value

    def spell(self, value: float) -> str:
        return f"{value:.{16 if 1e6 <= abs(value) < 1e16 else 12}g}"  # a timestamp needs its last digits


@dataclass(frozen=True, eq=False)
class Whole(Setting[int]):
    low: int
    high: int
    stops: tuple[int, ...] = ()

    def parse(self, text: str) -> int:
        value = read_number(text, whole=True)
        if not (value.is_integer() and self.low <= value <= self.high):
            raise InputError(f"It must be a whole number from {self.low} to {self.high}.")
        return int(value)


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    options: Mapping[str, str]  # the word in links -> the label

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise InputError(f"It must be one of {', '.join(self.options)}.")
        return text

    def said(self, text: str) -> str:
        return self.options[text]


@dataclass(frozen=True, eq=False)
class Flag(Setting[bool]):
    def parse(self, text: str) -> bool:
        if text not in ("yes", "no"):
            raise InputError("It must be yes or no.")
        return text == "yes"

    def spell(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True, eq=False)
class Text(Setting[str]):
    """Free text, or a pick from options that depend on the data."""

    def parse(self, text: str) -> str:
        if len(text) > MAX_TEXT:
            raise InputError(f"It must have at most {MAX_TEXT:,} characters.")
        return text


@dataclass(frozen=True, eq=False)
class Column(Text):
    """The name of one of the table's columns."""

    def renamed(self, text: str, old: str, new: str) -> str:
        return new if text == old else text

    def columns(self, text: str) -> tuple[str, ...]:
        return (text,) if text else ()


@dataclass(frozen=True, eq=False)
class Sheet(Text):
    """A small editable table that belongs to one page, as CSV with a header."""

    _: KW_ONLY
    quiet: bool = True


@dataclass(frozen=True, eq=False)
class Names(Setting[tuple[str, ...]]):
    """A list of texts, as one CSV line."""

    def parse(self, text: str) -> tuple[str, ...]:
        if len(text) > MAX_TEXT:
            raise InputError(f"It must have at most {MAX_TEXT:,} characters.")
        return tuple(next(csv.reader(io.StringIO(text, newline="")), ()))

    def spell(self, value: tuple[str, ...]) -> str:
        line = io.StringIO()
        csv.writer(line).writerow(value)
        return line.getvalue().removesuffix("\r\n")

    def said(self, text: str) -> str:
        return ", ".join(self.parse(text))


@dataclass(frozen=True, eq=False)
class Columns(Names):
    """The names of some of the table's columns."""

    def renamed(self, text: str, old: str, new: str) -> str:
        return self.spell(tuple(new if name == old else name for name in self.parse(text)))

    def columns(self, text: str) -> tuple[str, ...]:
        return self.parse(text)


def log_stops(low: int, high: int, marks: Iterable[float] = (1, 2, 5)) -> tuple[float, ...]:
    """Round numbers from 10**low to 10**high, about evenly spaced on a log scale."""
    return (*(float(f"{mark}e{power}") for power in range(low, high) for mark in marks), 10.0**high)
