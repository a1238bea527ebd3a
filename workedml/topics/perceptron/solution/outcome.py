"""Where training ends, how the weights on show do, and the mistake bound."""

from collections.abc import Iterator

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Grid, Question, Step
from workedml.core.text import cell, decimal, name
from workedml.data.examples import Examples
from workedml.models.perceptron import SigmoidUnit, Unit
from workedml.models.perceptron.bound import MistakeBound
from workedml.topics.perceptron.result import Learning, Run
from workedml.topics.perceptron.solution.updates import WEIGHTS_IN_FULL, parameters, score_cells, score_header
from workedml.topics.shared import linear


def final_steps(run: Run) -> Iterator[Step]:
    model, columns = run.model, run.model.training.columns
    counting = Question("The number of updates in all", hint="Count the mistakes over all passes.", whole=True)
    yield Step(
        run.ending,
        r"\text{updates}",
        value=len(model.updates),
        heading="The result",
        key="updates",
        question=None if isinstance(model, SigmoidUnit) else counting,
    )
    for j, symbol in parameters(model):
        yield Step(
            "The final bias is" if symbol == "b" else f"The final weight of {name(columns[j])} is",
            symbol,
            value=float(model.path[-1, j]),
            key=f"final{j}",
            question=Question(f"The final ${symbol}$", hint="Keep a table with one line per update."),
        )
    if len(columns) > WEIGHTS_IN_FULL:
        weights = [[name(column), cell(w)] for column, w in zip(columns, model.weights, strict=True)]
        yield Step("All the final weights:", grid=Grid.of(["weight of", "value"], weights))
    yield from _queries(run.examples, model, "the final weights")


def on_show_steps(learning: Learning) -> Iterator[Step]:
    examples, model, training = learning.run.examples, learning.model, learning.model.training
    weights = "the final weights" if learning.is_last else f"the weights after update {learning.t}"
    if not learning.is_last:
        yield Step(
            f"The picture and the file of predictions show the run as it stood after update {learning.t}.",
            linear.all_symbols(len(training.columns), training.intercept),
            text.vector(model.path[-1]),
            heading="The update on show",
        )
    wrong = examples.numbers[model.wrong]
    which = f" They are wrong on {text.rows_named(wrong)}." if 0 < len(wrong) <= MOST_ROWS else ""
    yield Step(
        f"Predict the training rows with {weights}.{which} {learning.about_zeros}".strip(),
        r"\text{rows wrong}",
        value=learning.wrong,
    )
    if not learning.is_last:
        yield from _queries(examples, model, weights)


def _queries(examples: Examples, model: Unit, weights: str) -> Iterator[Step]:
    queries = examples.queries.head(MOST_ROWS)
    if queries.empty:
        return
    names = dict(zip(examples.classes, examples.class_names, strict=True))
    scores = model.decision_function(queries)
    rows = (
        [text.row(query), *score_cells(model, score), name(names[said])]
        for query, score, said in zip(queries.to_numpy(), scores, model.predict(queries), strict=True)
    )
    on_zero = examples.class_names[1 if model.zero == "positive" else 0]
    tie = f" A score of exactly 0 predicts {name(on_zero)}." if (scores == 0).any() else ""
    grid = Grid.of(["$x$", *score_header(model), "prediction"], rows, len(examples.queries))
    yield Step(f"Apply {weights} to the rows without a label.{tie}", grid=grid)


def bound_steps(run: Run, limit: MistakeBound | str, heading: str = "") -> tuple[Step, ...]:
    if isinstance(limit, str):
        return (Step(limit, heading=heading),)
    training = run.model.training
    length = "Its length, with its constant 1, is" if training.intercept else "Its length is"
    vector = "weights and bias" if training.intercept else "weights"
    made = f"The perceptron made {text.plural(len(run.model.updates), 'update')}."
    most = limit.updates(training.start, training.rate)
    if training.start.any():
        conclusion = Step(f"{made} Allowing for the start weights, the mistake bound is", r"\text{bound}", value=most)
    else:
        numbers = rf"\left({decimal(limit.radius)} / {decimal(limit.margin)}\right)^2"
        conclusion = Step(f"{made} The mistake bound is", r"(R / \gamma)^2", numbers, most)
    return (
        Step(
            f"No row is longer than row {run.examples.numbers[limit.longest]}. {length}",
            "R",
            rf"\sqrt{{{text.sum_of(text.squared, training.x[limit.longest])}}}",
            limit.radius,
            heading=heading,
        ),
        Step(f"The widest margin of any unit vector of {vector}, found by an SVM, is", r"\gamma", value=limit.margin),
        conclusion,
    )
