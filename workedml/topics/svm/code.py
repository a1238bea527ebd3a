"""The Python that gives the page's key number."""

from typing import Any

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.models.svm.lines import Line
from workedml.topics.svm.result import result
from workedml.topics.svm.result.line import Optimum, OwnLine, flat
from workedml.topics.svm.result.street import NoStreet, Street


def code(inputs: Inputs) -> str:
    found = result(inputs)
    if isinstance(found, NoStreet):
        return (
            f"from workedml.models import svm\n{snippets.load_examples(inputs)}\n"
            f"try:\n    print({_fit(found.options)}.margin)\n"
            "except svm.NotSeparable as reason:\n"
            "    print(reason)\n"
            "    print(float('nan'))  # there is no margin\n"
        )
    if isinstance(found, Street):
        key_number = "len(model.support)" if found.model.weights is None else "model.margin"
        return (
            f"from workedml.models import svm\n{snippets.load_examples(inputs)}\n"
            f"model = {_fit(found.options)}\n"
            "print(model)\n"
            "print(model.alphas[model.support])\n"
            f"print({key_number})\n"
        )
    if isinstance(found, OwnLine):
        return _line(inputs, found.best, found.line) + "print(line.mean_hinge)\nprint(line.objective)\n"
    return (
        _line(inputs, found.best, found.path.start)
        + f"path = lines.descend(line, {snippets.arguments(**found.options)})\n"
        + f"print(path.line({found.t}).objective)\n"
    )


def _fit(options: dict[str, Any]) -> str:
    arguments = snippets.arguments(**options).replace("C=inf", "C=float('inf')")
    return f"svm.fit(X, y, {arguments})"


def _line(inputs: Inputs, best: Optimum, line: Line) -> str:
    given = snippets.arguments(bias=line.bias, penalty=line.penalty)
    return (
        "import numpy as np\nfrom workedml.models import svm\nfrom workedml.models.svm import lines\n"
        f"{snippets.load_examples(flat(inputs))}\n"
        f"best = {_fit(best.street.options)}\n"
        "print(best)\n"
        f"line = lines.Line(best.X, best.y, np.array({line.weights.tolist()}), {given})\n"
    )
