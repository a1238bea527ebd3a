"""Random choices that never change between releases, so that a seed or a recipe always gives one problem."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """SHA-256 of the seed and a counter. Neither NumPy nor `random` promises stable streams."""

    def __init__(self, seed: object) -> None:
        self._seed = str(seed)
        self._throws = 0

    def whole(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        self._throws += 1
        digest = hashlib.sha256(f"{self._seed}/{self._throws}".encode()).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.whole(0, len(options) - 1)]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """Without replacement, in random order."""
        left = list(options)
        return [left.pop(self.whole(0, len(left) - 1)) for _ in range(count)]
