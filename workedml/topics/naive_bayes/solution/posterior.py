"""The steps from the likelihoods to a prediction."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from workedml.core import text
from workedml.core.steps import Grid, Question, Slip, Step
from workedml.core.text import cell, decimal, name, number, tex
from workedml.models import generative
from workedml.topics.naive_bayes.result import Case

FEATURES_IN_FULL = 4
LARGEST_EXPONENT = 200  # beyond this a product is worked in logs


def posterior_steps(now: Case, classes: list[int]) -> Iterator[Step]:
    finite = now.explained.log_joint[np.isfinite(now.explained.log_joint)]
    in_logs = len(now.explained.evidence) > FEATURES_IN_FULL or np.abs(finite).max(initial=0) > LARGEST_EXPONENT
    if in_logs:
        rows = (
            [name(now.row.label(c)), *map(cell, now.explained.evidence[j, classes])]
            for j, c in enumerate(now.model.columns)
        )
        header = [r"$\ln P(x_j \mid y)$", *(name(now.verdict.names[k]) for k in classes)]
        yield Step(
            "A product of many small numbers can underflow, so add their logs: one term for each feature $x_j$.",
            grid=Grid.of(header, rows, len(now.explained.evidence)),
        )
    yield from (_joint(now, k, in_logs) for k in classes)
    if now.explained.impossible:
        yield Step(now.all_zero)
        return
    yield _normalised(now, in_logs)
    yield now.verdict.prediction()


def _joint(now: Case, k: int, in_logs: bool) -> Step:
    label, log_joint = now.verdict.names[k], float(now.explained.log_joint[k])
    logs = now.explained.terms(k)
    keys = [f"prior{k}", *(f"likelihood{j}_{k}" for j in range(len(now.explained.evidence)))]
    ignored = float(logs[1:].sum())

    def follow(answers: Mapping[str, float]) -> float:
        # An answer that only repeats the key keeps its exact log, which the key itself may be too small to hold.
        own = [x if answers.get(key, np.exp(x)) == np.exp(x) else generative.log(answers[key]) for key, x in pairs]
        return float(np.sum(own) if in_logs else np.exp(np.sum(own)))

    pairs = list(zip(keys, logs, strict=True))
    step = Step(
        f"Multiply the prior of class {name(label)} by its likelihoods. Here $x$ is the whole row.",
        f"P(x, {tex(label)})",
        r" \cdot ".join(map(number, np.exp(logs[: FEATURES_IN_FULL + 1]))),
        math.exp(min(log_joint, LARGEST_EXPONENT)),
        key=f"joint{k}",
        question=Question(
            f"The prior times the likelihoods, for class {name(label)}",
            hint="Given the class the features are taken as independent, so their likelihoods multiply.",
            slips=(Slip("base rate ignored", math.exp(min(ignored, LARGEST_EXPONENT)), "Multiply by the prior too."),),
            follow=follow,
        ),
    )
    if not in_logs:
        return step
    return replace(
        step,
        sentence=f"Add the log of the prior of class {name(label)} to its terms. Here $x$ is the whole row.",
        formula=r"\ln " + step.formula,
        numbers=text.total(map(decimal, logs)),
        value=log_joint,
        question=step.question if math.isfinite(log_joint) else None,
    ).with_question(
        prompt=f"The natural log of the prior times the likelihoods, for class {name(label)}",
        slips=(Slip("base rate ignored", ignored, "Add the log of the prior too."),),
    )


def _normalised(now: Case, in_logs: bool) -> Step:
    k, log_joint, priors = now.verdict.focus, now.explained.log_joint, now.model.priors
    label, joints = now.verdict.names[k], log_joint if in_logs else np.exp(log_joint)
    terms = [f"e^{{{decimal(x - log_joint.max())}}}" for x in log_joint] if in_logs else list(map(number, joints))

    def follow(answers: Mapping[str, float]) -> float:
        own = np.array([answers.get(f"joint{c}", joint) for c, joint in enumerate(joints)])
        return float(generative.posterior((own if in_logs else generative.log(own))[None], priors)[0, k])

    flat = float(generative.posterior(now.explained.evidence.sum(axis=0)[None], priors)[0, k])
    return Step(
        "Subtract the largest log from each, which cancels in the ratio. Then divide by the sum over the classes."
        if in_logs
        else "Divide by the sum over the classes.",
        rf"P({tex(label)} \mid x)",
        rf"\frac{{{terms[k]}}}{{{text.total(terms)}}}",
        float(now.verdict.posterior[k]),
        key="posterior",
        question=Question(
            now.verdict.question,
            hint="The posteriors of all the classes add up to 1.",
            slips=(
                Slip("base rate ignored", flat, "Each class's likelihood is weighted by its prior."),
                Slip(
                    "not normalised",
                    math.exp(min(log_joint[k], LARGEST_EXPONENT)),
                    "Divide by the sum over the classes.",
                ),
            ),
            follow=follow,
        ),
    )
