"""What a fitted model prints: a few lines, however much it keeps."""

import numpy as np

MOST_SHOWN = 6


def summary(title: str, **facts: object) -> str:
    """For a result's `__repr__`. Each fact is named as the attribute that holds it."""
    return "\n".join([title, *(f"  {name}: {_short(value)}" for name, value in facts.items())])


def _short(value: object) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        entries = [*map(_short, value[:MOST_SHOWN]), *([f"… {len(value):,} in all"] if value[MOST_SHOWN:] else [])]
        return f"[{', '.join(entries)}]"
    return f"{value:.6g}" if isinstance(value, float) else str(value)[:60]
