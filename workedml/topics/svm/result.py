"""The models that the current inputs ask for."""

import math
from typing import Any

import numpy as np
import pandas as pd

from workedml.core import common, snippets
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples
from workedml.errors import InputError
from workedml.models import svm
from workedml.models.arrays import Floats, Labels
from workedml.models.svm import SVM
from workedml.models.svm import lines as svm_lines
from workedml.models.svm.lines import Descent, Line
from workedml.topics.shared import linear
from workedml.topics.svm import settings as s

UNFINISHED = (
    "The solver stopped short of the optimum, at its limit of work or precision, so this is only its best guess. "
    "Standardise the features (under Conventions), lower C or use fewer rows."
)
_ABOUT_DERIVATION = dict.fromkeys(("convex", "range", "bound", "subgradient"), "line") | {"losses": "losses"}
_ABOUT_EXPERIMENT = {"descent": "descent", "other": "losses", "c": "c", "kernels": "kernels"}


def options(inputs: Inputs) -> dict[str, Any]:
    shapes: dict[str, dict[str, float]] = {
        "linear": {},
        "poly": {"degree": inputs[s.DEGREE], "offset": float(inputs[s.POLYNOMIAL] == "plus-one")},
        "rbf": {"gamma": inputs[s.GAMMA]},
    }
    return {
        "C": math.inf if inputs[s.MARGIN] == "hard" else inputs[s.COST],
        "kernel": inputs[s.KERNEL],
        **shapes[inputs[s.KERNEL]],
        "intercept": inputs[common.BIAS] == "free",
        "standardise": inputs[s.UNITS] == "standard",
    }


def fitted(inputs: Inputs) -> tuple[Examples, SVM]:
    examples = inputs.examples()
    return examples, inputs.remember(svm.fit, examples.X, examples.y, **options(inputs))


def flat(inputs: Inputs) -> Inputs:
    """The inputs for work on a line: a linear soft margin on the two features in the picture."""
    return inputs.changed({s.KERNEL.name: "linear", s.MARGIN.name: "soft", common.FEATURES.name: "two"})


def best_line(inputs: Inputs) -> Line:
    examples, model = fitted(flat(inputs))
    if examples.one_hot:
        raise InputError(f"A line needs numbers, but “{next(iter(examples.one_hot))}” holds text. Pick other features.")
    assert model.weights is not None
    return Line(model.X, model.y, model.weights, model.bias, 1 / (2 * model.C))


def own_line(inputs: Inputs) -> Line:
    best = best_line(inputs)
    bias = inputs[s.B] if inputs[common.BIAS] == "free" else 0.0
    return inputs.remember(_line, best.X, best.y, (inputs[s.W1], inputs[s.W2]), bias, best.penalty)


def _line(X: Floats, y: Floats, weights: tuple[float, ...], bias: float, penalty: float) -> Line:
    return Line(X, y, np.array(weights[: X.shape[1]], dtype=float), float(bias), penalty)


def descent_options(inputs: Inputs) -> dict[str, Any]:
    return {
        "updates": inputs[s.UPDATES],
        "rate": inputs[s.RATE],
        "decay": inputs[s.SCHEDULE] == "decay",
        "intercept": inputs[common.BIAS] == "free",
        "seed": inputs[common.SEED] if inputs[s.ORDER] == "random" else None,
    }


def descent(inputs: Inputs) -> Descent:
    return inputs.remember(svm_lines.descend, own_line(inputs), **descent_options(inputs))


def task(inputs: Inputs) -> str:
    """What the open view is about: "fit", "line" (the user's), "descent", "losses", "c" or "kernels"."""
    view, part = inputs[common.VIEW], inputs[common.PART]
    if view == "why":
        return _ABOUT_DERIVATION.get(part, "fit")
    if view == "experiments":
        return _ABOUT_EXPERIMENT.get(part, "line")
    return "fit" if view == "explore" else inputs[s.TASK]


def predict(inputs: Inputs, X: pd.DataFrame) -> Labels:
    return fitted(inputs)[1].predict(X)


def data_sentence(inputs: Inputs, examples: Examples) -> str:
    """How the table becomes the x and y of the formulas, where that needs saying."""
    units = " First standardise each feature: subtract its mean and divide by its standard deviation (divisor $n$)."
    return linear.labelled(examples, "−1", "+1") + units * (inputs[s.UNITS] == "standard")


def code(inputs: Inputs) -> str:
    about = task(inputs)
    by_hand = about in ("line", "descent")
    inputs = flat(inputs) if by_hand or about == "losses" else inputs
    asked = snippets.arguments(**options(inputs)).replace("C=inf", "C=np.inf")
    lines = [
        "import numpy as np\n" * (by_hand or "np.inf" in asked)
        + "from workedml.models import svm"
        + ", svm_lines" * by_hand,
        snippets.load_examples(inputs),
        f"model = svm.fit(X, y, {asked})",
        "print(model.alphas[model.support], model.weights, model.bias, model.margin)",
    ]
    if by_hand:
        line = own_line(inputs)
        given = f"np.array({line.weights.tolist()}), {snippets.arguments(bias=line.bias, penalty=line.penalty)}"
        lines += [f"line = svm_lines.Line(model.X, model.y, {given})", "print(line.mean_hinge, line.objective)"]
    if about == "descent":
        lines.append(f"print(svm_lines.descend(line, {snippets.arguments(**descent_options(inputs))}).objectives[-1])")
    return "\n".join(lines) + "\n"
