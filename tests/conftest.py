import os
import sys
import types
from pathlib import Path

import pytest

# Tests run in parallel, and the matrices are small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture
def as_installed(monkeypatch):
    """Let a snippet import `workedml.models` from this checkout, installed or not."""
    package = types.ModuleType("workedml")
    package.__path__ = [str(Path(__file__).parents[1])]
    monkeypatch.setitem(sys.modules, "workedml", package)
