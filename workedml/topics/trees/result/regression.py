"""The regression tree for the current table."""

from dataclasses import dataclass
from typing import Any

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Predictor, Result
from workedml.data.examples import Examples, Needs
from workedml.models.trees import regression
from workedml.models.trees.regression import RegressionTree
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.growth import greedy_options
from workedml.topics.trees.result.query import Queries, followed
from workedml.topics.trees.settings import QUERY, SPLITS

NEEDS = Needs(regression=True, counts=True)


@dataclass(frozen=True, eq=False)
class Regressed(Result):
    examples: Examples
    options: dict[str, Any]  # of `regression.fit`
    tree: RegressionTree
    queries: Queries

    @property
    def headline(self) -> Headline:
        tree = self.tree
        sentence = f"With no split, the tree predicts the mean, {text.short(tree.nodes[0].mean)}, for every row."
        if tree.inner:
            sentence = (
                f"Each of the {len(tree.leaves):,} leaves predicts the mean of its rows. "
                f"With no split, the sum of squared errors would be {text.short(tree.nodes[0].error)}."
            )
        return Headline("Sum of squared errors", tree.squared_error, text.short(tree.squared_error), sentence)

    @property
    def predictor(self) -> Predictor:
        counts = self.examples.counts
        rows = len(self.examples.y) if counts is None else counts.sum()
        return Predictor(self.tree.predict, self.examples, float(self.tree.squared_error / rows))

    @property
    def note(self) -> str:
        return wording.EARLY_STOP if any(node.stopped == "work" for node in self.tree.nodes) else ""


@derived
def regressed(inputs: Inputs) -> Regressed:
    examples, tree = inputs.examples(NEEDS), fully_grown(inputs).after(inputs[SPLITS])
    options = greedy_options(inputs) | {"max_splits": inputs[SPLITS]}
    return Regressed(examples, options, tree, followed(examples, tree, inputs[QUERY].strip()))


@derived
def fully_grown(inputs: Inputs) -> RegressionTree:
    """One fit serves every number of splits."""
    examples = inputs.examples(NEEDS)
    return regression.fit(examples.X, examples.y, examples.counts, max_splits=SPLITS.high, **greedy_options(inputs))
