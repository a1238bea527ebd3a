"""Figures as files, on white, drawn from the same spec as on the page."""

import json
import subprocess
import sys
import threading
from base64 import b64decode
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

Form = Literal["svg", "png", "pdf", "scene"]
WIDTH = 640
# The converter holds a JavaScript engine of its own. In a process of its own it gives that memory back.
_CONVERTER = Path(__file__).with_name("converter.py")
_ONE_AT_A_TIME = threading.Lock()


def convert(specs: Sequence[dict[str, Any]], form: Form) -> list[bytes]:
    """A file for each of these standalone specs. A scene is JSON that lists every mark as drawn."""
    return [b64decode(line) for line in _run(form, json.dumps(specs)).splitlines()] if specs else []


@cache
def libraries() -> str:
    """Vega, Vega-Lite and Vega-Embed as one script."""
    return _run("libraries", "").decode()


def _run(task: str, given: str) -> bytes:
    with _ONE_AT_A_TIME:
        command = [sys.executable, "-P", str(_CONVERTER), task]
        return subprocess.run(command, input=given.encode(), capture_output=True, check=True, timeout=120).stdout
