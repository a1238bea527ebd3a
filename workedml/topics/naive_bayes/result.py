"""Naive Bayes on the current inputs: the model, its picture's plane, and what it makes of the row to classify."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from workedml.core import common, snippets, text
from workedml.core.inputs import Inputs
from workedml.core.plane import Plane, Range
from workedml.core.text import name
from workedml.data.examples import MAX_CATEGORIES, Examples
from workedml.errors import InputError
from workedml.models import generative, naive_bayes
from workedml.models.arrays import Floats, Labels
from workedml.models.finite_source import FiniteSource
from workedml.models.naive_bayes import MOST_COUNT, Categorical, Feature, Gaussian, NaiveBayes, Word
from workedml.topics.naive_bayes.settings import FEW_VALUES, GIVEN, NUMBERS, ORIGIN, PRIOR, SMOOTHING, SOURCE
from workedml.topics.naive_bayes.sheets import read_given, read_source
from workedml.topics.shared.generative.given import examples_of, illustration, plane_over
from workedml.topics.shared.generative.query import TIE, Query, query
from workedml.topics.shared.generative.verdict import Verdict

ALL_ZERO = (
    "**Every class gives this row likelihood zero**, so its posterior is 0/0: undefined. "
    "A prediction falls back on the priors. Smoothing keeps an estimate from being 0."
)


def options(inputs: Inputs) -> dict[str, Any]:
    chosen = {"smoothing": inputs[SMOOTHING], "ddof": inputs.ddof, "smooth_prior": inputs[PRIOR] == "smoothed"}
    return chosen | ({"multinomial": True} if inputs[NUMBERS] == "counts" else {})


def source(inputs: Inputs) -> FiniteSource:
    return inputs.remember(read_source, inputs[SOURCE])


def examples(inputs: Inputs) -> Examples:
    """The rows that the model is fitted to or, if it is given, rows drawn from it."""
    if inputs[ORIGIN] == "given":
        return inputs.remember(illustration, inputs.remember(read_given, inputs[GIVEN]), inputs[common.SEED])
    if inputs[ORIGIN] == "source":
        return inputs.remember(_draws, source(inputs), inputs[common.SIZE], inputs[common.SEED])
    return inputs.remember(_with_categories, inputs.examples(), inputs[NUMBERS])


def fitted(inputs: Inputs) -> tuple[Examples, NaiveBayes]:
    rows = examples(inputs)
    if inputs[ORIGIN] == "given":
        return rows, inputs.remember(read_given, inputs[GIVEN])
    return rows, inputs.remember(naive_bayes.fit, rows.X, rows.y, **options(inputs))


def predict(inputs: Inputs, rows: pd.DataFrame) -> Labels:
    converted = naive_bayes.as_categories(rows, _categories(inputs.examples(), inputs[NUMBERS]))
    return fitted(inputs)[1].predict(converted)


def _draws(finite: FiniteSource, n: int, seed: int) -> Examples:
    return examples_of(*finite(n, np.random.default_rng(seed)))


def _categories(given: Examples, rule: str) -> list[str]:
    """The number columns that count as categories."""
    numeric = given.rows.select_dtypes("number")
    if rule == "few":
        return list(numeric.columns[numeric.nunique() <= FEW_VALUES])
    return list(numeric.columns[((numeric == 0) | (numeric == 1)).all()]) if rule == "binary" else []


def _with_categories(given: Examples, rule: str) -> Examples:
    for column, values in given.rows.select_dtypes(exclude="number").nunique().items():
        if values > MAX_CATEGORIES:
            raise InputError(f"Column “{column}” has {values:,} different texts, too many to count. Ignore it.")
    if not (names := _categories(given, rule)):
        return given
    rows, unlabelled = (naive_bayes.as_categories(part, names) for part in (given.rows, given.unlabelled))
    return replace(given, rows=rows, unlabelled=unlabelled)


def picture(inputs: Inputs) -> tuple[Plane, NaiveBayes]:
    """The plane of two features, and the model of those two alone."""
    rows, model = fitted(inputs)
    axes = inputs.axes if inputs[ORIGIN] == "fitted" else model.columns[:2]
    ranges = tuple(inputs.table.ranges.get(name) if inputs[ORIGIN] == "fitted" else None for name in axes)
    drawn = inputs.remember(_plane, rows, axes, inputs[ORIGIN] == "given", ranges)
    return drawn, inputs.remember(NaiveBayes.only, model, axes)


def _plane(rows: Examples, axes: tuple[str, ...], square: bool, ranges: tuple[Range | None, ...]) -> Plane:
    two = replace(rows, rows=rows.rows[list(axes)], unlabelled=rows.unlabelled[list(axes)])
    return plane_over(two, axes, square, ranges)


@dataclass(frozen=True, eq=False)
class Case:
    """The model applied to the row to classify."""

    examples: Examples
    model: NaiveBayes
    row: Query
    evidence: Floats  # (d, K) ln P(x_j | y)
    log_joint: Floats  # (K,)
    verdict: Verdict

    @property
    def impossible(self) -> bool:
        return bool(generative.impossible(self.log_joint))

    def counts(self, feature: Feature) -> bool:
        """Whether the row's value of this feature is evidence."""
        typed = self.row.typed[feature.name]
        if isinstance(feature, Word):
            return bool(typed) and self.row.value(feature.name) != 0
        return typed in feature.values if isinstance(feature, Categorical) else bool(typed) and not feature.constant

    def log_odds(self, most: int) -> tuple[list[str], Floats]:
        """The prior's term and each feature's, between the two leading classes. The weakest are merged."""
        logs = np.vstack([generative.log(self.model.priors), self.evidence])
        names = np.array(["prior", *map(self.row.label, self.model.columns)], dtype=object)
        first, second = self.verdict.leaders(2)
        with np.errstate(invalid="ignore"):
            terms = logs[:, second] - logs[:, first]
            if len(terms) <= most + 1:
                return list(names), terms
            order = 1 + np.argsort(-np.nan_to_num(np.abs(terms[1:]), nan=np.inf), kind="stable")
            kept, rest = [0, *order[: most - 1]], order[most - 1 :]
            return [*names[kept], f"{len(rest):,} other features"], np.append(terms[kept], terms[rest].sum())

    @property
    def notes(self) -> list[str]:
        """Markdown: what is unusual about this model or this row."""
        gaussians = [feature for feature in self.model.features if isinstance(feature, Gaussian)]
        unseen = [
            self.row.label(feature.name)
            for feature in self.model.features
            if isinstance(feature, Categorical) and self.row.typed[feature.name] and not self.counts(feature)
        ]
        found = {
            "A value that the model does not know is skipped as evidence": unseen,
            "A feature with one value in all rows is skipped as evidence": [f.name for f in gaussians if f.constant],
            "A variance of zero within a class is raised to a billionth of the feature's overall variance": [
                feature.name for feature in gaussians if feature.floored
            ],
        }
        return [
            f"{rule}: {', '.join([*map(name, names[:4]), *['…'] * (len(names) > 4)])}."
            for rule, names in found.items()
            if names
        ]

    def reading(self) -> str:
        """One sentence on the waterfall."""
        if self.impossible:
            return ALL_ZERO
        verdict, (names, terms) = self.verdict, self.log_odds(len(self.evidence))
        winner = name(verdict.names[verdict.winner])
        if len(verdict.tied) > 1:
            return text.tie(verdict.names[k] for k in verdict.tied).lstrip()
        first, second = verdict.leaders(2)
        towards = np.nan_to_num(terms[1:] if verdict.winner == second else -terms[1:], posinf=np.inf)
        strongest, term = 1 + int(towards.argmax()), towards.max()
        other = name(verdict.names[first if verdict.winner == second else second])
        if term < 1e-9:
            return f"Predict {winner}. No feature favours it over {other}, so its prior decides."
        effect = (
            f"rules out {other}, whatever the rest say"
            if np.isinf(term)
            else f"multiplies its odds against {other} by "
            + (text.short(np.exp(term), 3) if term < 20 else "over 100 million")
        )
        return f"Predict {winner}. Its best evidence is {name(names[strongest])}, which {effect}."


