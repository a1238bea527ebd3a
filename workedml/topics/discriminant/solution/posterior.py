"""The steps from the distances to a prediction."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.steps import Focus, Question, Slip, Step
from workedml.core.text import decimal, factor, name, number, tex
from workedml.models import generative
from workedml.topics.discriminant.solution.estimates import focus_on_class, inverse_of
from workedml.topics.discriminant.solution.rules import Rules

_CLASSES_IN_FULL = 3


def posterior_steps(rules: Rules) -> Iterator[Step]:
    model = rules.model
    now = rules.case
    verdict = now.verdict
    distances = now.explained.distances
    log_priors = now.explained.log_priors
    volumes = now.explained.log_determinants
    scores = now.explained.scores
    sigma = r"\Sigma" if model.shared else r"\Sigma_k"
    most_singular = min(model.shapes, key=lambda shape: shape.rank)
    volume_k = "" if model.shared else r"- \tfrac12 \ln\det\Sigma_k "
    yield Step(
        "Give each class a score, its discriminant function $g_k$: the log of its prior times its density, without the "
        r"terms that all classes share. $\Delta_k^2$ is the squared Mahalanobis distance "
        "from $x$ to the class's mean.",
        rf"g_k = \ln \pi_k {volume_k}- \tfrac12 \Delta_k^2, \quad "
        rf"\Delta_k^2 = (x - \mu_k)^\top {inverse_of(sigma, most_singular)} (x - \mu_k)",
        heading="The row to classify",
        needed_by=("distance",),
        focus=Focus(figure="ellipses"),
    )

    for k in verdict.leaders(_CLASSES_IN_FULL):
        label = verdict.names[k]
        offset = now.explained.offsets[k]
        uninverted = float(offset @ model.shapes[k].matrix @ offset) if np.abs(offset).max() < 1e30 else 0.0
        pulled = now.explained.pulls[k]
        yield Step(
            rf"For class {name(label)}, $x - \mu_k = {text.vector(offset)}$, and "
            rf"${inverse_of(sigma, model.shapes[k])}$ times that is ${text.vector(pulled)}$. Take their dot product.",
            rf"\Delta_{{{tex(label)}}}^2",
            text.dot(offset, pulled),
            key=f"distance{k}",
            rule=partial(rules.distance, k),
            focus=focus_on_class(rules, k),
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
            key=f"score{k}",
            rule=partial(rules.score, k),
            focus=focus_on_class(rules, k),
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
            ),
        )
    yield _normalised(rules)
    yield verdict.prediction(rules.posteriors)


def _normalised(rules: Rules) -> Step:
    verdict = rules.case.verdict
    explained = rules.case.explained
    k = verdict.focus
    terms = [f"e^{{{decimal(score)}}}" for score in explained.scores]
    flat = generative.posterior((explained.scores - explained.log_priors)[None], rules.model.priors)[0, k]
    return Step(
        "By Bayes rule, exponentiate the scores and divide by their sum. This is the softmax function.",
        rf"P({tex(verdict.names[k])} \mid x)",
        rf"\frac{{{terms[k]}}}{{{text.total(terms)}}}",
        key="posterior",
        rule=lambda answers: verdict.asked_share(rules.posteriors(answers)),
        focus=Focus(figure="posterior"),
        question=Question(
            verdict.question,
            hint="The scores are logs, and the posteriors add up to 1.",
            slips=(Slip("base rate ignored", float(flat), "The priors are part of the scores."),),
        ),
    )
