"""A tree that is given, not grown."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from workedml.errors import InputError
from workedml.models.arrays import Rows
from workedml.models.summary import summary
from workedml.models.trees.branching import Branching
from workedml.models.trees.features import Features
from workedml.models.trees.splits import Split

# A feature; one of <, <=, >, >= with a threshold, or = with some categories; and what lies down that branch.
Branch: TypeAlias = tuple[str, str, float | tuple[str, ...], "Outline"]
Outline: TypeAlias = str | Sequence[Branch]  # a leaf's prediction, or a node's branches

OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@dataclass(frozen=True)
class Node:
    parent: int
    depth: int
    split: Split | None = None
    children: range = range(0)
    prediction: str = ""  # of a leaf


@dataclass(frozen=True, eq=False)
class GivenTree(Branching[Node]):
    columns: Features
    nodes: tuple[Node, ...]

    def __repr__(self) -> str:
        return summary(f"Given tree: nodes {len(self.nodes):,}, leaves {len(self.leaves):,}", depth=self.depth)

    @property
    def features(self) -> Features:
        return self.columns

    def predict(self, X: Rows) -> list[str]:
        """Empty for a row whose category has no branch."""
        return [self.nodes[end].prediction for end in self.apply(X)]


def build(outline: Outline) -> GivenTree:
    features = _features(outline)
    nodes: list[Node] = []
    waiting = deque([(-1, 0, outline)])
    while waiting:
        parent, depth, below = waiting.popleft()
        if isinstance(below, str):
            nodes.append(Node(parent, depth, prediction=below))
            continue
        branches = sorted(below, key=lambda branch: branch[1].startswith(">"))
        first_child = len(nodes) + len(waiting) + 1
        waiting.extend((len(nodes), depth + 1, branch[3]) for branch in branches)
        nodes.append(Node(parent, depth, _split(features, branches), range(first_child, first_child + len(branches))))
    return GivenTree(features, tuple(nodes))


def _all_branches(outline: Outline) -> Iterator[Branch]:
    """Level by level."""
    waiting = deque([outline])
    while waiting:
        if not isinstance(below := waiting.popleft(), str):
            yield from below
            waiting.extend(branch[3] for branch in below)


def _features(outline: Outline) -> Features:
    categories: dict[str, set[str]] = {}
    numeric = set()
    for feature, _, value, _ in _all_branches(outline):
        categories.setdefault(feature, set())
        if isinstance(value, tuple):
            categories[feature].update(value)
        else:
            numeric.add(feature)
        if categories[feature] and feature in numeric:
            raise InputError(f"“{feature}” is tested both with = and with a threshold. Use one kind of test for it.")
    return Features(tuple(categories), tuple(tuple(sorted(values)) for values in categories.values()))


def _split(features: Features, branches: Sequence[Branch]) -> Split:
    feature, relation, value, _ = branches[0]
    if others := [branch[0] for branch in branches if branch[0] != feature]:
        raise InputError(
            f"The branches of one node test both “{feature}” and “{others[0]}”. Indent one test under the other."
        )
    column = features.names.index(feature)
    if not isinstance(value, tuple):
        if [branch[1:3] for branch in branches[1:]] != [(OPPOSITE[relation], value)]:
            raise InputError(
                f"The branch “{feature} {relation} {value:.16g}” needs exactly one other beside it: "
                f"“{feature} {OPPOSITE[relation]} {value:.16g}”. Add or correct that branch."
            )
        return Split(column, value, strict=relation == "<")
    groups = [branch[2] for branch in branches if isinstance(branch[2], tuple)]
    listed = [category for group in groups for category in group]
    if len(groups) < 2 or len(set(listed)) < len(listed):
        raise InputError(f"A test of “{feature}” needs two or more branches, with no value twice. Correct them.")
    return Split(column, groups=tuple(tuple(map(features.categories[column].index, group)) for group in groups))