def case(inputs: Inputs) -> Case:
    rows, model = fitted(inputs)
    return inputs.remember(_case, rows, model, query(inputs, rows), inputs[TIE])


def _case(rows: Examples, model: NaiveBayes, row: Query, tie: str) -> Case:
    for word in (feature.name for feature in model.features if isinstance(feature, Word)):
        if row.typed[word] and not (0 <= (count := float(row.value(word) or 0)) <= MOST_COUNT and count % 1 == 0):
            raise InputError(f"The count of “{word}” must be a whole number from 0 to a billion. Correct it.")
    evidence = model.evidence(row.frame)[:, 0]
    log_joint = generative.log(model.priors) + evidence.sum(axis=0)
    verdict = Verdict(rows.class_names, generative.posterior(log_joint[None], model.priors)[0], tie)
    return Case(rows, model, row, evidence, log_joint, verdict)


def code(inputs: Inputs) -> str:
    now = case(inputs)
    fit = f"model = naive_bayes.fit(X, y, {snippets.arguments(**options(inputs))})\n"
    if inputs[ORIGIN] == "given":
        features = "".join(f"    naive_bayes.{_constructor(feature)},\n" for feature in now.model.features)
        given = f"{now.model.classes.tolist()!r}, {now.model.priors.tolist()!r}"
        body = f"\nfeatures = [\n{features}]\nmodel = naive_bayes.from_parameters({given}, features)\n"
    elif inputs[ORIGIN] == "source":
        body = (
            f"from workedml.models.finite_source import FiniteSource\n\nsource = {source(inputs)!r}\n"
            f"X, y = source({inputs[common.SIZE]}, np.random.default_rng({inputs[common.SEED]}))\n{fit}"
        )
    else:
        names = _categories(inputs.examples(), inputs[NUMBERS])
        body = snippets.load_examples(inputs) + f"X = naive_bayes.as_categories(X, {names!r})\n" * bool(names) + fit
    row = {column: now.row.value(column) if typed else None for column, typed in now.row.typed.items()}
    return (
        f"import numpy as np\nimport pandas as pd\nfrom workedml.models import naive_bayes\n{body}"
        f"row = pd.DataFrame([{row!r}])\nprint(model.classes, np.round(model.predict_proba(row), 6))\n"
    )


def _constructor(feature: Feature) -> str:
    assert not isinstance(feature, Word)  # a sheet cannot give one
    if isinstance(feature, Categorical):
        return f"Categorical({feature.name!r}, {feature.values!r}, np.array({feature.probabilities.tolist()!r}))"
    return f"Gaussian({feature.name!r}, np.array({feature.means.tolist()}), np.array({feature.deviations.tolist()}))"
