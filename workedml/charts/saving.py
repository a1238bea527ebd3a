"""A figure as a file, on white, drawn from the same spec as on the page."""

import json
import subprocess
import sys
import threading
from collections.abc import Mapping
from typing import Any

import pyarrow as pa

WIDTH = 640
# The converter holds a JavaScript engine of its own. In a process of its own it gives that memory back.
_CONVERT = (
    "import sys, vl_convert as v; spec = sys.stdin.buffer.read().decode();"
    "svg = v.vegalite_to_svg(spec, allowed_base_urls=[]);"
    "sys.stdout.buffer.write(svg.encode() if sys.argv[1] == 'svg' else v.svg_to_png(svg, scale=3))"
)
_ONE_AT_A_TIME = threading.Lock()


def convert(spec: dict[str, Any], tables: Mapping[str, pa.Table], alt: str, ending: str) -> bytes:
    """`ending` is svg or png."""
    spec["datasets"] = {
        name: json.loads(table.to_pandas().to_json(orient="records", double_precision=15))
        for name, table in tables.items()
    }
    spec |= {"width": WIDTH, "background": "white", "autosize": "fit", "description": alt}
    with _ONE_AT_A_TIME:
        command = [sys.executable, "-c", _CONVERT, ending]
        return subprocess.run(
            command, input=json.dumps(spec).encode(), capture_output=True, check=True, timeout=60
        ).stdout
