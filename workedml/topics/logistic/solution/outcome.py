"""Where gradient descent ends, the step on show, the minimum, and what their weights predict."""

from collections.abc import Iterator

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Grid, Question, Step
from workedml.core.text import cell, name
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.logistic import Logistic
from workedml.topics.logistic.result import NO_MINIMUM, Descent, Fit
from workedml.topics.logistic.solution.loss import SCORE_HINT, sigmoid_step
from workedml.topics.shared import linear

MOST_CLASSES = 6


def weight_grid(fit: Fit, theta: Floats) -> Grid:
    header = ["value"] if len(theta) == 1 else [name(k) for k in fit.examples.class_names[:MOST_CLASSES]]
    by_parameter = theta[:MOST_CLASSES].T
    rows = [[name(column), *map(cell, by_parameter[j])] for j, column in enumerate(fit.model.coding.names)]
    if fit.model.intercept:
        rows.insert(0, ["bias", *map(cell, by_parameter[-1])])
    return Grid.of(["weight of", *header], rows)


def where_descent_ends(fit: Descent) -> Step:
    return Step(
        f"After {text.plural(fit.run.steps, 'step')}, descent has these weights and this loss.",
        "J",
        value=fit.run.loss,
        grid=weight_grid(fit, fit.run.theta),
        heading="The result",
    )


def on_show(fit: Descent) -> Step:
    return Step(
        f"The picture and the file of predictions show descent as it stood after step {fit.t}.",
        "J",
        value=fit.model.loss,
        grid=weight_grid(fit, fit.model.theta),
        heading="The step on show",
    )


def minimum(fit: Fit) -> Step:
    best = fit.best
    if best.separated:
        return Step(NO_MINIMUM[best.status], heading="The best fit")
    return Step(
        NO_MINIMUM.get(best.status, "In general the minimum has no closed form. Newton's method finds it here."),
        r"J_{\min}",
        value=best.loss,
        grid=weight_grid(fit, best.theta),
        heading="The best fit",
    )


def predictions(fit: Fit, model: Logistic, asked_as: str) -> Iterator[Step]:
    """`asked_as` is what questions call the model's weights. Without it there are none."""
    examples = fit.examples
    tie = f"On a tie take the earliest of {text.listing(map(name, examples.class_names))}."
    yield Step(
        f"With these weights, predict each row's most probable class. {tie} "
        f"That is wrong on {model.wrong.sum():,} of the {len(model.wrong):,} training rows."
    )
    queries = examples.queries.head(MOST_ROWS)
    if queries.empty:
        return
    if asked_as and len(examples.classes) == 2:
        yield from _first_query(examples, model, asked_as)
    names = dict(zip(examples.classes, examples.class_names, strict=True))
    columns = zip(queries.to_numpy(), model.predict(queries), model.predict_proba(queries).max(axis=1), strict=True)
    rows = ([text.row(query), name(names[said]), cell(float(chance))] for query, said, chance in columns)
    grid = Grid.of(["$x$", "prediction", "its probability"], rows, len(examples.queries))
    yield Step("Predict each row without a label.", grid=grid)


def _first_query(examples: Examples, model: Logistic, asked_as: str) -> Iterator[Step]:
    query = examples.queries.head(1)
    score = float(model.decision_function(query)[0])
    row = text.row(query.to_numpy()[0])
    positive = name(examples.class_names[1])
    yield Step(
        f"Score the row {row} with those weights. The score is its log-odds.",
        linear.score_formula(model.intercept),
        text.dot(model.theta[0], model.design(query)[0]),
        score,
        heading="Predictions",
        key="query_score",
        question=Question(f"The score $s$ of the row {row} under the {asked_as} weights", hint=SCORE_HINT),
    )
    sentence = f"Turn it into the probability of class {positive}."
    yield sigmoid_step(sentence, score, "query_score", "query_p", f"The probability of class {positive} for that row")
