"""The Python that gives the page's key number."""

from dataclasses import asdict

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.topics.pac.result import result
from workedml.topics.pac.result.bound import Bound, with_negations
from workedml.topics.pac.result.capacity import Labellings, VcBound

IMPORT = "from workedml.models import pac\n"
CAPACITY = "from workedml.models import shattering\n"


def code(inputs: Inputs) -> str:
    shown = result(inputs)
    if isinstance(shown, Labellings):
        found = f"found = shattering.shatter({shown.points!r}, {shown.regions!r})"
        return f"{CAPACITY}\n{found}\nprint(len(found.made))  # the labellings that it makes\n"
    if isinstance(shown, VcBound):
        return f"{CAPACITY}\nprint(shattering.vc_sample_size({snippets.arguments(**asdict(shown))}))\n"
    if isinstance(shown, Bound):
        return f"{IMPORT}\n{_bound(shown)}"
    return (
        IMPORT
        + snippets.load_examples(inputs)
        + (f"\n{_bound(shown.bound)}" if shown.bound else "")
        + f"\nmodel = pac.fit(X, y, negations={with_negations(inputs)})\n"
        f"monomial = model.after(rows={shown.read})\n"
        "print([model.named(literal) for literal in monomial])\n"
        "print(len(monomial))  # the literals left\n"
    )


def _bound(found: Bound) -> str:
    size = repr(found.hypotheses)
    if found.monomials:
        size = f"pac.count_monomials({found.monomials.attributes}, negations={found.monomials.negations})"
    bound = "" if found.inequality == "consistent" else f", bound={found.inequality!r}"
    calls = {
        "examples": f"print(pac.sample_size(hypotheses, epsilon={found.epsilon!r}, delta={found.delta!r}{bound}))",
        "error": f"print(pac.error_bound(hypotheses, examples={found.examples}, delta={found.delta!r}{bound}))",
        "confidence": f"delta = pac.failure_bound(hypotheses, examples={found.examples}, "
        f"epsilon={found.epsilon!r}{bound})\n"
        "print(max(1 - delta, 0.0))  # the confidence",
    }
    return f"hypotheses = {size}\n{calls[found.unknown]}\n"
