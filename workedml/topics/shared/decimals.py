"""Probabilities as people type them. A decimal that ends stays a decimal, so 0.2 does not stand as 1/5 beside 0.3."""

import math

from workedml.core import text


def cell(p: float) -> str:
    return text.short(p, 6) if _ends(p) else text.cell(p)


def number(p: float) -> str:
    return text.decimal(p) if _ends(p) else text.number(p)


def _ends(p: float) -> bool:
    return 0 <= p < 1 and math.isclose(p, round(p, 4))
