"""Set up a private environment in this clone, then start the dashboard or test it.

python3 run.py [Streamlit's flags]
python3 run.py test [pytest's flags]
"""

import os
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
ENDING = ".exe" if os.name == "nt" else ""


def install_uv() -> None:
    """Into .venv, since a system's own Python may refuse to install anything."""
    python = str(PROGRAMS / f"python{ENDING}")
    # Debian ships pip and ensurepip as two separate packages. Either will do.
    own_pip = find_spec("ensurepip") is not None
    if not own_pip and find_spec("pip") is None:
        sys.exit("This Python has no pip. On Debian or Ubuntu, first run: sudo apt install python3-venv")
    venv.create(ROOT / ".venv", with_pip=own_pip, symlinks=os.name != "nt")
    pip = [python, "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", python]
    if subprocess.call([*pip, "install", "--quiet", "uv"]):
        sys.exit("uv could not be installed. Check the network, and run this again.")


def main(arguments: list[str]) -> int:
    uv = PROGRAMS / f"uv{ENDING}"
    if not uv.exists():
        install_uv()
    if arguments[:1] == ["test"]:
        command = ["pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:]]
    else:
        command = ["--no-dev", "workedml", *arguments]
    try:
        return subprocess.call([str(uv), "run", *command], cwd=ROOT)
    except KeyboardInterrupt:  # it reached the command too
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
