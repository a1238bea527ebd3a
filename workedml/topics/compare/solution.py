"""Error rates, recall and precision, from each learner's confusion matrix."""

from collections.abc import Iterator

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.topics.compare.result import Outcome, result


def confusion_grid(outcome: Outcome, classes: tuple[str, ...], corner: str, brief: bool = False) -> Grid:
    down, across = ("", "") if brief else ("is ", "says ")
    rows = [
        [down + text.name(name), *(f"**{count:,}**" if i == j else f"{count:,}" for j, count in enumerate(counts))]
        for i, (name, counts) in enumerate(zip(classes, outcome.confusion, strict=True))
    ]
    return Grid.of([corner, *(across + text.name(name) for name in classes)], rows)


def solve(inputs: Inputs) -> Solution:
    contest = result(inputs)
    classes = contest.examples.class_names
    positive = text.name(classes[-1])
    sentences = [
        f"Each learner is trained on the same {len(contest.train.y):,} rows and tested on "
        f"{text.plural(len(contest.test.y), 'other')}.",
        *map(text.message, inputs.examples().notes),
        contest.about_classes,
        "A confusion matrix counts the test rows by true class (down) and predicted class (across). Find each "
        f"learner's error rate, and its recall and precision for the class {positive}.",
    ]
    steps = tuple(step for outcome in contest.outcomes for step in _rates(outcome, positive))
    given = tuple(confusion_grid(outcome, classes, outcome.learner.name) for outcome in contest.outcomes)
    return Solution(" ".join(filter(None, sentences)), steps, given)


def _rates(outcome: Outcome, positive: str) -> Iterator[Step]:
    counts, who = outcome.confusion, outcome.learner.name
    yield Step(
        "The rows off the diagonal are the mistakes.",
        r"\text{error} = \frac{\text{mistakes}}{\text{test rows}}",
        rf"\frac{{{outcome.mistakes}}}{{{counts.sum()}}}",
        outcome.error,
        heading=who[0].upper() + who[1:],
        key=f"error {who}",
        question=Question(
            f"The error rate of {who}",
            hint="Add the counts off the diagonal, and divide by all the counts.",
            slips=(Slip("accuracy for error", 1 - outcome.error, "That is the share it gets right."),),
        ),
    )
    found, actual, said = counts[-1, -1], counts[-1].sum(), counts[:, -1].sum()
    for rate, verb, among, other in (("recall", "are", actual, said), ("precision", "it calls", said, actual)):
        if among == 0:
            yield Step(f"There are no test rows that {verb} {positive}, so the {rate} is undefined.")
            continue
        yield Step(
            f"Of the test rows that {verb} {positive}, the {rate} is the share that it gets right.",
            rf"\text{{{rate}}}",
            rf"\frac{{{found}}}{{{among}}}",
            float(found / among),
            key=f"{rate} {who}",
            question=Question(
                f"The {rate} of {who} for {positive}",
                hint=f"Look only at the rows that {verb} {positive}.",
                slips=(Slip("condition reversed", float(found / max(other, 1)), "You swapped recall and precision."),),
            ),
        )
