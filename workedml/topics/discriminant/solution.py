"""From the estimates to the boundary and a prediction, as steps."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import decimal, factor, name, number, tex
from workedml.models import generative
from workedml.models.arrays import Floats
from workedml.models.covariance import Covariance
from workedml.models.discriminant import Discriminant
from workedml.topics.discriminant import estimates
from workedml.topics.discriminant import result as current
from workedml.topics.discriminant.boundary import boundary_steps
from workedml.topics.discriminant.estimates import MATRIX_SIZE, matrix
from workedml.topics.discriminant.settings import COVARIANCE, ORIGIN, TITLES
from workedml.topics.shared.generative.query import query
from workedml.topics.shared.generative.verdict import Verdict, unlabelled_rows

_ASSUMPTIONS = {
    "shared": r"all classes share one covariance $\Sigma$",
    "full": r"each class has its own covariance $\Sigma_k$",
    "diagonal": r"each class has its own diagonal covariance $\Sigma_k$",
    "identity": r"every covariance $\Sigma$ is the identity matrix",
}
_CLASSES_IN_FULL = 3
_USE_THE_INVERSE = ("weight", "distance")


def solve(inputs: Inputs) -> Solution:
    rows, model = current.examples(inputs), current.fitted(inputs)
    verdict = current.verdict(inputs, model)
    steps = (
        *(() if model.sizes is None else estimates.priors_and_means(rows, model, verdict.leaders(2))),
        *_covariances(inputs, model, verdict.leaders(2)),
        *boundary_steps(model, verdict.names, verdict.leaders(2)),
        *_posterior(model, verdict, current.row_to_classify(inputs)),
        *unlabelled_rows(rows, model),
    )
    task = f" Find the boundary, and classify the row with {query(inputs, rows).sentence()}."
    return Solution(setting_up(inputs) + task + _unseen(inputs), steps, (given_grid(inputs),))


def _unseen(inputs: Inputs) -> str:
    rows = current.examples(inputs)
    row = query(inputs, rows)
    new = [name(row.label(column)) for column in rows.one_hot if not (rows.rows[column] == row.typed[column]).any()]
    return f" No labelled row has {text.listing(new, 'or')}, so each 0/1 column of that feature is 0." if new else ""


def given_grid(inputs: Inputs) -> Grid:
    rows = current.examples(inputs)
    if inputs[ORIGIN] == "given":
        return estimates.parameter_grid(current.fitted(inputs, "full"), rows.class_names, covariances=True)
    return Grid.of_examples(rows, coded=True)


def setting_up(inputs: Inputs) -> str:
    """The model and its conventions, in words."""
    rows, chosen, kind = current.examples(inputs), current.options(inputs), inputs[COVARIANCE]
    model = (
        rf"Class $k$ has prior $\pi_k$ and is Gaussian with mean $\mu_k$, and {_ASSUMPTIONS[kind]}. "
        "A row is $x$, and $x_j$ is its feature number $j$."
    )
    if inputs[ORIGIN] == "given":
        return f"Use {TITLES[kind]} with the parameters below. {model}"
    parts = [f"Fit {TITLES[kind]} to these {len(rows.y):,} rows. {model}"]
    if kind == "shared":
        divisor = "$n - K$, for $n$ rows and $K$ classes" if chosen["ddof"] else "$n$, the number of rows"
        parts.append(f"The pooled covariance has the divisor {divisor}.")
    elif kind != "identity":
        parts.append(f"A class of $n_k$ rows has the divisor ${'n_k - 1' if chosen['ddof'] else 'n_k'}$.")
    if kind != "identity" and (s := chosen["shrinkage"]):
        parts.append(
            f"Each estimate $S$ becomes ${decimal(1 - s)} S + {decimal(s)} D$; $D$ is the pooled covariance's diagonal."
        )
    return " ".join(parts)


def _covariances(inputs: Inputs, model: Discriminant, pair: list[int]) -> Iterator[Step]:
    rows, kind, chosen = current.examples(inputs), inputs[COVARIANCE], current.options(inputs)
    estimated = model.sizes is not None and kind != "identity"
    if estimated:
        opening = "Subtract from each row the mean of its own class. Each entry is then an average product."
    elif kind == "shared" and not current.fitted(inputs, "full").shared:
        opening = "The given covariances differ, so LDA takes their average, weighted by the priors."
    else:
        opening = {"diagonal": "Only the diagonal is kept."}.get(kind, "There is nothing to estimate.")
    yield Step(opening, heading="The covariance")
    for k in [None] if model.shared else pair:
        if estimated:
            yield from estimates.covariance_entries(
                rows, model, k, chosen["ddof"], kind == "diagonal", chosen["shrinkage"]
            )
        shape, symbol = model.shapes[k or 0], r"\Sigma" + ("" if k is None else f"_{{{tex(rows.class_names[k])}}}")
        yield Step(
            "The matrix is" if k is None else f"For class {name(rows.class_names[k])}:", symbol, matrix(shape.matrix)
        )
        singular = shape.rank < len(model.columns)
        if singular and (k is None or k == pair[1] or model.shapes[pair[1]].rank == len(model.columns)):
            yield Step(current.singularity(model, rows.class_names))
        if len(model.columns) <= MATRIX_SIZE and kind != "identity":
            yield from _inversion(shape, symbol)


def _inversion(shape: Covariance, symbol: str) -> Iterator[Step]:
    entries, inverse = shape.matrix, matrix(shape.inverse)
    if shape.rank < len(entries):
        sentence = "This takes the place of the inverse from here on."
    elif len(entries) == 2 and 1e-100 < (determinant := float(np.linalg.det(entries))) < 1e100:
        (a, b), (_, d) = entries
        yield Step(
            f"The determinant of ${symbol}$ is the product of its diagonal, less that of the other two entries.",
            rf"\det {symbol}",
            rf"{number(a)} \cdot {number(d)} - {text.squared(b)}",
            determinant,
            needed_by=_USE_THE_INVERSE,
        )
        sentence = "To invert it, swap the diagonal entries, negate the others, and divide by the determinant."
        inverse = rf"\frac{{1}}{{{number(determinant)}}} {matrix(np.array([[d, -b], [-b, a]]))} = {inverse}"
    else:
        sentence = "Invert it."
    yield Step(sentence, symbol + "^{-1}", inverse, needed_by=_USE_THE_INVERSE)


def _posterior(model: Discriminant, verdict: Verdict, x: Floats) -> Iterator[Step]:
    distances, log_priors = model.distances(x)[0], np.log(model.priors)
    volumes = np.array([0.0 if model.shared else round(shape.log_determinant, 12) for shape in model.shapes])
    scores, sigma = log_priors - (distances + volumes) / 2, r"\Sigma" if model.shared else r"\Sigma_k"
    yield Step(
        "Give each class a score $g_k$: the log of its prior times its density, without the terms that all classes "
        r"share. $\Delta_k^2$ is the squared Mahalanobis distance from $x$ to the class's mean.",
        r"g_k = \ln \pi_k " + r"- \tfrac12 \ln\det\Sigma_k " * (not model.shared) + r"- \tfrac12 \Delta_k^2, \quad "
        rf"\Delta_k^2 = (x - \mu_k)^\top {sigma}^{{-1}} (x - \mu_k)",
        heading="The row to classify",
        needed_by=("distance",),
    )

    def score(k: int, answers: Mapping[str, float]) -> float:
        return float(log_priors[k] - (answers.get(f"distance{k}", distances[k]) + volumes[k]) / 2)

    for k in verdict.leaders(_CLASSES_IN_FULL):
        label, offset = verdict.names[k], x[0] - model.means[k]
        uninverted = float(offset @ model.shapes[k].matrix @ offset) if np.abs(offset).max() < 1e30 else 0.0
        pulled = model.shapes[k].solve(offset[None])[0]
        yield Step(
            rf"For class {name(label)}, $x - \mu_k = {text.vector(offset)}$, and ${sigma}^{{-1}}$ times that is "
            rf"${text.vector(pulled)}$. Take their dot product.",
            rf"\Delta_{{{tex(label)}}}^2",
            text.dot(offset, pulled),
            float(distances[k]),
            key=f"distance{k}",
            question=Question(
                f"The squared Mahalanobis distance from the row to the mean of class {name(label)}",
                hint="Subtract the mean, multiply by the inverse covariance, "
                "and take the dot product with the difference.",
                slips=(
                    Slip("covariance ignored", float(offset @ offset), "That is the plain squared distance."),
                    Slip("covariance not inverted", uninverted, "Multiply by the inverse of the covariance."),
                ),
            ),
        )
        log_volume = rf"\ln {number(np.exp(volumes[k]))}" if abs(volumes[k]) < 20 else rf"\cdot {factor(volumes[k])}"
        volume = "" if model.shared else rf"- \tfrac12 {log_volume} "
        yield Step(
            f"Its score is built from that distance{'' if model.shared else ', the determinant'} and the prior.",
            f"g_{{{tex(label)}}}",
            rf"\ln {number(model.priors[k])} {volume}- \tfrac12 \cdot {number(distances[k])}",
            float(scores[k]),
            key=f"score{k}",
            question=Question(
                f"For class {name(label)}, the score $g = \\ln \\pi "
                + r"- \tfrac12 \ln\det\Sigma " * (not model.shared)
                + r"- \tfrac12 \Delta^2$, where $\Delta^2$ is that squared distance",
                hint="Use natural logs.",
                slips=(
                    Slip("base rate ignored", float(scores[k] - log_priors[k]), "Add the log of the prior."),
                    Slip(
                        "determinant left out",
                        float(scores[k] + volumes[k] / 2),
                        "A wider Gaussian is lower at its peak.",
                    ),
                ),
                follow=partial(score, k),
            ),
        )
    yield _normalised(model, verdict, scores)
    yield verdict.prediction()


def _normalised(model: Discriminant, verdict: Verdict, scores: Floats) -> Step:
    k, terms = verdict.focus, [f"e^{{{decimal(score)}}}" for score in scores]

    def share(own: Floats) -> float:
        return float(generative.posterior(own[None], model.priors)[0, k])

    return Step(
        "Undo the log, and divide by the sum over the classes.",
        rf"P({tex(verdict.names[k])} \mid x)",
        rf"\frac{{{terms[k]}}}{{{text.total(terms)}}}",
        float(verdict.posterior[k]),
        key="posterior",
        question=Question(
            verdict.question,
            hint="The scores are logs, and the posteriors add up to 1.",
            slips=(
                Slip("base rate ignored", share(scores - np.log(model.priors)), "The priors are part of the scores."),
            ),
            follow=lambda answers: share(np.array([answers.get(f"score{c}", own) for c, own in enumerate(scores)])),
        ),
    )
