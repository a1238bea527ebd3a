"""The inputs of the PAC learning page, its tables, and the presets that fill them."""

from dataclasses import dataclass, replace

from workedml.core import sources
from workedml.core.settings import Choice, Number, Sheet, Whole, log_stops
from workedml.core.topic import Preset
from workedml.data.number import read_number
from workedml.errors import InputError
from workedml.models.pac import MOST_ATTRIBUTES


@dataclass(frozen=True, eq=False)
class Size(Number):
    """A count that may be far too large for a slider of whole numbers."""

    def parse(self, text: str) -> float:
        value = read_number(text, whole=True)
        if not (value.is_integer() and self.low <= value <= self.high):
            raise InputError(f"It must be a whole number from {self.low:g} to {self.high:g}.")
        return value


PROBLEM = Choice(
    "problem",
    "Problem",
    "monomials",
    {
        "monomials": "Monomials on n attributes",
        "table": "A monomial from a table",
        "finite": "Any finite class",
        "shatter": "Shattering points",
        "vc": "A given VC dimension",
    },
    help="A monomial is a rule such as “x2 and x6”: it says 1 only where all its attributes are 1.",
)
UNKNOWN = Choice(
    "find", "Solve for", "examples", {"examples": "Examples m", "error": "Error ε", "confidence": "Confidence 1 − δ"}
)
ATTRIBUTES = Whole("attributes", "Attributes n", 8, 1, MOST_ATTRIBUTES, stops=(*range(1, 21), 25, 30, 50, 100, 200))
SIZE = Size("hypotheses", "Hypotheses |H|", 1000, 1, 1e300, 1, stops=log_stops(0, 9))
EXAMPLES = Whole("m", "Examples m", 100, 1, 10**9, stops=tuple(map(int, log_stops(0, 5, range(1, 10)))))
EPSILON = Number(
    "epsilon",
    "Error ε",
    0.1,
    1e-6,
    1,
    stops=(0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5),
    help="“Approximately correct”: the largest true error that is acceptable.",
)
DELTA = Number(
    "delta",
    "Failure probability δ",
    0.05,
    1e-12,
    0.99,
    stops=(0.0001, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5),
    help="“Probably”: the chance that an unlucky sample is allowed to mislead the learner.",
)
ROW = Whole("row", "Rows read", 100_000, 0, 100_000)
NEEDED = Whole("needed", "Attributes in the target", 2, 0, 10)
ONES = Number("ones", "Chance that a bit is 1", 0.85, 0.05, 0.95, 0.05, help="The bound holds whatever this is.")
CLASS = Choice(
    "class", "Hypothesis class", "monomials", {"monomials": "Monomials, 2ⁿ", "negations": "With negations, 3ⁿ"}
)
BOUND = Choice(
    "bound",
    "Bound",
    "consistent",
    {
        "consistent": "For a consistent learner",
        "hoeffding": "Hoeffding, two-sided",
        "one_sided": "Hoeffding, one-sided",
    },
    help="Hoeffding's bounds hold whatever the training error is. They are for agnostic learning.",
)
REGIONS = Choice(
    "regions",
    "Class",
    "lines",
    {
        "thresholds": "Thresholds",
        "interval": "One interval",
        "two_intervals": "Two intervals",
        "lines": "Lines",
        "rectangles": "Axis-aligned rectangles",
    },
)
LAYOUTS = {
    "Triangle": "x1,x2\n0,0\n2,0\n1,2",
    "Square": "x1,x2\n0,0\n1,0\n1,1\n0,1",
    "Diamond": "x1,x2\n0,2\n2,0\n4,2\n3,4",
    "In a row": "x1,x2\n1,0\n2,0\n3,0\n4,0\n5,0",
}
POINTS = Sheet("points", "Points", LAYOUTS["Square"], help="Up to 8. Thresholds and intervals read only x1.")
DIMENSION = Whole("dimension", "VC dimension d", 3, 1, 10**6, stops=(*range(1, 11), 15, 20, 50, 100, 1000))
ALL = (
    PROBLEM,
    UNKNOWN,
    ATTRIBUTES,
    SIZE,
    EXAMPLES,
    EPSILON,
    DELTA,
    ROW,
    NEEDED,
    ONES,
    BOUND,
    REGIONS,
    POINTS,
    DIMENSION,
)

