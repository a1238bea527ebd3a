"""The work at one node: its impurity, its candidates, and the split that it takes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workedml.core import text, ties
from workedml.core.inputs import Inputs
from workedml.core.steps import MOST_ROWS, Grid, Question, Slip, Step
from workedml.core.text import cell, decimal, name, number
from workedml.data.examples import Examples
from workedml.models.arrays import Floats, Ints
from workedml.models.impurity import Impurity
from workedml.models.trees import Tree, splits
from workedml.models.trees.overrides import MOST_TIES
from workedml.models.trees.splits import Candidates, Split
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.growth import entropy
from workedml.topics.trees.settings import RATIO, TIES
from workedml.topics.trees.solution import outcome

CLASSES_IN_FULL = 3  # up to this many, each branch's impurity is worked out
COLUMNS_IN_FULL = 4  # up to this many, the root works out each column's gain


def formula(impurity: Impurity) -> str:
    return {
        "entropy": rf"-\sum_k p_k {_log(impurity)} p_k",
        "gini": r"1 - \sum_k p_k^2",
        "misclassification": r"1 - \max_k p_k",
    }[impurity.name]


def _log(impurity: Impurity) -> str:
    return r"\log_2" if impurity.base == 2 else r"\ln"


@dataclass(frozen=True, eq=False)
class Work:
    """The work at one node, the n-th to be split."""

    inputs: Inputs
    examples: Examples
    tree: Tree
    place: int
    rows: Ints
    n: int

    @property
    def impurity(self) -> Impurity:
        return self.tree.training.impurity

    @cached_property
    def candidates(self) -> Candidates:
        return self.tree.training.candidates(self.rows)

    def trial(self, split: Split, heading: str) -> Iterator[Step]:
        """The gain of a split that the tree need not make. None of it is asked."""
        called = f"the split {name(wording.question(self.tree.features, split))}"
        for step in (replace(self._node_impurity(), heading=heading), *self._gain(split, "", called)):
            yield replace(step, key="", needed_by=(), question=None)

    def steps(self) -> Iterator[Step]:
        node, training = self.tree.nodes[self.place], self.tree.training
        yield self._node_impurity()
        if node.split is None:
            return
        if node.chosen:
            yield from self._gain(node.split, "", "the given split")
        elif self.place == 0 and len(self.tree.features.names) <= COLUMNS_IN_FULL:
            candidates = self.candidates
            for leader in candidates.leaders():
                column = int(candidates.columns[leader])
                which = "the best split" if (candidates.columns == column).sum() > 1 else "the split"
                called = f"{which} on {name(self.tree.features.names[column])}"
                yield from self._gain(training.split(candidates, leader, self.rows), f"_{column + 1}", called)
            yield self._choice(node.split)
        else:
            yield self._choice(node.split)
            yield from self._gain(node.split, "", "the best split")
        if self.inputs[RATIO] == "yes":
            yield self._ratios()

    def _ratios(self) -> Step:
        training, measure = self.tree.training, entropy(self.inputs)
        rows = []
        candidates = self.candidates
        leaders = sorted(candidates.leaders(), key=lambda leader: -candidates.gains[leader].round(12))
        for leader in leaders[:MOST_ROWS]:
            split = training.split(candidates, leader, self.rows)
            counts = training.branch_counts(split, self.rows)
            numbers = (
                splits.gain(self.impurity, counts),
                splits.split_information(measure, counts),
                splits.gain_ratio(self.impurity, measure, counts),
            )
            rows.append([name(wording.question(training.features, split)), *map(cell, numbers)])
        return Step(
            "C4.5 divides each feature's best gain by its *split information* $S$, the entropy of the branches' sizes "
            "$n_b$. If this *gain ratio* favours another split, make it in Explore with **Use this split**.",
            rf"S = -\sum_b \frac{{n_b}}{{n}} {_log(measure)} \frac{{n_b}}{{n}}",
            grid=Grid.of(["split", "$G$", "$S$", "$G / S$"], rows, len(leaders)),
        )

    def _node_impurity(self) -> Step:
        node = self.tree.nodes[self.place]
        classes = zip(node.counts, self.examples.class_names, strict=True)
        held = text.listing(f"{count:,.0f} of class {name(label)}" for count, label in classes if count)
        where = f"The node at {wording.route(self.tree, self.place)}" if self.place else "The root"
        slips = {
            "entropy": (Slip("minus sign left out", -node.impurity, "Entropy is never negative."),),
            "gini": (Slip("squares not taken from 1", 1 - node.impurity, "Subtract the sum of squares from 1."),),
            "misclassification": (Slip("largest share given", 1 - node.impurity, "Subtract that share from 1."),),
        }
        return Step(
            f"{where} holds {text.plural(node.counts.sum(), 'row')}: {held}.",
            f"I = {formula(self.impurity)}",
            self._with_numbers(node.counts),
            node.impurity,
            heading=f"Split {self.n}",
            key=f"impurity{self.n}",
            question=Question(
                f"Split {self.n}: the impurity $I$ of " + ("its node" if self.place else "the root"),
                hint="Count this node's rows of each class, and turn the counts into shares.",
                slips=(*self._log_slips(node.impurity), *slips[self.impurity.name]),
            ),
        )

    def _with_numbers(self, counts: Floats) -> str:
        shares = [rf"\frac{{{count:.0f}}}{{{counts.sum():.0f}}}" for count in counts if count]
        if self.impurity.name == "entropy":
            return text.total(f"-{p} {_log(self.impurity)} {p}" for p in shares)
        if self.impurity.name == "gini":
            return text.total(["1", *(rf"-\left({p}\right)^2" for p in shares)])
        return rf"1 - \frac{{{counts.max():.0f}}}{{{counts.sum():.0f}}}"

    def _log_slips(self, value: float) -> Iterator[Slip]:
        bases = {2.0: "base 2", math.e: "natural log", 10.0: "base 10"}
        right = bases.pop(self.impurity.base)
        if self.impurity.name == "entropy" and value > 0:
            for base, wrong in bases.items():
                slipped = value * math.log(self.impurity.base, base)
                yield Slip(f"{wrong} for {right}", slipped, f"This entropy uses ${_log(self.impurity)}$.")

    def _gain(self, split: Split, suffix: str, called: str) -> Iterator[Step]:
        training, before = self.tree.training, self.tree.nodes[self.place].impurity
        counts = training.branch_counts(split, self.rows)
        sizes, impurities = counts.sum(axis=0), self.impurity(counts)
        remainder = splits.remainder(self.impurity, counts)
        gain = splits.gain(self.impurity, counts)
        tag = f"{self.n}{suffix}"

        def worked(b: int, mixed: float) -> str:
            if mixed == 0 or len(counts) > CLASSES_IN_FULL:
                return cell(mixed)
            return f"${self._with_numbers(counts[:, b])} = {number(mixed)}$"

        branches = (
            [name(wording.condition(training.features, split, b)), *outcome.tallies(counts[:, b]), worked(b, mixed)]
            for b, mixed in enumerate(impurities.tolist())
        )
        unweighted, advice = "children not weighted by size", "Weigh each branch by its share of the node's rows."
        yield Step(
            f"Under {called}, branch $b$ gets $n_b$ of the node's $n$ rows and has impurity $I_b$.",
            r"R = \sum_b \frac{n_b}{n}\, I_b",
            text.total(
                rf"\frac{{{size:.0f}}}{{{sizes.sum():.0f}}} \cdot {number(mixed)}"
                for size, mixed in zip(sizes, impurities.tolist(), strict=True)
            ),
            remainder,
            Grid.of(["branch", *map(name, self.examples.class_names), "$I_b$"], branches, len(sizes)),
            key=f"remainder{tag}",
            needed_by=(f"gain{tag}",),
            question=Question(
                f"Split {self.n}: the remainder $R$ of {called}",
                hint="Find each branch's impurity from its own class counts. A large branch counts for more.",
                slips=(
                    Slip(unweighted, float(impurities.mean()), advice),
                    Slip(unweighted, float(impurities.sum()), advice),
                    *self._log_slips(remainder),
                ),
            ),
        )
        yield Step(
            "Its gain is the fall in impurity."
            if gain
            else "It gains nothing by this measure, though it may prepare the way for splits that do.",
            r"G = I - R",
            f"{decimal(before)} - {decimal(remainder)}",
            gain,
            key=f"gain{tag}",
            question=Question(
                f"Split {self.n}: the gain $G$ of {called}",
                hint="Take the branches' weighted impurity from the node's own.",
                slips=(
                    Slip(unweighted, before - float(impurities.mean()), advice),
                    *self._log_slips(gain),
                    Slip("remainder given for gain", remainder, "Subtract that from the node's impurity."),
                ),
                follow=lambda answers: (
                    answers.get(f"impurity{self.n}", before) - answers.get(f"remainder{tag}", remainder)
                ),
            ),
        )

    def _choice(self, taken: Split) -> Step:
        tree, training = self.tree, self.tree.training
        candidates = self.candidates
        best = candidates.ranked()[:MOST_ROWS].tolist()
        tied = candidates.tied()[:MOST_TIES].tolist()
        names = {i: wording.question(tree.features, training.split(candidates, i, self.rows)) for i in {*best, *tied}}
        t = sum(not tree.nodes[place].chosen for place in tree.inner[: self.n - 1])
        # Spent columns stay among the options, or those would give an earlier answer away.
        spent = [column for column, values in zip(tree.features.names, tree.features.categories, strict=True) if values]
        offered = [names[i] for i in sorted(names)]
        if len(spent) <= COLUMNS_IN_FULL and not training.binary:
            offered += spent
        step = Step(
            "Rank the candidates by gain, and take the highest.",
            value=wording.question(tree.features, taken),
            grid=Grid.of(
                ["split", "gain"], [[name(names[i]), cell(candidates.gains[i])] for i in best], len(candidates.gains)
            ),
            key=f"split{self.n}",
            ties=ties.branches(self.inputs, TIES, t, (names[i] for i in tied)),
            question=Question(
                f"Split {self.n}: the split to take",
                hint="Work out the gain of each candidate on this node's rows only.",
                options=tuple(sorted(dict.fromkeys(offered), key=lambda option: option.partition(" ≤ ")[0])),
            ),
        )
        if len(tied) > 1:
            return replace(step, sentence=step.sentence + text.tie(step.ties, most=4))
        if len(names) == 1:
            return replace(step, sentence="Only one split is possible here.", question=None)
        worst = names[best[int(np.argmin(candidates.gains[best]))]]
        return step.with_question(
            slips=(Slip("a lower gain taken", worst, "Take the highest gain: the least remainder."),)
        )
