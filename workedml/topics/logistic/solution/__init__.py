"""The worked solution: gradient descent and the minimum that it heads for, or that minimum alone."""

from collections.abc import Iterator

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Solution, Step
from workedml.core.text import cell, name, number
from workedml.topics.logistic.result import Descent, Fit, result
from workedml.topics.logistic.solution import outcome
from workedml.topics.logistic.solution.loss import Evaluation
from workedml.topics.logistic.solution.updates import later_updates, update_steps
from workedml.topics.shared import linear

STEPS_IN_FULL = 2


def solve(inputs: Inputs) -> Solution:
    fit = result(inputs)
    steps = _descent_steps(fit) if isinstance(fit, Descent) else _best_fit_steps(fit)
    return Solution(_statement(fit), (*_standardising(fit), *steps), (Grid.of_examples(fit.examples, coded=True),))


def _descent_steps(fit: Descent) -> Iterator[Step]:
    run = fit.run
    for t in range(min(run.steps, STEPS_IN_FULL)):
        yield from update_steps(Evaluation(fit, run, t, f"Update {t + 1}", " before the step"))
    if not run.steps:
        yield from Evaluation(fit, run, 0, "At the given weights").steps()
    if run.steps > STEPS_IN_FULL:
        yield later_updates(run, STEPS_IN_FULL)
    if fit.warning:
        yield Step(fit.warning)
    if run.steps:
        yield outcome.where_descent_ends(fit)
    yield from outcome.predictions(fit, run, "final" if run.steps else "given")
    if fit.t < run.steps:
        yield outcome.on_show(fit)
        yield from outcome.predictions(fit, fit.model, asked_as="")
    yield outcome.minimum(fit)


def _best_fit_steps(fit: Fit) -> Iterator[Step]:
    yield outcome.minimum(fit)
    if fit.best.separated:
        grid = outcome.weight_grid(fit, fit.best.theta)
        yield Step(
            "The search stopped at these weights. They only show a direction in which the loss falls.", grid=grid
        )
    else:
        yield from Evaluation(fit, fit.best, 0, "At the best weights").steps()
    yield from outcome.predictions(fit, fit.best, "" if fit.best.separated else "best")


def _standardising(fit: Fit) -> Iterator[Step]:
    coding = fit.model.coding
    if coding.centre is None:
        return
    columns = zip(coding.names, coding.centre, np.asarray(coding.spread), strict=True)
    rows = [[name(column), cell(centre), cell(spread)] for column, centre, spread in columns]
    yield Step(
        "From each column subtract its mean, and divide by its standard deviation, or by 1 if it is constant. "
        "From here on, $x$ is a standardised row.",
        grid=Grid.of(["column", "subtract", "divide by"], rows),
    )


def _statement(fit: Fit) -> str:
    verb = "Apply" if fit.options.get("steps") == 0 else "Fit"
    sentences = [f"{verb} logistic regression to these $n = {len(fit.examples.y)}$ rows."]
    if fit.options["standardise"]:
        sentences.append("Every column is first standardised to mean 0 and variance 1 (divisor $n$).")
    task = _descent_task(fit) if isinstance(fit, Descent) else "Find the best fit: the weights that make $J$ least."
    return " ".join([*sentences, _model(fit), _loss(fit), task])


def _model(fit: Fit) -> str:
    intercept = fit.model.intercept
    if len(fit.examples.classes) == 2:
        return (
            rf"A row $x$ has the score ${linear.score_formula(intercept)}$, and "
            rf"$p = P(y = 1 \mid x) = 1/(1 + e^{{-s}})$.{linear.labelled(fit.examples, '0', '1')}"
        )
    own = "weights $w$ and bias $b$" if intercept else "weights $w$"
    return (
        f"Each class $k$ has its own {own}. It gives a row $x$ the score ${linear.score_formula(intercept, 's_k')}$ "
        r"and the probability $p_k = e^{s_k} / \sum_c e^{s_c}$."
    )


def _loss(fit: Fit) -> str:
    l2 = fit.options["l2"]
    total = r"the sum over the rows of $-\ln P(y \mid x)$"
    if l2:
        total += rf" plus $\lambda/2$ times the sum of the squared weights, with $\lambda = {number(l2)}$"
        if fit.model.intercept:
            total += " and no penalty on a bias"
    else:
        total += ", with no penalty"
    if fit.model.mean:
        return f"The summed loss $S$ is {total}. The loss is the mean $J = S/n$."
    return f"The loss $J$ is {total}."


def _descent_task(fit: Descent) -> str:
    steps = fit.options["steps"]
    if not steps:
        return f"Find $J$ with {_start(fit)}."
    return (
        f"Start from {_start(fit)} and take {text.plural(steps, 'step')} of gradient descent. Each update subtracts "
        rf"$\eta = {number(fit.options['step_size'])}$ times $g$, the gradient of $J$."
    )


def _start(fit: Descent) -> str:
    first = fit.run.path[0]
    symbols = linear.all_symbols(len(fit.run.coding.names), fit.run.intercept)
    if len(first) == 1:
        return f"${symbols} = {text.vector(first[0])}$"
    if not first.any():
        return "all weights at 0"
    each = (f"${text.vector(row)}$ for {name(k)}" for row, k in zip(first, fit.examples.class_names, strict=True))
    return f"${symbols}$ = {text.listing(each)}"
