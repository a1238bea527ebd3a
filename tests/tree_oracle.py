"""Impurity and gain from plain lists of labels, sharing nothing with the model."""

import itertools
import math
from collections import Counter


def impurity_of(labels, impurity, base=2):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return {
        "entropy": -sum(p * math.log(p, base) for p in shares),
        "gini": sum(p * (1 - p) for p in shares),
        "misclassification": 1 - max(shares),
    }[impurity]


def gain_of(parts, impurity, base=2):
    labels = list(itertools.chain(*parts))
    after = sum(len(part) * impurity_of(part, impurity, base) for part in parts) / len(labels)
    return impurity_of(labels, impurity, base) - after


def all_splits(values, labels, binary=False):
    """The labels in each branch, for every split on one column."""
    pairs, distinct = list(zip(values, labels, strict=True)), sorted(set(values))
    if not isinstance(distinct[0], str):
        groupings = [(distinct[:cut], distinct[cut:]) for cut in range(1, len(distinct))]
    elif binary:
        sides = (side for size in range(1, len(distinct)) for side in itertools.combinations(distinct[1:], size))
        groupings = [(side, set(distinct) - set(side)) for side in sides]
    else:
        groupings = [[[value] for value in distinct]] if len(distinct) > 1 else []
    return [[[label for value, label in pairs if value in group] for group in groups] for groups in groupings]
