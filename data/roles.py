"""A first guess at what each column of a new table is for. Every guess but the obvious one leaves a note."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from workedml.data.table import Table, as_numbers

TARGET_NAMES = ("y", "class", "label", "target", "outcome")
COUNT_NAMES = ("count", "counts", "freq", "frequency")
SURE_IDENTIFIER = r"(?i:(.*[ _.-])?id|#|index|row|unnamed: 0)|.*[a-z]I[Dd]"
LIKELY_IDENTIFIER = r"(?i:no\.?|nr\.?|number|day|example|instance|sample|case|obs|observation|column 1)"
GUESSES = {
    "target": "The target is taken to be",
    "counts": "How often each row occurs is taken from",
    "categorical": "Read as categories, since they hold only three codes:",
    "ignored": "Ignored as a name or number for each row:",
}
FEW = 12  # different values
FEWEST_CODED_COLUMNS = 8


def with_roles(table: Table, header: bool) -> Table:
    frame, notes = table.frame, list(table.notes)
    ignored = _identifiers(frame)
    used = frame.drop(columns=ignored) if ignored else frame
    counts = _count_column(used)
    target = _target(used.drop(columns=counts) if counts else used, header)
    features = [name for name in used.columns if name not in (target, counts)]
    categorical = features if _are_codes(frame[features]) else []
    names = {name: name for name in frame.columns}
    if not header:
        others = [name for name in frame.columns if name != target]
        names = {name: f"x{j + 1}" for j, name in enumerate(others)} | {target: "y" if others else "x"}
        notes.append("The first row is read as data, not as column names.")
    if target != used.columns[-2 if counts else -1]:
        notes.append(f"{GUESSES['target']} column {list(frame.columns).index(target) + 1}, “{names[target]}”.")
    if counts:
        notes.append(f"{GUESSES['counts']} “{counts}”.")
    if categorical:
        notes.append(f"{GUESSES['categorical']} all {len(categorical)} features.")
    if ignored:
        notes.append(f"{GUESSES['ignored']} {quoted(names[name] for name in ignored)}.")
    guessed = replace(
        table,
        cells=table.cells if header else table.cells.rename(columns=names),
        target=names[target],
        counts=counts,
        ignored=tuple(names[name] for name in ignored),
        categorical=tuple(names[name] for name in categorical),
        notes=tuple(notes),
    )
    return guessed if categorical else guessed.with_frame(frame.set_axis(guessed.cells.columns, axis=1))


def corrected(table: Table, **roles: Any) -> Table:
    """With these roles, and without the notes on the guesses that they overrule."""
    stale = tuple(GUESSES[role] for role, value in roles.items() if value != getattr(table, role))
    return replace(table, notes=tuple(note for note in table.notes if not note.startswith(stale)), **roles)


def quoted(names: Iterable[object], most: int = 5) -> str:
    listed = [f"“{name}”" for name in names]
    return ", ".join(listed[:most]) + (f" and {len(listed) - most} more" if len(listed) > most else "")


def _identifiers(frame: pd.DataFrame) -> list[str]:
    found = [name for name in frame.columns if _is_identifier(name, frame)]
    return found if len(found) < frame.shape[1] else []


def _is_identifier(name: str, frame: pd.DataFrame) -> bool:
    column, first, others = frame[name], name == frame.columns[0], frame.shape[1] - 1
    sure, likely = (bool(re.fullmatch(pattern, name)) for pattern in (SURE_IDENTIFIER, LIKELY_IDENTIFIER))
    if pd.api.types.is_numeric_dtype(column) and not (sure or likely):
        return False
    values = column.dropna()
    if len(values) < 3 or values.nunique() < 0.9 * len(values):
        return False
    if sure:
        return True
    if pd.api.types.is_numeric_dtype(values):
        # 1, 2, 3, ... is also how many an exercise's x goes, so counting alone is not enough.
        counts_up = values.iloc[0] in (0, 1) and bool((np.diff(values) == 1).all())
        return counts_up and first and ((likely and others > 1) or name == "column 1")
    if not _is_text(values):
        return False
    return len(values) > FEW or (first and others > 1 and (likely or len(values) >= 5))


def _is_text(column: pd.Series) -> bool:
    """False for numbers, even with a slip among them, which the user should hear about."""
    return not pd.api.types.is_numeric_dtype(column) and np.isfinite(as_numbers(column)).sum() <= column.count() / 2


def _count_column(frame: pd.DataFrame) -> str:
    """A last column of counts beside distinct rows of categories."""
    *others, last = frame.columns
    # Beside a single column, "count" is more often the thing observed.
    if not others or last.lower() not in (COUNT_NAMES if len(others) > 1 else COUNT_NAMES[2:]):
        return ""
    counts, rest = frame[last].dropna(), frame[others]
    whole = pd.api.types.is_numeric_dtype(counts) and ((counts >= 0) & (counts % 1 == 0)).all()
    return last if whole and rest.nunique().max() <= FEW and not rest.duplicated().any() else ""


def _target(frame: pd.DataFrame, header: bool) -> str:
    names = list(frame.columns)
    first, last, sample = names[0], names[-1], frame.head(1_000)
    texts = [name for name in names if _is_text(sample[name])]
    # Beside x and before a column of labels, y is a coordinate.
    called = [
        name
        for name in names
        if name.lower() in TARGET_NAMES and (name.lower() != "y" or "x" not in map(str.lower, names))
    ]
    if called:
        return called[-1]
    last_is_binary = header and frame[last].nunique() <= 2
    return first if texts == [first] and frame[first].nunique() <= FEW and not last_is_binary else last


def _are_codes(features: pd.DataFrame) -> bool:
    """Many columns that share the values 1, 2, 3 or 0, 1, 2 are answers such as yes, no and abstain."""
    if features.select_dtypes("number").shape[1] < max(FEWEST_CODED_COLUMNS, features.shape[1]):
        return False
    if any(column.head(100).nunique() > 3 for _, column in features.items()):
        return False
    return set().union(*(column.dropna().unique() for _, column in features.items())) in ({1, 2, 3}, {0, 1, 2})
