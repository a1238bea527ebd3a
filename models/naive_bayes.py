"""Naive Bayes: P(x, y) = P(y) times the product over features of P(x_j | y)."""

import math
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.errors import InputError
from workedml.models.arrays import LARGEST, Floats, Ints, Rows, as_frame, as_matrix, encode_labels
from workedml.models.generative import FLOOR, Generative, Moments, as_distribution, check_gaussian, in_units_of, log

MOST_COUNT = 1e9


@dataclass(frozen=True, eq=False)
class Categorical:
    """A feature with V unordered values; Bernoulli when V is 2."""

    name: str
    values: tuple[Hashable, ...]
    probabilities: Floats  # (K, V) theta
    counts: Floats | None = None  # (K, V); None if the probabilities were given

    def places(self, column: pd.Series) -> Ints:
        """Each row's place among `values`, or -1."""
        codes, found = _coded(column, sort=False)
        place = {value: v for v, value in enumerate(self.values)}
        return np.take(np.array([*(place.get(value, -1) for value in found), -1], dtype=np.intp), codes)

    def log_likelihood(self, column: pd.Series) -> Floats:
        """(n, K). A missing or unknown value is no evidence: its factor is 1 in every class."""
        table = np.vstack([log(self.probabilities.T), np.zeros(len(self.probabilities))])
        return table.take(self.places(column), axis=0)

    def draw(self, codes: Ints, rng: np.random.Generator) -> ArrayLike:
        below = self.probabilities.cumsum(axis=1)[codes, :-1] < rng.random((len(codes), 1))
        return np.asarray(np.array(self.values, dtype=object)[below.sum(axis=1)])


@dataclass(frozen=True, eq=False)
class Gaussian:
    name: str
    means: Floats  # (K,)
    deviations: Floats  # (K,) standard deviations
    floored: tuple[int, ...] = ()  # the classes whose variance was raised to the floor
    constant: bool = False  # one value in all rows, and so no evidence

    @property
    def variances(self) -> Floats:
        return self.deviations**2

    def log_likelihood(self, column: pd.Series) -> Floats:
        """The log density, (n, K). A missing value is no evidence."""
        x = _numbers(column)
        if self.constant:
            return np.zeros((len(x), len(self.means)))
        z = in_units_of(x - self.means[:, None], self.deviations[:, None])
        density = -0.5 * z**2 - np.log(self.deviations[:, None] * math.sqrt(2 * math.pi))
        return np.where(np.isnan(x), 0.0, density).T

    def draw(self, codes: Ints, rng: np.random.Generator) -> ArrayLike:
        return rng.normal(self.means[codes], self.deviations[codes])


@dataclass(frozen=True, eq=False)
class Word:
    """How often one word occurs in a row. Together the words are multinomial, given the row's length."""

    name: str
    probabilities: Floats  # (K,) theta, the chance that any one word of a row is this one
    counts: Floats  # (K,) of this word
    totals: Floats  # (K,) of all words
    vocabulary: int  # V, the number of words
    length: float  # the mean number of words in a row

    def log_likelihood(self, column: pd.Series) -> Floats:
        """x ln theta, (n, K); all classes share the multinomial coefficient. A missing count is no evidence."""
        x = _numbers(column)[:, None]
        counted = (x > 0) | ((x < 0) & (self.probabilities > 0))  # a picture's margin reaches below 0
        return np.multiply(x, log(self.probabilities), out=np.zeros(counted.shape), where=counted)

    def draw(self, codes: Ints, rng: np.random.Generator) -> ArrayLike:
        """A row of Poisson length has independent Poisson counts."""
        return rng.poisson(self.length * self.probabilities[codes])


Feature = Categorical | Gaussian | Word


@dataclass(frozen=True, eq=False)
class LinearRule:
    """Log-odds = bias + the weights of the terms that hold. A term is a feature with any value but its first."""

    terms: tuple[tuple[Categorical, int], ...]
    weights: Floats
    bias: float

    def decision_function(self, X: pd.DataFrame) -> Floats:
        scores = np.full(len(X), self.bias)
        for (feature, v), weight in zip(self.terms, self.weights, strict=True):
            scores += weight * (feature.places(X[feature.name]) == v)
        return scores


