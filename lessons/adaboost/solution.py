"""AdaBoost on the current inputs, and its rounds as steps."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from data.examples import Examples
from lessons import common, snippets, text
from lessons.adaboost.settings import FLIPPED, ROUNDS, TIES, VOTE
from lessons.inputs import Inputs
from lessons.steps import MOST_ROWS, Grid, Slip, Solution, Step
from lessons.text import cell, decimal, name, number
from models import adaboost
from models.adaboost import AdaBoost, Round, Stump

ROUNDS_IN_FULL = 5
STOPS = {
    "perfect stump": "One stump makes no mistake, so boosting stops: that stump alone is the classifier.",
    "no better than chance": "Every stump is wrong on exactly half the weight, so its vote would be 0 and "
    "the weights would never change. Boosting stops.",
}


def options(inputs: Inputs) -> dict[str, Any]:
    ties = tuple(int(pick) if pick.isdecimal() and len(pick) < 4 else 0 for pick in inputs[TIES])
    return {"rounds": inputs[ROUNDS], "half": inputs[VOTE] == "half", "ties": ties}


def noisy(inputs: Inputs, examples: Examples) -> Examples:
    """`examples` with the chosen share of labels flipped."""
    return inputs.remember(Examples.with_flipped_labels, examples, inputs[FLIPPED], inputs[common.SEED])


def fitted(inputs: Inputs, examples: Examples | None = None) -> tuple[Examples, AdaBoost]:
    examples = noisy(inputs, examples or inputs.examples())
    return examples, inputs.remember(adaboost.fit, examples.X, examples.y, **options(inputs))


def boosted(inputs: Inputs, examples: Examples | None = None) -> tuple[Examples, AdaBoost]:
    """`fitted`, for views that need at least one round."""
    examples, model = fitted(inputs, examples)
    if not model.rounds:
        raise ValueError(STOPS[model.stopped] + " Stumps cannot learn a perfectly balanced XOR pattern.")
    return examples, model


def code(inputs: Inputs) -> str:
    flip = f"y = examples.with_flipped_labels({inputs[FLIPPED]!r}, seed={inputs[common.SEED]}).y\n"
    return (
        "from workedml.models import adaboost\n"
        + snippets.load_examples(inputs)
        + (flip if inputs[FLIPPED] else "")
        + f"\nmodel = adaboost.fit(X, y, {snippets.arguments(**options(inputs))})\n"
        "print(model.errors, model.alphas)\n"
    )


def describe(model: AdaBoost, stump: Stump) -> str:
    """Where the stump says +1."""
    return f"{model.columns[stump.column]} {'>' if stump.sign > 0 else '≤'} {text.short(stump.threshold, 6)}"


def solve(inputs: Inputs) -> Solution:
    examples, model = fitted(inputs)
    negative, positive = map(name, examples.class_names)
    labels = (
        ""
        if examples.class_names == ("−1", "+1")
        else f" Class {positive} is $y = +1$ and class {negative} is $y = -1$."
    )
    statement = (
        f"Run AdaBoost for {text.plural(inputs[ROUNDS], 'round')} on these {len(model.y):,} rows.{labels} "
        "A stump $h$ says $+1$ on one side of a threshold on one feature, and $-1$ on the other; it is named "
        "by its $+1$ side. $D_t(i)$ is the weight of row $i$ in round $t$, and the weights start equal. "
        "Each round takes the stump of least weighted error $\\varepsilon_t$, "
        f"and gives it the vote $\\alpha_t = {_vote_formula(model, 't')}$."
    )
    steps = [step for t in range(min(len(model.rounds), ROUNDS_IN_FULL)) for step in _round(inputs, model, t)]
    if len(model.rounds) > ROUNDS_IN_FULL:
        steps.append(_later_rounds(model))
    if model.stopped in STOPS:
        steps.append(Step(STOPS[model.stopped]))
    if model.rounds:
        steps += _final_vote(examples, model)
    return Solution(statement, tuple(steps), (Grid.of_examples(examples, coded=True),))


def _vote_formula(model: AdaBoost, t: object) -> str:
    return (r"\tfrac12 " if model.half else "") + rf"\ln\frac{{1 - \varepsilon_{{{t}}}}}{{\varepsilon_{{{t}}}}}"


def _round(inputs: Inputs, model: AdaBoost, t: int) -> Iterator[Step]:
    this, n = model.rounds[t], t + 1
    yield _choice(inputs, model, t)
    wrong = np.flatnonzero(this.wrong)
    yield Step(
        f"Add the weights of the rows that $h_{n}$ gets wrong.",
        rf"\varepsilon_{n} = \sum_{{i:\ h_{n}(x_i) \ne y_i}} D_{n}(i)",
        text.total(number(weight) for weight in this.weights[wrong[:MOST_ROWS]]) if len(wrong) <= MOST_ROWS else "",
        this.error,
        ask=rf"Round {n}: the weighted error $\varepsilon_{n}$",
        key=f"error{n}",
        hint="Each mistake counts as much as its row weighs.",
        slips=(
            Slip("weights ignored", float(this.wrong.mean()), "You counted the mistakes. Add their weights."),
            Slip("right rows added", 1 - this.error, "That is the weight of the rows it gets right."),
        ),
    )
    if this.error > 0:
        yield _vote(model, this, n)
        yield from _reweighting(model, this, n)


def _choice(inputs: Inputs, model: AdaBoost, t: int) -> Step:
    this, n = model.rounds[t], t + 1
    candidates = model.candidates(t, most=MOST_ROWS)
    tied = [describe(model, stump) for stump in this.tied]
    earlier = [*map(str, options(inputs)["ties"]), *["0"] * t][:t]
    listed = len(model.stumps.cuts)
    return Step(
        (
            "Find each stump's weighted error, facing its better way."
            if listed <= MOST_ROWS
            else f"Find the weighted error of all {listed:,} stumps. These are the best."
        )
        + (f" There is a **tie** between {text.listing(map(name, tied))}." if len(tied) > 1 else ""),
        value=describe(model, this.stump),
        grid=Grid.of(
            ["stump says +1 where", "weighted error"],
            [[name(describe(model, stump)), cell(error)] for stump, error in candidates],
        ),
        heading=f"Round {n}",
        ask=f"Round {n}: the stump $h_{n}$ says $+1$ where",
        key=f"stump{n}",
        hint="For each threshold, add the weights of the mistakes. If that is over ½, turn the stump round.",
        options=tuple(
            describe(model, Stump(stump.column, stump.threshold, sign))
            for stump in dict.fromkeys([*(stump for stump, _ in candidates), *this.tied])
            for sign in (1, -1)
        ),
        ties={answer: {TIES.name: TIES.spell((*earlier, str(pick)))} for pick, answer in enumerate(tied)},
    )


def _vote(model: AdaBoost, this: Round, n: int) -> Step:
    return Step(
        "The smaller its error, the larger its vote.",
        rf"\alpha_{n} = {_vote_formula(model, n)}",
        (r"\tfrac12 " if model.half else "") + rf"\ln {number((1 - this.error) / this.error)}",
        this.alpha,
        ask=rf"Round {n}: the vote $\alpha_{n}$",
        key=f"alpha{n}",
        hint="Take the natural log of the odds that the stump is right.",
        slips=(
            Slip(
                "factor ½ left out" if model.half else "factor ½ put in",
                adaboost.vote(this.error, not model.half),
                "Look at the formula for the vote in the problem.",
            ),
            Slip("base 2 for natural log", this.alpha / np.log(2), "The vote uses the natural log."),
            Slip("base 10 for natural log", this.alpha / np.log(10), "The vote uses the natural log."),
            Slip("odds upside down", -this.alpha, "The weight of the right rows goes on top."),
        ),
        follow=lambda answers: adaboost.vote(answers[f"error{n}"], model.half),
    )


def _reweighting(model: AdaBoost, this: Round, n: int) -> Iterator[Step]:
    up, down = adaboost.factors(this.alpha, model.half)
    right = rf"e^{{-\alpha_{n}}}" if model.half else "1"

    def normaliser(answers: Any) -> float:
        error = answers[f"error{n}"]
        return float(np.dot(adaboost.factors(answers[f"alpha{n}"], model.half), (error, 1 - error)))

    def weight(row: int, answers: Any) -> float:
        return float(this.weights[row] * adaboost.factors(answers[f"alpha{n}"], model.half)[0] / answers[f"Z{n}"])

    yield Step(
        rf"Multiply the weight of each wrong row by $e^{{\alpha_{n}}}$ and of each right row by ${right}$. "
        f"$Z_{n}$ is the new total.",
        rf"Z_{n} = \varepsilon_{n} e^{{\alpha_{n}}} + (1 - \varepsilon_{n}) \cdot {right}",
        rf"{number(this.error)} \cdot {number(up)} + {number(1 - this.error)} \cdot {number(down)}",
        this.normaliser,
        ask=rf"Round {n}: the total weight $Z_{n}$ after wrong rows are multiplied by $e^{{\alpha_{n}}}$ "
        f"and right rows by ${right}$",
        key=f"Z{n}",
        hint="The wrong rows together weigh the error, and the right rows the rest.",
        follow=normaliser,
    )
    row = int(np.flatnonzero(this.wrong)[this.weights[this.wrong].argmax()])
    yield Step(
        f"Divide by $Z_{n}$, so that the weights add up to 1 again. Row {row + 1} is the heaviest mistake.",
        rf"D_{{{n + 1}}}({row + 1}) = \frac{{D_{n}({row + 1})\, e^{{\alpha_{n}}}}}{{Z_{n}}}",
        rf"\frac{{{number(this.weights[row])} \cdot {number(up)}}}{{{decimal(this.normaliser)}}}",
        float(this.next_weights[row]),
        grid=Grid.of(
            ["row", f"$D_{n}$", f"$h_{n}$ is", f"$D_{{{n + 1}}}$"],
            (
                [
                    str(i + 1),
                    cell(this.weights[i]),
                    "**wrong**" if wrong else "right",
                    cell(this.next_weights[i]),
                ]
                for i, wrong in enumerate(this.wrong)
            ),
            len(this.wrong),
        ),
        ask=f"Round {n}: the new weight $D_{{{n + 1}}}$ of the heaviest row that $h_{n}$ gets wrong",
        key=f"weight{n}",
        hint="After this step the wrong rows together always weigh ½.",
        slips=(
            Slip("weights not normalised", float(this.weights[row] * up), f"Divide by the total $Z_{n}$."),
            Slip(
                "wrong rows made lighter",
                float(this.weights[row] / up / this.normaliser),
                "Mistakes gain weight, so the exponent is positive.",
            ),
        ),
        follow=partial(weight, row),
    )


def _later_rounds(model: AdaBoost) -> Step:
    later = list(enumerate(model.rounds, 1))[ROUNDS_IN_FULL:]
    rows = ([str(n), name(describe(model, r.stump)), cell(r.error), cell(r.alpha)] for n, r in later)
    header = ["round $t$", "stump says +1 where", r"$\varepsilon_t$", r"$\alpha_t$"]
    return Step("The other rounds go the same way.", grid=Grid.of(header, rows, len(later)), heading="Later rounds")


def _final_vote(examples: Examples, model: AdaBoost) -> Iterator[Step]:
    yield Step(
        "The classifier is the sign of the weighted vote $F$.",
        r"F(x) = \sum_t \alpha_t h_t(x)",
        text.total(f"{decimal(alpha)}\\, h_{{{t}}}(x)" for t, alpha in enumerate(model.alphas, 1)),
        heading="The final vote",
    )
    queries = examples.queries.head(MOST_ROWS)
    if len(queries):
        scores = model.decision_function(queries)
        rows = (
            [text.row(query), cell(score), name(examples.class_names[int(score > 0)])]
            for query, score in zip(queries.to_numpy(), scores, strict=True)
        )
        header = ["$x$", "$F(x)$", "prediction"]
        yield Step("Apply it to the rows without a label.", grid=Grid.of(header, rows, len(examples.queries)))
