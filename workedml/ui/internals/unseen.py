"""A script of this folder as a component that takes no room on the page."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import streamlit as st


def mount(script: str, key: str, data: object, **handlers: Callable[[Any], object]) -> None:
    """Run `script`.js on `data`. Each handler takes the value of the trigger of its name, before the next run."""
    key = f"unseen_{key}"  # style.css hides these

    def handle(event: str) -> None:
        handlers[event](st.session_state[key].get(event))

    callbacks: dict[str, Any] = {f"on_{event}_change": partial(handle, event) for event in handlers}
    # Registered at each use, since a registration lasts only as long as the runtime that took it.
    st.components.v2.component(script, js=_source(script))(key=key, data=data, **callbacks)


@cache
def _source(script: str) -> str:
    return "".join(Path(__file__).with_name(f"{name}.js").read_text(encoding="utf-8") for name in ("unseen", script))