_NINE = "110001011 100000000 000111100 010010000 100001010 011011011 110101011 010101001 000000110"
SOURCES = (
    sources.fixed(
        "nine_rows", "Nine rows of bits", "\n".join(["x1,x2,x3,x4,x5,x6,x7,x8,y", *map(",".join, _NINE.split())])
    ),
    sources.fixed(
        "picnics",
        "Good days for a picnic",
        "warm,weekend,rain,wind,picnic\n1,1,0,0,1\n1,1,1,0,0\n1,0,0,0,1\n0,1,0,1,0\n1,1,0,1,1\n1,0,0,1,?",
    ),
    sources.FIVE_ROWS,
    replace(sources.real("votes"), axes=()),
)

_TABLE = {"problem": "table", "data": "nine_rows", "find": "error"}
PRESETS = (
    Preset(
        "enough",
        "How many examples are enough?",
        {"data": "nine_rows"},
        (
            "Halve **ε**, and the examples about double. Halve **δ**: how many more does that cost?",
            "Go from 8 attributes to 16. The class is 256 times larger; is the sample?",
            "Allow negations, under **Conventions**.",
        ),
        words="sample complexity probably approximately correct generalisation error conjunctions",
    ),
    Preset(
        "elimination",
        "Find a monomial by elimination",
        _TABLE,
        (
            "Drag **Rows read** to 0 and step forward. Which rows change nothing?",
            "Edit the table: give row 2 the label 1. Is any monomial still consistent?",
        ),
    ),
    Preset("counting", "How many monomials are there?", _TABLE | {"view": "why", "part": "counting"}),
    Preset("nine_examples", "The error bound after nine examples", _TABLE | {"view": "solution"}),
    Preset("bound", "Where the bound comes from", _TABLE | {"view": "why", "part": "bound"}),
    Preset("sample_size", "Examples needed for an error of 0.1", {"view": "solution"}),
    Preset("trials", "How often does the learner really fail?", {"view": "experiments", "part": "trials"}),
    Preset(
        "picnics",
        "A rule that needs a negation",
        _TABLE | {"data": "picnics"},
        ("No monomial fits. Allow negations, under **Conventions**.", "Why does the bound promise nothing here?"),
    ),
    Preset(
        "finite",
        "Confidence for any finite class",
        {"problem": "finite", "find": "confidence"},
        ("Lower **Examples m** to 60. What is left of the promise?", "Solve for examples, and multiply |H| by 10."),
    ),
    Preset(
        "votes",
        "No monomial describes a party",
        _TABLE | {"data": "votes"},
        ("Step through the rows. How soon is nothing left?", "Why does the bound not apply?"),
    ),
    Preset(
        "shatter",
        "Which labellings can a line make?",
        {"problem": "shatter"},
        ("Pick the triangle. Then put its three points in line.", "Can rectangles shatter the square? The diamond?"),
        words="shattering VC dimension Vapnik Chervonenkis growth function dichotomies Sauer's lemma XOR",
    ),
    Preset(
        "two_intervals",
        "The VC dimension of two intervals",
        {"problem": "shatter", "regions": "two_intervals", "points": LAYOUTS["In a row"]},
        ("Delete a point. Which labelling was the one too many?",),
        words="shattering growth function union",
    ),
    Preset(
        "vc", "Examples needed for a given VC dimension", {"problem": "vc"}, words="sample complexity infinite class"
    ),
    Preset(
        "hoeffding",
        "Hoeffding's bound, for any training error",
        {"problem": "finite", "bound": "hoeffding", "hypotheses": "10", "epsilon": "0.05", "delta": "0.03"},
        ("Halve **ε**. Why are four times the examples needed, and not twice?",),
        words="agnostic sample complexity uniform convergence Chernoff generalisation error",
    ),
)
