"""Each value of an update, from the table and from the answers before it. Update t + 1 starts at point t of the path.

The questions are about the first row and the last class. All else is worked out as the answers imply.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from workedml.core.steps import Answers
from workedml.models.arrays import Floats
from workedml.models.linear import dot
from workedml.models.logistic import Logistic, gradient_descent
from workedml.models.logistic.objective import softmax

STEPS_IN_FULL = 2
SAME = 1e-12  # values this close differ only by rounding


@dataclass(frozen=True, eq=False)
class Rules:
    model: Logistic
    rate: float = 0.0
    _known: dict[tuple[bytes, float, float], Floats] = field(default_factory=dict)

    def score(self, t: int, answers: Answers) -> float:
        return float(dot(self._theta(t, answers)[-1], self.model.objective.design[0]))

    def probability(self, t: int, answers: Answers) -> float:
        scores = dot(self._theta(t, answers), self.model.objective.design[0])
        scores[-1] = answers[f"score{t + 1}"]
        return float(softmax(scores[:, None])[-1, 0])

    def summed_loss(self, t: int, answers: Answers) -> float:
        objective = self.model.objective
        losses = objective.losses(self._scores(t, answers))
        if (p := self._other_probability(t, answers)) is not None:
            if objective.own[-1, 0]:
                losses[0] = -math.log(p)
            elif objective.n_classes == 2:
                losses[0] = -math.log(1 - p)
        return float(losses.sum() + (objective.penalty * self._theta(t, answers) ** 2).sum() / 2)

    def slope(self, t: int, j: int, answers: Answers) -> float:
        return float(self._gradient(t, answers)[-1, j])

    def new_weight(self, t: int, j: int, answers: Answers) -> float:
        terms = np.array([self._theta(t, answers)[-1, j], answers[f"g{t + 1}_{j}"]])
        return float(dot(np.array([1, -self.rate]), terms))

    def last_weights(self, answers: Answers) -> Floats:
        """Descent goes on from the updates that are worked in full."""
        model = self.model
        worked = min(model.steps, STEPS_IN_FULL)
        theta = self._theta(worked, answers)
        if np.allclose(theta, model.path[worked], rtol=SAME, atol=SAME * np.abs(theta).max()):
            return model.theta
        return np.asarray(gradient_descent(model.objective, theta, model.steps - worked, self.rate / model.divisor)[-1])

    def _theta(self, t: int, answers: Answers) -> Floats:
        if t == 0:
            return np.asarray(self.model.path[0])
        theta = self._theta(t - 1, answers) - self.rate * self._gradient(t - 1, answers)
        theta[-1] = [answers.get(f"w{t}_{j}", weight) for j, weight in enumerate(theta[-1])]
        return theta

    def _scores(self, t: int, answers: Answers) -> Floats:
        scores = dot(self._theta(t, answers), self.model.objective.design.T)
        scores[-1, 0] = answers[f"score{t + 1}"]
        return scores

    def _other_probability(self, t: int, answers: Answers) -> float | None:
        """The answered p, if the score does not give it. Otherwise the score is used, which never underflows."""
        p: float = answers[f"p{t + 1}"]
        return None if math.isclose(p, self.probability(t, answers), rel_tol=SAME, abs_tol=1e-300) else p

    def _gradient(self, t: int, answers: Answers) -> Floats:
        objective = self.model.objective
        theta = self._theta(t, answers)
        state = (theta.tobytes(), answers[f"score{t + 1}"], answers[f"p{t + 1}"])
        if state not in self._known:
            residuals = objective.residuals(self._scores(t, answers))
            if (p := self._other_probability(t, answers)) is not None:
                residuals[-1, 0] = p - objective.own[-1, 0]
            self._known[state] = (dot(residuals, objective.design) + objective.penalty * theta) / self.model.divisor
        return self._known[state]
