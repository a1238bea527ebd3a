"""Each value of the solution, from what is given and from the answers before it."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workedml.core.steps import Answers
from workedml.models import generative
from workedml.models.arrays import Floats
from workedml.models.naive_bayes import Categorical, Gaussian, LinearRule, Word
from workedml.topics.naive_bayes.result import Case

FEATURES_IN_FULL = 4
LARGEST_EXPONENT = 200  # beyond this a product is worked in logs


@dataclass(frozen=True, eq=False)
class Rules:
    """`j` is a feature's place and `k` a class's. The model's own value stands in for a step that is not worked."""

    now: Case

    @property
    def in_logs(self) -> bool:
        log_joint = self.now.explained.log_joint
        extreme = np.abs(log_joint[np.isfinite(log_joint)]).max(initial=0) > LARGEST_EXPONENT
        return len(self.now.model.features) > FEATURES_IN_FULL or bool(extreme)

    def prior(self, k: int, answers: Answers) -> tuple[float, ...]:
        """The second of two may be counted, or taken as the rest."""
        priors = self.now.model.priors
        if len(priors) == 2 and k == 1 and "prior0" in answers:
            return float(priors[1]), 1 - answers["prior0"]
        return (float(priors[k]),)

    def variance(self, j: int, k: int, rows_per_divisor: float, answers: Answers) -> float:
        """Squares about any other centre add up to those about the mean, plus the gap squared for each row."""
        feature = self._gaussian(j)
        gap = answers.get(f"mean{j}_{k}", feature.means[k]) - feature.means[k]
        return float(feature.variances[k] + rows_per_divisor * gap**2)

    def density(self, j: int, k: int, answers: Answers) -> float:
        return math.exp(self._log_density(j, k, answers))

    def word_factor(self, j: int, k: int, answers: Answers) -> float:
        return math.exp(self._log_word_factor(j, k, answers))

    def joint(self, k: int, answers: Answers) -> float:
        log_joint = self._log_joint(k, answers)
        return log_joint if self.in_logs else math.exp(log_joint)

    def posteriors(self, answers: Answers) -> Floats:
        log_joints = self.now.explained.log_joint.copy()
        for k in range(len(log_joints)):
            if (joint := answers.get(f"joint{k}")) is not None:
                log_joints[k] = joint if self.in_logs else generative.log(joint)
        return np.asarray(generative.posterior(log_joints[None], self.now.model.priors)[0])

    def weight(self, j: int, answers: Answers) -> float:
        return _without_noise(self._linear_rule(answers).weights[j])

    def bias(self, answers: Answers) -> float:
        return _without_noise(self._linear_rule(answers).bias)

    def _gaussian(self, j: int) -> Gaussian:
        feature = self.now.model.features[j]
        assert isinstance(feature, Gaussian)
        return feature

    def _log_density(self, j: int, k: int, answers: Answers) -> float:
        feature = self._gaussian(j)
        mean = answers.get(f"mean{j}_{k}", feature.means[k])
        variance = answers.get(f"variance{j}_{k}", feature.variances[k])
        # The square of a tiny deviation may underflow, so the model's own is kept.
        deviation = feature.deviations[k] if variance == feature.variances[k] else math.sqrt(variance)
        theirs = Gaussian(feature.name, np.array([mean]), np.array([deviation]))
        return float(theirs.log_likelihood(pd.Series([self.now.row.value(feature.name)]))[0, 0])

    def _log_word_factor(self, j: int, k: int, answers: Answers) -> float:
        word = self.now.model.features[j]
        times = float(self.now.row.value(word.name) or 0)
        return times * float(generative.log(answers[f"word{j}_{k}"]))

    def _log_likelihood(self, j: int, k: int, answers: Answers) -> float:
        factor = answers.get(f"likelihood{j}_{k}")
        feature = self.now.model.features[j]
        if factor is None:
            return float(self.now.explained.evidence[j, k])
        if 0 <= factor < math.exp(-LARGEST_EXPONENT):  # too small to hold its own log
            if isinstance(feature, Gaussian):
                return min(self._log_density(j, k, answers), -LARGEST_EXPONENT)
            if isinstance(feature, Word):
                return min(self._log_word_factor(j, k, answers), -LARGEST_EXPONENT)
        return float(generative.log(factor))

    def _log_joint(self, k: int, answers: Answers) -> float:
        terms = self.now.explained.terms(k)
        terms[0] = generative.log(answers.get(f"prior{k}", self.now.model.priors[k]))
        for j in range(min(len(terms) - 1, FEATURES_IN_FULL)):
            terms[j + 1] = self._log_likelihood(j, k, answers)
        return float(terms.sum())

    def _linear_rule(self, answers: Answers) -> LinearRule:
        """Of two classes and two-valued features."""
        model = self.now.model
        priors = _with_share(model.priors, 1, answers.get("prior1"))
        priors[0] = answers.get("prior0", priors[0])
        features = list(model.features)
        for j, feature in enumerate(features[:FEATURES_IN_FULL]):
            assert isinstance(feature, Categorical)
            v = feature.place(self.now.row.typed[feature.name])
            rows = [_with_share(feature.probabilities[k], v, answers.get(f"likelihood{j}_{k}")) for k in (0, 1)]
            features[j] = replace(feature, probabilities=np.array(rows))
        return LinearRule.of(priors, features, 0, 1)


def _with_share(pair: Floats, place: int, share: float | None) -> Floats:
    """Two probabilities, with one changed to `share` and the other making up the difference."""
    changed = pair.copy()
    if share is not None:
        changed[place] = share
        changed[1 - place] += pair[place] - share
    return changed


def _without_noise(log_odds: float) -> float:
    return 0.0 if abs(log_odds) < 1e-13 else float(log_odds)
