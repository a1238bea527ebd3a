"""An accelerator: the search for the perceptron's next mistake scores many rows at once, since most are right."""

from collections.abc import Iterator

import numpy as np

from workedml.models.arrays import Floats, column_sizes
from workedml.models.linear import ROUNDING, dot
from workedml.models.perceptron.arithmetic import Zero, is_mistake

BATCH = 256  # rows


class LookAhead:
    def __init__(self, x: Floats, y: Floats, zero: Zero) -> None:
        self.x = x
        self.y = y
        self.zero: Zero = zero
        self.signed = y[:, None] * x
        self.rounding = 2 * ROUNDING * column_sizes(x)

    def mistakes(self, w: Floats) -> Iterator[tuple[int, float]]:
        """One pass: each mistake's place and score. The caller changes `w` in place, and later rows meet the new `w`.

        It yields what this plain loop would:

            for i in range(len(y)):
                if is_mistake(score := dot(x[i], w), y[i], zero):
                    yield i, score
        """
        first = 0
        while first < len(self.y):
            margins = self.signed[first : first + BATCH].dot(w)
            doubt = self.rounding.dot(np.abs(w))
            skipped = int((margins <= doubt).argmax())
            margin = margins.item(skipped)
            if margin > doubt:  # the whole batch is right
                found = None
            elif margin < -doubt:
                found = first + skipped, margin * self.y.item(first + skipped)
            else:
                found = self._first_by_convention(w, first)
            if found is None:
                first += BATCH
            else:
                yield found
                first = found[0] + 1

    def _first_by_convention(self, w: Floats, first: int) -> tuple[int, float] | None:
        """For a batch with a score so near 0 that it may be exactly 0."""
        batch = slice(first, first + BATCH)
        score = dot(self.x[batch], w)
        places = np.flatnonzero(is_mistake(score, self.y[batch], self.zero))
        return (first + places.item(0), score.item(places[0])) if len(places) else None
