"""The node under study, and the split that is on trial there."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workedml.caching import cached_property
from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.settings import Number
from workedml.data.categories import matching
from workedml.models.arrays import Floats, Ints
from workedml.models.trees import Tree, splits
from workedml.models.trees.splits import TIE, Candidates, Split
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.growth import grown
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
    note: str  # Markdown: why this is not the node that was asked for, if so

    def split(self, candidate: int) -> Split:
        return self.tree.training.split(self.candidates, candidate, self.rows)

    def best_columns(self, most: int) -> dict[str, float]:
        """The names of the leading columns, with their best gains."""
        gains = {self.tree.features.names[j]: float(self.candidates.gains[i]) for j, i in self.leaders.items()}
        return {name: gains[name] for name in sorted(gains, key=lambda name: -round(gains[name], 12))[:most]}

    @cached_property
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
    notes: tuple[str, ...] = ()  # Markdown: where it differs from what was asked for
    limits: tuple[float, float] = (0.0, 0.0)  # of a threshold that is typed

    @property
    def gain(self) -> float:
        return float(self.gains[self.at])

    @property
    def slider(self) -> Number:
        return replace(THRESHOLD, default=float(self.stops[self.at]), stops=tuple(self.stops.tolist()))


def open_nodes(tree: Tree) -> list[int]:
    """Those that a split might improve."""
    return [place for place, node in enumerate(tree.nodes) if node.stopped not in ("pure", "equal rows")] or [0]


@derived
def focus(inputs: Inputs) -> Focus:
    tree, asked = grown(inputs).tree, inputs[NODE] - 1
    place = asked if asked in open_nodes(tree) else 0
    note = "" if place == asked else f"This tree has no node {asked + 1} that can be split, so node 1 is shown."
    rows = tree.rows_at(place)
    candidates = tree.training.candidates(rows)
    leaders = {int(candidates.columns[i]): int(i) for i in candidates.leaders()}
    return Focus(tree, place, rows, candidates, leaders, note)


@derived
def attempt(inputs: Inputs) -> Attempt | None:
    """The user's trial; until they make one, the node's own split or the best. None if the rows are all equal."""
    here = focus(inputs)
    if not here.leaders:
        return None
    split = here.tree.nodes[here.place].split or here.split(here.candidates.tied()[0])
    columns = {here.tree.features.names[j]: j for j in here.leaders}
    column = columns.get(inputs[COLUMN], split.column)
    if column != split.column:
        split = here.split(here.leaders[column])
    if split.groups:
        tried = _grouped(here, split, inputs[GROUP])
    else:
        tried = _along(here, split, inputs[replace(THRESHOLD, default=split.threshold)])
    if inputs[COLUMN] and inputs[COLUMN] not in columns:
        return replace(tried, notes=(f"{text.name(inputs[COLUMN])} cannot split this node.", *tried.notes))
    return tried


def _grouped(here: Focus, usual: Split, asked: tuple[str, ...]) -> Attempt:
    training = here.tree.training
    categories = training.features.categories[usual.column]
    present = {categories[code]: code for group in usual.groups for code in group}
    named = {matching(category, present) for category in asked}
    group = frozenset(code for category, code in present.items() if category in named)
    usable = training.binary and None not in named and 0 < len(group) < len(present)
    split = training.by_category(usual.column, here.rows, group) if usable else usual
    notes = ("The group asked for cannot be set against the rest here.",) if asked and not usable else ()
    counts = training.branch_counts(split, here.rows)
    gains = np.array([splits.gain(training.impurity, counts)])
    return Attempt(split, np.zeros(1), counts[:, None], training.impurity(counts)[None], gains, 0, notes)


def _along(here: Focus, usual: Split, asked: float) -> Attempt:
    training, column = here.tree.training, usual.column
    offered = here.candidates.thresholds[here.candidates.columns == column]
    thinned = offered[np.linspace(0, len(offered) - 1, min(len(offered), MOST_STOPS)).round().astype(int)]
    best = here.candidates.thresholds[here.leaders[column]]
    # The slider rounds, and each stop stands for its exact threshold.
    exact = {_printed(threshold): float(threshold) for threshold in (*thinned, best, usual.threshold)}
    values = training.values[column, here.rows]
    limits = float(values.min()), float(values.max())
    notes: tuple[str, ...] = ()
    if not values.min() <= exact.get(_printed(asked), asked) < values.max():
        notes = (f"A threshold of {text.entry(asked)} would leave a branch empty, so the nearest one is tried.",)
        limits = min(exact), max(exact)
        asked = min(max(asked, limits[0]), limits[1])
    threshold = exact.setdefault(_printed(asked), asked)

    stops = sorted(exact)
    counts, gains = training.sweep.along(column, np.array([exact[stop] for stop in stops]), here.rows)
    at = stops.index(_printed(asked))
    split = Split(column, threshold)
    return Attempt(split, np.array(stops), counts, training.impurity(counts), gains, at, notes, limits)


def _printed(threshold: float) -> float:
    return float(text.plain(threshold))


def verdict(here: Focus, tried: Attempt) -> str:
    """Markdown that reads the trial aloud."""
    tree = here.tree
    name = text.name(wording.question(tree.features, tried.split))
    before = tree.nodes[here.place].impurity
    measure = wording.MEASURES[tree.training.impurity.name]
    if tried.gain:
        old, new = _told_apart(before, splits.remainder(tree.training.impurity, tried.counts[:, tried.at]))
        change = f"cuts the {measure} from {old} to {new}"
    else:
        change = f"leaves the {measure} at {text.short(before, 3)}"
    return " ".join([*tried.notes, f"{name} {change}.", _rank(here, tried.gain)])


def _rank(here: Focus, gain: float) -> str:
    tied, count = here.candidates.tied(), len(here.candidates)
    highest = float(here.candidates.gains[tied[0]])
    if gain < highest - TIE:
        best = text.name(wording.question(here.tree.features, here.split(tied[0])))
        return f"The best, {best}, gains {_told_apart(highest, gain)[0]}."
    if gain > highest + TIE:
        return "It is not among the candidates that greedy growth tries, and it beats them."
    if len(tied) > 1:
        return f"It **ties** for best with {text.plural(len(tied) - 1, 'other split')}."
    return f"It is the best of {count:,} candidates." if count > 1 else "It is the only candidate."


def _told_apart(a: float, b: float) -> tuple[str, str]:
    """To three digits, or as many more as make them differ."""
    digits = next((digits for digits in range(3, 13) if text.short(a, digits) != text.short(b, digits)), 13)
    return text.short(a, digits), text.short(b, digits)
