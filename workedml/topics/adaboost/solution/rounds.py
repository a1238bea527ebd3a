"""One round of AdaBoost as steps."""

from collections.abc import Iterator

import numpy as np

from workedml.core import text, ties
from workedml.core.inputs import Inputs
from workedml.core.steps import MOST_ROWS, Focus, Grid, Question, Slip, Step, other_bases
from workedml.core.text import cell, decimal, name, number
from workedml.models import adaboost
from workedml.models.adaboost import AdaBoost
from workedml.topics.adaboost.result import describe, stand_in
from workedml.topics.adaboost.settings import ROUND, TIES
from workedml.topics.adaboost.solution.rules import Rules


def vote_formula(model: AdaBoost, t: object) -> str:
    return (r"\tfrac12 " if model.half else "") + rf"\ln\frac{{1 - \varepsilon_{{{t}}}}}{{\varepsilon_{{{t}}}}}"


def round_steps(inputs: Inputs, rules: Rules) -> Iterator[Step]:
    model, rows, n = rules.boosting.model, rules.boosting.run.examples.numbers, rules.n
    this = model.rounds[n - 1]
    yield _choice(inputs, rules)
    wrong = np.flatnonzero(this.wrong)
    listed = f": {text.rows_named(rows[wrong])}" if 0 < len(wrong) <= MOST_ROWS else ""
    yield Step(
        f"Add the weights of the rows that $h_{{{n}}}$ gets wrong{listed}.",
        rf"\varepsilon_{{{n}}} = \sum_{{i:\ h_{{{n}}}(x_i) \ne y_i}} D_{{{n}}}(i)",
        text.sum_of(number, this.weights[wrong]),
        key=f"error{n}",
        rule=rules.error,
        focus=Focus(rows=tuple(rows[wrong])),
        question=Question(
            rf"Round {n}: the weighted error $\varepsilon_{{{n}}}$",
            hint="Each mistake counts as much as its row weighs.",
            slips=(
                Slip("weights ignored", float(this.wrong.mean()), "You counted the mistakes. Add their weights."),
                Slip("right rows added", 1 - this.error, "That is the weight of the rows it gets right."),
            ),
        ),
    )
    if this.error > 0:
        yield _vote(rules)
        yield from _reweighting(rules)
    else:
        yield Step(stand_in(this.alpha))


def _choice(inputs: Inputs, rules: Rules) -> Step:
    model, n = rules.boosting.model, rules.n
    this = model.rounds[n - 1]
    tied = [describe(model, stump) for stump in this.tied]
    listed = len(model.stumps.cuts)
    return Step(
        (
            "Each threshold gives two stumps, whose weighted errors add up to 1. Keep the one with less."
            if listed <= MOST_ROWS
            else f"Find the weighted error of all {listed:,} stumps. These are the best, by feature and threshold."
        )
        + text.tie(tied),
        grid=Grid.of(
            ["stump says +1 where", "weighted error"],
            [[name(describe(model, stump)), cell(error)] for stump, error in rules.candidates],
        ),
        heading=f"Round {n}",
        key=f"stump{n}",
        rule=rules.stump,
        focus=Focus(columns=(model.columns[this.stump.column],), figure="stump", settings={ROUND.name: str(n)}),
        ties=ties.branches(inputs, TIES, n - 1, tied),
        question=Question(
            f"Round {n}: the stump $h_{{{n}}}$ says $+1$ where",
            hint="For each threshold, add the weights of the mistakes. If that is over ½, turn the stump round.",
            options=tuple(rules.mistakes),
        ),
    )


def _vote(rules: Rules) -> Step:
    model, n = rules.boosting.model, rules.n
    this = model.rounds[n - 1]
    return Step(
        "The smaller its error, the larger its vote.",
        rf"\alpha_{{{n}}} = {vote_formula(model, n)}",
        (r"\tfrac12 " if model.half else "") + rf"\ln {number((1 - this.error) / this.error)}",
        key=f"alpha{n}",
        rule=rules.vote,
        focus=Focus(rows=tuple(rules.boosting.run.examples.numbers[this.wrong])),
        question=Question(
            rf"Round {n}: the vote $\alpha_{{{n}}}$",
            hint="Take the natural log of the odds that the stump is right.",
            slips=(
                Slip(
                    "factor ½ left out" if model.half else "factor ½ put in",
                    adaboost.vote(this.error, not model.half),
                    "Look at the formula for the vote in the problem.",
                ),
                *other_bases(this.alpha),
                Slip("odds upside down", -this.alpha, "The weight of the right rows goes on top."),
            ),
        ),
    )


def _reweighting(rules: Rules) -> Iterator[Step]:
    model, rows, n = rules.boosting.model, rules.boosting.run.examples.numbers, rules.n
    this = model.rounds[n - 1]
    up, down = adaboost.factors(this.alpha, model.half)
    right = rf"e^{{-\alpha_{{{n}}}}}" if model.half else "1"

    yield Step(
        rf"Multiply the weight of each wrong row by $e^{{\alpha_{{{n}}}}}$ and of each right row by ${right}$. "
        f"$Z_{{{n}}}$ is the new total.",
        rf"Z_{{{n}}} = \varepsilon_{{{n}}} e^{{\alpha_{{{n}}}}} + (1 - \varepsilon_{{{n}}}) \cdot {right}",
        rf"{number(this.error)} \cdot {number(up)} + {number(1 - this.error)} \cdot {number(down)}",
        key=f"Z{n}",
        rule=rules.normaliser,
        focus=Focus(rows=tuple(rows[this.wrong])),
        question=Question(
            rf"Round {n}: the total weight $Z_{{{n}}}$ after wrong rows are multiplied by $e^{{\alpha_{{{n}}}}}$ "
            f"and right rows by ${right}$",
            hint="The wrong rows together weigh the error, and the right rows the rest.",
        ),
    )
    row = int(np.flatnonzero(this.wrong)[this.weights[this.wrong].argmax()])
    yield Step(
        f"Divide by $Z_{{{n}}}$, so that the weights add up to 1 again. "
        f"Take row {rows[row]}, which has the largest weight among the mistakes.",
        rf"D_{{{n + 1}}}({rows[row]}) = \frac{{D_{{{n}}}({rows[row]})\, e^{{\alpha_{{{n}}}}}}}{{Z_{{{n}}}}}",
        rf"\frac{{{number(this.weights[row])} \cdot {number(up)}}}{{{decimal(this.normaliser)}}}",
        grid=Grid.of(
            ["row", f"$D_{{{n}}}$", f"$h_{{{n}}}$ is", f"$D_{{{n + 1}}}$"],
            (
                [
                    str(rows[i]),
                    cell(this.weights[i]),
                    "**wrong**" if wrong else "right",
                    cell(this.next_weights[i]),
                ]
                for i, wrong in enumerate(this.wrong)
            ),
            len(this.wrong),
        ),
        key=f"weight{n}",
        rule=rules.heaviest,
        focus=Focus(rows=(rows[row],)),
        question=Question(
            f"Round {n}: the new weight $D_{{{n + 1}}}$ of the heaviest row that $h_{{{n}}}$ gets wrong",
            hint="After this step the wrong rows together always weigh ½.",
            slips=(
                Slip("weights not normalised", float(this.weights[row] * up), f"Divide by the total $Z_{{{n}}}$."),
                Slip(
                    "wrong rows made lighter",
                    float(this.weights[row] / up / this.normaliser),
                    "Mistakes gain weight, so the exponent is positive.",
                ),
            ),
        ),
    )
