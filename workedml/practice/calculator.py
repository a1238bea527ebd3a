"""The value of a typed calculation. calculator.lark has the grammar."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from lark import Lark, Token, Transformer, v_args
from lark.exceptions import VisitError
from lark.tree import Meta

from workedml.data.number import read_number

MOST_FACTORIAL = 170  # the next is beyond the largest float
CONSTANTS = {"e": math.e, "pi": math.pi}
FUNCTIONS: dict[str, Callable[[float], float]] = {"ln": math.log, "log": math.log, "exp": math.exp, "sqrt": math.sqrt}


@dataclass(frozen=True)
class Reading:
    value: float
    text: str  # with every product and bracket written out


@dataclass(frozen=True)
class _Part(Reading):
    kind: str = ""  # "number", "constant", "quotient" or "log", where that matters to its neighbours
    ends_in: str = ""  # "number", or "bare call" for a function without brackets
    doubt: str = ""  # why it cannot be read, unless a factor in front settles it


class Doubtful(Exception):
    """It could mean two things."""


def calculate(plain: str) -> Reading:
    try:
        return _settled(_Calculator(plain).transform(_parser().parse(plain)))
    except VisitError as wrapped:
        raise wrapped.orig_exc from None


@cache
def _parser() -> Lark:
    return Lark.open("calculator.lark", rel_to=__file__, parser="lalr", propagate_positions=True)


def _settled(part: _Part) -> _Part:
    if part.doubt:
        raise Doubtful(part.doubt)
    if not math.isfinite(part.value):
        raise OverflowError
    return part


def _joined(value: float, layout: str, *parts: _Part, kind: str = "") -> _Part:
    texts = [_settled(part).text for part in parts]
    return _Part(value, layout.format(*texts), kind, parts[-1].ends_in)


@dataclass(frozen=True)
class _Function:
    name: str
    apply: Callable[[float], float]

    @property
    def kind(self) -> str:
        return "log" if self.name.startswith("l") else ""


@v_args(inline=True)
class _Calculator(Transformer[Token, _Part]):
    """Every operand is a float, so no calculation can take long."""

    def __init__(self, plain: str) -> None:
        super().__init__()
        self._plain = plain

    def number(self, digits: Token) -> _Part:
        text = re.sub(" (?=e)", "", digits)
        return _Part(read_number(text), f"({text.replace(' ', ' + ')})" if " " in text else text, "number", "number")

    def constant(self, name: Token) -> _Part:
        return _Part(CONSTANTS[name], name.replace("pi", "π"), "constant")

    def group(self, opening: Token, inside: _Part, closing: Token) -> _Part:
        return replace(_joined(inside.value, "({})", inside), ends_in="")

    def add(self, a: _Part, b: _Part) -> _Part:
        return _joined(a.value + b.value, "{} + {}", a, b)

    def subtract(self, a: _Part, b: _Part) -> _Part:
        return _joined(a.value - b.value, "{} - {}", a, b)

    def negate(self, a: _Part) -> _Part:
        return replace(a, value=-a.value, text=f"-{a.text}")

    def multiply(self, a: _Part, b: _Part) -> _Part:
        # With a factor in front, as in 3/8 log2 3/8, the fraction is the log's argument.
        layout = "({}) × {}" if a.kind == "quotient" else "{} × {}"
        return _joined(a.value * b.value, layout, a, replace(b, doubt=""))

    def divide(self, a: _Part, b: _Part) -> _Part:
        return _joined(a.value / b.value, "{}/{}", a, b, kind="quotient")

    @v_args(meta=True)
    def side_by_side(self, place: Meta, parts: list[_Part]) -> _Part:
        a, b = parts
        if a.ends_in == "number" and b.kind == "number":
            raise Doubtful("Two numbers stand side by side. Put a sign between them, or close the gap.")
        if a.ends_in == "bare call" and b.kind != "log":
            raise Doubtful("It is not clear where the function ends. Put its argument in brackets.")
        if a.kind == "quotient" and b.kind != "log" and not re.search(r"/[\d.]+ +(\(|sqrt|exp)", self._span(place)):
            raise Doubtful("The last factor may be above or below the line. Write 1/(2pi) or (1/2)pi.")
        return self.multiply(a, b)

    def _span(self, place: Meta) -> str:
        return self._plain[place.start_pos : place.end_pos]

    def raise_to(self, base: _Part, exponent: _Part) -> _Part:
        return _joined(math.pow(base.value, exponent.value), "{}^{}", base, exponent, kind=base.kind)

    def fraction(self, name: Token, top: _Part, bottom: _Part) -> _Part:
        return _joined(top.value / bottom.value, "({}/{})", top, bottom)

    def per_cent(self, a: _Part) -> _Part:
        return _joined(a.value / 100, "{}%", a, kind=a.kind)

    def factorial(self, a: _Part) -> _Part:
        if a.value > MOST_FACTORIAL:
            raise OverflowError
        if a.text.endswith("!") or not a.value.is_integer():
            raise ValueError
        return _joined(float(math.factorial(int(a.value))), "{}!", a, kind=a.kind)

    def function(self, name: Token) -> _Function:
        if name in FUNCTIONS:
            return _Function("ln" if name == "log" else name, FUNCTIONS[name])
        base = name.removeprefix("log").strip(" _()")
        return _Function(f"log_{base}", lambda x: math.log(x, CONSTANTS.get(base) or float(base)))

    def call(self, function: _Function, group: _Part) -> _Part:
        return _joined(function.apply(group.value), function.name + "{}", group, kind=function.kind)

    def call_bare(self, function: _Function, argument: _Part) -> _Part:
        called = _joined(function.apply(argument.value), function.name + "({})", argument, kind=function.kind)
        return replace(called, ends_in="bare call")

    def call_on_ratio(self, function: _Function, ratio: Token) -> _Part:
        name, (top, bottom) = function.name, ratio.split("/")
        doubt = f"The division may be inside the function or after it. Write {name}({ratio}) or {name}({top})/{bottom}."
        if function.kind != "log":
            raise Doubtful(doubt)
        return replace(self.call_bare(function, self.number(ratio)), doubt=doubt)

    def log_with_base(self, function: _Function, argument: _Part, base: _Part) -> _Part:
        if function.name != "ln":
            raise ValueError
        return _joined(math.log(argument.value, base.value), "log_{1}({0})", argument, base, kind="log")