@dataclass(frozen=True, eq=False)
class NaiveBayes(Generative):
    features: tuple[Feature, ...]
    sizes: Floats | None = None  # (K,) rows per class; None if the parameters were given

    def evidence(self, X: Rows) -> Floats:
        """ln P(x_j | y), (d, n, K)."""
        frame = as_frame(X, self.columns)
        return np.array([feature.log_likelihood(frame[feature.name]) for feature in self.features])

    def log_joint(self, X: Rows) -> Floats:
        frame = as_frame(X, self.columns)
        total = np.full((len(frame), len(self.priors)), log(self.priors), order="F")  # by class, as it is added up
        for feature in self.features:
            total += feature.log_likelihood(frame[feature.name])
        return total

    def only(self, names: Collection[str]) -> "NaiveBayes":
        """The model of these features alone. Summing out the others just drops their factors."""
        kept = tuple(feature for feature in self.features if feature.name in names)
        return replace(self, columns=tuple(feature.name for feature in kept), features=kept)

    def linear_rule(self, negative: int = 0, positive: int = 1) -> LinearRule:
        """The log-odds between two classes, for categorical features."""
        terms: list[tuple[Categorical, int]] = []
        weights: list[float] = []
        pair = [negative, positive]
        if not self.priors[pair].all():
            raise InputError("A prior is 0, so the log-odds are infinite. Make both priors positive.")
        bias = math.log(self.priors[positive]) - math.log(self.priors[negative])
        for feature in self.features:
            if not isinstance(feature, Categorical):
                raise InputError(f"“{feature.name}” is a number, but this linear rule needs categorical features.")
            if not feature.probabilities[pair].all():
                raise InputError(f"A value of “{feature.name}” has probability 0, so a weight is infinite. Smooth it.")
            ratios = np.log(feature.probabilities[positive]) - np.log(feature.probabilities[negative])
            bias += ratios[0]
            terms += [(feature, v) for v in range(1, len(ratios))]
            weights += list(ratios[1:] - ratios[0])
        return LinearRule(tuple(terms), np.array(weights), float(bias))

    def draw(self, codes: Ints, rng: np.random.Generator) -> pd.DataFrame:
        return pd.DataFrame({feature.name: feature.draw(codes, rng) for feature in self.features})


def fit(
    X: Rows,
    y: ArrayLike | pd.Series,
    smoothing: float = 1.0,
    ddof: int = 0,
    smooth_prior: bool = False,
    multinomial: bool = False,
) -> NaiveBayes:
    """Text, boolean and category columns are categorical; numbers are Gaussian, with divisor n - `ddof`.

    A category column's declared categories all count as its values, seen or not.
    With `multinomial`, the number columns are instead the counts of words.
    """
    frame = as_frame(X)
    classes, codes = encode_labels(y, len(frame))
    if frame.columns.empty:
        raise InputError("The table has no feature column. Add one.")
    if not 0 <= smoothing <= LARGEST:
        raise InputError("The smoothing must be a number, 0 or more. Laplace's rule is 1.")
    sizes = np.bincount(codes).astype(float)
    numeric = [name for name, dtype in zip(frame.columns, frame.dtypes, strict=True) if dtype.kind in "iuf"]
    numbers: Mapping[str, Feature] = {}
    if numeric:
        table = frame if len(numeric) == len(frame.columns) else frame[numeric]
        K = len(classes)
        numbers = _fit_words(table, codes, K, smoothing) if multinomial else _fit_gaussians(table, codes, K, ddof)
    features = tuple(
        numbers.get(name) or _fit_categorical(frame[name], codes, len(classes), smoothing) for name in frame.columns
    )
    priors = smoothed(sizes, smoothing if smooth_prior else 0.0)
    return NaiveBayes(classes, tuple(frame.columns), priors, features, sizes)


def smoothed(counts: Floats, smoothing: float) -> Floats:
    """(count + a) / (total + a V) along the last axis. With nothing to go on, all V values are equally likely."""
    padded = counts + smoothing
    padded = np.where(padded.any(axis=-1, keepdims=True), padded, 1.0)
    return np.asarray(padded / padded.sum(axis=-1, keepdims=True))


