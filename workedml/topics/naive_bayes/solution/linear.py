"""The weights and the bias that a naive Bayes model of two-valued features amounts to."""

import math
from collections.abc import Iterator
from functools import partial

from workedml.core import text
from workedml.core.steps import Focus, Grid, Question, Slip, Step, other_bases
from workedml.core.text import cell, name, number
from workedml.models.naive_bayes import Categorical, NaiveBayes
from workedml.topics.naive_bayes.solution.rules import Rules

WEIGHTS_IN_FULL = 4


def is_binary(model: NaiveBayes) -> bool:
    return all(isinstance(feature, Categorical) and len(feature.values) == 2 for feature in model.features)


def linear_steps(rules: Rules) -> Iterator[Step]:
    """For two classes, and probabilities strictly between 0 and 1."""
    now = rules.now
    rule, (negative, positive) = now.model.linear_rule(), map(name, now.verdict.names)
    thetas = [feature.probabilities[:, v] for feature, v in rule.terms]
    events = [name(f"{feature.name} = {feature.values[v]}") for feature, v in rule.terms]

    yield Step(
        rf"The log-odds of {positive} ($+$) against {negative} ($-$) are $w \cdot x + b$. Here $x_j$ is 1 if the "
        r"event in line $j$ holds and 0 if not, and $\theta_{j,+}$ and $\theta_{j,-}$ are its probabilities.",
        grid=Grid.of(
            ["$j$", "event", r"$\theta_{j,+}$", r"$\theta_{j,-}$", "$w_j$"],
            [[str(j + 1), events[j], *map(cell, thetas[j][::-1]), cell(w)] for j, w in enumerate(rule.weights)],
        ),
        needed_by=("weight",),
    )
    for j, (low, high) in enumerate(thetas[:WEIGHTS_IN_FULL]):
        plus, minus, w = rf"\theta_{{{j + 1},+}}", rf"\theta_{{{j + 1},-}}", float(rule.weights[j])
        yield Step(
            rf"The weight of {events[j]} compares its odds in class {positive} ($+$) and in class {negative} ($-$).",
            rf"w_{j + 1} = \ln\frac{{{plus}}}{{1 - {plus}}} - \ln\frac{{{minus}}}{{1 - {minus}}}",
            rf"\ln {number(high / (1 - high))} - \ln {number(low / (1 - low))}",
            key=f"weight{j}",
            rule=partial(rules.weight, j),
            focus=Focus(columns=(rule.terms[j][0].name,), figure=f"rows{j}"),
            question=Question(
                f"The weight $w_{j + 1}$ of {name(rule.terms[j][0].name)}",
                hint="Find how much the log-odds change when this feature alone goes from 0 to 1.",
                slips=(
                    Slip(
                        "absence ignored",
                        math.log(high / low),
                        r"A 0 is evidence too: use the odds $\theta/(1-\theta)$.",
                    ),
                    Slip("classes swapped", -w, "The positive class comes first."),
                    *other_bases(w),
                ),
            ),
        )
    odds = now.model.priors[1] / now.model.priors[0]
    yield Step(
        "The bias is the log-odds of the row in which every $x_j$ is 0.",
        r"b = \ln\frac{P(+)}{P(-)} + \sum_j \ln\frac{1 - \theta_{j,+}}{1 - \theta_{j,-}}",
        text.total(rf"\ln {number(ratio)}" for ratio in (odds, *((1 - high) / (1 - low) for low, high in thetas))),
        key="bias",
        rule=rules.bias,
        focus=Focus(figure="posterior"),
        question=Question(
            "The bias $b$",
            hint="Work out the log-odds of the row of all zeros.",
            slips=(
                Slip("base rate ignored", rule.bias - math.log(odds), "Add the log-odds of the priors."),
                Slip("absence ignored", math.log(odds), "Each feature that is 0 adds a term as well."),
            ),
        ),
    )
