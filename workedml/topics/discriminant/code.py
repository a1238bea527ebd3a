"""The Python that gives the page's key number."""

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.topics.discriminant.result import Classified, Decided, fixed, options, parameters, result


def code(inputs: Inputs) -> str:
    now = result(inputs)
    if isinstance(now, Decided):
        families = ", ".join(sorted({type(density).__name__ for density in now.classes.densities}))
        return (
            f"from workedml.models.decision import decide\nfrom workedml.models.densities import {families}\n\n"
            f"densities = {now.classes.densities!r}\n"
            f"rule = decide(densities, priors={now.classes.priors!r}, costs={list(now.rule.costs)!r})\n"
            "print(rule)\nprint(rule.risk)\n"
        )
    if isinstance(now, Classified):
        given = snippets.arguments(**parameters(inputs, now.kind), covariance=now.kind)
        return (
            "from workedml.models import discriminant\n\n"
            f"model = discriminant.from_parameters({given})\n"
            f"print(model)\nrow = {now.case.x.tolist()!r}\n"
            f"print(model.explain(row).posterior[{now.case.verdict.focus}])  # in the order of model.classes\n"
        )
    tie = f", preferred={now.preferred}" if now.preferred else ""
    held = fixed(inputs).arguments if fixed(inputs).said else {}
    module = "discriminant_fixed" if held else "discriminant"
    return (
        f"from workedml.models import {module}\n{snippets.load_examples(inputs)}\n"
        f"model = {module}.fit(X, y, {snippets.arguments(**held, **options(inputs, now.kind))})\n"
        f"print(model)\nprint(model.covariances)\n"
        f"print((model.predict(X{tie}) != y).mean())  # the training error\n"
    )
