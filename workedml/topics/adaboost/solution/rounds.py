"""One round of AdaBoost as steps, whatever its weak learner."""

from collections.abc import Iterator, Sequence

import numpy as np

from workedml.core import text
from workedml.core.steps import MOST_ROWS, Focus, Grid, Question, Slip, Step, other_bases
from workedml.core.text import cell, decimal, number
from workedml.models import adaboost
from workedml.topics.adaboost.result.stumps import stand_in
from workedml.topics.adaboost.solution.rules import Rules

Labels = Sequence[int | str]  # the rows' numbers in the table, or their names in the sheet


def vote_formula(half: bool, t: object) -> str:
    return (r"\tfrac12 " if half else "") + rf"\ln\frac{{1 - \varepsilon_{{{t}}}}}{{\varepsilon_{{{t}}}}}"


def round_steps(rules: Rules, rows: Labels) -> Iterator[Step]:
    this, n = rules.this, rules.n
    wrong = [rows[i] for i in np.flatnonzero(this.wrong).tolist()]
    listed = f": {text.rows_named(map(_written, wrong))}" if 0 < len(wrong) <= MOST_ROWS else ""
    mistakes = Focus(rows=tuple(wrong))
    unweighted = Slip("weights ignored", float(this.wrong.mean()), "You counted the mistakes. Add their weights.")
    turned = Slip("right rows added", 1 - this.error, "That is the weight of the rows it gets right.")
    yield Step(
        f"Add the weights of the rows that $h_{{{n}}}$ gets wrong{listed}.",
        rf"\varepsilon_{{{n}}} = \sum_{{i:\ h_{{{n}}}(x_i) \ne y_i}} D_{{{n}}}(i)",
        text.sum_of(number, this.weights[this.wrong]),
        key=f"error{n}",
        rule=rules.error,
        focus=mistakes,
        question=Question(
            rf"Round {n}: the weighted error $\varepsilon_{{{n}}}$",
            hint="Each mistake counts as much as its row weighs.",
            slips=(unweighted, turned) if np.ptp(this.weights) else (turned,),
        ),
    )
    if this.error == 0:
        yield Step(stand_in(this.alpha))
    else:
        yield from (vote(rules, mistakes), normaliser(rules, mistakes), _new_weights(rules, rows))


def vote(rules: Rules, focus: Focus) -> Step:
    this, n = rules.this, rules.n
    return Step(
        "The smaller its error, the larger its vote.",
        rf"\alpha_{{{n}}} = {vote_formula(rules.half, n)}",
        (r"\tfrac12 " if rules.half else "") + rf"\ln {number((1 - this.error) / this.error)}",
        key=f"alpha{n}",
        rule=rules.vote,
        focus=focus,
        question=Question(
            rf"Round {n}: the vote $\alpha_{{{n}}}$",
            hint="Take the natural log of the odds that the weak learner is right.",
            slips=(
                Slip(
                    "factor ½ left out" if rules.half else "factor ½ put in",
                    adaboost.vote(this.error, not rules.half),
                    "Look at the formula for the vote in the problem.",
                ),
                *other_bases(this.alpha),
                Slip("odds upside down", -this.alpha, "The weight of the right rows goes on top."),
            ),
        ),
    )


def right_factor(rules: Rules) -> str:
    return rf"e^{{-\alpha_{{{rules.n}}}}}" if rules.half else "1"


def normaliser(rules: Rules, focus: Focus) -> Step:
    this, n, right = rules.this, rules.n, right_factor(rules)
    up, down = adaboost.factors(this.alpha, rules.half)
    return Step(
        rf"Multiply the weight of each wrong row by $e^{{\alpha_{{{n}}}}}$ and of each right row by ${right}$. "
        f"The normaliser $Z_{{{n}}}$ is the new total.",
        rf"Z_{{{n}}} = \varepsilon_{{{n}}} e^{{\alpha_{{{n}}}}} + (1 - \varepsilon_{{{n}}}) \cdot {right}",
        rf"{number(this.error)} \cdot {number(up)} + {number(1 - this.error)} \cdot {number(down)}",
        key=f"Z{n}",
        rule=rules.normaliser,
        focus=focus,
        question=Question(
            rf"Round {n}: the total weight $Z_{{{n}}}$ after wrong rows are multiplied by $e^{{\alpha_{{{n}}}}}$ "
            f"and right rows by ${right}$",
            hint="The wrong rows together weigh the error, and the right rows the rest.",
        ),
    )


def weight_slips(rules: Rules, weight: float) -> tuple[Slip, ...]:
    """For the new weight of a wrong row that had this one."""
    up, _ = adaboost.factors(rules.this.alpha, rules.half)
    lighter = weight / up / rules.this.normaliser
    return (
        Slip("weights not normalised", weight * up, f"Divide by the total $Z_{{{rules.n}}}$."),
        Slip("wrong rows made lighter", lighter, "Mistakes gain weight, so the exponent is positive."),
    )


def _new_weights(rules: Rules, rows: Labels) -> Step:
    this, n = rules.this, rules.n
    up, _ = adaboost.factors(this.alpha, rules.half)
    heaviest = int(np.flatnonzero(this.wrong)[this.weights[this.wrong].argmax()])
    row = rows[heaviest]
    i = text.tex(row) if isinstance(row, str) else row
    table = (
        [_written(label), cell(before), "**wrong**" if wrong else "right", cell(after)]
        for label, before, wrong, after in zip(rows, this.weights, this.wrong, this.next_weights, strict=True)
    )
    return Step(
        f"Divide by $Z_{{{n}}}$, so that the weights add up to 1 again. "
        f"Take row {_written(row)}, which has the largest weight among the mistakes.",
        rf"D_{{{n + 1}}}({i}) = \frac{{D_{{{n}}}({i})\, e^{{\alpha_{{{n}}}}}}}{{Z_{{{n}}}}}",
        rf"\frac{{{number(this.weights[heaviest])} \cdot {number(up)}}}{{{decimal(this.normaliser)}}}",
        grid=Grid.of(["row", f"$D_{{{n}}}$", f"$h_{{{n}}}$ is", f"$D_{{{n + 1}}}$"], table, len(rows)),
        key=f"weight{n}",
        rule=rules.heaviest,
        focus=Focus(rows=(row,)),
        question=Question(
            f"Round {n}: the new weight $D_{{{n + 1}}}$ of the heaviest row that $h_{{{n}}}$ gets wrong",
            hint="After this step the wrong rows together always weigh ½.",
            slips=weight_slips(rules, float(this.weights[heaviest])),
        ),
    )


def _written(row: int | str) -> str:
    return text.name(row) if isinstance(row, str) else str(row)
