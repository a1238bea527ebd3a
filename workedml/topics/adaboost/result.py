"""AdaBoost on the current inputs, and its stumps in words."""

import math
from typing import Any

from workedml.core import common, snippets, text, ties
from workedml.core.inputs import Inputs
from workedml.core.text import name
from workedml.data.examples import Examples
from workedml.errors import InputError
from workedml.models import adaboost
from workedml.models.adaboost import AdaBoost, Stump
from workedml.topics.adaboost.settings import FLIPPED, ROUNDS, THRESHOLDS, TIES, VOTE

STOPS = {
    "perfect stump": "One stump makes no mistake, so boosting stops: that stump alone is the classifier.",
    "no better than chance": "Every stump is wrong on exactly half the weight, so its vote would be 0 and "
    "the weights would never change. Boosting stops.",
}


def options(inputs: Inputs) -> dict[str, Any]:
    picks, constant = ties.picks(inputs, TIES), inputs[THRESHOLDS] == "outside"
    return {"rounds": inputs[ROUNDS], "half": inputs[VOTE] == "half", "ties": picks, "constant": constant}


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
        raise InputError(STOPS[model.stopped] + " Stumps cannot learn a perfectly balanced XOR pattern.")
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
    if math.isinf(stump.threshold):
        return "nowhere" if stump.sign > 0 else "everywhere"
    return f"{model.columns[stump.column]} {'>' if stump.sign > 0 else '≤'} {text.short(stump.threshold, 6)}"


def rule(examples: Examples, model: AdaBoost, stump: Stump) -> str:
    """Markdown: what the stump says."""
    if math.isinf(stump.threshold):
        return f"{name(examples.class_names[stump.sign < 0])} everywhere"
    return f"{name(examples.class_names[1])} where {name(describe(model, stump))}"
