"""PAC learning's pictures."""

from workedml.charts.figure import Figure
from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.topics.pac.charts.bound import against_examples
from workedml.topics.pac.charts.elimination import bit_table
from workedml.topics.pac.charts.trials import dot_panels
from workedml.topics.pac.experiments import failed_runs
from workedml.topics.pac.result import result
from workedml.topics.pac.result.bound import solved_bound
from workedml.topics.pac.result.elimination import Eliminating


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    shown = result(inputs)
    if isinstance(shown, Eliminating):
        return (bit_table(shown.run, shown.read, inputs[common.HIDE]),)
    return (runs(inputs) if shown.monomials else against_examples(shown, inputs[common.HIDE]),)


def runs(inputs: Inputs) -> Figure:
    secret = inputs[common.HIDE] and solved_bound(inputs).unknown == "examples"
    panels = {
        f"{name} examples" if secret else f"{name} = {text.plural(size, 'example')}": failed
        for name, (size, failed) in failed_runs(inputs).items()
    }
    return dot_panels(panels, allowed_share(inputs), promised_from=1)


def allowed_share(inputs: Inputs) -> float:
    """Delta, or 1 while it is the hidden answer. From 1 up, no line is drawn for it."""
    found = solved_bound(inputs)
    return 1 if inputs[common.HIDE] and found.unknown == "confidence" else found.delta
