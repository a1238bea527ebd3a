"""The program that saving.py runs. It reads a JSON list of specs, and writes a line of base64 for each."""

import json
import sys
from base64 import b64encode
from typing import Any

import vl_convert


def converted(spec: dict[str, Any], form: str) -> bytes:
    if form == "scene":
        return json.dumps(vl_convert.vegalite_to_scenegraph(spec, allowed_base_urls=[])).encode()
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    if form == "png":
        return vl_convert.svg_to_png(svg, scale=3)
    return vl_convert.svg_to_pdf(svg) if form == "pdf" else svg.encode()


def main(task: str) -> None:
    if task == "libraries":
        sys.stdout.buffer.write(vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;").encode())
        return
    for spec in json.loads(sys.stdin.buffer.read()):
        sys.stdout.buffer.write(b64encode(converted(spec, task)) + b"\n")


if __name__ == "__main__":
    main(sys.argv[1])
