"""Widgets that say what each column of a table is for."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from workedml.data.roles import corrected
from workedml.data.table import Table


def pick_roles(name: str, table: Table, write: Callable[[Table], object]) -> None:
    """`write` is given the table with its new roles, before the rerun."""
    columns, target = list(table.cells.columns), table.default_target

    def wiring(role: str, value: object, change: Callable[[Any], Table]) -> dict[str, Any]:
        key = f"{name}_{role}"
        st.session_state[key] = value
        return {"key": key, "on_change": lambda: write(change(st.session_state[key]))}

    def with_target(new: str) -> Table:
        ignored = tuple(column for column in table.ignored if column != new)
        return corrected(table, target=new, ignored=ignored, counts="" if table.counts == new else table.counts)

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
        "Numbers that are categories",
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


def role(table: Table, name: str) -> str:
    if name == table.default_target:
        return "target"
    if name == table.counts:
        return "count"
    if name in table.ignored:
        return "ignored"
    return "number" if pd.api.types.is_numeric_dtype(table.frame[name]) else "category"
