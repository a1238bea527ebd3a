"""How small a tree can be: a balanced tree for any labels, and sets of points that defeat every tree."""

from functools import cache

import numpy as np

from workedml.models.arrays import Floats, Ints, midpoints
from workedml.models.trees.growth import fit
from workedml.models.trees.overrides import Path, Question
from workedml.models.trees.tree import Tree

Points = tuple[Floats, Ints]  # (n, 2) in the unit square, and labels -1 or +1


def scattered(n: int, seed: int) -> Points:
    """Random labels, as near half and half as can be. No two points share a coordinate."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([rng.permutation(n), rng.permutation(n)])
    return (X + 0.5) / n, rng.permutation(_alternating(n))


def on_a_line(n: int) -> Points:
    return np.column_stack([(np.arange(n) + 0.5) / n, np.full(n, 0.5)]), _alternating(n)


def about_the_diagonal(n: int) -> Points:
    """In turn below and above the diagonal, by so little that both coordinates still rise."""
    along, y = (np.arange(n) + 0.5) / n, _alternating(n)
    return along[:, None] + np.outer(y, [-0.25, 0.25]) / n, y


def plus_shape() -> Points:
    return np.array([[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.1], [0.5, 0.9]]), np.array([1, -1, -1, -1, -1])


def _alternating(n: int) -> Ints:
    return np.arange(n) % 2 * 2 - 1


def median_tree(X: Floats, y: Ints) -> Tree:
    """Halve the points at each node, by each coordinate in turn. The coordinates must be distinct."""
    chosen: dict[Path, Question] = {}
    waiting: list[tuple[Path, Floats]] = [((), X)]
    while waiting:
        path, points = waiting.pop()
        if half := len(points) // 2:
            column = len(path) % X.shape[1]
            points = points[np.argsort(points[:, column])]
            chosen[path] = f"x{column + 1}", float(midpoints(points[half - 1], points[half])[column])
            waiting += [((*path, 0), points[:half]), ((*path, 1), points[half:])]
    return fit(X, y, chosen=chosen, max_splits=0)


def least_depth(X: Floats, y: Ints) -> int:
    """The depth of the shallowest tree without errors, by trying every tree. For a handful of distinct points."""

    @cache
    def depth(rows: frozenset[int]) -> int:
        if len({y[i] for i in rows}) == 1:
            return 0
        sides = {frozenset(i for i in rows if column[i] <= column[cut]) for column in X.T for cut in rows}
        return 1 + min(max(depth(side), depth(rows - side)) for side in sides - {rows})

    return depth(frozenset(range(len(y))))
