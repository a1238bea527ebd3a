"""Widgets that say what each column of a table is for."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from workedml.core import text
from workedml.data.roles import ROLES, corrected, with_role
from workedml.data.table import Table, holds_numbers

MOST_BOXES = 18
LONGEST_LABEL = 15


def pick_roles(name: str, table: Table, write: Callable[[Table], object]) -> None:
    """`write` is given the table with its new roles, before the rerun."""
    columns, target = list(table.cells.columns), table.default_target

    def wiring(role: str, value: object, change: Callable[[Any], Table]) -> dict[str, Any]:
        key = f"{name}_{role}"
        st.session_state[key] = value
        return {"key": key, "on_change": lambda: write(change(st.session_state[key]))}

    def with_target(new: str) -> Table:
        return with_role(table, new, "target")

    others = [column for column in columns if column != target]
    one, two, three, four = st.columns([1, 1, 1.4, 1.4], gap="xsmall")
    one.selectbox("Target", columns, help="The column to predict.", **wiring("target", target or None, with_target))
    two.selectbox(
        "Count column",
        ["", *others],
        format_func=lambda column: column or "None",
        help="A column that says how often each row occurs.",
        **wiring("counts", table.counts, lambda new: corrected(table, counts=new or "")),
    )
    three.multiselect(
        "Read as categories",
        columns,
        placeholder="None",
        help="Codes such as 1, 2, 3 for yes, no, abstain. Text is always read as categories.",
        **wiring("categorical", list(table.categorical), lambda new: corrected(table, categorical=tuple(new))),
    )
    four.multiselect(
        "Ignored",
        others,
        placeholder="None",
        **wiring(
            "ignored", [c for c in table.ignored if c in others], lambda new: corrected(table, ignored=tuple(new))
        ),
    )


def confirm_roles(table: Table, write: Callable[[Table], object]) -> None:
    """Each column's role, in a box of its own."""
    if table.cells.shape[1] > MOST_BOXES:
        pick_roles("import", table, write)
        return

    def change(name: str, key: str) -> None:
        write(with_role(table, name, st.session_state[key]))

    with st.container(horizontal=True, gap="xsmall"):
        for j, name in enumerate(table.cells.columns):
            key = f"import_role_{j}"
            barred = set() if holds_numbers(table.frame[name]) else {"number", "count"} - {table.role(name)}
            offered = [role for role in ROLES if role not in barred]
            label = name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"
            st.session_state[key] = table.role(name)
            st.selectbox(
                text.name(label), offered, format_func=_titled, key=key, width=128, on_change=change, args=(name, key)
            )


def _titled(role: str) -> str:
    return role.capitalize()
