"""The questions that a tree may ask about a row, and the gain of each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, Rows, as_frame, as_matrix, midpoints
from workedml.models.impurity import Impurity

TIE = 1e-12  # gains closer than this differ only by rounding
UNSEEN = -1
EVERY_GROUPING = 8  # up to this many categories, a binary split tries every way to group them
BLOCK = 2_000_000  # class counts held at once


@dataclass(frozen=True, eq=False)
class Features:
    """The columns of a table. Text, boolean and category columns are categorical; the others have no categories."""

    names: tuple[str, ...]
    categories: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Features":
        if len(frame.columns) == 0:
            raise InputError("The table has no feature column. Add one.")
        categories = (
            () if column.dtype.kind in "iuf" else tuple(sorted(set(_spelt(column)[1]))) for _, column in frame.items()
        )
        return cls(tuple(frame.columns), tuple(categories))

    def encode(self, X: Rows) -> Floats:
        """(d, n). A category becomes its place in `categories`, or UNSEEN."""
        frame = as_frame(X, self.names)
        values = np.empty(frame.shape[::-1])
        numeric = [j for j, categories in enumerate(self.categories) if not categories]
        if numeric:
            values[numeric] = as_matrix(frame if len(numeric) == len(values) else frame.iloc[:, numeric])[0].T
        for j, categories in enumerate(self.categories):
            if categories:
                codes, spellings = _spelt(frame[self.names[j]])
                places = {name: place for place, name in enumerate(categories)}
                values[j] = np.array([places.get(name, UNSEEN) for name in spellings])[codes]
        return values


def _spelt(column: pd.Series) -> tuple[Ints, list[str]]:
    codes, distinct = column.array.factorize(use_na_sentinel=False)
    return codes, ["(blank)" if pd.isna(value) else str(value) for value in distinct]


@dataclass(frozen=True)
class Split:
    """One branch per group of categories. Without groups, two: x <= threshold and x > threshold."""

    column: int
    threshold: float = 0.0
    groups: tuple[tuple[int, ...], ...] = ()

    def branch(self, values: Floats) -> Ints:
        """The branch for each value of the column; UNSEEN where there is none."""
        if not self.groups:
            return (values > self.threshold).astype(np.intp)
        branches = {code: branch for branch, group in enumerate(self.groups) for code in group}
        distinct, place = np.unique(values, return_inverse=True)
        return np.array([branches.get(code, UNSEEN) for code in distinct.tolist()], dtype=np.intp)[place]

    def divide(self, values: Floats, rows: Ints) -> list[Ints]:
        """The `rows` of `values` (d, n) that go down each branch."""
        branch = self.branch(values[self.column].take(rows))
        if len(self.groups) <= 2:
            return [rows[branch == 0], rows[branch == 1]]
        order = np.argsort(branch, kind="stable")
        return np.split(rows[order], np.searchsorted(branch[order], np.arange(len(self.groups))))[1:]


@dataclass(frozen=True, eq=False)
class Candidates:
    """The m splits of one node, by column and then threshold. That order also breaks ties."""

    columns: Ints  # (m,)
    gains: Floats  # (m,)
    thresholds: Floats  # (m,) of a categorical column: the number of the grouping, 0 for one branch per value

    def tied(self) -> Ints:
        """The places of the splits with the highest gain."""
        return np.flatnonzero(self.gains >= self.gains.max(initial=0) - TIE)

    def best_by_column(self, d: int) -> Floats:
        """(d,), with 0 for a column that cannot split the node."""
        best = np.zeros(d)
        np.maximum.at(best, self.columns, self.gains)
        return best

    def ranked(self) -> Ints:
        return np.argsort(-self.gains.round(12), kind="stable")

    def leaders(self) -> Ints:
        """The place of each column's best split, by column."""
        ranked = self.ranked()
        return ranked[np.unique(self.columns[ranked], return_index=True)[1]]


