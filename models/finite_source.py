"""A source with finitely many possible rows, so that the error of any rule on it can be added up exactly."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.caching import cached_property
from workedml.models import naive_bayes
from workedml.models.arrays import Floats, Ints, Labels
from workedml.models.generative import as_distribution, draw_places, most_probable
from workedml.models.naive_bayes import Categorical, NaiveBayes

IDEAL_ROWS = 5_000


@dataclass(frozen=True)
class FiniteSource:
    columns: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]  # the M possible rows
    classes: tuple[str, ...]
    priors: tuple[float, ...]
    conditionals: tuple[tuple[float, ...], ...]  # (K, M) P(cell | class)

    @cached_property
    def rows(self) -> pd.DataFrame:
        return pd.DataFrame(list(self.cells), columns=list(self.columns)).astype("category")

    @cached_property
    def likelihoods(self) -> Floats:
        """P(cell | class), checked; (M, K)."""
        given = zip(self.classes, self.conditionals, strict=True)
        return np.array([as_distribution(row, f"The probabilities of class “{label}”") for label, row in given]).T

    @cached_property
    def joint(self) -> Floats:
        """P(cell, class), (M, K)."""
        return self.likelihoods * as_distribution(self.priors, "The priors")

    def __call__(self, n: int, rng: np.random.Generator) -> tuple[pd.DataFrame, Labels]:
        cell, code = np.divmod(draw_places(self.joint.ravel(), n, rng), len(self.classes))
        return self.rows.iloc[cell].reset_index(drop=True), np.array(self.classes, dtype=object)[code]

    def counts(self, X: pd.DataFrame, y: Labels) -> Ints:
        """How many of these rows fall in each cell and class, (M, K)."""
        cell = pd.MultiIndex.from_frame(self.rows).get_indexer(pd.MultiIndex.from_frame(X))
        flat = cell * len(self.classes) + pd.Index(self.classes).get_indexer(pd.Index(y))
        return np.bincount(flat, minlength=self.joint.size).reshape(self.joint.shape)

    def error(self, rule: Ints) -> float:
        """Of the rule that gives each cell the class at this place."""
        return round(1 - float(self.joint[np.arange(len(rule)), rule].sum()), 14) + 0.0

    @cached_property
    def best_rule(self) -> Ints:
        return most_probable(self.joint)

    @cached_property
    def naive_limit(self) -> NaiveBayes:
        """What naive Bayes learns from endless rows: the true priors, and each feature's true marginal."""
        features = []
        for name, column in self.rows.items():
            values = tuple(column.cat.categories)
            marginals = self.likelihoods.T @ np.eye(len(values))[column.cat.codes]
            features.append(Categorical(str(name), values, np.minimum(marginals, 1)))
        return naive_bayes.from_parameters(self.classes, self.priors, features)

    @cached_property
    def products(self) -> Floats:
        """The product of the marginals, which naive Bayes puts in place of `likelihoods`; (M, K)."""
        return np.asarray(np.exp(self.naive_limit.evidence(self.rows).sum(axis=0)))

    @cached_property
    def naive_rule(self) -> Ints:
        return most_probable(self.naive_limit.predict_proba(self.rows))

    @cached_property
    def logistic_rule(self) -> Ints:
        """Logistic regression on one-hot features, fitted almost unpenalised to rows in the source's proportions."""
        from workedml.models import logistic

        repeats = (IDEAL_ROWS * self.joint).round().astype(int).ravel()
        cell, code = np.divmod(np.repeat(np.arange(self.joint.size), repeats), len(self.classes))
        if np.ptp(code) == 0:
            return np.full(len(self.cells), code[0])
        one_hot = pd.get_dummies(self.rows).to_numpy(dtype=float)
        return np.asarray(logistic.fit(one_hot[cell], code, l2=0.01).predict(one_hot), dtype=np.intp)
