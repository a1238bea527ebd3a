"""Where gradient descent ends, what those weights predict, and the minimum that it was heading for."""

from collections.abc import Iterator

import numpy as np

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Grid, Question, Slip, Step
from workedml.core.text import cell, decimal, name
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.logistic import Logistic
from workedml.models.perceptron import sigmoid
from workedml.topics.logistic import result as fits

MOST_CLASSES = 6


def weight_grid(examples: Examples, model: Logistic, theta: Floats) -> Grid:
    header = ["value"] if len(theta) == 1 else [name(k) for k in examples.class_names[:MOST_CLASSES]]
    rows = [
        [name(column), *map(cell, row)] for column, row in zip(model.coding.names, theta[:MOST_CLASSES].T, strict=False)
    ]
    bias = [["bias", *map(cell, theta[:MOST_CLASSES, -1])]] * model.intercept
    return Grid.of(["weight of", *header], bias + rows)


def later_steps(descent: Logistic, first: int) -> Step:
    shown = np.unique(np.geomspace(first, len(descent.path) - 1, 8).round().astype(int))
    grid = Grid.of(["after update", "$J$"], [[str(t), cell(descent.losses[t])] for t in map(int, shown)])
    return Step("The other updates go the same way.", grid=grid, heading="Later updates")


def result_steps(examples: Examples, descent: Logistic, best: Logistic) -> Iterator[Step]:
    if taken := len(descent.path) - 1:
        yield Step(
            f"After {text.plural(taken, 'step')}, descent has these weights and this loss.",
            "J",
            value=float(descent.losses[-1]),
            grid=weight_grid(examples, descent, descent.theta),
            heading="The result",
        )
    if len(queries := examples.queries.head(MOST_ROWS)):
        if len(descent.theta) == 1:
            yield from _first_query(examples, descent)
        rows = (
            [text.row(query), name(examples.class_names[chances.argmax()]), cell(float(chances.max()))]
            for query, chances in zip(queries.to_numpy(), descent.predict_proba(queries), strict=True)
        )
        grid = Grid.of(["$x$", "prediction", "its probability"], rows, len(examples.queries))
        yield Step("For each row without a label, predict the most probable class.", grid=grid)
    if best.separated:
        yield Step(fits.NO_MINIMUM[best.status], heading="The best fit")
        return
    yield Step(
        fits.NO_MINIMUM.get(best.status, "The minimum has no closed form. Newton's method finds it here."),
        r"J_{\min}",
        value=float(best.losses[-1]),
        grid=weight_grid(examples, best, best.theta),
        heading="The best fit",
    )


def _chance(score: float) -> float:
    return float(sigmoid(score))


def _first_query(examples: Examples, model: Logistic) -> Iterator[Step]:
    """For two classes."""
    query = examples.queries.head(1)
    score, row = float(model.decision_function(query)[0]), text.row(query.to_numpy()[0])
    yield Step(
        f"Score the row {row} with those weights. The score is its log-odds.",
        r"s = w \cdot x" + " + b" * model.intercept,
        text.dot(model.theta[0], model.design(query)[0]),
        score,
        heading="Predictions",
        key="query_score",
        question=Question(
            f"The score $s$ of the row {row} under the {'final' if len(model.path) > 1 else 'given'} weights",
            hint="Multiply each feature by its weight and add up, with the bias if there is one.",
        ),
    )
    yield Step(
        f"Turn it into the probability of class {name(examples.class_names[1])}.",
        r"p = \frac{1}{1 + e^{-s}}",
        rf"\frac{{1}}{{1 + e^{{{decimal(-score)}}}}}",
        _chance(score),
        key="query_p",
        question=Question(
            f"The probability of class {name(examples.class_names[1])} for that row",
            hint="A higher score gives a higher probability.",
            slips=(Slip("sign of the score reversed", _chance(-score), "The exponent is $-s$."),),
            follow=lambda answers: _chance(answers["query_score"]),
        ),
    )
