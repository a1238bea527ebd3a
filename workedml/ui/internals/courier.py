"""Hand a file to the browser over the user's own connection. courier.js saves it.

Streamlit's download button keeps files in a store that all users share. There two large files that are nearly alike
count as one, and other users' reruns delete a file before it is fetched.
"""

import json
import secrets
from collections.abc import Callable

from workedml.ui.internals.unseen import mount


def parcel(name: str, content: bytes) -> bytes:
    """A line that describes the file, then the file. The browser saves each parcel once, however often it is sent."""
    return json.dumps({"id": secrets.token_hex(8), "name": name}).encode() + b"\n" + content


def send(key: str, parcel: bytes, on_arrival: Callable[[], object]) -> None:
    """Call it in every run until the parcel has arrived."""

    def arrived(label: object) -> None:
        if parcel.startswith(f"{label}\n".encode()):  # else it speaks of an earlier parcel
            on_arrival()

    mount("courier", f"courier_{key}", parcel, arrived=arrived)
