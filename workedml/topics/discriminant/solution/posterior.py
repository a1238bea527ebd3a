"""The steps from the distances to a prediction."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.steps import Question, Slip, Step
from workedml.core.text import decimal, factor, name, number, tex
from workedml.models import generative
from workedml.models.arrays import Floats
from workedml.models.discriminant import Discriminant
from workedml.topics.discriminant.result import (
    Case,
)
from workedml.topics.shared.generative.verdict import Verdict

_CLASSES_IN_FULL = 3


def posterior_steps(model: Discriminant, now: Case) -> Iterator[Step]:
    verdict = now.verdict
    distances = now.explained.distances
    log_priors = now.explained.log_priors
    volumes = now.explained.log_determinants
    scores = now.explained.scores
    sigma = r"\Sigma" if model.shared else r"\Sigma_k"
    volume_k = "" if model.shared else r"- \tfrac12 \ln\det\Sigma_k "
    yield Step(
        "Give each class a score $g_k$: the log of its prior times its density, without the terms that all classes "
        r"share. $\Delta_k^2$ is the squared Mahalanobis distance from $x$ to the class's mean.",
        rf"g_k = \ln \pi_k {volume_k}- \tfrac12 \Delta_k^2, \quad "
        rf"\Delta_k^2 = (x - \mu_k)^\top {sigma}^{{-1}} (x - \mu_k)",
        heading="The row to classify",
        needed_by=("distance",),
    )

    def score(k: int, answers: Mapping[str, float]) -> float:
        return float(log_priors[k] - (answers.get(f"distance{k}", distances[k]) + volumes[k]) / 2)

    for k in verdict.leaders(_CLASSES_IN_FULL):
        label = verdict.names[k]
        offset = now.explained.offsets[k]
        uninverted = float(offset @ model.shapes[k].matrix @ offset) if np.abs(offset).max() < 1e30 else 0.0
        pulled = now.explained.pulls[k]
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
                + ("" if model.shared else r"- \tfrac12 \ln\det\Sigma ")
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
