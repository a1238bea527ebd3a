"""The ways to part a column's v categories into two groups, numbered from 1.

`tally` is always the class counts by category, (K, v).
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from workedml.models.arrays import Floats, Ints

EVERY_GROUPING = 8  # up to this many categories every grouping is tried; past it, the cuts of one ordering


def first_group(tally: Floats, number: int) -> Ints:
    """The places of the categories in the first group of one grouping."""
    v = tally.shape[1]
    if v > EVERY_GROUPING:
        return by_share(tally)[:number]
    return np.flatnonzero(memberships(v)[:, number - 1])


def first_group_counts(tally: Floats) -> Floats:
    """The class counts in the first group of each grouping, (K, groupings)."""
    v = tally.shape[1]
    if v > EVERY_GROUPING:
        return tally[:, by_share(tally)].cumsum(axis=1)[:, :-1]
    return tally @ memberships(v)


@cache
def memberships(v: int) -> NDArray[np.float64]:
    """(v, groupings): 1 where a category is in the first group.

    A grouping's number, written in binary, has a digit for each category. The last is always in the second group.
    """
    numbers = range(1, 2 ** (v - 1))
    return np.array([[number // 2**category % 2 for number in numbers] for category in range(v)], dtype=float)


def by_share(tally: Floats) -> Ints:
    """Categories by their share of the commonest class. With two classes the best grouping cuts this order."""
    commonest = tally.sum(axis=1).argmax()
    return np.argsort(tally[commonest] / tally.sum(axis=0), kind="stable")
