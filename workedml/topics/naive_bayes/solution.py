"""From counts to a prediction, as steps."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, decimal, name, number, tex
from workedml.errors import InputError
from workedml.models import discriminant, generative
from workedml.models.naive_bayes import Categorical, Gaussian, Word
from workedml.topics.naive_bayes import estimates
from workedml.topics.naive_bayes.linear import is_binary, linear_steps
from workedml.topics.naive_bayes.result import ALL_ZERO, Case, case, options, source
from workedml.topics.naive_bayes.settings import ORIGIN
from workedml.topics.shared.generative.verdict import boundary_equation, unlabelled_rows

FEATURES_IN_FULL = 4
CLASSES_IN_FULL = 3
LARGEST_EXPONENT = 200  # beyond this a product is worked in logs


def solve(inputs: Inputs) -> Solution:
    now = case(inputs)
    model, classes = now.model, now.verdict.leaders(CLASSES_IN_FULL)
    steps = list(expected_counts(inputs) if inputs[ORIGIN] == "source" else ())
    if model.sizes is not None:
        smoothing = options(inputs)["smoothing"] * options(inputs)["smooth_prior"]
        steps += _headed("The priors", [estimates.prior_step(now, k, smoothing) for k in classes])
    for j, feature in enumerate(model.features[:FEATURES_IN_FULL]):
        steps += _headed(f"Feature {name(feature.name)}", list(_feature(inputs, now, j, classes)))
    if model.sizes is not None:
        grid = estimates.parameter_grid(now, model.features)
        steps.append(Step("Every other estimate is found in the same way.", grid=grid, heading="All the estimates"))
    steps += _headed("The posterior", list(_posterior(now, classes)))
    steps += _headed("The boundary", list(_boundary(now)))
    steps += unlabelled_rows(now.examples, model)
    given = Grid.of_examples(now.examples) if model.sizes is not None else estimates.parameter_grid(now, model.features)
    task = f"Classify the row with {now.row.sentence()}."
    return Solution(" ".join([setting_up(inputs, now), task, *now.notes]), tuple(steps), (given,))


def setting_up(inputs: Inputs, now: Case) -> str:
    """The model and its conventions, in words."""
    features, chosen = now.model.features, options(inputs)
    gaussians = [name(feature.name) for feature in features if isinstance(feature, Gaussian)]
    listed = text.listing(gaussians) if 0 < len(gaussians) <= 4 else f"{len(gaussians):,} of the features"
    gaussian = f"Within each class, {listed} {'is' if len(gaussians) == 1 else 'are'} Gaussian" * bool(gaussians)
    if now.model.sizes is None:
        return "A naive Bayes model has the parameters below. " + (gaussian and gaussian + ".")
    parts = [f"Fit naive Bayes to these {len(now.examples.y):,} rows, to predict {name(now.examples.target)}."]
    if gaussian:
        divisor = "n_k - 1" if chosen["ddof"] else "n_k"
        parts.append(f"{gaussian}. A variance over a class of $n_k$ rows has the divisor ${divisor}$.")
    if words := any(isinstance(feature, Word) for feature in features):
        parts.append(
            "The numbers count words, and each word of a row is drawn independently from its class's word "
            "probabilities. Leave out the multinomial coefficient, which all classes share."
        )
    if chosen["smoothing"] == 0:
        parts.append("Use no smoothing.")
    elif len(gaussians) < len(features):
        prior = "and to the count of each class" if chosen["smooth_prior"] else "but do not smooth the priors"
        each = (
            "word" if all(isinstance(feature, Word) for feature in features) else "word or value" if words else "value"
        )
        parts.append(
            f"Smooth by adding {cell(chosen['smoothing'])} to the count of each {each} in each class, {prior}."
        )
    elif chosen["smooth_prior"]:
        parts.append(f"Smooth the priors by adding {cell(chosen['smoothing'])} to the count of each class.")
    return " ".join(parts)


def expected_counts(inputs: Inputs) -> Iterator[Step]:
    finite, rows = source(inputs), case(inputs).examples
    n, counts = len(rows.y), finite.counts(rows.rows, rows.y)

    def both(drawn: float, chance: float) -> str:
        return f"{drawn:,.0f} ({text.short(n * chance)})"

    lines = [*zip(map(text.row, finite.cells), counts, finite.joint, strict=True)]
    lines.append(("all", counts.sum(axis=0), finite.joint.sum(axis=0)))
    body = [[title, *map(both, drawn, chances), both(drawn.sum(), chances.sum())] for title, drawn, chances in lines]
    yield Step(
        f"Of {n:,} rows, expect {text.short(n * finite.joint[:, 0].sum())} of class {name(finite.classes[0])} and "
        f"{text.short(n * finite.joint[0].sum())} at {text.row(finite.cells[0])}. The table has the counts that were "
        "drawn, with those expected in brackets."
        + " A class that was never drawn is left out of the model."
        * (not counts.sum(axis=0).all()),
        grid=Grid.of([text.row(finite.columns), *(f"class {name(label)}" for label in finite.classes), "all"], body),
        heading="The draw",
    )


def _headed(heading: str, steps: list[Step]) -> list[Step]:
    return [replace(step, heading=heading) for step in steps[:1]] + steps[1:]


def _feature(inputs: Inputs, now: Case, j: int, classes: list[int]) -> Iterator[Step]:
    feature, fitted = now.model.features[j], now.model.sizes is not None
    if not now.counts(feature):
        yield Step(f"{name(now.row.label(feature.name))} is no evidence, so its factor is 1 in every class.")
        return
    for k in classes:
        if isinstance(feature, Gaussian):
            yield from estimates.moment_steps(now, j, k, options(inputs)["ddof"]) if fitted else ()
            yield estimates.density_step(now, j, k)
            continue
        if isinstance(feature, Word):
            yield from estimates.word_steps(now, j, k, options(inputs)["smoothing"])
            continue
        v = feature.values.index(now.row.typed[feature.name])
        if fitted:
            yield estimates.frequency_step(now, j, k, v, options(inputs)["smoothing"])
        else:
            formula = rf"P({tex(feature.name)} = {tex(feature.values[v])} \mid {tex(now.verdict.names[k])})"
            yield Step("Read it from the table.", formula, value=float(feature.probabilities[k, v]))


def _posterior(now: Case, classes: list[int]) -> Iterator[Step]:
    finite = now.log_joint[np.isfinite(now.log_joint)]
    in_logs = len(now.evidence) > FEATURES_IN_FULL or np.abs(finite).max(initial=0) > LARGEST_EXPONENT
    if in_logs:
        rows = ([name(now.row.label(c)), *map(cell, now.evidence[j, classes])] for j, c in enumerate(now.model.columns))
        header = [r"$\ln P(x_j \mid y)$", *(name(now.verdict.names[k]) for k in classes)]
        yield Step(
            "A product of many small numbers underflows, so add their logs: one term for each feature $x_j$.",
            grid=Grid.of(header, rows, len(now.evidence)),
        )
    yield from (_joint(now, k, in_logs) for k in classes)
    if now.impossible:
        yield Step(ALL_ZERO)
        return
    yield _normalised(now, in_logs)
    yield now.verdict.prediction()


def _joint(now: Case, k: int, in_logs: bool) -> Step:
    label, log_joint = now.verdict.names[k], float(now.log_joint[k])
    logs = np.array([generative.log(now.model.priors)[k], *now.evidence[:, k]])
    keys = [f"prior{k}", *(f"likelihood{j}_{k}" for j in range(len(now.evidence)))]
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
    k, log_joint, priors = now.verdict.focus, now.log_joint, now.model.priors
    label, joints = now.verdict.names[k], log_joint if in_logs else np.exp(log_joint)
    terms = [f"e^{{{decimal(x - log_joint.max())}}}" for x in log_joint] if in_logs else list(map(number, joints))

    def follow(answers: Mapping[str, float]) -> float:
        own = np.array([answers.get(f"joint{c}", joint) for c, joint in enumerate(joints)])
        return float(generative.posterior((own if in_logs else generative.log(own))[None], priors)[0, k])

    flat = float(generative.posterior(now.evidence.sum(axis=0)[None], priors)[0, k])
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


def _boundary(now: Case) -> Iterator[Step]:
    model = now.model
    if len(model.classes) > 2:
        return
    if is_binary(model) and model.priors.all():
        if all(isinstance(f, Categorical) and f.probabilities.all() for f in model.features):
            yield from (replace(step, question=None) for step in linear_steps(now))
        else:
            yield Step("The log-odds are linear in binary features, but an estimate of 0 makes a weight infinite.")
    gaussians = [f for f in model.features if isinstance(f, Gaussian) and not (f.floored or f.constant)]
    if len(gaussians) == len(model.features) <= FEATURES_IN_FULL:
        means, variances = np.array([[f.means, f.variances] for f in gaussians]).transpose(1, 2, 0)
        with suppress(InputError):  # a prior of 0 leaves no boundary to show
            names = now.verdict.names
            same = discriminant.from_parameters(names, model.columns, model.priors, means, [*map(np.diag, variances)])
            yield Step(
                f"The log of a Gaussian density is quadratic, and so are the log-odds of {name(names[1])} against "
                f"{name(names[0])}. Write $x_j$ for feature number $j$."
            )
            yield from boundary_equation(same.boundary())
