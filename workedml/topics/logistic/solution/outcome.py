"""Where gradient descent ends, the step on show, the minimum, and what their weights predict."""

from collections.abc import Iterator

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Focus, Grid, Question, Step
from workedml.core.text import cell, name
from workedml.data.examples import Examples
from workedml.models.arrays import Floats
from workedml.models.linear import dot
from workedml.models.logistic import Logistic
from workedml.topics.logistic.result import NO_MINIMUM, Descent, Fit
from workedml.topics.logistic.settings import METHOD
from workedml.topics.logistic.solution.loss import SCORE_HINT, after_step, sigmoid_step
from workedml.topics.logistic.solution.rules import Rules
from workedml.topics.shared.linear.notation import Notation

MOST_CLASSES = 6


def weight_grid(fit: Fit, notation: Notation, theta: Floats) -> Grid:
    header = ["value"] if len(theta) == 1 else [name(k) for k in fit.examples.class_names[:MOST_CLASSES]]
    by_parameter = theta[:MOST_CLASSES].T
    titles = [*map(name, fit.model.coding.names), "bias"]
    shown = notation.parameters(MOST_ROWS - notation.intercept)  # the bias is never among those left out
    rows = [[titles[j], *map(cell, by_parameter[j])] for j, _ in shown]
    return Grid.of(["weight of", *header], rows, len(by_parameter))


def where_descent_ends(fit: Descent, notation: Notation) -> Step:
    return Step(
        f"After {text.plural(fit.run.steps, 'step')}, descent has these weights and this loss.",
        "J",
        value=fit.run.loss,
        grid=weight_grid(fit, notation, fit.run.theta),
        heading="The result",
        focus=after_step(fit.run.steps, "fit"),
    )


def on_show(fit: Descent, notation: Notation) -> Step:
    return Step(
        f"The picture and the file of predictions show descent as it stood after step {fit.t}.",
        "J",
        value=fit.model.loss,
        grid=weight_grid(fit, notation, fit.model.theta),
        heading="The step on show",
        focus=after_step(fit.t, "fit"),
    )


def minimum(fit: Fit, notation: Notation) -> Step:
    best = fit.best
    if best.separated:
        return Step(NO_MINIMUM[best.status], heading="The best fit")
    return Step(
        NO_MINIMUM.get(best.status, "In general the minimum has no closed form. Newton's method finds it here."),
        r"J_{\min}",
        value=best.loss,
        grid=weight_grid(fit, notation, best.theta),
        heading="The best fit",
        focus=Focus(figure="fit", settings={METHOD.name: "best"}),
    )


def training_errors(fit: Fit, model: Logistic) -> Step:
    examples = fit.examples
    tie = f"On a tie take the earliest of {text.listing(map(name, examples.class_names))}."
    return Step(
        f"With these weights, predict each row's most probable class. {tie} "
        f"That is wrong on {model.wrong.sum():,} of the {len(model.wrong):,} training rows.",
        focus=after_step(model.steps, "fit", tuple(examples.numbers[model.wrong].tolist())),
    )


def queries(examples: Examples, model: Logistic) -> Iterator[Step]:
    asked = examples.queries.head(MOST_ROWS)
    if asked.empty:
        return
    names = dict(zip(examples.classes, examples.class_names, strict=True))
    columns = zip(asked.to_numpy(), model.predict(asked), model.predict_proba(asked).max(axis=1), strict=True)
    rows = ([text.row(query, most=4), name(names[said]), cell(float(chance))] for query, said, chance in columns)
    grid = Grid.of(["$x$", "prediction", "its probability"], rows, len(examples.queries))
    yield Step("Predict each row without a label.", grid=grid)


def first_query(examples: Examples, rules: Rules, notation: Notation, asked_as: str) -> Iterator[Step]:
    """`asked_as` is what questions call the model's last weights."""
    query = examples.queries.head(1)
    if query.empty or len(examples.classes) > 2:
        return
    model = rules.model
    x = model.design(query)[0]
    row = text.row(query.to_numpy()[0])
    positive = name(examples.class_names[1])
    focus = after_step(model.steps, "fit")
    yield Step(
        f"Score the row {row} with those weights. The score is its log-odds.",
        notation.score(),
        notation.dot(model.theta[0], x),
        heading="Predictions",
        key="query_score",
        rule=lambda answers: float(dot(rules.last_weights(answers)[0], x)),
        question=Question(f"The score $s$ of the row {row} under the {asked_as} weights", hint=SCORE_HINT),
        focus=focus,
    )
    sentence = f"Turn it into the probability of class {positive}."
    prompt = f"The probability of class {positive} for that row"
    yield sigmoid_step(sentence, float(dot(model.theta[0], x)), "query_score", "query_p", prompt, focus)
