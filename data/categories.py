"""Matching a typed category with the table's own spelling of it."""

from collections.abc import Iterable


def matching(value: str, known: Iterable[str]) -> str | None:
    """The one category in `known` that is `value`, or differs from it only in case or spaces. Else None."""
    categories = set(known)
    if value in categories:
        return value
    alike = [category for category in categories if _plain(category) == _plain(value)]
    return alike[0] if len(alike) == 1 else None


def _plain(category: str) -> str:
    return "".join(category.split()).casefold()
