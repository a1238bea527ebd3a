"""Each value of a run, from the table and from the answers before it. Updates count from 1."""

from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from workedml.core.steps import Answers
from workedml.models import perceptron
from workedml.models.arrays import Floats, Ints
from workedml.models.linear import dot
from workedml.models.perceptron import SigmoidUnit
from workedml.models.perceptron.arithmetic import add_to, is_mistake
from workedml.topics.perceptron.result import Run
from workedml.topics.perceptron.settings import MOST_UPDATES

UPDATES_IN_FULL = 2


@dataclass(frozen=True, eq=False)
class Rules:
    run: Run
    _endings: dict[tuple[int, bytes], tuple[int, Floats]] = field(default_factory=dict)

    def next_mistake(self, n: int, answers: Answers) -> float:
        """The number of the row that causes update n."""
        model = self.run.model
        mistaken = is_mistake(dot(model.training.x, self._weights(n - 1, answers)), model.training.y, model.zero)
        coming = self._coming(self._visits(n - 1, answers))
        return float(self.run.examples.numbers[coming[mistaken[coming]][0]])

    def score(self, n: int, answers: Answers) -> float:
        return float(dot(self.run.model.training.x[self._row(n, answers)], self._weights(n - 1, answers)))

    def new_weight(self, n: int, j: int, answers: Answers) -> float:
        return float(self._updated(n, answers)[j])

    def updates(self, answers: Answers) -> float:
        return self._ending(answers)[0]

    def final_weight(self, j: int, answers: Answers) -> float:
        return float(self._ending(answers)[1][j])

    def _coming(self, visits: int) -> Ints:
        """The places of the rows, in the order in which they come after so many visits."""
        return np.roll(self.run.model.training.order, -visits)

    def _visits(self, n: int, answers: Answers) -> int:
        """How many rows have been looked at once update n is made."""
        if n == 0 or isinstance(self.run.model, SigmoidUnit):
            return n
        before = self._visits(n - 1, answers)
        numbers = self.run.examples.numbers[self._coming(before)]
        return before + 1 + int(np.flatnonzero(numbers == answers[f"row{n}"])[0])

    def _row(self, n: int, answers: Answers) -> int:
        return int(self._coming(self._visits(n, answers))[-1])

    def _updated(self, n: int, answers: Answers) -> Floats:
        training = self.run.model.training
        row = self._row(n, answers)
        signal = answers[f"delta{n}"] if isinstance(self.run.model, SigmoidUnit) else training.y[row]
        w = self._weights(n - 1, answers).copy()
        add_to(w, training.rate * signal * training.x[row])
        return w

    def _weights(self, n: int, answers: Answers) -> Floats:
        """After update n: as they were answered, and by the rule where they were not asked."""
        if n == 0:
            return self.run.model.training.start
        return np.array([answers.get(f"w{n}_{j}", w) for j, w in enumerate(self._updated(n, answers))])

    def _ending(self, answers: Answers) -> tuple[int, Floats]:
        """The number of updates and the last weights, going on from the updates that are worked in full."""
        model = self.run.model
        worked = min(len(model.updates), UPDATES_IN_FULL)
        w = self._weights(worked, answers).copy()
        visits = self._visits(worked, answers)
        as_in_the_run = not worked or visits == model.training.visits_before(model.updates[worked - 1]) + 1
        if as_in_the_run and np.array_equal(w, model.path[worked]):
            return len(model.updates), model.path[-1]
        state = (visits, w.tobytes())
        if state not in self._endings:
            later = list(islice(perceptron.resumed(model, w, visits), MOST_UPDATES - worked))
            self._endings[state] = (worked + len(later), w)
        return self._endings[state]