@dataclass(frozen=True, eq=False)
class Training:
    """The labelled rows, and the rules by which they are split."""

    features: Features
    values: Floats  # (d, n)
    y: Ints  # (n,) from 0 to K - 1
    weights: Floats  # (n,) how often each row occurs
    K: int
    impurity: Impurity
    binary: bool  # a categorical split has two branches, not one per value

    def counts(self, rows: Ints) -> Floats:
        """(K,)"""
        return np.bincount(self.y[rows], self.weights[rows], self.K).astype(float)

    def branch_counts(self, split: Split, rows: Ints) -> Floats:
        """(K, branches)"""
        return np.column_stack([self.counts(branch) for branch in split.divide(self.values, rows)])

    def remainder(self, branches: Floats) -> float:
        """The mean impurity of branches with these class counts, each weighted by its size."""
        return float(self.impurity.weighted(branches, branches.sum()).sum())

    def gain(self, branches: Floats) -> float:
        return float(_without_dust(self.impurity(branches.sum(axis=1)) - self.remainder(branches)))

    def split_information(self, branches: Floats) -> float:
        """The entropy of the branches' sizes."""
        return float(replace(self.impurity, name="entropy")(branches.sum(axis=0)))

    def gain_ratio(self, branches: Floats) -> float:
        return self.gain(branches) / self.split_information(branches)

    def sides(self, column: int, thresholds: Floats, rows: Ints) -> tuple[Floats, Floats, Floats]:
        """For m ascending thresholds: class counts (K, m) at or below each, those above, and the gains (m,)."""
        place = np.searchsorted(thresholds, self.values[column, rows])
        below = self._tally(place, rows, len(thresholds) + 1).cumsum(axis=1)[:, :-1]
        total = self.counts(rows)
        return below, total[:, None] - below, _without_dust(self.impurity(total) - self._two_way(below, total))

    def candidates(self, rows: Ints) -> Candidates:
        """Every split of `rows` that leaves no branch empty."""
        total, width = self.counts(rows), max(1, BLOCK // (len(rows) * self.K))
        found = [
            part
            for start in range(0, len(self.values), width)
            for part in self._remainders(slice(start, start + width), rows, total)
        ]
        columns, remainders, thresholds = found[0] if len(found) == 1 else _by_column(found)
        return Candidates(columns, _without_dust(self.impurity(total) - remainders), thresholds)

    def split(self, candidates: Candidates, place: int, rows: Ints) -> Split:
        """One of the `candidates` of these `rows`."""
        column, threshold = int(candidates.columns[place]), float(candidates.thresholds[place])
        if not self.features.categories[column]:
            return Split(column, threshold)
        if threshold == 0:
            return self.by_category(column, rows)
        codes, which = np.unique(self.values[column, rows], return_inverse=True)
        group = _grouping(self._tally(which, rows, len(codes)), int(threshold))
        return self.by_category(column, rows, frozenset(codes[group].astype(int).tolist()))

    def by_category(self, column: int, rows: Ints, group: frozenset[int] = frozenset()) -> Split:
        """One branch for each category in `rows`; or `group` against the rest."""
        codes = np.unique(self.values[column, rows]).astype(int).tolist()
        if not group:
            return Split(column, groups=tuple((code,) for code in codes))
        sides = (tuple(code for code in codes if (code in group) == inside) for inside in (True, False))
        return Split(column, groups=tuple(sorted(sides)))

    @cached_property
    def _levels(self) -> tuple[Ints, Ints, Floats]:
        """A level is one value of one column. Each cell's level (d, n), and each level's column and value."""
        distinct, places = zip(*(np.unique(column, return_inverse=True) for column in self.values), strict=True)
        sizes = np.array([len(values) for values in distinct])
        levels = np.array(places) + (sizes.cumsum() - sizes)[:, None]
        return levels, np.repeat(np.arange(len(sizes)), sizes), np.concatenate(distinct)

    @cached_property
    def _categorical(self) -> np.ndarray:
        return np.array([bool(categories) for categories in self.features.categories])

    def _tally(self, place: Ints, rows: Ints, size: int) -> Floats:
        """Class counts (K, size), given one place per row, or several as (d, rows)."""
        weights = np.full(place.shape, self.weights[rows]).ravel()
        tally = np.bincount((self.y[rows] * size + place).ravel(), weights, self.K * size)
        return tally.reshape(self.K, size).astype(float, copy=False)

    def _two_way(self, first: Floats, total: Floats) -> Floats:
        """The remainders of m splits in two, from the class counts (K, m) of their first branches."""
        rows = total.sum()
        return self.impurity.weighted(first, rows) + self.impurity.weighted(total[:, None] - first, rows)

    def _remainders(self, block: slice, rows: Ints, total: Floats) -> Iterator[tuple[Ints, Floats, Floats]]:
        """The columns, remainders and thresholds of a block's splits. One tally by level serves them all."""
        levels, column_of, value_of = self._levels
        present, place = np.unique(levels[block].take(rows, axis=1), return_inverse=True)
        tally = self._tally(place, rows, len(present))
        column, value = column_of[present], value_of[present]

        # A threshold lies midway between neighbouring values. The running total restarts with each column.
        cuts = np.flatnonzero((column[:-1] == column[1:]) & ~self._categorical[column[1:]])
        below = tally.cumsum(axis=1).take(cuts, axis=1) - total[:, None] * (column[cuts] - block.start)
        yield column[cuts], self._two_way(below, total), midpoints(value[cuts], value[cuts + 1])

        if self._categorical[block].any():
            sizes = np.bincount(column) * self._categorical[: column[-1] + 1]
            grouped = (sizes > 2) & self.binary
            whole = np.flatnonzero((sizes > 1) & ~grouped)
            remainders = np.bincount(column, self.impurity.weighted(tally, total.sum())).astype(float)
            yield whole, remainders[whole], np.zeros(len(whole))
            for j in np.flatnonzero(grouped):
                first = _first_groups(tally[:, column == j])
                numbers = np.arange(1, first.shape[1] + 1, dtype=float)
                yield np.full(len(numbers), j), self._two_way(first, total), numbers


def _by_column(parts: list[tuple[Ints, Floats, Floats]]) -> tuple[Ints, Floats, Floats]:
    columns, remainders, thresholds = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(columns, kind="stable")
    return columns[order], remainders[order], thresholds[order]


def _without_dust(gains: Floats) -> Floats:
    return np.where(gains > TIE, gains, 0.0)


def _first_groups(tally: Floats) -> Floats:
    """From class counts by category (K, v), those of the first group of groupings 1, 2, ..."""
    v = tally.shape[1]
    if v > EVERY_GROUPING:
        return tally[:, _by_share(tally)].cumsum(axis=1)[:, :-1]
    return np.asarray(tally @ (np.arange(1, 2 ** (v - 1)) >> np.arange(v)[:, None] & 1))


def _grouping(tally: Floats, number: int) -> Ints:
    """The places of the categories in that first group."""
    v = tally.shape[1]
    return _by_share(tally)[:number] if v > EVERY_GROUPING else np.flatnonzero(number >> np.arange(v) & 1)


def _by_share(tally: Floats) -> Ints:
    """Categories by their share of the commonest class. With two classes the best grouping cuts this order."""
    return np.argsort(tally[tally.sum(axis=1).argmax()] / tally.sum(axis=0), kind="stable")
