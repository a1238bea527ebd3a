"""The perceptron or the sigmoid unit on the current inputs, and what there is to say about it."""

import math
from typing import Any

from workedml.core import common, snippets, text
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples
from workedml.errors import InputError
from workedml.models import perceptron, svm
from workedml.models.perceptron import SigmoidUnit, Unit
from workedml.models.perceptron_bound import MistakeBound, mistake_bound
from workedml.topics.perceptron.settings import MOST_UPDATES, ORDER, PASSES, RATE, RULE, UNIT, ZERO
from workedml.topics.shared import linear

ORDERS = 8


def options(inputs: Inputs) -> dict[str, Any]:
    shared = {
        "rate": inputs[RATE],
        "intercept": inputs[common.BIAS] == "free",
        "passes": inputs[PASSES],
        "start": linear.start(inputs),
        "shuffle": inputs[ORDER],
        "most_updates": MOST_UPDATES,
    }
    return shared | ({"rule": inputs[RULE]} if inputs[UNIT] == "sigmoid" else {"zero": inputs[ZERO]})


def trained(inputs: Inputs) -> Unit:
    if inputs[UNIT] == "sigmoid":
        return as_sigmoid(inputs, inputs[RULE])
    examples = inputs.examples()
    return inputs.remember(perceptron.fit, examples.X, examples.y, **options(inputs))


def as_perceptron(inputs: Inputs) -> Unit:
    return trained(inputs.changed({UNIT.name: "perceptron"}))


def as_sigmoid(inputs: Inputs, rule: str) -> SigmoidUnit:
    examples, settings = inputs.examples(), options(inputs.changed({UNIT.name: "sigmoid", RULE.name: rule}))
    return inputs.remember(perceptron.fit_sigmoid, examples.X, examples.y, **settings)


def in_several_orders(inputs: Inputs) -> list[Unit]:
    """The perceptron in the chosen order, and then in other ones."""
    others = [order for order in range(ORDERS) if order != inputs[ORDER]][: ORDERS - 1]
    return [as_perceptron(inputs.changed({ORDER.name: str(order)})) for order in (inputs[ORDER], *others)]


def widest(inputs: Inputs) -> svm.SVM:
    examples = inputs.examples()
    try:
        return inputs.remember(svm.fit, examples.X, examples.y, math.inf, intercept=inputs[common.BIAS] == "free")
    except svm.NotSeparable:
        raise InputError(
            "No line separates these classes, so none is widest. Pick other data, or less noise."
        ) from None


def bound(inputs: Inputs) -> MistakeBound | str:
    """The mistake bound, or a sentence on why there is none."""
    return inputs.remember(_bound, inputs.examples(), inputs[common.BIAS] == "free")


def _bound(examples: Examples, intercept: bool) -> MistakeBound | str:
    try:
        return mistake_bound(examples.X, examples.y, intercept)
    except svm.NotSeparable:
        return "No weights separate these classes, so the perceptron never stops and there is no mistake bound."
    except InputError:
        return "The mistake bound could not be computed: the margin is too thin for the size of these numbers."


def most_updates(limit: MistakeBound, model: Unit) -> float:
    """The bound as a whole number; rounding must not take 9 down to 8."""
    return float(math.floor(limit.updates(model.path[0], model.rate) * (1 + 1e-9)))


def ending(inputs: Inputs, model: Unit) -> str:
    """Why training stopped."""
    made = text.plural(len(model.updates), "update")
    if model.converged:
        return f"After {made} every row is right, so the perceptron stops."
    if model.stopped == "updates":
        return f"Training is cut off after {made}, the most that this page follows."
    return f"Training ends after {text.plural(inputs[PASSES], 'pass', 'passes')} and {made}."


def reading(inputs: Inputs, t: int) -> str:
    """The picture after `t` updates, read aloud."""
    model = trained(inputs)
    if t == len(model.updates):
        now = ending(inputs, model)
    else:
        update = model.updates[t]
        row, score = f"row {update.row + 1}", text.short(update.score, 3)
        now = (
            f"Next, {row} scores {score}, and {text.short(update.factor, 3)} times that row is added to w."
            if isinstance(model, SigmoidUnit)
            else f"The next mistake is {row}, with score {score}, so η times that row is "
            + ("added to the weights." if update.factor > 0 else "subtracted from the weights.")
        )
    if isinstance(model, SigmoidUnit):
        return now
    limit = bound(inputs)
    if isinstance(limit, str):
        return f"{now} {limit}"
    return f"{now} The mistake bound on the number of updates is {text.short(most_updates(limit, model))}."


def code(inputs: Inputs) -> str:
    fit = "fit_sigmoid" if inputs[UNIT] == "sigmoid" else "fit"
    return (
        "from workedml.models import perceptron\n"
        + snippets.load_examples(inputs)
        + f"\nmodel = perceptron.{fit}(X, y, {snippets.arguments(**options(inputs))})\n"
        "print(model.weights, model.bias, len(model.updates), model.stopped)\n"
    )
