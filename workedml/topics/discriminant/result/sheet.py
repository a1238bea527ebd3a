"""Read the sheet of given parameters."""

from typing import Any

from workedml.data.number import read_named, read_numbers
from workedml.errors import InputError
from workedml.topics.shared.generative.given import by_class

MOST_FEATURES = 10


def read_given(sheet: str) -> dict[str, Any]:
    """The arguments of `discriminant.from_parameters`. A covariance that is typed only once is every class's."""
    labels, classes = by_class(sheet, ("class", "prior", "mean", "covariance"))
    priors = []
    means = []
    covariances = {}
    for label, ((prior, mean, covariance), *again) in classes.items():
        if again:
            raise InputError(f"Class “{label}” has two rows. Remove one.")
        priors.append(read_named(prior, f"The prior of class “{label}”"))
        means.append(read_numbers(mean, f"The mean of class “{label}”"))
        if not 1 <= len(means[-1]) == len(means[0]) <= MOST_FEATURES:
            raise InputError(f"Every mean needs equally many numbers, from 1 to {MOST_FEATURES}. Correct “{label}”.")
        if covariance:
            covariances[label] = _matrix(covariance, len(means[0]), f"The covariance of class “{label}”")
    if len(covariances) not in (1, len(classes)):
        raise InputError("Type a covariance for every class, or for just one if all classes share it.")
    return {
        "classes": labels,
        "columns": [f"x{j + 1}" for j in range(len(means[0]))],
        "priors": priors,
        "means": means,
        "covariances": list(covariances.values()) * (len(classes) // len(covariances)),
    }


def _matrix(typed: str, d: int, what: str) -> list[list[float]]:
    entries = read_numbers(typed, what)
    if len(entries) != d * d:  # as in 2,1; 1,2, where the commas part entries
        entries = [entry for row in typed.split(";") for entry in read_numbers(row, what)]
    if len(entries) != d * d:
        raise InputError(f"{what} needs {d} by {d} numbers. Two by two is like 2 1; 1 2.")
    return [entries[first : first + d] for first in range(0, d * d, d)]
