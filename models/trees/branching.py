"""What every tree has, be it grown for classes, grown for a number, or given: nodes, and the ways between them.

The nodes lie in one flat tuple, level by level, so that no depth meets a recursion limit.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar

import numpy as np

from workedml.models.arrays import Floats, Ints, Rows
from workedml.models.trees.features import Features
from workedml.models.trees.overrides import Path
from workedml.models.trees.splits import Split


class Fork(Protocol):
    @property
    def parent(self) -> int: ...
    @property
    def depth(self) -> int: ...
    @property
    def split(self) -> Split | None: ...
    @property
    def children(self) -> range: ...


N = TypeVar("N", bound=Fork, covariant=True)


class Branching(ABC, Generic[N]):
    nodes: tuple[N, ...]

    @property
    @abstractmethod
    def features(self) -> Features: ...

    @property
    def depth(self) -> int:
        return self.nodes[-1].depth

    @property
    def inner(self) -> list[int]:
        """The places of the nodes that are split."""
        return [place for place, node in enumerate(self.nodes) if node.split]

    @property
    def leaves(self) -> list[int]:
        return [place for place, node in enumerate(self.nodes) if not node.split]

    def lineage(self, place: int) -> list[int]:
        """The nodes from the root down to this one."""
        places = [place]
        while places[-1] > 0:
            places.append(self.nodes[places[-1]].parent)
        return places[::-1]

    def branch_to(self, place: int) -> int:
        return self.nodes[self.nodes[place].parent].children.index(place)

    def path(self, place: int) -> Path:
        return tuple(map(self.branch_to, self.lineage(place)[1:]))

    def reaching(self, place: int, values: Floats, rows: Ints) -> Ints:
        """Those `rows` of the coded `values` (d, n) that reach a node."""
        for above, branch in zip(self.lineage(place), self.path(place), strict=False):
            if split := self.nodes[above].split:
                rows = split.divide(values, rows)[branch]
        return rows

    def walk(self, values: Floats) -> Iterator[tuple[int, Ints]]:
        """Each node that some of these coded rows reach, with those rows. Parents come first."""
        waiting = [(0, np.arange(values.shape[1]))]
        while waiting:
            place, rows = waiting.pop()
            yield place, rows
            if split := self.nodes[place].split:
                branches = zip(self.nodes[place].children, split.divide(values, rows), strict=True)
                waiting += [(child, part) for child, part in branches if len(part)]

    def apply(self, X: Rows) -> Ints:
        """Where each row ends: at a leaf, or at the node that has no branch for its category."""
        values = self.features.encode(X)
        ends = np.zeros(values.shape[1], dtype=np.intp)
        for place, rows in self.walk(values):
            ends[rows] = place
        return ends
