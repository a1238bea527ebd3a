"""Each value of a round, from what is given and from the answers before it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workedml.caching import cached_property
from workedml.core.steps import MOST_ROWS, Answers
from workedml.models import adaboost
from workedml.models.adaboost import Reweighting
from workedml.models.arrays import Floats
from workedml.models.stumps import Stump
from workedml.topics.adaboost.result.stumps import Boosting, describe

EQUAL = 1e-11  # weights closer than this differ only by rounding


@dataclass(frozen=True, eq=False)
class Rules:
    """Of round `n`, from 1. `before` is None where the last round is not worked, or there is none."""

    n: int
    this: Reweighting
    half: bool
    before: "Rules | None"

    def wrong(self, answers: Answers) -> NDArray[np.bool_]:
        return self.this.wrong

    def weights(self, answers: Answers) -> Floats:
        return self.before.next_weights(answers) if self.before else self.this.weights

    def error(self, answers: Answers) -> float:
        return float(self.weights(answers) @ self.wrong(answers))

    def vote(self, answers: Answers) -> float:
        return adaboost.vote(answers[f"error{self.n}"], self.half)

    def normaliser(self, answers: Answers) -> float:
        error = answers[f"error{self.n}"]
        up, down = self.factors(answers)
        return float(error * up + (1 - error) * down)

    def heaviest(self, answers: Answers) -> float:
        """The new weight of the heaviest mistake."""
        up, _ = self.factors(answers)
        return float(self.weights(answers)[self.wrong(answers)].max() * up / answers[f"Z{self.n}"])

    def next_weights(self, answers: Answers) -> Floats:
        weights, wrong = self.weights(answers), self.wrong(answers)
        heaviest = np.where(wrong, weights.round(12), -np.inf).argmax()
        weights = weights * np.where(wrong, *self.factors(answers)) / answers[f"Z{self.n}"]
        weights[heaviest] = answers[f"weight{self.n}"]
        return np.asarray(weights)

    def factors(self, answers: Answers) -> tuple[float, float]:
        return adaboost.factors(answers[f"alpha{self.n}"], self.half)


@dataclass(frozen=True, eq=False)
class StumpRules(Rules):
    """The weak learner is an answer too, and the mistakes are those of the stump that was chosen."""

    boosting: Boosting

    @classmethod
    def of(cls, boosting: Boosting, n: int, before: Rules | None) -> "StumpRules":
        return cls(n, boosting.model.rounds[n - 1], boosting.model.half, before, boosting)

    @cached_property
    def candidates(self) -> list[tuple[Stump, float]]:
        return self.boosting.model.candidates(self.n - 1, most=MOST_ROWS)

    @cached_property
    def mistakes(self) -> dict[str, NDArray[np.bool_]]:
        """The rows that each stump on offer gets wrong, by its name. The round's own stump comes first."""
        model = self.boosting.model
        this, X = model.rounds[self.n - 1], self.boosting.run.examples.X.to_numpy(dtype=float)
        found: dict[str, NDArray[np.bool_]] = {}
        for stump in (this.stump, *this.tied, *(stump for stump, _ in self.candidates)):
            for facing in (stump, Stump(stump.column, stump.threshold, -stump.sign)):
                found.setdefault(describe(model, facing), facing(X) != model.y)
        return found

    def stump(self, answers: Answers) -> tuple[str, ...]:
        weights = self.weights(answers)
        errors = {name: weights @ wrong for name, wrong in self.mistakes.items()}
        return tuple(name for name, error in errors.items() if error <= min(errors.values()) + EQUAL)

    def wrong(self, answers: Answers) -> NDArray[np.bool_]:
        return self.mistakes[answers[f"stump{self.n}"]]
