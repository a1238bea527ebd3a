"""The Python that gives the page's key number."""

from workedml.core import common, snippets
from workedml.core.inputs import Inputs
from workedml.topics.adaboost.result import result
from workedml.topics.adaboost.settings import FLIPPED


def code(inputs: Inputs) -> str:
    boosting = result(inputs)
    flip = f"y = examples.with_flipped_labels({inputs[FLIPPED]!r}, seed={inputs[common.SEED]}).y\n"
    options = boosting.run.options | {"rounds": max(boosting.t, 1)}
    return (
        "from workedml.models import adaboost\n"
        + snippets.load_examples(inputs)
        + (flip if len(boosting.run.flipped) else "")
        + f"\nmodel = adaboost.fit(X, y, {snippets.arguments(**options)})\n"
        "print(model)\n"
        "print((model.predict(X) != y).mean())  # the training error\n"
    )
