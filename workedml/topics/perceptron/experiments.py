"""The perceptron beside the SVM, and the sigmoid unit under both of its rules."""

import math

from workedml.core import common
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.errors import InputError
from workedml.models import perceptron, svm
from workedml.models.arrays import Floats
from workedml.models.learning_curve import Learner, learner
from workedml.models.perceptron import Unit
from workedml.topics.perceptron.result import perceptron_run, sigmoid_run
from workedml.topics.perceptron.settings import RULE

ORDERS = 8


@derived
def in_several_orders(inputs: Inputs) -> list[Unit]:
    """The perceptron in the chosen order, and then in other ones."""
    run = perceptron_run(inputs)
    others = [order for order in range(ORDERS) if order != run.options["shuffle"]][: ORDERS - 1]
    shared = {name: value for name, value in run.options.items() if name != "shuffle"}
    X, y = run.examples.X, run.examples.y
    return [run.model, *(perceptron.fit(X, y, shuffle=order, **shared) for order in others)]


@derived
def widest(inputs: Inputs) -> svm.SVM:
    examples = inputs.examples()
    intercept = inputs[common.BIAS] == "free"
    try:
        return svm.fit(examples.X, examples.y, math.inf, intercept=intercept)
    except svm.NotSeparable:
        line = "line" if intercept else "line through the origin"
        raise InputError(f"No {line} separates these classes, so none is widest. Pick other data.") from None


def rivals(inputs: Inputs) -> tuple[list[Learner], str]:
    """The user's perceptron and an SVM, and what to say of them."""
    run = perceptron_run(inputs)
    options = run.options
    lesson = "Both learn a line. The perceptron keeps its last one; the SVM looks for room on both sides."
    if run.examples.one_hot and options["start"]:
        options = options | {"start": None}
        lesson += " Each repeat codes the categories afresh, so here the perceptron starts from 0."
    wide = learner("SVM, C = 1", "svm", C=1.0, intercept=options["intercept"])
    return [learner("perceptron", **options), wide], lesson


def errors_by_rule(inputs: Inputs) -> dict[str, Floats]:
    """The sigmoid unit's training error at the start and after each update, by the title of its rule."""
    models = {title: sigmoid_run(inputs, rule).model for rule, title in RULE.options.items()}
    return {title: model.staged_wrong / len(model.wrong) for title, model in models.items()}
