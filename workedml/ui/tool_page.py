"""What the Practice and Exams pages share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from workedml import catalogue
from workedml.ui.state import SESSION_WIDE, session


def arrive(name: str) -> dict[str, str] | None:
    """Draw the title. Returns the address bar's parameters if they are news."""
    user, entry = session(), catalogue.TOOLS[name]
    # The next topic page takes the display switches from here.
    before = user.params.get(user.page, {})
    user.params[name] = {switch: before[switch] for switch in SESSION_WIDE if switch in before}
    st.markdown(f"# {entry.title}\n{entry.question}", anchors=False)
    return user.arrive(name)


def bound(key: str, value: object, write: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and report changes. Widgets forget when their page is left."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: write(st.session_state.get(key))}
