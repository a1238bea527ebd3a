"""Each value of the solution, from what is given and from the answers before it."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from workedml.core.steps import Answers
from workedml.models import generative
from workedml.models.arrays import Floats
from workedml.models.covariance import tidy
from workedml.models.discriminant import Discriminant
from workedml.topics.discriminant.result import Case

FEATURES_IN_FULL = 2


@dataclass(frozen=True, eq=False)
class Rules:
    """`k` is a class's place, and `i` and `j` are features'. The model's own value stands in for a step not worked."""

    model: Discriminant
    case: Case

    @property
    def pair(self) -> list[int]:
        """The two classes whose boundary is worked: the negative one, then the positive."""
        return self.case.verdict.leaders(2)

    def covariance(self, k: int | None, i: int, j: int, shares: Floats, answers: Answers) -> float:
        """Products about other centres add up to those about the means, plus the product of the gaps for each row.

        `shares` (K,) is how much each class's gaps count: its rows over the divisor.
        """
        gaps = self._means(answers) - self.model.means
        return float(self.model.shapes[k or 0].matrix[i, j] + shares @ (gaps[:, i] * gaps[:, j]))

    def weight(self, j: int, answers: Answers) -> float:
        low, high = self._means(answers)[self.pair]
        return float(self._solve(0, high - low, answers)[j])

    def bias(self, answers: Answers) -> float:
        weights = [answers.get(f"weight{j}", w) for j, w in enumerate(self.model.boundary(*self.pair).weights)]
        low, high = self._priors(answers)[self.pair]
        terms = np.append(-self._means(answers)[self.pair].mean(axis=0) * weights, math.log(high) - math.log(low))
        return float(tidy(terms.sum(), np.abs(terms).sum()))

    def distance(self, k: int, answers: Answers) -> float:
        offset = self.case.x[0] - self._means(answers)[k]
        if self._changed_matrix(k, answers) is None and np.array_equal(offset, self.case.explained.offsets[k]):
            return float(self.case.explained.distances[k])  # a sum of squares, in which nothing cancels
        return float(offset @ self._solve(k, offset, answers))

    def score(self, k: int, answers: Answers) -> float:
        volume = self.case.explained.log_determinants[k]
        if not self.model.shared and (matrix := self._changed_matrix(k, answers)) is not None:
            volume = math.log(np.linalg.det(matrix))
        return float(generative.log(self._priors(answers))[k] - (answers[f"distance{k}"] + volume) / 2)

    def posteriors(self, answers: Answers) -> Floats:
        """Far from the data the scores are huge and alike, so their changes are added to the model's exact ones."""
        changes = [answers.get(f"score{k}", score) - score for k, score in enumerate(self.case.explained.scores)]
        return np.asarray(generative.posterior(self.model.scores(self.case.x) + changes, self.model.priors)[0])

    def _priors(self, answers: Answers) -> Floats:
        """Of two classes, the one that is not asked for has the rest."""
        priors = self.model.priors.copy()
        other, asked = self.pair
        priors[asked] = answers.get("prior", priors[asked])
        if len(priors) == 2:
            priors[other] += self.model.priors[asked] - priors[asked]
        return priors

    def _means(self, answers: Answers) -> Floats:
        means = self.model.means.copy()
        for k, j in product(self.pair, range(min(means.shape[1], FEATURES_IN_FULL))):
            means[k, j] = answers.get(f"mean{k}_{j}", means[k, j])
        return means

    def _changed_matrix(self, k: int, answers: Answers) -> Floats | None:
        """Class k's covariance by the answers, unless that is the model's own."""
        own = self.model.shapes[k].matrix
        theirs = own.copy()
        whose = "" if self.model.shared else k
        for i, j in product(range(min(len(own), FEATURES_IN_FULL)), repeat=2):
            theirs[i, j] = answers.get(f"covariance{whose}_{min(i, j)}{max(i, j)}", own[i, j])
        return None if np.array_equal(theirs, own) else theirs

    def _solve(self, k: int, vector: Floats, answers: Answers) -> Floats:
        """The inverse of class k's covariance, times `vector`."""
        shape = self.model.shapes[k]
        if (matrix := self._changed_matrix(k, answers)) is None:
            return np.asarray(shape.solve(vector[None])[0])
        units = np.outer(shape.scales, shape.scales)
        return np.asarray(np.linalg.pinv(matrix / units) / units @ vector)
