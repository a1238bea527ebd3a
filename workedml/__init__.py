"""Classical machine learning, worked step by step on your own table. docs/python.md shows the calls."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from workedml.errors import InputError

if TYPE_CHECKING:
    from workedml.calls import KINDS, draw, solve

__all__ = ["KINDS", "InputError", "draw", "solve"]

# In a clone `models` and `data` lie beside this package. The wheel has them inside it.
if not Path(__file__).with_name("app.py").exists():
    __path__.append(str(Path(__file__).parents[1]))


def __getattr__(name: str) -> object:
    """The calls are loaded on first use, so that importing one model stays quick."""
    if name not in __all__:
        raise AttributeError(f"module 'workedml' has no attribute {name!r}")
    return getattr(import_module("workedml.calls"), name)


def __dir__() -> list[str]:
    return __all__
