"""Decision trees, grown greedily from the root (ID3 and CART), and pruned by cost and complexity.

The nodes lie in one flat tuple, level by level, so that no depth meets a recursion limit.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, Labels, Rows, as_frame, encode_labels
from workedml.models.impurity import Impurity
from workedml.models.splits import Features, Split, Training

Path = tuple[int, ...]  # the branches from the root to a node, each from 0
# A column's name with a threshold, or with the categories of one side, or with () for one branch per value.
Question = tuple[str, float | tuple[str, ...]]
Mask = NDArray[np.bool_]  # (nodes,)

MOST_WORK = 150_000_000  # cells of the table visited, over all nodes
WORK_PER_NODE = 1_500
MOST_TIES = 20


@dataclass(frozen=True, eq=False)
class Node:
    parent: int  # its place in `Tree.nodes`; -1 at the root
    depth: int
    counts: Floats  # (K,) training rows by class
    impurity: float
    gains: Mapping[str, float] = field(default_factory=dict)  # best gain by column; empty at a leaf below the root
    split: Split | None = None
    gain: float = 0.0
    children: range = range(0)
    chosen: bool = False  # the caller gave this split
    stopped: str = ""  # why it is a leaf: pure, equal rows, depth, splits, work or pruned

    @property
    def label(self) -> int:
        """The commonest class; of several, the first."""
        return int(self.counts.argmax())

    @property
    def errors(self) -> float:
        return float(self.counts.sum() - self.counts.max())


@dataclass(frozen=True, eq=False)
class Tree:
    classes: Labels
    training: Training
    nodes: tuple[Node, ...]

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def features(self) -> Features:
        return self.training.features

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

    @property
    def training_error(self) -> float:
        return sum(self.nodes[leaf].errors for leaf in self.leaves) / float(self.root.counts.sum())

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

    def rows_at(self, place: int) -> Ints:
        """The training rows that reach a node."""
        rows = np.flatnonzero(self.training.weights)
        for above, branch in zip(self.lineage(place), self.path(place), strict=False):
            if split := self.nodes[above].split:
                rows = split.divide(self.training.values, rows)[branch]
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

    def predict_proba(self, X: Rows) -> Floats:
        counts = np.array([node.counts for node in self.nodes])[self.apply(X)]
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))

    def predict(self, X: Rows) -> Labels:
        return np.asarray(self.classes.take(self.predict_proba(X).argmax(axis=1)))

    def within(self, depth: int) -> Mask:
        """The splits that remain if the tree is cut off at this depth."""
        return np.array([node.split is not None and node.depth < depth for node in self.nodes])

    def first(self, greedy: int) -> Mask:
        """The splits that remain if growth stops after this many greedy ones."""
        kept = np.zeros(len(self.nodes), dtype=bool)
        for place in self.inner:
            node = self.nodes[place]
            kept[place] = (node.chosen or greedy > 0) and (place == 0 or kept[node.parent])
            greedy -= not node.chosen
        return kept

    def worth(self, price: float) -> Mask:
        """The splits of the smallest subtree that minimises training errors + `price` * leaves."""
        if not price >= 0:
            raise InputError("The price of a leaf cannot be negative. Use 0 or more.")
        costs = [node.errors + price for node in self.nodes]
        kept = np.zeros(len(self.nodes), dtype=bool)
        for place in reversed(self.inner):
            below = sum(costs[child] for child in self.nodes[place].children)
            if below < costs[place] * (1 - 1e-12):
                kept[place], costs[place] = True, below
        for place in self.inner[1:]:
            kept[place] &= kept[self.nodes[place].parent]
        return kept

    def subtree(self, kept: Mask, why: str = "pruned") -> "Tree":
        """The tree with only the splits that `within`, `first` or `worth` keeps."""
        survivors = [place for place, node in enumerate(self.nodes) if place == 0 or kept[node.parent]]
        moved = {-1: -1} | {old: new for new, old in enumerate(survivors)}
        nodes = []
        for place in survivors:
            node = replace(self.nodes[place], parent=moved[self.nodes[place].parent])
            if kept[place]:
                node = replace(node, children=range(moved[node.children[0]], moved[node.children[-1]] + 1))
            elif node.split:
                node = replace(node, split=None, gain=0.0, children=range(0), chosen=False, stopped=why)
            nodes.append(node)
        return replace(self, nodes=tuple(nodes))

    def pruned(self, price: float) -> "Tree":
        return self.subtree(self.worth(price))

    def subtree_errors(self, masks: Sequence[Mask], X: Rows, y: ArrayLike) -> Floats:
        """The error rate of each subtree on these rows, from one walk: each split mends some errors, or adds some."""
        labels = pd.Index(self.classes).get_indexer(pd.Index(np.asarray(y)))
        mended = np.zeros(len(self.nodes))
        for place, rows in self.walk(self.features.encode(X)):
            if place > 0:
                node = self.nodes[place]
                right, before = (np.sum(labels[rows] == n.label) for n in (node, self.nodes[node.parent]))
                mended[node.parent] += right - before
        return np.asarray((np.sum(labels != self.root.label) - np.array(masks) @ mended) / len(labels))


def fit(
    X: Rows,
    y: ArrayLike | pd.Series,
    impurity: str = "entropy",
    counts: ArrayLike | pd.Series | None = None,
    max_depth: int | None = None,
    *,
    base: float = 2.0,
    binary: bool = False,
    max_splits: int | None = None,
    chosen: Mapping[Path, Question] | None = None,
    ties: Sequence[int] = (),
    most_work: int = MOST_WORK,
) -> Tree:
    """Split every impure node, level by level, on the question of highest gain, even if that gain is 0.

    `chosen` splits are made whatever the limits, where they leave no branch empty. `max_splits` counts the
    others, and `ties[t]` picks among the tied candidates of the t-th of those; 0 is the first.
    """
    if min(max_depth or 0, max_splits or 0) < 0:
        raise InputError("A limit on depth or splits cannot be negative. Use 0 or more, or None for no limit.")
    frame = as_frame(X)
    classes, labels = encode_labels(y, len(frame))
    features, weights = Features.of(frame), _weights(counts, len(frame))
    measure = Impurity(impurity, base)
    training = Training(features, features.encode(frame), labels, weights, len(classes), measure, binary)

    nodes: list[Node] = []
    waiting: deque[tuple[int, Path, Ints]] = deque([(-1, (), np.flatnonzero(weights))])
    greedy = work = 0
    while waiting:
        parent, path, rows = waiting.popleft()
        tally = training.counts(rows)
        pure = np.count_nonzero(tally) == 1
        node = partial(Node, parent, len(path), tally, 0.0 if pure else float(measure(tally)))
        split = _as_split(training, chosen[path], rows) if chosen and path in chosen else None
        stops = {
            "pure": pure,
            "depth": split is None and len(path) == max_depth,
            "splits": split is None and greedy == max_splits,
            "work": work > most_work,
        }
        stopped = next((reason for reason, applies in stops.items() if applies), "")
        if nodes and stopped:
            nodes.append(node(stopped=stopped))
            continue

        candidates = training.candidates(rows)
        work += WORK_PER_NODE + len(rows) * len(features.names) * max(len(classes), 2) // 2
        gains = dict(zip(features.names, candidates.best_by_column(len(features.names)).tolist(), strict=True))
        if stopped or len(tied := candidates.tied()[:MOST_TIES]) == 0:
            nodes.append(node(gains=gains, stopped=stopped or "equal rows"))
            continue

        if given := split:
            gain = training.gain(training.branch_counts(given, rows))
        else:
            best = tied[tie_taken(ties, greedy, len(tied))]
            split, gain = training.split(candidates, best, rows), float(candidates.gains[best])
            greedy += 1
        assert split is not None
        branches, first = split.divide(training.values, rows), len(nodes) + 1 + len(waiting)
        waiting += [(len(nodes), (*path, branch), part) for branch, part in enumerate(branches)]
        children = range(first, first + len(branches))
        nodes.append(node(gains=gains, split=split, gain=gain, children=children, chosen=bool(given)))
    return Tree(classes, training, tuple(nodes))


def tie_taken(ties: Sequence[int], t: int, tied: int) -> int:
    return ties[t] if t < len(ties) and 0 <= ties[t] < tied else 0


def as_question(features: Features, split: Split) -> Question:
    """`split` in the form that `fit` takes."""
    name, categories = features.names[split.column], features.categories[split.column]
    if not split.groups:
        return name, split.threshold
    grouped = any(len(group) > 1 for group in split.groups)
    return name, tuple(categories[code] for code in min(split.groups, key=len)) if grouped else ()


def _as_split(training: Training, question: Question, rows: Ints) -> Split | None:
    """None if the question does not suit the table, or would leave a branch empty."""
    name, answer = question
    if name not in training.features.names:
        return None
    column = training.features.names.index(name)
    categories = training.features.categories[column]
    if isinstance(answer, tuple) != bool(categories):
        return None
    if isinstance(answer, tuple):
        group = frozenset(code for code, category in enumerate(categories) if category in answer)
        split = training.by_category(column, rows, group)
        return split if len(split.groups) > 1 and all(split.groups) and bool(group) == bool(answer) else None
    split = Split(column, float(answer))
    return split if all(map(len, split.divide(training.values, rows))) else None


def _weights(counts: ArrayLike | pd.Series | None, n: int) -> Floats:
    if counts is None:
        return np.ones(n)
    given = np.asarray(counts)
    if given.shape != (n,) or given.dtype.kind not in "iuf" or not ((given >= 0) & (given <= 1e12)).all():
        raise InputError("Give one count per row, each a number from 0 to 1e12.")
    if not given.any():
        raise InputError("Every count is 0. Give some row a count above 0.")
    return given.astype(float)