def from_parameters(
    classes: Sequence[Hashable], priors: ArrayLike, features: Sequence[Categorical | Gaussian]
) -> NaiveBayes:
    """A model that is given, not fitted. Its parameters go in the order of `classes`."""
    if len(classes) < 2 or not features:
        raise InputError("A model needs at least two classes and one feature. Add them.")
    for feature in features:
        if isinstance(feature, Gaussian):
            check_gaussian(feature.means, np.sign(feature.deviations) * feature.variances)
        else:
            for label, row in zip(classes, feature.probabilities, strict=True):
                as_distribution(row, f"In class “{label}”, the probabilities of “{feature.name}”")
    columns = tuple(feature.name for feature in features)
    return NaiveBayes(np.array(classes), columns, as_distribution(priors, "The priors"), tuple(features))


def as_categories(X: pd.DataFrame, names: Collection[str]) -> pd.DataFrame:
    """`X` with these number columns as categories. A column of 0s and 1s has both values, even if one is absent."""
    converted = X.copy(deep=False)
    for name in names:
        found = np.unique(X[name].dropna())
        values = np.array([0.0, 1.0]) if np.isin(found, (0, 1)).all() else found
        spelt = pd.Index([repr(float(value) + 0.0).removesuffix(".0") for value in values])
        converted[name] = pd.Categorical.from_codes(pd.Index(values).get_indexer(pd.Index(X[name])), spelt)
    return converted


def _fit_categorical(column: pd.Series, codes: Ints, classes: int, smoothing: float) -> Categorical:
    places, values = _coded(column, sort=True)
    if not values:
        raise InputError(f"Column “{column.name}” is empty. Fill it in or drop it.")
    cells = (codes * len(values) + places)[places >= 0]
    counts = np.bincount(cells, minlength=classes * len(values)).reshape(classes, -1).astype(float)
    return Categorical(str(column.name), values, smoothed(counts, smoothing), counts)


def _fit_gaussians(frame: pd.DataFrame, codes: Ints, classes: int, ddof: int) -> dict[str, Gaussian]:
    matrix, names = as_matrix(frame)
    moments = Moments.of(matrix, codes, classes)
    shares = moments.squares / moments.divisors(ddof)[:, None]
    deviations = np.sqrt(np.maximum(shares, FLOOR)) * moments.scales * moments.varies
    floored = (shares < FLOOR) & moments.varies
    return {
        name: Gaussian(
            name, moments.means[:, j], deviations[:, j], tuple(np.flatnonzero(floored[:, j])), not moments.varies[j]
        )
        for j, name in enumerate(names)
    }


def _fit_words(frame: pd.DataFrame, codes: Ints, classes: int, smoothing: float) -> dict[str, Word]:
    matrix, names = as_matrix(frame)
    if (wrong := ((matrix < 0) | (matrix % 1 != 0) | (matrix > MOST_COUNT)).any(axis=0)).any():
        raise InputError(
            f"Column “{names[wrong.argmax()]}” does not hold counts: whole numbers from 0 to a billion. "
            "Correct it, or take the numbers as Gaussian."
        )
    counts = np.array([matrix[codes == k].sum(axis=0) for k in range(classes)])
    thetas, totals, length = smoothed(counts, smoothing), counts.sum(axis=1), float(counts.sum() / len(matrix))
    return {name: Word(name, thetas[:, j], counts[:, j], totals, len(names), length) for j, name in enumerate(names)}


def _coded(column: pd.Series, sort: bool) -> tuple[NDArray[np.signedinteger], tuple[Hashable, ...]]:
    """Each row's place among the column's values (-1 if missing), and those values."""
    if isinstance(array := column.array, pd.Categorical):
        return array.codes, tuple(array.categories.tolist())
    codes, values = pd.factorize(column, sort=sort)
    if column.dtype.kind == "b":
        return np.append(np.asarray(values, dtype=np.intp), -1)[codes], (False, True)
    return codes, tuple(values.tolist())


def _numbers(column: pd.Series) -> Floats:
    if column.dtype.kind not in "iufb" and column.notna().any():
        raise InputError(f"“{column.name}” was fitted as a number, but the rows to predict hold text. Give numbers.")
    x = column.to_numpy(dtype=float, na_value=np.nan)
    if (np.abs(x) > LARGEST).any():
        raise InputError(f"A value of “{column.name}” is infinite or beyond ±1e100. Correct it.")
    return x
