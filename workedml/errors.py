"""The one error that is the user's to mend. Any other is a bug, and is never shown as advice."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The input cannot be used. The message names the cause and a remedy, with users' text in “curly quotes”."""


def suggestion(misspelt: str, known: Iterable[str]) -> str:
    """A sentence to append, if one of `known` is close; otherwise empty."""
    by_lower_case = {word.lower(): word for word in known}
    close = get_close_matches(misspelt[:100].lower(), by_lower_case, n=1)
    return f" Did you mean “{by_lower_case[close[0]]}”?" if close else ""
