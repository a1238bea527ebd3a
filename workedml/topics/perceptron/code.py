"""The Python that gives the page's key number."""

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.models.perceptron import SigmoidUnit
from workedml.topics.perceptron.result import result


def code(inputs: Inputs) -> str:
    learning = result(inputs)
    fit = "fit_sigmoid" if isinstance(learning.model, SigmoidUnit) else "fit"
    return (
        "from workedml.models import perceptron\n"
        + snippets.load_examples(inputs)
        + f"\nrun = perceptron.{fit}(X, y, {snippets.arguments(**learning.run.options)})\n"
        f"model = run.after({learning.t})  # updates\n"
        "print(model)\n"
        "print((model.predict(X) != y).sum())  # the rows that are wrong\n"
    )
