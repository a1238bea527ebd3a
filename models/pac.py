"""PAC learning of a finite class H: three bounds, and elimination for monomials.

Each bound says that, on m examples, the chance that some hypothesis misleads is at most delta, where
    consistent:  delta = |H| exp(-m epsilon)         it fits every example, yet its true error is above epsilon
    hoeffding:   delta = 2 |H| exp(-2 m epsilon^2)   its true and training errors differ by more than epsilon
    one_sided:   delta = |H| exp(-2 m epsilon^2)     its true error is above its training error by more than epsilon
"""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.errors import InputError
from workedml.models.arrays import Ints, Labels, Rows, as_matrix, encode_signs
from workedml.models.summary import summary

MOST_ATTRIBUTES = 600  # 3 ** 600 is still a float
BOUNDS = ("consistent", "hoeffding", "one_sided")
Bits = NDArray[np.bool_]


def count_monomials(attributes: int, negations: bool = False) -> int:
    """Each attribute is required or left out; with `negations` it may also be forbidden."""
    if not 0 <= attributes <= MOST_ATTRIBUTES:
        raise InputError(f"There are {attributes:,} attributes, and at most {MOST_ATTRIBUTES} can be used. Drop some.")
    return int((3 if negations else 2) ** int(attributes))


def sides(bound: str) -> int:
    """In how many directions a hypothesis can mislead."""
    if bound not in BOUNDS:
        raise InputError(f"There is no bound “{bound}”. Use one of {', '.join(BOUNDS)}.")
    return 2 if bound == "hoeffding" else 1


def decay(epsilon: float, bound: str = "consistent") -> float:
    """What each example takes off the logarithm of delta."""
    return epsilon if bound == "consistent" else 2 * epsilon**2


def epsilon_of(rate: float, bound: str = "consistent") -> float:
    """The inverse of `decay`."""
    return rate if bound == "consistent" else math.sqrt(rate / 2)


def log_cost(hypotheses: float, delta: float, bound: str = "consistent") -> float:
    """What m times the `decay` must reach."""
    _check(hypotheses=hypotheses, delta=delta)
    return math.log(hypotheses) + math.log(sides(bound)) - math.log(delta)


def unrounded_sample_size(hypotheses: float, epsilon: float, delta: float, bound: str = "consistent") -> float:
    _check(epsilon=epsilon)
    return log_cost(hypotheses, delta, bound) / decay(epsilon, bound)


def sample_size(hypotheses: float, epsilon: float, delta: float, bound: str = "consistent") -> int:
    return math.ceil(unrounded_sample_size(hypotheses, epsilon, delta, bound))


def error_bound(hypotheses: float, examples: int, delta: float, bound: str = "consistent") -> float:
    """Epsilon. At 1 or more it promises nothing."""
    _check(examples=examples)
    return epsilon_of(log_cost(hypotheses, delta, bound) / examples, bound)


def failure_bound(hypotheses: float, examples: int, epsilon: float, bound: str = "consistent") -> float:
    """Delta. At 1 or more it promises nothing."""
    _check(hypotheses=hypotheses, examples=examples, epsilon=epsilon)
    return sides(bound) * math.exp(min(math.log(hypotheses) - examples * decay(epsilon, bound), 700))


def _check(hypotheses: float = 1, examples: int = 1, epsilon: float = 1, delta: float = 0.5) -> None:
    if not 1 <= hypotheses < math.inf:
        raise InputError("The bound is for a finite class of at least one hypothesis. Give its size.")
    if not examples >= 1:
        raise InputError("The bound needs at least one example. Add some.")
    if not 1e-150 <= epsilon <= 1:
        raise InputError("The error ε must be above 0 and at most 1. Try 0.1.")
    if not 0 < delta < 1:
        raise InputError("The failure probability δ must be between 0 and 1. Try 0.05.")


@dataclass(frozen=True)
class Literal:
    """True of a row whose bit in `column` equals `wants`."""

    column: int
    wants: bool


@dataclass(frozen=True, eq=False)
class Elimination:
    classes: Labels
    columns: tuple[str, ...]
    bits: Bits  # (m, n)
    positive: Bits  # (m,)
    literals: tuple[Literal, ...]  # all that the search starts with
    struck_at: Ints  # per literal, the first positive row (from 0) in which it is false; m if there is none

    def __repr__(self) -> str:
        return summary(
            f"Monomial by elimination: rows {len(self.bits):,}, attributes {len(self.columns):,}",
            classes=self.classes,
            monomial=list(map(self.named, self.monomial)),
            consistent=self.consistent,
        )

    def named(self, literal: Literal) -> str:
        attribute = self.columns[literal.column]
        return attribute if literal.wants else f"¬{attribute}"

    def after(self, rows: int) -> tuple[Literal, ...]:
        """The hypothesis once this many rows are read."""
        return tuple(literal for literal, row in zip(self.literals, self.struck_at, strict=True) if row >= rows)

    def struck_by(self, row: int) -> tuple[Literal, ...]:
        return tuple(self.literals[k] for k in np.flatnonzero(self.struck_at == row))

    @property
    def monomial(self) -> tuple[Literal, ...]:
        return self.after(len(self.bits))

    @property
    def wrong(self) -> Ints:
        """The negative rows that the monomial accepts. If there is one, no monomial is consistent."""
        return np.flatnonzero(accepts(self.monomial, self.bits) & ~self.positive)

    @property
    def consistent(self) -> bool:
        return len(self.wrong) == 0

    def error(self, read: int) -> float:
        """The share of all the rows that the hypothesis gets wrong once `read` of them are read."""
        return float((accepts(self.after(read), self.bits) != self.positive).mean())

    def predict(self, X: Rows, read: int | None = None) -> Labels:
        """By the hypothesis after `read` rows; by default, after all."""
        monomial = self.monomial if read is None else self.after(read)
        return self.classes[accepts(monomial, _as_bits(X, self.columns)[0]).astype(np.intp)]


def accepts(monomial: tuple[Literal, ...], bits: Bits) -> Bits:
    columns = [literal.column for literal in monomial]
    wanted = [literal.wants for literal in monomial]
    return np.asarray((bits[:, columns] == wanted).all(axis=1))


def fit(X: Rows, y: ArrayLike | pd.Series, negations: bool = False) -> Elimination:
    """Start with every literal, and strike out each one that is false in a positive row."""
    bits, columns = _as_bits(X)
    classes, signs = encode_signs(y, len(bits))
    positive = signs > 0
    wanted = (True, False) if negations else (True,)
    literals = tuple(Literal(column, wants) for column in range(len(columns)) for wants in wanted)
    strikes = np.array([positive & (bits[:, literal.column] != literal.wants) for literal in literals])
    struck_at = np.where(strikes.any(axis=1), strikes.argmax(axis=1), len(bits))
    return Elimination(classes, columns, bits, positive, literals, struck_at)


def _as_bits(X: Rows, columns: tuple[str, ...] | None = None) -> tuple[Bits, tuple[str, ...]]:
    """1 is true; 0 and -1 are false, but a column may not hold both."""
    matrix, names = as_matrix(X, columns)
    false = np.where((matrix == 0).any(axis=0), 0, -1)
    if (other := (matrix != 1) & (matrix != false)).any():
        row, column = np.argwhere(other)[0]
        raise InputError(
            f"Monomials need bits, but column “{names[column]}” holds {matrix[row, column]:g}. "
            "Use 0 and 1, mark the column as categorical, or pick another table."
        )
    return matrix == 1, names
