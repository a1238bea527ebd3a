"""Reading a comparison: error rates from confusion matrices, and who leads at which size."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from workedml.core import common, snippets, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Slip, Solution, Step
from workedml.models.trials import training_rows
from workedml.topics.compare.result import Outcome, entrants, outcomes, sizes, split
from workedml.topics.compare.settings import REPEATS


def confusion_grid(outcome: Outcome, classes: tuple[str, ...], corner: str, brief: bool = False) -> Grid:
    down, across = ("", "") if brief else ("is ", "says ")
    rows = [
        [down + text.name(name), *(f"**{count:,}**" if i == j else f"{count:,}" for j, count in enumerate(counts))]
        for i, (name, counts) in enumerate(zip(classes, outcome.confusion, strict=True))
    ]
    return Grid.of([corner, *(across + text.name(name) for name in classes)], rows)


def solve(inputs: Inputs) -> Solution:
    train, test = split(inputs)
    results, classes = outcomes(inputs), inputs.examples().class_names
    statement = (
        f"Each learner is trained on the same {len(train.y):,} rows and tested on {len(test.y):,} others. Its "
        "confusion matrix counts the test rows by true class (down) and predicted class (across). Find each "
        f"learner's error rate, and its recall and precision for the class {text.name(classes[-1])}."
    )
    steps = [step for outcome in results for step in _rates(outcome, text.name(classes[-1]))]
    return Solution(statement, tuple(steps), tuple(confusion_grid(o, classes, o.learner.name) for o in results))


def _rates(outcome: Outcome, positive: str) -> Iterator[Step]:
    counts, who = outcome.confusion, outcome.learner.name
    yield Step(
        "The rows off the diagonal are the mistakes.",
        r"\text{error} = \frac{\text{mistakes}}{\text{test rows}}",
        rf"\frac{{{counts.sum() - counts.trace()}}}{{{counts.sum()}}}",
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


def verdict(summary: pd.DataFrame) -> tuple[str, str, str]:
    """A headline for an error-against-n chart: its label, its value and a sentence."""
    errors, lows = (summary.pivot(index="size", columns="learner", values=name) for name in ("error", "low"))
    ms, last = errors.index, errors.iloc[-1].sort_values()
    finish = f"With {ms[-1]:,} rows: " + ", ".join(f"{who} {text.percent(e)}" for who, e in last.items()) + "."
    winner, best = str(last.index[0]), errors.min(axis=1).to_numpy()
    # A lead counts only if it is clear of the winner's band.
    deficit = lows[winner].to_numpy() - best
    if deficit.max() <= 1e-12:
        lead = f"The curves never cross: no learner is ever clearly ahead of {winner}. " if len(last) > 1 else ""
        return f"Lowest error with {ms[-1]:,} rows", text.percent(last.iloc[0]), lead + finish
    early, last_behind = int(deficit.argmax()), np.flatnonzero(deficit > 1e-12)[-1]
    crossing = last_behind + np.argmax(errors[winner].to_numpy()[last_behind:] <= best[last_behind:])
    return (
        "The curves cross by",
        f"{ms[crossing]:,} rows",
        f"With {ms[early]:,} rows {errors.iloc[early].idxmin()} leads, {text.percent(best[early])} against "
        f"{text.percent(errors[winner].iloc[early])}. Then {winner} overtakes. {finish}",
    )


def code(inputs: Inputs) -> str:
    listed = "".join(
        f"    learner({who.name!r}, {who.method!r}, "
        f"{snippets.arguments(standardise=who.standardise, **dict(who.options))}),\n"
        for who in entrants(inputs)
    )
    ms = sorted({min(size, training_rows(len(inputs.examples().y))) for size in sizes(inputs)})
    spelt = f"range(2, {ms[-1] + 1})" if ms == list(range(2, ms[-1] + 1)) else repr(ms)
    return (
        "from workedml.models.learning_curve import learner, simulate\n"
        + snippets.load_examples(inputs)
        + f"\nlearners = [\n{listed}]\n"
        + f"print(simulate(X, y, learners, {spelt}, repeats={inputs[REPEATS]}, seed={inputs[common.SEED]}))\n"
    )
