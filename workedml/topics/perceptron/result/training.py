"""The perceptron or the sigmoid unit on the current inputs, as it stands after the update on show."""

import math
from dataclasses import dataclass
from typing import Any

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Predictor, Result
from workedml.data.examples import Examples
from workedml.errors import InputError
from workedml.models import perceptron, svm
from workedml.models.perceptron import SigmoidUnit, Unit, Update
from workedml.models.perceptron.bound import MistakeBound, mistake_bound
from workedml.topics.perceptron.settings import MOST_UPDATES, ORDER, PASSES, RATE, RULE, UNIT, UPDATE, ZERO
from workedml.topics.shared import linear


@dataclass(frozen=True, eq=False)
class Run:
    """All the updates that were asked for."""

    examples: Examples
    options: dict[str, Any]  # of `perceptron.fit` or `perceptron.fit_sigmoid`
    model: Unit

    def row_number(self, update: Update) -> int:
        return int(self.examples.numbers[self.model.training.row_of(update)])

    @property
    def ending(self) -> str:
        """Why training stopped."""
        made = text.plural(len(self.model.updates), "update")
        if self.model.converged:
            return f"After {made} every row is right, so the perceptron stops."
        if self.model.stopped == "updates":
            return f"Training is cut off after {made}, the most that this page follows."
        return f"Training ends after {text.plural(self.model.training.passes, 'pass', 'passes')} and {made}."


@dataclass(frozen=True, eq=False)
class Learning(Result):
    run: Run
    model: Unit  # after the update on show
    bound: MistakeBound | str  # or a sentence on why there is none; empty for a sigmoid unit

    @property
    def t(self) -> int:
        return len(self.model.updates)

    @property
    def is_last(self) -> bool:
        return self.t == len(self.run.model.updates)

    @property
    def wrong(self) -> int:
        return int(self.model.wrong.sum())

    @property
    def headline(self) -> Headline:
        sentence = " ".join(filter(None, [self._next(), self.about_zeros, self._about_bound()]))
        shown = f"{self.wrong:,} of {len(self.model.wrong):,}"
        return Headline(f"Rows wrong after update {self.t}", self.wrong, shown, sentence)

    @property
    def predictor(self) -> Predictor:
        return Predictor(self.model.predict, self.run.examples, float(self.model.wrong.mean()))

    @property
    def about_zeros(self) -> str:
        """Empty unless the perceptron's mistakes are more than its wrong predictions."""
        lucky = int(self.model.mistakes.sum()) - self.wrong
        if not lucky:
            return ""
        rows = text.plural(lucky, "more row" if self.wrong else "row")
        return f"A score of exactly 0 predicts −1, which is right on {rows} but still counts as a mistake."

    def _next(self) -> str:
        if self.is_last:
            return self.run.ending
        update = self.run.model.updates[self.t]
        row = self.run.row_number(update)
        score = text.short(update.score, 3)
        if isinstance(self.model, SigmoidUnit):
            return f"Next, row {row} scores {score}, and {text.short(update.factor, 3)} times that row is added to w."
        moved = "added to" if update.factor > 0 else "subtracted from"
        return f"The next mistake is row {row}, with score {score}, so η times that row is {moved} the weights."

    def _about_bound(self) -> str:
        if isinstance(self.bound, str):
            return self.bound
        training = self.model.training
        most = whole_part(self.bound.updates(training.start, training.rate))
        return f"The mistake bound on the number of updates is {most}."


def whole_part(bound: float) -> str:
    """Rounding must not take 9 down to 8."""
    return text.short(float(math.floor(bound * (1 + 1e-9))))


@derived
def learning(inputs: Inputs) -> Learning:
    whole_run = run(inputs)
    limit = bound(inputs) if inputs[UNIT] == "perceptron" else ""
    return Learning(whole_run, whole_run.model.after(inputs[UPDATE]), limit)


def run(inputs: Inputs) -> Run:
    return sigmoid_run(inputs, inputs[RULE]) if inputs[UNIT] == "sigmoid" else perceptron_run(inputs)


@derived
def perceptron_run(inputs: Inputs) -> Run:
    examples = inputs.examples()
    options: dict[str, Any] = _schedule(inputs) | {"zero": inputs[ZERO]}
    return Run(examples, options, perceptron.fit(examples.X, examples.y, **options))


@derived
def sigmoid_run(inputs: Inputs, rule: str) -> Run:
    examples = inputs.examples()
    options: dict[str, Any] = _schedule(inputs) | {"rule": rule}
    return Run(examples, options, perceptron.fit_sigmoid(examples.X, examples.y, **options))


def _schedule(inputs: Inputs) -> dict[str, Any]:
    return {
        "rate": inputs[RATE],
        "intercept": inputs[common.BIAS] == "free",
        "passes": inputs[PASSES],
        "start": linear.start(inputs),
        "shuffle": inputs[ORDER],
        "most_updates": MOST_UPDATES,
    }


@derived
def bound(inputs: Inputs) -> MistakeBound | str:
    """The mistake bound, or a sentence on why there is none."""
    examples = inputs.examples()
    intercept = inputs[common.BIAS] == "free"
    try:
        return mistake_bound(examples.X, examples.y, intercept)
    except svm.NotSeparable:
        if intercept:
            return "No weights separate these classes, so the perceptron never stops and there is no mistake bound."
        # It may yet stop, with a row on the boundary, if a score of 0 is taken for a prediction.
        return "Without a bias, no weights put every row strictly on its own side, so there is no mistake bound."
    except InputError:
        return "The mistake bound could not be computed: the margin is too thin for the size of these numbers."
