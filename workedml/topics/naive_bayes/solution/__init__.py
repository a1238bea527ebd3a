"""From counts to a prediction, as steps."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Solution, Step
from workedml.core.text import name, tex
from workedml.errors import InputError
from workedml.models import discriminant
from workedml.models.naive_bayes import Categorical, Gaussian, Word
from workedml.topics.naive_bayes.result import Case, result
from workedml.topics.naive_bayes.solution import estimates
from workedml.topics.naive_bayes.solution.linear import is_binary, linear_steps
from workedml.topics.naive_bayes.solution.posterior import FEATURES_IN_FULL, posterior_steps
from workedml.topics.naive_bayes.solution.statement import expected_counts, reading_of_the_table, setting_up
from workedml.topics.shared.generative.verdict import boundary_equation, under, unlabelled_rows

CLASSES_IN_FULL = 3


def solve(inputs: Inputs) -> Solution:
    now = result(inputs)
    fit = now.fit
    classes = now.verdict.leaders(CLASSES_IN_FULL)
    parameters = estimates.parameter_grid(now, fit.model.features)
    steps = list(expected_counts(inputs) if fit.origin == "source" else ())
    if fit.origin != "given":
        smoothing = fit.options["smoothing"] if fit.options["smooth_prior"] else 0
        steps += under("The priors", (estimates.prior_step(now, k, smoothing) for k in classes))
    for j, feature in enumerate(fit.model.features[:FEATURES_IN_FULL]):
        steps += under(f"Feature {name(feature.name)}", _feature(now, j, classes))
    if fit.origin != "given":
        steps.append(
            Step("Every other estimate is found in the same way.", grid=parameters, heading="All the estimates")
        )
    steps += under("The posterior", posterior_steps(now, classes))
    steps += under("The boundary", _boundary(now))
    steps += unlabelled_rows(fit.examples, fit.model, now.verdict.preferred)
    task = f"Classify the row with {now.row.sentence()}."
    statement = " ".join([setting_up(fit), *reading_of_the_table(fit), task, *now.notes])
    return Solution(statement, tuple(steps), (parameters if fit.origin == "given" else Grid.of_examples(fit.examples),))


def _feature(now: Case, j: int, classes: list[int]) -> Iterator[Step]:
    feature = now.model.features[j]
    fitted = now.fit.origin != "given"
    if not now.counts(feature):
        yield Step(f"{name(now.row.label(feature.name))} is no evidence, so its factor is 1 in every class.")
        return
    for k in classes:
        if isinstance(feature, Gaussian):
            if fitted:
                yield from estimates.moment_steps(now, j, k, now.fit.options["ddof"])
            yield estimates.density_step(now, j, k)
            continue
        if isinstance(feature, Word):
            yield from estimates.word_steps(now, j, k, now.fit.options["smoothing"])
            continue
        v = feature.place(now.row.typed[feature.name])
        if fitted:
            yield estimates.frequency_step(now, j, k, v, now.fit.options["smoothing"])
        else:
            formula = rf"P({tex(feature.name)} = {tex(feature.values[v])} \mid {tex(now.verdict.names[k])})"
            yield Step("Read it from the table.", formula, value=float(feature.probabilities[k, v]))


def _boundary(now: Case) -> Iterator[Step]:
    model = now.model
    if len(model.classes) > 2:
        return
    if is_binary(model) and model.priors.all():
        if all(isinstance(f, Categorical) and f.probabilities.all() for f in model.features):
            yield from (replace(step, question=None) for step in linear_steps(now))
        else:
            yield Step("The log-odds are linear in binary features, but a probability of 0 makes a weight infinite.")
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
