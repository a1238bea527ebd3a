"""Streamlit's command, with a thread that keeps writing what the process holds to the file in $CENSUS."""

import json
import os
import sys
import threading
import time
from pathlib import Path

from streamlit import runtime
from streamlit.web import cli

from workedml.ui import memory, stored_tables

written = []


def note_writing(event, arguments):
    is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if is_write and threading.current_thread().name != "census":
        written.append(str(arguments[0]))


def census():
    return {
        "sessions": len(memory.LEDGER._accounts),
        "tables": sum(table.uploaded for table in list(stored_tables._packed)),
        "upload bytes": runtime.get_instance().uploaded_file_mgr._total_bytes if runtime.exists() else 0,
        "runs": sum(thread.name.startswith("ScriptRunner") for thread in threading.enumerate()),
        "written": written,
    }


def report(file):
    while True:
        draft = file.with_suffix(".new")
        draft.write_text(json.dumps(census()))
        draft.replace(file)
        time.sleep(0.1)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.addaudithook(note_writing)
    threading.Thread(target=report, args=[Path(os.environ["CENSUS"])], name="census", daemon=True).start()
    cli.main()
