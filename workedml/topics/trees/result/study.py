"""The classification tree for the current inputs, and the gain of the split on trial at one of its nodes."""

from dataclasses import dataclass

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Predictor, Result
from workedml.topics.trees.result import wording
from workedml.topics.trees.result.growth import Growth, grown
from workedml.topics.trees.result.query import Queries, queries
from workedml.topics.trees.result.trial import Attempt, Focus, attempt, focus, verdict

NO_SPLIT = "No split is possible: the rows here are equal in every feature."


@dataclass(frozen=True, eq=False)
class Study(Result):
    growth: Growth
    here: Focus
    tried: Attempt | None
    queries: Queries

    @property
    def headline(self) -> Headline:
        tree = self.growth.tree
        gain = self.tried.gain if self.tried else 0.0
        trial = verdict(self.here, self.tried) if self.tried else NO_SPLIT
        leaves = text.plural(len(tree.leaves), "leaf", "leaves")
        sentence = (
            f"{self.here.note} {trial} The tree has {leaves} and {text.percent(tree.training_error)} training error."
        )
        label = f"{wording.gain_name(tree.training.impurity).capitalize()} at node {self.here.place + 1}"
        return Headline(label, gain, text.short(gain, 3), sentence.strip())

    @property
    def predictor(self) -> Predictor:
        return Predictor(self.growth.tree.predict, self.growth.examples, self.growth.tree.training_error)


@derived
def studied(inputs: Inputs) -> Study:
    return Study(grown(inputs), focus(inputs), attempt(inputs), queries(inputs))
