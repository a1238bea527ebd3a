"""What each column is for: the user's corrections to the reader's guesses."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from workedml.data.table import Doubt, Table, holds_numbers
from workedml.errors import InputError, suggestion

ROLES = ("target", "number", "category", "ignored", "count")
TARGET_NAME = r"(?i:y|(class|target|output)([ _.]?(label|variable|value))?|labels?|outcome|response|survived)"
GUESSES = {
    "target": "The target is taken to be",
    "counts": "How often each row occurs is taken from",
    "categorical": "Read as categories, not as numbers:",
    "ignored": "Ignored as a name or number for each row:",
}


def is_target_name(name: str) -> bool:
    return re.fullmatch(TARGET_NAME, name) is not None


def quoted(names: Iterable[object], most: int = 5) -> str:
    listed = [f"“{name}”" for name in names]
    return ", ".join(listed[:most]) + (f" and {len(listed) - most} more" if len(listed) > most else "")


def corrected(table: Table, **roles: Any) -> Table:
    """With these roles, and without the notes and doubts that they overrule."""
    stale = tuple(GUESSES[role] for role, value in roles.items() if value != getattr(table, role))
    new = replace(table, notes=tuple(note for note in table.notes if not note.startswith(stale)), **roles)

    def answered(doubt: Doubt) -> bool:
        if doubt.about == "column":
            return new.role(doubt.column) != table.role(doubt.column)
        rivals = set(doubt.options[1:]) - set(new.ignored)
        return doubt.about == "target" and (new.target != table.target or not rivals)

    return _without(new, filter(answered, table.doubts))


def with_role(table: Table, name: str, role: str) -> Table:
    """Column `name` in one of the `ROLES`. That settles any doubt about it."""

    def listed(names: tuple[str, ...], included: bool) -> tuple[str, ...]:
        if included:
            return names if name in names else (*names, name)
        return tuple(other for other in names if other != name)

    roles: dict[str, Any] = {"ignored": listed(table.ignored, role == "ignored")}
    if role in ("number", "category", "count"):
        roles["categorical"] = listed(table.categorical, role == "category" and holds_numbers(table.frame[name]))
    if role == "count" or name == table.counts:
        roles["counts"] = name if role == "count" else ""
    if role == "target":
        roles["target"] = name
    elif name == table.default_target:
        roles["target"] = replace(table, ignored=(*table.ignored, name)).default_target
    new = corrected(table, **roles)
    return _without(new, (d for d in new.doubts if d.column == name or d.about == role == "target"))


def as_told(table: Table, target: str | None, ignored: Sequence[str] | None) -> Table:
    """With the roles that a caller names. None leaves the guess."""
    names = (ignored,) if isinstance(ignored, str) else tuple(ignored or ())
    for name in names if target is None else (target, *names):
        if name not in table.cells.columns:
            known = table.cells.columns
            raise InputError(f"The table has no column “{name}”, only {quoted(known)}.{suggestion(str(name), known)}")
    if target in names:
        raise InputError(f"“{target}” cannot be both the target and ignored. Leave it out of one.")
    if ignored is not None:
        table = corrected(table, ignored=names, counts="" if table.counts in names else table.counts)
        table = corrected(table, target=table.default_target)
        table = _without(table, (doubt for doubt in table.doubts if "ignored" in doubt.options and doubt.column))
    return table if target is None else with_role(table, target, "target")


def confirmed(table: Table) -> Table:
    """As the user saw and accepted it: nothing is in doubt any more."""
    table = _without(table, table.doubts)
    if table.has_header or made_up_names(table)[table.default_target] == table.default_target:
        return table
    stale = tuple(GUESSES.values())  # they use the old names
    return with_made_up_names(replace(table, notes=tuple(note for note in table.notes if not note.startswith(stale))))


def made_up_names(table: Table) -> dict[str, str]:
    others = [name for name in table.cells.columns if name != table.default_target]
    return {name: f"x{j + 1}" for j, name in enumerate(others)} | {table.default_target: "y" if others else "x"}


def with_made_up_names(table: Table) -> Table:
    """The target is y, and the other columns are x1, x2, ..."""
    names = made_up_names(table)
    return replace(
        table,
        cells=table.cells.rename(columns=names),
        target=names[table.default_target],
        counts=names[table.counts] if table.counts else "",
        ignored=tuple(names[name] for name in table.ignored),
        categorical=tuple(names[name] for name in table.categorical),
    )


def _without(table: Table, doubts: Iterable[Doubt]) -> Table:
    settled = {doubt.note for doubt in doubts}
    if not settled:
        return table
    notes = tuple(note for note in table.notes if note not in settled)
    return replace(table, notes=notes, doubts=tuple(doubt for doubt in table.doubts if doubt.note not in settled))
