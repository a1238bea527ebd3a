"""The worked solution: gradient descent and the minimum that it heads for, or that minimum alone."""

from collections.abc import Iterator

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Focus, Grid, Solution, Step
from workedml.core.text import cell, name, number
from workedml.topics.logistic.result import Descent, Fit, FromCoefficients, FromScore, result
from workedml.topics.logistic.solution import outcome
from workedml.topics.logistic.solution.coefficients import coefficients_solution
from workedml.topics.logistic.solution.loss import Evaluation
from workedml.topics.logistic.solution.rules import STEPS_IN_FULL, Rules
from workedml.topics.logistic.solution.score import score_solution
from workedml.topics.logistic.solution.updates import later_updates, update_steps
from workedml.topics.shared import linear
from workedml.topics.shared.linear.notation import Notation, paged


def solve(inputs: Inputs) -> Solution:
    fit = result(inputs)
    if isinstance(fit, FromCoefficients):
        return coefficients_solution(fit, Notation.of(inputs, len(fit.features), intercept=True))
    if isinstance(fit, FromScore):
        return score_solution(fit)
    notation = Notation.of(inputs, len(fit.model.coding.names), fit.model.intercept)
    working = _descent_steps(fit, notation) if isinstance(fit, Descent) else _best_fit_steps(fit, notation)
    steps = tuple(page for step in (*_standardising(fit), *working) for page in paged(step))
    return Solution(_statement(fit, notation), steps, (Grid.of_examples(fit.examples, coded=True),))


def _descent_steps(fit: Descent, notation: Notation) -> Iterator[Step]:
    run = fit.run
    rules = Rules(run, fit.options["step_size"])
    for t in range(min(run.steps, STEPS_IN_FULL)):
        yield from update_steps(Evaluation(fit, rules, notation, t, f"Update {t + 1}", " before the step"))
    if not run.steps:
        yield from Evaluation(fit, rules, notation, 0, "At the given weights").steps()
    if run.steps > STEPS_IN_FULL:
        yield later_updates(run, STEPS_IN_FULL)
    if fit.warning:
        yield Step(fit.warning)
    if run.steps:
        yield outcome.where_descent_ends(fit, notation)
    yield outcome.training_errors(fit, run)
    yield from outcome.first_query(fit.examples, rules, notation, "final" if run.steps else "given")
    yield from outcome.queries(fit.examples, run)
    if fit.t < run.steps:
        yield outcome.on_show(fit, notation)
        yield outcome.training_errors(fit, fit.model)
        yield from outcome.queries(fit.examples, fit.model)
    yield outcome.minimum(fit, notation)


def _best_fit_steps(fit: Fit, notation: Notation) -> Iterator[Step]:
    rules = Rules(fit.best)
    yield outcome.minimum(fit, notation)
    if fit.best.separated:
        grid = outcome.weight_grid(fit, notation, fit.best.theta)
        yield Step(
            "The search stopped at these weights. They only show a direction in which the loss falls.", grid=grid
        )
    else:
        yield from Evaluation(fit, rules, notation, 0, "At the best weights").steps()
    yield outcome.training_errors(fit, fit.best)
    if not fit.best.separated:
        yield from outcome.first_query(fit.examples, rules, notation, "best")
    yield from outcome.queries(fit.examples, fit.best)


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
        focus=Focus(columns=coding.names, figure="rows"),
    )


def _statement(fit: Fit, notation: Notation) -> str:
    verb = "Apply" if fit.options.get("steps") == 0 else "Fit"
    sentences = [f"{verb} logistic regression to these $n = {len(fit.examples.y)}$ rows."]
    if fit.options["standardise"]:
        sentences.append("Every column is first standardised to mean 0 and variance 1 (divisor $n$).")
    task = "Find the best fit: the weights that minimise $J$."
    if isinstance(fit, Descent):
        task = _descent_task(fit, notation)
    return " ".join([*sentences, _model(fit, notation), _loss(fit), task])


def _model(fit: Fit, notation: Notation) -> str:
    intercept = fit.model.intercept
    if len(fit.examples.classes) == 2:
        return (
            rf"A row $x$ has the score ${notation.score()}$, and "
            rf"$p = P(y = 1 \mid x) = 1/(1 + e^{{-s}})$.{linear.labelled(fit.examples, '0', '1')}"
        )
    own = "weights $w$ and bias $b$" if intercept else "weights $w$"
    return (
        f"Each class $k$ has its own {own}. It gives a row $x$ the score ${notation.score('s_k')}$ "
        r"and the probability $p_k = e^{s_k} / \sum_c e^{s_c}$."
    )


def _loss(fit: Fit) -> str:
    l2 = fit.options["l2"]
    total = r"the sum over the rows of the cross-entropy $-\ln P(y \mid x)$"
    if l2:
        total += r" plus a penalty (L2 regularisation) of $\lambda/2$ times the sum of the squared weights, "
        total += rf"with $\lambda = {number(l2)}$"
        if fit.model.intercept:
            total += " and no penalty on a bias"
    else:
        total += ", with no penalty"
    if fit.model.mean:
        return f"The summed loss $S$ is {total}. The loss is the mean $J = S/n$."
    return f"The loss $J$ is {total}."


def _descent_task(fit: Descent, notation: Notation) -> str:
    steps = fit.options["steps"]
    if not steps:
        return f"Find $J$ with {_start(fit, notation)}."
    return (
        f"Start from {_start(fit, notation)} and take {text.plural(steps, 'step')} of gradient descent. "
        rf"Each update subtracts $\eta = {number(fit.options['step_size'])}$ times $g$, the gradient of $J$."
    )


def _start(fit: Descent, notation: Notation) -> str:
    first = fit.run.path[0]
    symbols = notation.symbols
    if len(first) == 1:
        return f"${symbols} = {notation.vector(first[0])}$"
    if not first.any():
        return "all weights at 0"
    each = (f"${notation.vector(row)}$ for {name(k)}" for row, k in zip(first, fit.examples.class_names, strict=True))
    return f"${symbols}$ = {text.listing(each)}"
