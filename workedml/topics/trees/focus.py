"""The node under study in Explore, and the split that the user is trying there."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.settings import Number
from workedml.models.arrays import Floats, Ints
from workedml.models.splits import TIE, Candidates, Split
from workedml.models.trees import Tree
from workedml.topics.trees import wording
from workedml.topics.trees.settings import COLUMN, GROUP, NODE, THRESHOLD

MOST_STOPS = 200  # on the threshold slider
MOST_RANKED = 300


@dataclass(frozen=True, eq=False)
class Focus:
    tree: Tree
    place: int
    rows: Ints
    candidates: Candidates
    leaders: dict[int, int]  # by column: the place of its best candidate

    def split(self, candidate: int) -> Split:
        return self.tree.training.split(self.candidates, candidate, self.rows)

    def best_columns(self, most: int) -> dict[str, float]:
        """The names of the leading columns, with their best gains."""
        gains = {self.tree.features.names[j]: float(self.candidates.gains[i]) for j, i in self.leaders.items()}
        return {name: gains[name] for name in sorted(gains, key=lambda name: -round(gains[name], 12))[:most]}

    def ranking(self) -> pd.DataFrame:
        best = self.candidates.ranked()[:MOST_RANKED]
        names = [wording.question(self.tree.features, self.split(candidate)) for candidate in best]
        gains = self.candidates.gains[best]
        ranks = 1 + np.searchsorted(-gains.round(12), -gains.round(12))
        return pd.DataFrame({"rank": ranks, "split": names, "gain": gains})


@dataclass(frozen=True, eq=False)
class Attempt:
    """A split on trial, among the m that the slider can reach; m is 1 for a categorical column."""

    split: Split
    stops: Floats  # (m,) thresholds as the slider prints them
    counts: Floats  # (K, m, branches)
    impurities: Floats  # (m, branches)
    gains: Floats  # (m,)
    at: int

    @property
    def gain(self) -> float:
        return float(self.gains[self.at])

    @property
    def slider(self) -> Number:
        return replace(THRESHOLD, default=float(self.stops[self.at]), stops=tuple(self.stops.tolist()))


def open_nodes(tree: Tree) -> list[int]:
    """Those that a split might improve."""
    return [place for place, node in enumerate(tree.nodes) if node.stopped not in ("pure", "equal rows")] or [0]


def focus(inputs: Inputs, tree: Tree) -> Focus:
    place = inputs[NODE] - 1
    return inputs.remember(_focus, tree, place if place in open_nodes(tree) else 0)


def _focus(tree: Tree, place: int) -> Focus:
    rows = tree.rows_at(place)
    candidates = tree.training.candidates(rows)
    return Focus(tree, place, rows, candidates, {int(candidates.columns[i]): int(i) for i in candidates.leaders()})


def attempt(inputs: Inputs, here: Focus) -> Attempt | None:
    """The user's trial; until they make one, the node's own split or the best. None if the rows are all equal."""
    if not here.leaders:
        return None
    tree, training = here.tree, here.tree.training
    split = tree.nodes[here.place].split or here.split(here.candidates.tied()[0])
    column = next((j for j in here.leaders if tree.features.names[j] == inputs[COLUMN]), split.column)
    if column != split.column:
        split = here.split(here.leaders[column])
    if not split.groups:
        return _along(here, split, inputs[replace(THRESHOLD, default=split.threshold)])
    present = {code for group in split.groups for code in group}
    group = frozenset(code for code in present if tree.features.categories[column][code] in inputs[GROUP])
    if training.binary and 0 < len(group) < len(present):
        split = training.by_category(column, here.rows, group)
    counts = training.branch_counts(split, here.rows)
    gains = np.array([training.gain(counts)])
    return Attempt(split, np.zeros(1), counts[:, None], training.impurity(counts)[None], gains, 0)


def _along(here: Focus, usual: Split, asked: float) -> Attempt:
    training, column = here.tree.training, usual.column
    offered = here.candidates.thresholds[here.candidates.columns == column]
    thinned = offered[np.linspace(0, len(offered) - 1, min(len(offered), MOST_STOPS)).round().astype(int)]
    best = here.candidates.thresholds[here.leaders[column]]
    # The slider shows ten digits, and each stop stands for its exact threshold.
    exact = {_printed(threshold): float(threshold) for threshold in (*thinned, best, usual.threshold)}
    values = training.values[column, here.rows]
    if not values.min() <= exact.get(_printed(asked), asked) < values.max():
        asked = min(max(asked, min(exact)), max(exact))
    threshold = exact.setdefault(_printed(asked), asked)

    stops = sorted(exact)
    below, above, gains = training.sides(column, np.array([exact[stop] for stop in stops]), here.rows)
    counts, at = np.stack([below, above], axis=-1), stops.index(_printed(asked))
    return Attempt(Split(column, threshold), np.array(stops), counts, training.impurity(counts), gains, at)


def _printed(threshold: float) -> float:
    return float(f"{threshold:.10g}")


def verdict(here: Focus, tried: Attempt) -> str:
    """Markdown that reads the trial aloud."""
    tree, gains, tied = here.tree, here.candidates.gains, here.candidates.tied()
    node, name = tree.nodes[here.place], text.name(wording.question(tree.features, tried.split))
    after = text.short(tree.training.remainder(tried.counts[:, tried.at]), 3)
    change = f"cuts the impurity from {text.short(node.impurity, 3)} to" if tried.gain else "leaves the impurity at"
    if tried.gain < gains[tied[0]] - TIE:
        best = text.name(wording.question(tree.features, here.split(tied[0])))
        rank = f"The best, {best}, gains {text.short(gains[tied[0]], 3)}."
    elif len(tied) > 1:
        rank = f"It **ties** for best with {text.plural(len(tied) - 1, 'other split')}."
    else:
        rank = f"It is the best of {len(gains):,} candidates." if len(gains) > 1 else "It is the only candidate."
    whole = f"The tree has {text.plural(len(tree.leaves), 'leaf', 'leaves')}"
    return f"{name} {change} {after}. {rank} {whole} and {text.percent(tree.training_error)} training error."
