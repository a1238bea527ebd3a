"""Where the caller overrules greedy growth: with splits of their own, and by saying how ties are broken."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workedml.models.arrays import Ints
from workedml.models.trees.features import Features
from workedml.models.trees.splits import Candidates, Split
from workedml.models.trees.training import Training

Path = tuple[int, ...]  # the branches from the root to a node, each from 0
# A column's name with a threshold, or with the categories of one side, or with () for one branch per value.
Question = tuple[str, float | tuple[str, ...]]

MOST_TIES = 20


@dataclass(frozen=True)
class Overrides:
    chosen: Mapping[Path, Question]
    ties: Sequence[int]  # for each greedy split, which of its tied candidates to take; 0 is the first
    ranks: Sequence[int] = ()  # for each greedy split, how far down the ranking to go instead; 0 is the best

    def split_at(self, path: Path, training: Training, rows: Ints) -> Split | None:
        if self.chosen and path in self.chosen:
            return as_split(training, self.chosen[path], rows)
        return None

    def pick(self, candidates: Candidates, t: int) -> int:
        """The candidate that greedy split number `t`, from 0, takes."""
        if t < len(self.ranks) and 0 < self.ranks[t] < len(candidates):
            return int(candidates.ranked()[self.ranks[t]])
        tied = candidates.tied()
        if t < len(self.ties) and 0 <= self.ties[t] < min(len(tied), MOST_TIES):
            return int(tied[self.ties[t]])
        return int(tied[0])


def as_question(features: Features, split: Split) -> Question:
    """`split` in the form that `fit` takes."""
    name = features.names[split.column]
    if not split.groups:
        return name, split.threshold
    if all(len(group) == 1 for group in split.groups):
        return name, ()
    return name, tuple(features.categories[split.column][code] for code in min(split.groups, key=len))


def as_split(training: Training, question: Question, rows: Ints) -> Split | None:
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
