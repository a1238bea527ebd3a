"""The `workedml` command: start the dashboard. Flags go to `streamlit run`."""

import sys
from pathlib import Path

import workedml


def main() -> None:
    from streamlit.web import cli

    app = Path(workedml.__path__[-1]) / "app.py"
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="workedml")


if __name__ == "__main__":
    main()
