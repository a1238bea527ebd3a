"""Rules that several topics' steps need."""

from workedml.core.steps import Rule


def fixed(value: float) -> Rule:
    """For a step that depends on the givens alone. Unlike a lambda in a loop, it keeps its own value."""
    return lambda answers: value
