"""Classical machine learning, worked step by step on your own table."""

from pathlib import Path

# In a clone `models` and `data` lie beside this package. The wheel has them inside it.
if not Path(__file__).with_name("app.py").exists():
    __path__.append(str(Path(__file__).parents[1]))

from workedml.errors import InputError

__all__ = ["InputError"]
