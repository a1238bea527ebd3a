"""How weights are written. The models keep the bias last; a course may write it first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step

ROWS_ON_A_BOARD = 8
TERMS_ON_A_BOARD = 4
ENTRIES_ON_A_BOARD = 6


@dataclass(frozen=True)
class Notation:
    features: int
    intercept: bool
    bias_first: bool

    @classmethod
    def of(cls, inputs: Inputs, features: int, intercept: bool) -> Self:
        return cls(features, intercept, intercept and inputs[common.BIAS_PLACE] == "first")

    def parameters(self, most: int | None = None) -> list[tuple[int, str]]:
        """The place in the model and the symbol of the first `most` weights and the bias, as they are written."""
        weights = [(j, f"w_{{{j + 1}}}") for j in range(self.features)[:most]]
        bias = [(self.features, "b")] if self.intercept else []
        return [*bias, *weights] if self.bias_first else [*weights, *bias]

    @property
    def order(self) -> list[int]:
        return [j for j, _ in self.parameters()]

    @property
    def symbols(self) -> str:
        """LaTeX for the parameters as one vector."""
        if self.features <= 3:
            return "(" + ", ".join(symbol for _, symbol in self.parameters()) + ")"
        if not self.intercept:
            return "w"
        return "(b, w)" if self.bias_first else "(w, b)"

    def vector(self, values: ArrayLike) -> str:
        """In fractions or in decimals, not both."""
        entries = np.asarray(values)[self.order]
        shown = entries[:ENTRIES_ON_A_BOARD]
        write = text.decimal if any("." in text.number(entry) for entry in shown) else text.number
        more = [r"\ldots"] if len(entries) > len(shown) else []
        return r"\left(" + r",\ ".join([*map(write, shown), *more]) + r"\right)"

    def score(self, symbol: str = "s") -> str:
        if not self.intercept:
            return rf"{symbol} = w \cdot x"
        return rf"{symbol} = b + w \cdot x" if self.bias_first else rf"{symbol} = w \cdot x + b"

    def dot(self, weights: ArrayLike, row: ArrayLike) -> str:
        return products(np.asarray(weights)[self.order], np.asarray(row)[self.order])


def products(left: ArrayLike, right: ArrayLike) -> str:
    """A dot product with the numbers in, short enough for one line."""
    return text.sum_of(text.product, left, right, most=TERMS_ON_A_BOARD)


def paged(step: Step, most_pages: int = 3) -> Iterator[Step]:
    """A step with a long table, as several that each fit on a board."""
    grid = step.grid
    if grid is None:
        yield step
        return
    rows = grid.rows[: most_pages * ROWS_ON_A_BOARD]
    pages = [Grid(grid.header, rows[first : first + ROWS_ON_A_BOARD]) for first in range(0, len(rows), ROWS_ON_A_BOARD)]
    pages[-1] = replace(pages[-1], left_out=len(grid.rows) + grid.left_out - len(rows))
    yield replace(step, grid=pages[0])
    for page in pages[1:]:
        yield Step("The table continues.", grid=page, needed_by=step.needed_by)
