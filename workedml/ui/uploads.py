"""A file picker whose file can be let go. Streamlit alone would keep it until the session ends."""

from dataclasses import dataclass
from typing import Any, cast

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from workedml.ui.internals import runtime


@dataclass
class Upload:
    name: str
    _file_id: str = ""
    _emptied: int = 0  # only a new key empties the widget

    def pick(self, label: str, **look: Any) -> UploadedFile | None:
        file: UploadedFile | None = st.file_uploader(label, key=f"{self.name}_{self._emptied}", **look)
        if file:
            self._file_id = file.file_id
        return file

    def let_go(self) -> None:
        if self._file_id:
            runtime.release_upload(self._file_id)
            self._file_id = ""
            self._emptied += 1


def upload(name: str) -> Upload:
    """It belongs to the session, since a file outlasts its page."""
    return cast(Upload, st.session_state.setdefault(name, Upload(name)))


def taken(file: UploadedFile) -> bytes:
    """The content of a file that is read once, in a callback. The server lets go of its copy."""
    runtime.release_upload(file.file_id)
    return file.getvalue()
