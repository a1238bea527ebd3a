"""The dual's answers, each from the givens and from the answers before it."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from workedml.caching import cached_property
from workedml.core.steps import Answers
from workedml.models.arrays import Floats, Ints
from workedml.models.svm import SVM
from workedml.models.svm.by_hand import eliminated, margin_equations, substituted
from workedml.topics.svm.result.street import Street

BY_HAND = 6  # rows or equations that are written out in full
MOST_ASKED = 4  # of the alphas, and of the weights


@dataclass(frozen=True, eq=False)
class Rules:
    """The solver keeps more digits than these sums would, so its values stand until an answer departs from them."""

    street: Street

    @cached_property
    def guesses(self) -> dict[str, Ints]:
        """Of a few rows, every set that could be named as the support vectors. Single rows come last."""
        names = self.street.names
        if len(names) >= BY_HAND:
            return {}
        sizes = [*range(2, len(names) + 1), 1]
        subsets = (subset for size in sizes for subset in itertools.combinations(range(len(names)), size))
        return {self.street.listed(subset): np.array(subset) for subset in subsets}

    @cached_property
    def q12(self) -> float:
        return float(self.street.model.signed_kernel(np.arange(2))[0, 1])

    def support(self, answers: Answers) -> Ints:
        return self.guesses.get(answers.get("support", ""), self.street.model.support)

    def equations(self, answers: Answers) -> Floats:
        model, support = self.street.model, self.support(answers)
        Q = model.signed_kernel(support)
        if support[:2].tolist() == [0, 1]:
            Q[0, 1] = Q[1, 0] = answers.get("q12", self.q12)
        at_limit = np.where(model.alphas[support] == model.C, model.C, 0)
        return margin_equations(Q, model.y[support], at_limit, model.intercept)

    def alpha(self, place: int, answers: Answers) -> tuple[float, ...]:
        """Solved afresh, or from the alphas before it."""
        support = self.support(answers)
        if place >= len(support):
            return (0.0,)
        solved = float(self._solved(answers)[support[place]])
        try:
            equation = eliminated(self.equations(answers))[place]
        except np.linalg.LinAlgError:  # several alphas are optimal
            return (solved,)
        return solved, substituted(equation, np.array([answers[f"alpha{k}"] for k in range(place)]))

    def weight(self, j: int, answers: Answers) -> float:
        weights = self._machine(answers).weights
        assert weights is not None
        return float(weights[j])

    def bias(self, answers: Answers) -> tuple[float, ...]:
        """Any support vector on the margin may be used."""
        model, theirs = self.street.model, self._machine(answers)
        rows = [i for i in self.support(answers) if model.alphas[i] < model.C]
        return tuple(theirs.bias_from(i) for i in rows[:BY_HAND])

    def margin(self, answers: Answers) -> float:
        return self._machine(answers).margin

    def score(self, answers: Answers) -> float:
        first = self.street.seen(self.street.examples.queries.head(1))
        return float(self._machine(answers).decision_function(first)[0])

    def _solved(self, answers: Answers) -> Floats:
        """Every row's alpha."""
        model, support = self.street.model, self.support(answers)
        same_q = support[:2].tolist() != [0, 1] or answers.get("q12", self.q12) == self.q12
        as_solved = same_q and np.array_equal(support, model.support)
        if as_solved or not model.unique or len(model.support) > MOST_ASKED:
            return model.alphas.copy()
        system, alphas = self.equations(answers), np.zeros(len(model.y))
        alphas[support] = np.linalg.solve(system[:, :-1], system[:, -1])[: len(support)]
        return alphas

    def _machine(self, answers: Answers) -> SVM:
        """The SVM that the answers so far describe."""
        model, alphas = self.street.model, self._solved(answers)
        for place, i in enumerate(self.support(answers)[:MOST_ASKED]):
            alphas[i] = answers.get(f"alpha{place}", alphas[i])
        bias = answers.get("b", model.bias)
        if model.weights is None:
            same = bias == model.bias and np.array_equal(alphas, model.alphas)
            return model if same else replace(model, alphas=alphas, bias=bias)
        summed = model.weights + ((alphas - model.alphas) * model.y) @ model.X
        weights = np.array([answers.get(f"w{j + 1}", w) for j, w in enumerate(summed)])
        return replace(model, alphas=alphas, weights=weights, bias=bias)
