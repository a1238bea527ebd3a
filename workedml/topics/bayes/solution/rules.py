"""Values from earlier answers. On the right answers each is the model's own, which is worked in exact fractions."""

import math
from collections.abc import Sequence

from workedml.models.bayes import Update


def _same(said: float, right: float) -> bool:
    return math.isclose(said, right, rel_tol=1e-12)


def complement(said: float, right: float, rest: float) -> float:
    """1 - said, where `rest` is 1 - right. Near 1, subtracting floats would leave only rounding."""
    return rest if _same(said, right) else 1 - said


def posterior(found: Update, h: int, joint: float, evidence: float) -> float:
    """joint / evidence, also where both are too small for a float."""
    if found.posteriors and _same(joint, found.joints[h]) and _same(evidence, found.evidence):
        return found.posteriors[h]
    return joint / evidence


def largest(found: Update, joints: Sequence[float]) -> list[int]:
    """The hypotheses with the largest joint probability."""
    sizes = found.posteriors if found.posteriors and all(map(_same, joints, found.joints)) else joints
    return [h for h, size in enumerate(sizes) if math.isclose(size, max(sizes))]
