"""Matching a typed category with the table's own spelling of it."""

import unicodedata
from collections.abc import Iterable, Mapping

import pandas as pd

MOST_COMPARED = 100  # different values in a column
MOST_NOTES = 3


def matching(value: str, known: Iterable[str]) -> str | None:
    """The one category in `known` that is `value`, or differs from it only in case or spaces. Else None."""
    categories = set(known)
    if value in categories:
        return value
    alike = [category for category in categories if _plain(category) == _plain(value)]
    return alike[0] if len(alike) == 1 else None


def _plain(category: str) -> str:
    return "".join(category.split()).casefold()


def match_queries(queries: pd.DataFrame, rows: pd.DataFrame, notes: list[str]) -> dict[str, dict[str, str]]:
    """By column, the spelling in `rows` of each category that `queries` spell otherwise. New categories get a note."""
    spellings: dict[str, dict[str, str]] = {}
    said = []
    for name in queries.columns if len(queries) else ():
        known = rows[name].unique().tolist()
        strangers = queries[name][~queries[name].isin(known)].drop_duplicates()
        for row, value in zip(strangers.index[:MOST_COMPARED], strangers, strict=False):
            if match := matching(value, known):
                spellings.setdefault(name, {})[value] = match
                said.append(f"In row {row + 1}, “{value}” is read as “{match}”.")
            else:
                said.append(f"Row {row + 1} has “{value}” in “{name}”, which no training row has.")
    notes += said[:MOST_NOTES]
    if len(said) > MOST_NOTES:
        notes.append(f"Further values in the rows to predict that are respelt or new: {len(said) - MOST_NOTES}.")
    return spellings


def respelt(rows: pd.DataFrame, spellings: Mapping[str, Mapping[str, str]]) -> pd.DataFrame:
    return rows.replace({name: dict(values) for name, values in spellings.items()}) if spellings else rows


def look_alikes(rows: pd.DataFrame) -> list[str]:
    """A note on the first values that differ only in capitals, width or a full stop."""
    for name, column in rows.items():
        seen: dict[str, str] = {}
        for value in column.unique()[:MOST_COMPARED]:
            twin = seen.setdefault(unicodedata.normalize("NFKC", str(value)).casefold().rstrip("."), value)
            if isinstance(value, str) and isinstance(twin, str) and twin != value:
                return [f"In “{name}”, “{twin}” and “{value}” count as different values."]
    return []
