"""An accelerator: `splits.gain` for all of a node's candidates at once.

A *level* is one value of one column. The rows are tallied by level once, and running totals of that tally are the
class counts at or below every threshold.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workedml.caching import cached_property
from workedml.models.arrays import Floats, Ints, midpoints
from workedml.models.impurity import Impurity
from workedml.models.trees import groupings
from workedml.models.trees.splits import Candidates, without_dust

BLOCK = 2_000_000  # class counts held at once


class Levels(NamedTuple):
    of_cell: Ints  # (d, n)
    column: Ints  # (levels,)
    value: Floats  # (levels,)


class Found(NamedTuple):
    """Some splits, laid out as in `Candidates`."""

    columns: Ints
    remainders: Floats
    thresholds: Floats


@dataclass(frozen=True, eq=False)
class Sweep:
    values: Floats  # (d, n)
    categorical: NDArray[np.bool_]  # (d,)
    y: Ints  # (n,)
    weights: Floats  # (n,)
    K: int
    impurity: Impurity
    binary: bool

    def candidates(self, rows: Ints, total: Floats) -> Candidates:
        """`total` is the class counts of `rows`, (K,)."""
        width = max(1, BLOCK // (len(rows) * self.K))
        blocks = (slice(start, start + width) for start in range(0, len(self.values), width))
        found = _by_column([part for block in blocks for part in self._in_block(block, rows, total)])
        return Candidates(found.columns, without_dust(self.impurity(total) - found.remainders), found.thresholds)

    def along(self, column: int, thresholds: Floats, rows: Ints) -> tuple[Floats, Floats]:
        """For m ascending thresholds: the class counts (K, m, 2) in the two branches, and the gains (m,)."""
        place = np.searchsorted(thresholds, self.values[column, rows])
        running = self.tally(place, rows, len(thresholds) + 1).cumsum(axis=1)
        below, total = running[:, :-1], running[:, -1]
        gains = without_dust(self.impurity(total) - self._two_way(below, total))
        return np.stack([below, total[:, None] - below], axis=-1), gains

    def tally(self, place: Ints, rows: Ints, size: int) -> Floats:
        """Class counts (K, size), given one place per row, or several as (d, rows)."""
        weights = np.full(place.shape, self.weights[rows]).ravel()
        tally = np.bincount((self.y[rows] * size + place).ravel(), weights, self.K * size)
        return tally.reshape(self.K, size).astype(float, copy=False)

    @cached_property
    def _levels(self) -> Levels:
        distinct, places = zip(*(np.unique(column, return_inverse=True) for column in self.values), strict=True)
        sizes = np.array([len(values) for values in distinct])
        starts = sizes.cumsum() - sizes
        columns = np.repeat(np.arange(len(sizes)), sizes)
        return Levels(np.array(places) + starts[:, None], columns, np.concatenate(distinct))

    def _in_block(self, block: slice, rows: Ints, total: Floats) -> Iterator[Found]:
        present, place = np.unique(self._levels.of_cell[block].take(rows, axis=1), return_inverse=True)
        tally = self.tally(place, rows, len(present))
        column = self._levels.column[present]
        value = self._levels.value[present]

        # A threshold lies midway between neighbouring values. The running total restarts with each column.
        cuts = np.flatnonzero((column[:-1] == column[1:]) & ~self.categorical[column[1:]])
        cut_column = column[cuts]
        below = tally.cumsum(axis=1).take(cuts, axis=1) - total[:, None] * (cut_column - block.start)
        yield Found(cut_column, self._two_way(below, total), midpoints(value[cuts], value[cuts + 1]))
        if self.categorical[block].any():
            yield from self._by_categories(tally, column, total)

    def _by_categories(self, tally: Floats, column: Ints, total: Floats) -> Iterator[Found]:
        categories = np.where(self.categorical[: column[-1] + 1], np.bincount(column), 0)
        grouped = (categories > 2) & self.binary
        branch_per_value = np.flatnonzero((categories > 1) & ~grouped)
        remainders = np.bincount(column, self.impurity.weighted(tally, total.sum())).astype(float)
        yield Found(branch_per_value, remainders[branch_per_value], np.zeros(len(branch_per_value)))
        for j in np.flatnonzero(grouped):
            first = groupings.first_group_counts(tally[:, column == j])
            numbers = np.arange(1, first.shape[1] + 1, dtype=float)
            yield Found(np.full(len(numbers), j), self._two_way(first, total), numbers)

    def _two_way(self, first: Floats, total: Floats) -> Floats:
        """The remainders of m splits in two, from the class counts (K, m) of their first branches."""
        rows = total.sum()
        return self.impurity.weighted(first, rows) + self.impurity.weighted(total[:, None] - first, rows)


def _by_column(parts: list[Found]) -> Found:
    if len(parts) == 1:
        return parts[0]
    columns, remainders, thresholds = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(columns, kind="stable")
    return Found(columns[order], remainders[order], thresholds[order])
