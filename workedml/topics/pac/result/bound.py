"""The bound on the current inputs, solved for whichever of m, epsilon and delta is unknown."""

import math
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Context

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.result import Headline, Result
from workedml.errors import InputError
from workedml.models import pac
from workedml.topics.pac.settings import ATTRIBUTES, BOUND, CLASS, DELTA, EPSILON, EXAMPLES, PROBLEM, SIZE, UNKNOWN

INFINITE = ("shatter", "vc")  # the problems whose class has no size
LABELS = {"examples": "Examples that are enough", "error": "Error bound", "confidence": "Confidence"}


@dataclass(frozen=True)
class Monomials:
    attributes: int
    negations: bool

    @property
    def size(self) -> int:
        return pac.count_monomials(self.attributes, self.negations)


@dataclass(frozen=True)
class Bound(Result):
    unknown: str
    monomials: Monomials | None  # None where the size of the class is given outright
    hypotheses: float
    examples: int
    epsilon: float
    delta: float
    inequality: str  # one of `pac.BOUNDS`

    def solved(self, hypotheses: float) -> "Bound":
        """The same question about a class of this size."""
        asked = replace(self, hypotheses=hypotheses)
        if self.unknown == "examples":
            return replace(asked, examples=pac.sample_size(hypotheses, self.epsilon, self.delta, self.inequality))
        if self.unknown == "error":
            return replace(asked, epsilon=pac.error_bound(hypotheses, self.examples, self.delta, self.inequality))
        return replace(asked, delta=pac.failure_bound(hypotheses, self.examples, self.epsilon, self.inequality))

    @property
    def confidence(self) -> float:
        return max(1 - self.delta, 0.0)

    @property
    def answer(self) -> float:
        return {"examples": self.examples, "error": self.epsilon, "confidence": self.confidence}[self.unknown]

    @property
    def vacuous(self) -> bool:
        return self.epsilon >= 1 or self.delta >= 1

    @property
    def headline(self) -> Headline:
        shown = {"examples": f"{self.examples:,}", "error": self._error(), "confidence": self._confidence()}
        return Headline(LABELS[self.unknown], self.answer, shown[self.unknown], self.promise)

    @property
    def promise(self) -> str:
        if self.vacuous:
            what = "error" if self.epsilon >= 1 else "probability"
            return f"No {what} is ever above 1, so the bound promises nothing here."
        examples, error = text.plural(self.examples, "random example"), self._error()
        holds = {
            "consistent": f"that fits {examples} has a true error of at most {error}",
            "hoeffding": f"has a true error within {error} of its training error on {examples}",
            "one_sided": f"has a true error at most {error} above its training error on {examples}",
        }
        return f"With probability at least {self._confidence()}, every hypothesis in $H$ {holds[self.inequality]}."

    def _error(self) -> str:
        """As given, or else rounded up, since it is a promise."""
        if self.unknown != "error":
            return text.short(self.epsilon, 10)
        return text.short(float(Context(3, ROUND_CEILING).create_decimal(repr(self.epsilon))), 3)

    def _confidence(self) -> str:
        """Rounded down, since it is a promise."""
        if self.delta >= 1:
            return "none"
        places = min(max(1, math.ceil(-math.log10(self.delta or 1e-300))), 6)
        certain = 10 ** (places + 2)
        share = min(math.floor(round(self.confidence * certain, 6)), certain - 1)
        return f"{share / 10**places:.10g}%"


@derived
def solved_bound(inputs: Inputs) -> Bound:
    """The unknown's own setting is not read: a placeholder stands in until it is solved for."""
    if inputs[PROBLEM] in INFINITE:
        raise InputError("This is about a finite class, and yours is infinite. Pick a finite one under “Problem”.")
    unknown = inputs[UNKNOWN]
    monomials = _monomials(inputs)
    asked = Bound(
        unknown,
        monomials,
        hypotheses=monomials.size if monomials else inputs[SIZE],
        examples=0 if unknown == "examples" else _examples(inputs),
        epsilon=math.nan if unknown == "error" else inputs[EPSILON],
        delta=math.nan if unknown == "confidence" else inputs[DELTA],
        inequality="consistent" if inputs[PROBLEM] == "table" else inputs[BOUND],
    )
    return asked.solved(asked.hypotheses)


def with_inequality(inputs: Inputs, inequality: str) -> Bound:
    """The page's question, put to this bound. Of Hoeffding's two, the page's own choice stays."""
    found = solved_bound(inputs)
    if (found.inequality == "consistent") == (inequality == "consistent"):
        return found
    return replace(found, inequality=inequality).solved(found.hypotheses)


def with_negations(inputs: Inputs) -> bool:
    return inputs[CLASS] == "negations"


def _monomials(inputs: Inputs) -> Monomials | None:
    if inputs[PROBLEM] == "finite":
        return None
    attributes = inputs.examples().X.shape[1] if inputs[PROBLEM] == "table" else inputs[ATTRIBUTES]
    return Monomials(attributes, with_negations(inputs))


def _examples(inputs: Inputs) -> int:
    return len(inputs.examples().y) if inputs[PROBLEM] == "table" else inputs[EXAMPLES]
