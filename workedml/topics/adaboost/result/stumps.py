"""AdaBoost on the current inputs, as it stands after the round on show."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from workedml.core import common, text, ties
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Predictor, Result
from workedml.core.text import name
from workedml.data.examples import Examples
from workedml.errors import InputError
from workedml.models import adaboost
from workedml.models.adaboost import AdaBoost
from workedml.models.arrays import Ints
from workedml.models.stumps import Stump
from workedml.topics.adaboost.settings import FLIPPED, ROUND, ROUNDS, THRESHOLDS, TIES, VOTE

STOPS = {
    "perfect stump": "That stump makes no mistake, so boosting stops: it alone is the classifier.",
    "no better than chance": "Every stump is now wrong on exactly half the weight, so its vote would be 0 and "
    "the weights would never change. Boosting stops.",
}


@dataclass(frozen=True, eq=False)
class Run:
    """All the rounds that were asked for."""

    examples: Examples  # with the labels that were learnt from
    flipped: Ints  # the places of the rows whose label was changed on purpose
    options: dict[str, Any]  # of `adaboost.fit`
    model: AdaBoost


@dataclass(frozen=True, eq=False)
class Boosting(Result):
    run: Run
    model: AdaBoost  # after the round on show

    @property
    def t(self) -> int:
        return len(self.model.rounds)

    @property
    def error(self) -> float:
        return float(self.model.wrong.mean())

    @property
    def headline(self) -> Headline:
        sentences = [*self._last_round(), STOPS.get(self.model.stopped, "")]
        label = f"Training error after round {self.t}" if self.t else "Training error with no stump"
        return Headline(label, self.error, text.percent(self.error), " ".join(sentences).strip())

    @property
    def predictor(self) -> Predictor:
        return Predictor(self.model.predict, self.run.examples, self.error)

    def _last_round(self) -> list[str]:
        if not self.model.rounds:
            return []
        last = self.model.rounds[-1]
        sentences = [f"Round {self.t} says {self._rule(last.stump)}."]
        if len(last.tied) > 1:
            at_least = "at least " if len(last.tied) == adaboost.MOST_TIED else ""
            sentences.append(f"It ties with {at_least}{text.plural(len(last.tied) - 1, 'other stump')}.")
        if last.error == 0:
            return [*sentences, stand_in(last.alpha)]
        wrong, vote = text.percent(last.error), text.short(last.alpha, 3)
        return [*sentences, f"It is wrong on {wrong} of the weight, which earns a vote of {vote}."]

    def _rule(self, stump: Stump) -> str:
        names = self.run.examples.class_names
        if math.isinf(stump.threshold):
            return f"{name(names[stump.sign < 0])} everywhere"
        return f"{name(names[1])} where {name(describe(self.model, stump))}"


@derived
def boosted(inputs: Inputs, examples: Examples | None = None) -> Boosting:
    """On the page's rows, unless an experiment holds some back."""
    whole_run = run(inputs, examples)
    return Boosting(whole_run, whole_run.model.after(inputs[ROUND]))


@derived
def run(inputs: Inputs, examples: Examples | None) -> Run:
    given = examples or inputs.examples()
    noisy = given.with_flipped_labels(inputs[FLIPPED], inputs[common.SEED])
    options: dict[str, Any] = {
        "rounds": inputs[ROUNDS],
        "half": inputs[VOTE] == "half",
        "ties": ties.picks(inputs, TIES),
        "constant": inputs[THRESHOLDS] == "outside",
    }
    return Run(noisy, np.flatnonzero(noisy.y != given.y), options, adaboost.fit(noisy.X, noisy.y, **options))


def with_a_round(boosting: Boosting) -> Boosting:
    """For what cannot be shown without one."""
    if not boosting.t:
        raise InputError("No stump does better than chance on these rows, so there is no round to show.")
    return boosting


def stand_in(alpha: float) -> str:
    return (
        "With a weighted error of 0 the formula for the vote is infinite. "
        f"A vote of {text.short(alpha, 3)} stands in for it, and gives the same classifier."
    )


def describe(model: AdaBoost, stump: Stump) -> str:
    """Where the stump says +1."""
    if math.isinf(stump.threshold):
        return "nowhere" if stump.sign > 0 else "everywhere"
    return f"{model.columns[stump.column]} {'>' if stump.sign > 0 else '≤'} {text.short(stump.threshold, 6)}"
