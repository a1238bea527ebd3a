"""The Python that gives the page's key number."""

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.topics.discriminant.result import Classified, given, options, result


def code(inputs: Inputs) -> str:
    now = result(inputs)
    if isinstance(now, Classified):
        return (
            "from workedml.models import discriminant\n\n"
            f"model = discriminant.from_parameters({snippets.arguments(**given(inputs), covariance=now.kind)})\n"
            f"print(model)\nrow = {now.case.x.tolist()!r}\n"
            f"print(model.explain(row).posterior[{now.case.verdict.focus}])  # in the order of model.classes\n"
        )
    tie = f", preferred={now.preferred}" if now.preferred else ""
    return (
        f"from workedml.models import discriminant\n{snippets.load_examples(inputs)}\n"
        f"model = discriminant.fit(X, y, {snippets.arguments(**options(inputs, now.kind))})\n"
        f"print(model)\nprint(model.covariances)\n"
        f"print((model.predict(X{tie}) != y).mean())  # the training error\n"
    )
