"""The `workedml` command: start the dashboard. Flags go to `streamlit run`."""

import os
import sys
from pathlib import Path


def main() -> None:
    # Streamlit's flags outrank its environment variables, so `--server.address` still wins.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    from streamlit.web import cli

    cli.main(["run", str(Path(__file__).with_name("app.py")), *sys.argv[1:]], prog_name="workedml")


if __name__ == "__main__":
    main()
