"""The Python that gives the page's key number."""

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.topics.logistic.result import Descent, result


def code(inputs: Inputs) -> str:
    fit = result(inputs)
    call = f"logistic.fit(X, y, {snippets.arguments(**fit.options)})"
    if isinstance(fit, Descent):
        ending = f"descent = {call}\nmodel = descent.after({fit.t})  # steps\nprint(model)\nprint(model.loss)\n"
    else:
        ending = f"model = {call}\nprint(model)\nprint(model.least_loss)  # nan if there is no minimum\n"
    return f"from workedml.models import logistic\n{snippets.load_examples(inputs)}\n{ending}"
