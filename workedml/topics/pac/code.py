"""The Python that gives the page's key number."""

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.topics.pac.result import result
from workedml.topics.pac.result.bound import Bound, with_negations

IMPORT = "from workedml.models import pac\n"


def code(inputs: Inputs) -> str:
    shown = result(inputs)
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
    calls = {
        "examples": f"print(pac.sample_size(hypotheses, epsilon={found.epsilon!r}, delta={found.delta!r}))",
        "error": f"print(pac.error_bound(hypotheses, examples={found.examples}, delta={found.delta!r}))",
        "confidence": f"delta = pac.failure_bound(hypotheses, examples={found.examples}, epsilon={found.epsilon!r})\n"
        "print(max(1 - delta, 0.0))  # the confidence",
    }
    return f"hypotheses = {size}\n{calls[found.unknown]}\n"
