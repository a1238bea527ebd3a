"""From costs and densities to the thresholds and the Bayes risk, as steps."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from workedml.core import text
from workedml.core.steps import Answers, Focus, Grid, Question, Slip, Solution, Step
from workedml.core.text import cell, factor, name
from workedml.models.decision import Decision, miss, regions
from workedml.topics.discriminant.result import Decided
from workedml.topics.discriminant.solution.densities import described, formula, mass, solved
from workedml.topics.shared.generative.given import rescaled

COST = "cost of a miss"


def decision_solution(now: Decided) -> Solution:
    rule = now.rule
    first, second = map(name, now.classes.names)
    statement = (
        f"One feature $x$ decides between class {first}, numbered 0, and class {second}, numbered 1. Class $k$ has "
        r"prior $\pi_k$ and density $p_k$. Missing it, by deciding the other class, costs $c_k$; a right decision "
        "costs nothing. Find the rule with the least expected cost, and that cost: the Bayes risk."
    )
    rows = [
        [name(label), cell(rule.priors[k]), described(rule.densities[k]), cell(rule.costs[k])]
        for k, label in enumerate(now.classes.names)
    ]
    steps = (
        _ratio(rule),
        *(_density(now, k) for k in (0, 1)),
        *_thresholds(rule),
        Step(now.reading, needed_by=("miss",), focus=Focus(figure="thresholds")),
        *(_miss(now, k) for k in (0, 1)),
        _risk(rule),
    )
    given = Grid.of(["class", "prior", "density", COST], rows)
    return Solution(" ".join([statement, *rescaled(now.classes.priors)]), steps, (given,))


def _ratio(rule: Decision) -> Step:
    weights = [text.product(cost, prior) for cost, prior in zip(rule.costs, rule.priors, strict=True)]
    priors = float(rule.priors[0] / rule.priors[1])
    costs = rule.costs[0] / rule.costs[1]
    return Step(
        r"At $x$, deciding 0 costs $c_1 \pi_1 p_1(x) / p(x)$ on average, and deciding 1 costs $c_0 \pi_0 p_0(x) / p(x)$"
        r", where $p$ is the density of both classes together. So decide 1 where the **likelihood ratio** "
        r"$p_1(x) / p_0(x)$ exceeds",
        r"\eta = \frac{c_0 \pi_0}{c_1 \pi_1}",
        rf"\frac{{{weights[0]}}}{{{weights[1]}}}",
        heading="The decision rule",
        key="ratio",
        rule=lambda answers: rule.ratio,
        focus=Focus(columns=("prior", COST)),
        question=Question(
            r"The value $\eta$ that the likelihood ratio $p_1(x) / p_0(x)$ must exceed for deciding class 1",
            hint="Weigh each class by its prior and by the cost of missing it.",
            slips=(
                Slip("costs ignored", priors, "Multiply each prior by the cost of missing its class."),
                Slip("costs swapped", priors / costs, "A costly miss of class 1 makes it easier to decide 1."),
                Slip("ratio upside down", 1 / rule.ratio, "Class 0's cost and prior go on top."),
            ),
        ),
    )


def _density(now: Decided, k: int) -> Step:
    label = now.classes.names[k]
    return Step(
        f"The density of class {name(label)} is",
        f"p_{k}(x) = {formula(now.rule.densities[k])}",
        needed_by=("threshold",),
        focus=Focus(rows=(label,), columns=("density",), parts=(label,)),
    )


def _thresholds(rule: Decision) -> Iterator[Step]:
    def threshold(i: int, answers: Answers) -> float:
        return regions(*rule.densities, answers["ratio"]).thresholds[i]

    count = len(rule.thresholds)
    for i in range(count):
        symbol = f"t_{i + 1}" if count > 1 else "t"
        which = f"Threshold {i + 1} of {count}, from the left" if count > 1 else "The threshold $t$"
        sentence, equation, numbers = solved(rule, i, symbol)
        yield Step(
            sentence,
            equation,
            numbers,
            key=f"threshold{i}",
            rule=partial(threshold, i),
            focus=Focus(figure="thresholds"),
            question=Question(which, hint=r"Find where $p_1(x) = \eta\, p_0(x)$, or where a density jumps."),
        )


def _miss(now: Decided, k: int) -> Step:
    rule = now.rule
    label = now.classes.names[k]
    density = rule.densities[k]

    def missed(answers: Answers) -> float:
        theirs = sorted(answers[f"threshold{i}"] for i in range(len(rule.thresholds)))
        return miss(density, k, replace(rule.regions, thresholds=tuple(theirs)))

    symbolic, numbers, legend = mass(density, rule.regions.of(1 - k))
    return Step(
        f"Class {name(label)} is missed when its $x$ falls where the other class is decided. {legend}".strip(),
        " = ".join(filter(None, [f"m_{k}", symbolic])),
        numbers,
        heading="" if k else "The Bayes risk",
        key=f"miss{k}",
        rule=missed,
        focus=Focus(rows=(label,), columns=("density",), parts=(label,), figure="risk"),
        question=Question(
            f"The probability $m_{k}$ that a row of class {name(label)} is missed",
            hint="Integrate this class's density over the other class's region.",
            slips=(Slip("wrong region", 1 - rule.misses[k], "That is the probability of a right decision."),),
        ),
    )


def _risk(rule: Decision) -> Step:
    terms = zip(rule.costs, rule.priors, rule.misses, strict=True)
    return Step(
        "The Bayes risk weighs each miss by its cost and by its class's prior."
        + (" With both costs 1 it is the Bayes error." if rule.costs == (1, 1) else ""),
        r"R = c_0 \pi_0 m_0 + c_1 \pi_1 m_1",
        " + ".join(r" \cdot ".join(map(factor, term)) for term in terms),
        key="risk",
        rule=lambda answers: rule.expected_cost([answers["miss0"], answers["miss1"]]),
        focus=Focus(columns=("prior", COST), figure="risk"),
        question=Question(
            "The Bayes risk $R$",
            hint="Each miss counts with its cost and with its class's prior.",
            slips=(
                Slip("costs ignored", float(rule.priors @ rule.misses), "That is the probability of error."),
                Slip("base rate ignored", float(np.dot(rule.costs, rule.misses)), "Weigh each class by its prior too."),
            ),
        ),
    )
