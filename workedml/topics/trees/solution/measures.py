"""The steps from class counts to a gain, in the words and symbols of the impurity in use."""

import math
from collections.abc import Iterator, Sequence

from workedml.core import text
from workedml.core.steps import Answers, Question, Rule, Slip, Step
from workedml.core.text import decimal, number
from workedml.models.arrays import Floats
from workedml.models.impurity import Impurity
from workedml.models.trees import splits
from workedml.topics.trees.result.wording import MEASURES, gain_name

MOST_TERMS = 4  # of a sum that fits on the board
_UNWEIGHTED, _WEIGH = "children not weighted by size", "Weigh each branch by its share of the node's rows."


def symbol(impurity: Impurity) -> str:
    return "H" if impurity.name == "entropy" else "I"


def log(impurity: Impurity) -> str:
    return r"\log_2" if impurity.base == 2 else r"\ln"


def formula(impurity: Impurity) -> str:
    return {
        "entropy": rf"-\sum_k p_k {log(impurity)} p_k",
        "gini": r"1 - \sum_k p_k^2",
        "misclassification": r"1 - \max_k p_k",
    }[impurity.name]


def definitions(impurity: Impurity) -> str:
    called, letter = MEASURES[impurity.name], symbol(impurity)
    also = " (the conditional entropy)" if impurity.name == "entropy" else ""
    return (
        f"If a share $p_k$ of a node's rows is of class $k$, its *{called}* is ${letter} = {formula(impurity)}$. "
        f"A split's *remainder* $R${also} is the mean {called} of its branches, weighted by their sizes, and its "
        f"*{gain_name(impurity)}* is $G = {letter} - R$."
    )


def held(counts: Floats, classes: Sequence[str]) -> str:
    """Such as “5 rows: 2 of class a and 3 of class b”."""
    parts = (f"{count:,.0f} of class {text.name(label)}" for count, label in zip(counts, classes, strict=True) if count)
    return f"{text.plural(counts.sum(), 'row')}: {text.listing(parts)}"


def with_numbers(impurity: Impurity, counts: Floats) -> str:
    shares = [rf"\frac{{{count:.0f}}}{{{counts.sum():.0f}}}" for count in counts if count]
    if impurity.name == "entropy":
        return text.total((f"-{p} {log(impurity)} {p}" for p in shares), MOST_TERMS)
    if impurity.name == "gini":
        return text.total(["1", *(rf"-\left({p}\right)^2" for p in shares)], MOST_TERMS + 1)
    return rf"1 - \frac{{{counts.max():.0f}}}{{{counts.sum():.0f}}}"


def impurity_step(impurity: Impurity, counts: Floats, sentence: str, key: str, of: str, index: str = "") -> Step:
    """`of` names the node in the question, and `index` is the symbol's subscript."""
    value = float(impurity(counts))
    letter = symbol(impurity) + (f"_{{{index}}}" if index else "")
    slip = {
        "entropy": Slip("minus sign left out", -value, "Entropy is never negative."),
        "gini": Slip("squares not taken from 1", 1 - value, "Subtract the sum of squares from 1."),
        "misclassification": Slip("largest share given", 1 - value, "Subtract that share from 1."),
    }[impurity.name]
    return Step(
        sentence,
        f"{letter} = {formula(impurity)}",
        with_numbers(impurity, counts),
        key=key,
        rule=lambda answers: value,
        question=Question(
            f"The {MEASURES[impurity.name]} ${letter}$ of {of}",
            hint="Count this node's rows of each class, and turn the counts into shares.",
            slips=(*_log_slips(impurity, value), slip),
        ),
    )


def remainder_step(impurity: Impurity, branches: Floats, called: str, tag: str, of: str, rule: Rule) -> Step:
    """`called` names the split in the sentence, and `of` in the question."""
    sizes, impurities, letter = branches.sum(axis=0), impurity(branches), symbol(impurity)
    terms = (
        rf"\frac{{{size:.0f}}}{{{sizes.sum():.0f}}} \cdot {number(mixed)}"
        for size, mixed in zip(sizes, impurities.tolist(), strict=True)
    )
    return Step(
        f"Under {called}, branch $b$ gets $n_b$ of the node's $n$ rows and has {MEASURES[impurity.name]} ${letter}_b$.",
        rf"R = \sum_b \frac{{n_b}}{{n}}\, {letter}_b",
        text.total(terms, MOST_TERMS),
        key=f"remainder{tag}",
        needed_by=(f"gain{tag}",),
        rule=rule,
        question=Question(
            f"The remainder $R$ of {of}",
            hint=f"Find each branch's {MEASURES[impurity.name]} from its own counts. A large branch counts for more.",
            slips=(
                Slip(_UNWEIGHTED, float(impurities.mean()), _WEIGH),
                Slip(_UNWEIGHTED, float(impurities.sum()), _WEIGH),
                *_log_slips(impurity, splits.remainder(impurity, branches)),
            ),
        ),
    )


def gain_step(impurity: Impurity, branches: Floats, node_key: str, tag: str, of: str) -> Step:
    before = float(impurity(branches.sum(axis=1)))
    remainder, gain = splits.remainder(impurity, branches), splits.gain(impurity, branches)
    called = MEASURES[impurity.name]

    def rule(answers: Answers) -> float:
        fall: float = answers[node_key] - answers[f"remainder{tag}"]
        return fall if abs(fall) > splits.TIE else 0.0

    return Step(
        f"Its {gain_name(impurity)} is the fall in {called}."
        if gain
        else "It gains nothing by this measure, though it may prepare the way for splits that do.",
        f"G = {symbol(impurity)} - R",
        f"{decimal(before)} - {decimal(remainder)}",
        key=f"gain{tag}",
        rule=rule,
        question=Question(
            f"The {gain_name(impurity)} $G$ of {of}",
            hint=f"Take the branches' weighted {called} from the node's own.",
            slips=(
                Slip(_UNWEIGHTED, before - float(impurity(branches).mean()), _WEIGH),
                *_log_slips(impurity, gain),
                Slip("remainder given for gain", remainder, f"Subtract that from the node's {called}."),
            ),
        ),
    )


def split_information(entropy: Impurity) -> str:
    return rf"S = -\sum_b \frac{{n_b}}{{n}} {log(entropy)} \frac{{n_b}}{{n}}"


def _log_slips(impurity: Impurity, value: float) -> Iterator[Slip]:
    bases = {2.0: "base 2", math.e: "natural log", 10.0: "base 10"}
    right = bases.pop(impurity.base)
    if impurity.name == "entropy" and value > 0:
        for base, wrong in bases.items():
            slipped = value * math.log(impurity.base, base)
            yield Slip(f"{wrong} for {right}", slipped, f"This entropy uses ${log(impurity)}$.")
