"""Reading a tree that is typed as an indented outline, with one line per branch."""

import re
from typing import NamedTuple

from workedml.data.number import read_named
from workedml.errors import InputError
from workedml.models.arrays import LARGEST
from workedml.models.trees.given import Branch

MOST_LINES = 120
_LINE = re.compile(r"(?P<feature>[^<>=!≠:]+)(?P<relation><=|>=|==|[<>=])(?P<value>[^<>=:]+)(?::(?P<leaf>.*))?")
_SPELLINGS = {"≤": "<=", "≥": ">=", "->": ":", "→": ":"}


class _Line(NamedTuple):
    number: int
    indent: int
    words: str


def read_outline(typed: str) -> list[Branch]:
    lines = []
    for number, line in enumerate(typed.expandtabs(4).splitlines(), 1):
        if words := re.sub(r"^[\s|]*", "", line):
            lines.append(_Line(number, len(line) - len(words), words.strip()))
    if not 0 < len(lines) <= MOST_LINES:
        raise InputError(f"Type the tree in 2 to {MOST_LINES} lines, one per branch, such as “x1 < 4: yes”.")
    return _branches(lines)


def _branches(lines: list[_Line]) -> list[Branch]:
    """The branches of one node. Each takes the lines that are indented under it."""
    indent = lines[0].indent
    if strays := [line for line in lines if line.indent < indent]:
        raise InputError(f"Line {strays[0].number} of the tree lines up with no branch above it. Correct its indent.")
    starts = [place for place, line in enumerate(lines) if line.indent == indent]
    ends = [*starts[1:], len(lines)]
    return [_branch(lines[start], lines[start + 1 : end]) for start, end in zip(starts, ends, strict=True)]


def _branch(line: _Line, below: list[_Line]) -> Branch:
    where, words = f"Line {line.number} of the tree", line.words
    for spelling, plain in _SPELLINGS.items():
        words = words.replace(spelling, plain)
    found = _LINE.fullmatch(words)
    if not found or not found["value"].strip():
        raise InputError(f"{where} is not one test. Write it like “x1 < 4” or “outlook = Sunny: yes”.")
    feature, value, leaf = found["feature"].strip(), found["value"].strip(), (found["leaf"] or "").strip()
    if bool(leaf) == bool(below):
        raise InputError(f"{where} needs either a colon and a prediction, or branches indented under it, but not both.")
    then = leaf or _branches(below)
    if found["relation"].startswith("="):
        return feature, "=", tuple(re.split(r"\s+or\s+", value)), then
    return feature, found["relation"], read_bounded(value, where), then


def read_bounded(typed: str, where: str) -> float:
    number = read_named(typed, where)
    if abs(number) > LARGEST:
        raise InputError(f"{where} has a number beyond ±{LARGEST:g}. Use a larger unit.")
    return number
