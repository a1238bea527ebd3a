"""Logistic regression on the current inputs, and what there is to say about each fit."""

from typing import Any

from workedml.core import common, snippets, text
from workedml.core.inputs import Inputs
from workedml.core.plane import Plane
from workedml.data.examples import Examples
from workedml.models import logistic
from workedml.models.logistic import Logistic
from workedml.topics.logistic.settings import GRADIENT, PENALTY, STANDARDISE, STEP_SIZE, STEPS
from workedml.topics.shared import linear

_REMEDY = "the loss keeps falling as the weights grow. **No finite estimate exists.** Any penalty above 0 gives one."
NO_MINIMUM = {
    "separated": f"The classes are separated, so {_REMEDY}",
    "quasi-separated": f"Some rows can be separated at no cost to the rest (quasi-separation), so {_REMEDY}",
    "unfinished": "The search for the minimum stopped at its work limit, so the best fit is approximate.",
}


def problem(inputs: Inputs) -> dict[str, Any]:
    """The arguments that fix the objective."""
    return {"l2": inputs[PENALTY], "intercept": inputs[common.BIAS] == "free", "standardise": inputs[STANDARDISE]}


def schedule(inputs: Inputs) -> dict[str, Any]:
    """The arguments of gradient descent."""
    mean = inputs[GRADIENT] == "mean"
    return {"steps": inputs[STEPS], "step_size": inputs[STEP_SIZE], "start": linear.start(inputs), "mean": mean}


def best(inputs: Inputs, examples: Examples | None = None) -> Logistic:
    examples = examples or inputs.examples()
    return inputs.remember(logistic.fit, examples.X, examples.y, **problem(inputs))


def descended(inputs: Inputs) -> Logistic:
    examples = inputs.examples()
    return inputs.remember(logistic.fit, examples.X, examples.y, **problem(inputs), **schedule(inputs))


def divisor(inputs: Inputs) -> int:
    """What the summed gradient is divided by."""
    return len(inputs.examples().y) if inputs[GRADIENT] == "mean" else 1


def safe_step_size(inputs: Inputs) -> float:
    return inputs.remember(logistic.safe_step_size, best(inputs).objective) * divisor(inputs)


def step_warning(inputs: Inputs) -> str:
    """Empty unless some step raised the loss."""
    descent = descended(inputs)
    if descent.status == "diverged":
        what = f"The weights blow up, so descent stops after {text.plural(len(descent.path) - 1, 'step')}."
    elif len(descent.rises):
        what = f"The loss rises in {len(descent.rises)} of {text.plural(len(descent.path) - 1, 'step')}."
    else:
        return ""
    return f"**The step size is too large.** {what} A size of {text.short(safe_step_size(inputs), 2)} is safe."


def reading(inputs: Inputs, t: int) -> str:
    """The picture at step `t`, read aloud."""
    minimum, error = best(inputs), descended(inputs).training_error(t)
    now = f"These weights get {text.percent(error)} of the rows wrong."
    warning = step_warning(inputs)
    least = NO_MINIMUM.get(minimum.status) or f"The least possible loss is {text.short(minimum.losses[-1])}."
    return " ".join([warning, least] if warning else [least] if minimum.separated else [now, least])


def fit_caption(inputs: Inputs, picture: Plane) -> str:
    goal = "where the growing weights lead" if best(inputs).separated else "the best fit"
    if not linear.has_lines(picture):
        return f"**The shading** shows {goal}."
    if picture.y.name or len(picture.examples.classes) > 2:
        return f"**The boundary now**, in red. Dashes and shading: {goal}."
    return "**The sigmoid now**, in red." + f" Dashed: {goal}." * (not best(inputs).separated)


def contour_caption(inputs: Inputs, row: int) -> str:
    """The contours show two weights in this `row` of the parameters."""
    minimum, names = best(inputs), inputs.examples().class_names
    whose = f" of class {text.name(names[row])}" if len(names) > 2 else ""
    parts = [f"**The {'standardised ' * inputs[STANDARDISE]}weights{whose}** on the contours of the loss."]
    if not minimum.separated:
        parts.append("The cross is the minimum.")
    if minimum.theta.size > 2:
        parts.append(f"The other parameters are held {'where descent ends' if minimum.separated else 'at their best'}.")
    return " ".join(parts)


def code(inputs: Inputs) -> str:
    fixed = snippets.arguments(**problem(inputs))
    return (
        "from workedml.models import logistic\n"
        + snippets.load_examples(inputs)
        + f"\nbest = logistic.fit(X, y, {fixed})\nprint(best.status, best.weights, best.bias, best.losses[-1])\n"
        f"descent = logistic.fit(X, y, {fixed}, {snippets.arguments(**schedule(inputs))})\n"
        "print(descent.weights, descent.bias, descent.losses)\n"
    )
